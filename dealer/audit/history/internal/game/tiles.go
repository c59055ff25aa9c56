package game

import (
	"slices"
	"sync"

	"github.com/paigow/paigow/internal/counting"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/sidebet"
)

// namedBit marks a tile that was recorded by a name, such as "gee", which does not say which of its pair is meant.
const namedBit Piece = 0x80

// TileByFace is a tile whose face was recorded.
func TileByFace(tile paigow.Tile) Piece { return Piece(tile.Face()) }

// TileByName is whichever tile of a pair is still free.
func TileByName(tile paigow.Tile) Piece { return Piece(tile) | namedBit }

// Tile is the tile that a piece is, if it is no card.
func (p Piece) Tile() paigow.Tile { return paigow.Tile(p &^ namedBit) }

func (p Piece) isNamed() bool { return p&namedBit != 0 }

// isLike reports whether two records could be of one tile.
func (p Piece) isLike(other Piece) bool {
	return p == other || (p.isNamed() || other.isNamed()) && p.Tile().Kind() == other.Tile().Kind()
}

// OtherTiles are the two of a holding that are not in one of its hands. It fails if the holding lacks that hand.
func OtherTiles(holding [4]Piece, hand [2]Piece) (rest [2]Piece, ok bool) {
	// A tile that was recorded by its face is taken first, since a name could take either of its pair.
	if hand[0].isNamed() {
		hand[0], hand[1] = hand[1], hand[0]
	}
	left := holding[:]
	for _, p := range hand {
		i := slices.Index(left, p)
		if i < 0 {
			i = slices.IndexFunc(left, p.isLike)
		}
		if i < 0 {
			return rest, false
		}
		left = slices.Delete(left, i, i+1)
	}
	return [2]Piece(left), true
}

// AreTilesOf reports whether two hands could have been set from a holding.
func AreTilesOf(holding [4]Piece, set Pieces) bool {
	rest, ok := OtherTiles(holding, [2]Piece(set[:2]))
	return ok && (rest[0].isLike(set[2]) && rest[1].isLike(set[3]) || rest[0].isLike(set[3]) && rest[1].isLike(set[2]))
}

type tileGame struct {
	ranking paigow.Ranking
	way     *houseway.Way

	// The rest is made when it is first needed.
	house  func() *counting.Opponent
	theory func() *Theory
	// settings has at most one entry for each way of recording four tiles.
	settings map[[4]Piece]tileSetting
	// prospects are by class, and then by whether the holding has the second Gee Joon tile.
	prospects *[paigow.ClassCount][2]prospect
}

// Tiles is the game of tiles.
func Tiles(ranking paigow.Ranking, way *houseway.Way) Game {
	g := &tileGame{ranking: ranking, way: way, settings: map[[4]Piece]tileSetting{}}
	g.house = sync.OnceValue(func() *counting.Opponent {
		return counting.Against(way, counting.Game{Rules: paigow.Rules{Ranking: ranking}})
	})
	g.theory = sync.OnceValue(g.countTheory)
	return g
}

func (*tileGame) Deck() *Deck       { return TileDeck }
func (g *tileGame) Theory() *Theory { return g.theory() }

// takeTiles takes from a set the tiles that were recorded by name, or else the others, and puts each in its place in tiles.
func takeTiles(set *paigow.TileSet, pieces Pieces, named bool, tiles *[4]paigow.Tile) (lacking Piece, ok bool) {
	for i, p := range pieces[:4] {
		if p.isNamed() != named {
			continue
		}
		tiles[i], ok = set.Take(p.Tile())
		if !ok && named {
			tiles[i], ok = set.Take(p.Tile().Kind().Tiles()[1])
		}
		if !ok {
			return p, false
		}
	}
	return 0, true
}

func (*tileGame) Take(set uint64, pieces Pieces, named bool) (uint64, Piece, bool) {
	taken := paigow.TileSet(set)
	lacking, ok := takeTiles(&taken, pieces, named, new([4]paigow.Tile))
	return uint64(taken), lacking, ok
}

// A tileSetting is a [Setting] without the room for cards. It holds nothing if it could not be dealt.
type tileSetting struct {
	tiles paigow.Setting
	held  paigow.TileSet
	class paigow.Class
}

func (g *tileGame) Setting(pieces Pieces) (Setting, bool) {
	key := [4]Piece(pieces[:4])
	s, known := g.settings[key]
	if !known {
		s = settingOfTiles(pieces)
		g.settings[key] = s
	}
	return Setting{tiles: s.tiles, Held: uint64(s.held), Class: int32(s.class)}, s.held != 0
}

func settingOfTiles(pieces Pieces) tileSetting {
	var set paigow.TileSet
	var tiles [4]paigow.Tile
	for _, named := range []bool{false, true} {
		if _, ok := takeTiles(&set, pieces, named, &tiles); !ok {
			return tileSetting{}
		}
	}
	// The four tiles are known to differ, so none of these fails.
	one, _ := paigow.NewHand(tiles[0], tiles[1])
	other, _ := paigow.NewHand(tiles[2], tiles[3])
	setting, _ := paigow.NewSetting(one, other)
	return tileSetting{setting, set, setting.Holding().Class()}
}

func (*tileGame) Same(a, b Pieces) bool {
	const front, rear = 0, 2
	sameHand := func(i, j int) bool {
		return a[i].isLike(b[j]) && a[i+1].isLike(b[j+1]) || a[i].isLike(b[j+1]) && a[i+1].isLike(b[j])
	}
	return a == b || sameHand(front, front) && sameHand(rear, rear) || sameHand(front, rear) && sameHand(rear, front)
}

func (*tileGame) Supply(p Piece) (string, func(Piece) bool) {
	switch tile := p.Tile(); {
	case p.isNamed():
		return "two " + tile.Name() + " tiles", p.isLike
	case tile.Kind() >= paigow.ChopGow:
		return "one " + tile.String(), p.isLike
	default:
		return "two " + tile.String() + " tiles", p.isLike
	}
}

func (g *tileGame) Show(pieces Pieces) ShownHands {
	if s, ok := g.Setting(pieces); ok {
		front, rear := s.tiles.Front(), s.tiles.Rear()
		return ShownHands{showTiles(front.Tiles(), front.Name()), showTiles(rear.Tiles(), rear.Name())}
	}
	return ShownHands{
		showTiles([2]paigow.Tile{pieces[0].Tile(), pieces[1].Tile()}, ""),
		showTiles([2]paigow.Tile{pieces[2].Tile(), pieces[3].Tile()}, ""),
	}
}

func showTiles(tiles [2]paigow.Tile, name string) ShownHand {
	return ShownHand{Tiles: tiles[:], Faces: tiles[0].String() + " " + tiles[1].String(), Name: name}
}

func (g *tileGame) Outcome(player, banker Setting) paigow.Outcome {
	return g.ranking.Outcome(player.tiles, banker.tiles)
}

func (*tileGame) SideBet(bet *sidebet.Bet, player, banker Setting) (sidebet.Line, bool) {
	return bet.OnTiles(player.tiles.Holding(), banker.tiles.Holding())
}

func (g *tileGame) HouseWay(s Setting) (Setting, bool) {
	right := s
	right.tiles = g.way.Set(s.tiles.Holding())
	return right, g.ranking.Equal(s.tiles, right.tiles)
}

func (g *tileGame) WayOf(s Setting) (Pieces, string) {
	right := g.way.Set(s.tiles.Holding())
	front, rear := right.Front().Tiles(), right.Rear().Tiles()
	return Pieces{Piece(front[0]), Piece(front[1]), Piece(rear[0]), Piece(rear[1])}, g.way.Rule(s.tiles.Holding())
}

func (g *tileGame) Alternatives(money paigow.Rules) []Alternative {
	alternatives := []Alternative{g.otherRanking(money), copiesToPlayer(g, money)}
	for _, name := range houseway.Names() {
		if way, err := houseway.Named(name); err == nil && way != g.way {
			alternatives = append(alternatives, otherWay(Tiles(g.ranking, way), name, g.way.Name()))
		}
	}
	return alternatives
}

func (g *tileGame) otherRanking(money paigow.Rules) Alternative {
	other := money
	other.Ranking = paigow.GeeByFace
	words := "A lone 2-4 was ranked by its face, not last"
	if g.ranking == paigow.GeeByFace {
		other.Ranking = paigow.GeeLast
		words = "A lone 2-4 was ranked last, not by its face"
	}
	return Alternative{
		Terms:        Terms{Tiles(other.Ranking, g.way), other},
		Words:        words,
		Flags:        FlagsFor(other.Options(), money.Options()),
		Unmistakable: true,
	}
}
