package history

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/sidebet"
)

// named marks a tile typed by a name, such as "gee", that does not say which of its pair is meant.
const named piece = 0x80

func (p piece) tile() paigow.Tile { return paigow.Tile(p &^ named) }
func (p piece) isNamed() bool     { return p&named != 0 }

// isLike reports whether two records could be of one tile.
func (p piece) isLike(other piece) bool {
	return p == other || (p|other).isNamed() && p.tile().Kind() == other.tile().Kind()
}

func (l *loader) parseTiles(texts [2]string) (_ pieces, wrong int, _ error) {
	front, err := l.hands.read(texts[0])
	if err != nil {
		return pieces{}, 0, err
	}
	rear, err := l.hands.read(texts[1])
	return pieces{front[0], front[1], rear[0], rear[1]}, 1, err
}

var tileDeck = func() *deck {
	d := &deck{piece: "tile", whole: "set", size: paigow.TileCount, holding: 4, alike: 2, worths: sync.OnceValue(tileWorths)}
	both := func(kind paigow.Kind) uint64 { return 3 << kind.Tiles()[0] }
	for kind := range paigow.Kind(paigow.KindCount) {
		d.marks = append(d.marks, mark{"a " + kind.String(), both(kind)})
	}
	d.marks = append(d.marks, mark{"a Teen or Day", both(paigow.Teen) | both(paigow.Day)})
	return d
}()

// tileWorths are what each holding gains against the standard way, at its best.
func tileWorths() *worths {
	w, house := &worths{}, odds.Against(houseway.Standard, odds.Game{})
	for class := range paigow.Class(paigow.ClassCount) {
		best := -1.0
		for _, s := range class.Holding().Settings() {
			counts := house.Counts(s)
			best = max(best, float64(counts.Wins-counts.Losses)/float64(counts.Deals()))
		}
		w.add(best, float64(class.Size())/paigow.HoldingCount)
	}
	return w
}

type tileGame struct {
	ranking paigow.Ranking
	way     *houseway.Way
	// The rest is made when it is first needed.
	house     func() *odds.Opponent
	odds      func() *theory
	settings  map[uint32]tileSetting
	prospects *[paigow.ClassCount][2]prospect
}

// A prospect is the three settings of a holding, each with the chances of its hindsight.
type prospect struct {
	choices          [3]strength
	bettered, gained [3]float32
	usual            strength
	known            bool
}

func newTileGame(ranking paigow.Ranking, way *houseway.Way) *tileGame {
	g := &tileGame{ranking: ranking, way: way, settings: map[uint32]tileSetting{}}
	g.house = sync.OnceValue(func() *odds.Opponent { return odds.Against(way, odds.Game{Rules: paigow.Rules{Ranking: ranking}}) })
	g.odds = sync.OnceValue(g.countTheory)
	return g
}

func (*tileGame) deck() *deck       { return tileDeck }
func (g *tileGame) theory() *theory { return g.odds() }

func takeTiles(set *paigow.TileSet, ps pieces, names bool, tiles *[4]paigow.Tile) (lacking piece, ok bool) {
	for i, p := range ps[:4] {
		if p.isNamed() != names {
			continue
		}
		if tiles[i], ok = set.Take(p.tile()); !ok && names {
			tiles[i], ok = set.Take(p.tile().Kind().Tiles()[1])
		}
		if !ok {
			return p, false
		}
	}
	return 0, true
}

func (*tileGame) take(set uint64, ps pieces, names bool) (uint64, piece, bool) {
	if names && !(ps[0] | ps[1] | ps[2] | ps[3]).isNamed() {
		return set, 0, true
	}
	taken := paigow.TileSet(set)
	lacking, ok := takeTiles(&taken, ps, names, new([4]paigow.Tile))
	return uint64(taken), lacking, ok
}

// A tileSetting is a setting without the room for cards. It holds nothing if it could not be dealt.
type tileSetting struct {
	tiles paigow.Setting
	held  paigow.TileSet
	class paigow.Class
}

func (g *tileGame) setting(ps pieces) (setting, bool) {
	key := binary.LittleEndian.Uint32([]byte{byte(ps[0]), byte(ps[1]), byte(ps[2]), byte(ps[3])})
	s, known := g.settings[key]
	if !known {
		s = settingOfTiles(ps)
		g.settings[key] = s
	}
	return setting{tiles: s.tiles, held: uint64(s.held), class: int32(s.class)}, s.held != 0
}

func settingOfTiles(ps pieces) tileSetting {
	var set paigow.TileSet
	var t [4]paigow.Tile
	if _, ok := takeTiles(&set, ps, false, &t); !ok {
		return tileSetting{}
	}
	if _, ok := takeTiles(&set, ps, true, &t); !ok {
		return tileSetting{}
	}
	// The four tiles are known to differ, so none of these fails.
	one, _ := paigow.NewHand(t[0], t[1])
	other, _ := paigow.NewHand(t[2], t[3])
	tiles, _ := paigow.NewSetting(one, other)
	return tileSetting{tiles, set, tiles.Holding().Class()}
}

func (*tileGame) same(a, b pieces) bool {
	hand := func(i, j int) bool {
		return a[i].isLike(b[j]) && a[i+1].isLike(b[j+1]) || a[i].isLike(b[j+1]) && a[i+1].isLike(b[j])
	}
	return a == b || hand(0, 0) && hand(2, 2) || hand(0, 2) && hand(2, 0)
}

func (*tileGame) supply(p piece) (string, func(piece) bool) {
	switch tile := p.tile(); {
	case p.isNamed():
		return "two " + tile.Name() + " tiles", p.isLike
	case tile.Kind() >= paigow.ChopGow:
		return "one " + tile.String(), p.isLike
	default:
		return "two " + tile.String() + " tiles", p.isLike
	}
}

func (g *tileGame) show(ps pieces) [2]shownHand {
	hand := func(tiles [2]paigow.Tile, name string) shownHand {
		return shownHand{Tiles: tiles[:], Faces: tiles[0].String() + " " + tiles[1].String(), Name: name}
	}
	if s, ok := g.setting(ps); ok {
		front, rear := s.tiles.Front(), s.tiles.Rear()
		return [2]shownHand{hand(front.Tiles(), front.Name()), hand(rear.Tiles(), rear.Name())}
	}
	return [2]shownHand{hand([2]paigow.Tile{ps[0].tile(), ps[1].tile()}, ""), hand([2]paigow.Tile{ps[2].tile(), ps[3].tile()}, "")}
}

func (g *tileGame) outcome(player, banker setting) paigow.Outcome {
	return g.ranking.Outcome(player.tiles, banker.tiles)
}

func (*tileGame) sideBet(bet *sidebet.Bet, s setting) (sidebet.Line, bool) {
	return bet.OnTiles(s.tiles.Holding())
}

func (g *tileGame) houseWay(s setting) (setting, bool) {
	right := s
	right.tiles = g.way.Set(s.tiles.Holding())
	return right, g.ranking.Equal(s.tiles, right.tiles)
}

func (g *tileGame) wayOf(s setting) (pieces, string) {
	right := g.way.Set(s.tiles.Holding())
	front, rear := right.Front().Tiles(), right.Rear().Tiles()
	return pieces{piece(front[0]), piece(front[1]), piece(rear[0]), piece(rear[1])}, g.way.Rule(s.tiles.Holding())
}

func (g *tileGame) rivals(money paigow.Rules) []rival {
	flipped, words := money, "A lone 2-4 was ranked by its face, not last"
	if flipped.Ranking = paigow.GeeByFace; g.ranking == paigow.GeeByFace {
		flipped.Ranking, words = paigow.GeeLast, "A lone 2-4 was ranked last, not by its face"
	}
	rivals := []rival{{terms: terms{newTileGame(flipped.Ranking, g.way), flipped}, words: words, flags: flagsFor(flipped.Options(), money.Options()), plain: true}, copiesRival(g, money)}
	for _, name := range houseway.Names() {
		if way, err := houseway.Named(name); err == nil && way != g.way {
			rivals = append(rivals, wayRival(newTileGame(g.ranking, way), name, g.way.Name()))
		}
	}
	return rivals
}

func (g *tileGame) strength(s paigow.Setting) strength {
	return strength{int32(g.ranking.Level(s.Front())), int32(g.ranking.Level(s.Rear()))}
}

func (g *tileGame) hindsight(player, banker setting, _ uint64) hindsight {
	if g.prospects == nil {
		g.prospects = new([paigow.ClassCount][2]prospect)
	}
	// Holdings of one class can differ only in which Gee Joon tile they have.
	p := &g.prospects[player.class][player.held>>paigow.GeeJoon.Tiles()[1]&1]
	if !p.known {
		const opposingHoldings = odds.Deals / paigow.HoldingCount
		all, usual := player.tiles.Holding().Settings(), g.way.Set(player.tiles.Holding())
		p.known, p.usual = true, g.strength(usual)
		for i, s := range all {
			p.choices[i] = g.strength(s)
			p.bettered[i], p.gained[i] = float32(g.house().Bettered(s, all[:]...))/opposingHoldings, float32(g.house().Bettered(usual, s))/opposingHoldings
		}
	}
	chosen, against := g.strength(player.tiles), g.strength(banker.tiles)
	i := slices.Index(p.choices[:], chosen)
	return hindsight{
		bettered:   event{chosen.isBettered(p.choices[:], against), float64(p.bettered[i])},
		gained:     event{chosen.beats(against) > p.usual.beats(against), float64(p.gained[i])},
		departures: oneIf(chosen != p.usual) + oneIf(p.bettered[i] > slices.Min(p.bettered[:])),
	}
}

func (g *tileGame) countTheory() *theory {
	t := &theory{}
	players := odds.Against(g.way, odds.Game{Rules: paigow.Rules{Ranking: g.ranking}, Banking: true})
	for class := range paigow.Class(paigow.ClassCount) {
		banker := players.Counts(g.way.Set(class.Holding()))
		chances := chances{float64(banker.Losses) / float64(banker.Deals()), float64(banker.Wins) / float64(banker.Deals())}
		t.add(chances, chances, float64(class.Size())/paigow.HoldingCount)
	}
	t.centre()
	// One holding cannot stand for its class where the Gee Joon tiles differ.
	exact, best := players.Exact(g.way), g.house().Exact(g.house().BestReply())
	t.win, t.lose = float64(exact.Losses)/odds.Deals, float64(exact.Wins)/odds.Deals
	t.best = float64(best.Wins-best.Losses) / odds.Deals
	return t
}
