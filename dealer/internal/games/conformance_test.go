package games_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/dominoes"
)

// someOptions has choices of the numbers and names that the catalogue does not list. Those that a game refuses are drawn again.
var someOptions = [][]string{
	{"seats=1", "seats=2", "seats=3", "seats=4", "seats=6", "seats=7"},
	{"preset=atlantic-city", "preset=california", "banking=full-cover", "banking=short co-bank=true"},
	{"commission=1/21", "commission-step=1 commission-rounding=down", "fee=0.50", "stake=3.33", "stake=0.01", "whole-amounts=true stake=7"},
	{"side-bets=pair-fortunes-b,bonanza-commerce", "side-bets=fortune", "hand-size=3", "set=9", "doubled=true"},
	{"way=canberra", "way=trump-plaza", "draw-limit=1", "reserve=2", "bank-cap=3"},
}

func randomOptions(game family.Entry, random *rand.Rand) string {
	options := ""
	if _, isMatch := game.Sheet.Options.Values()["deals"]; isMatch {
		options = "deals=2"
	}
	var listed []string
	for _, o := range game.Sheet.List() {
		for _, value := range o.Values {
			// The largest sets are slow, and no different.
			if o.Key != "set" && o.Key != "deals" && o.Key != "bots" && value != o.Default {
				listed = append(listed, o.Key+"="+value)
			}
		}
	}
	for _, choices := range append([][]string{listed, listed}, someOptions...) {
		for range 3 {
			more := options + " " + choices[random.IntN(len(choices))]
			if _, err := resolve(game.Name, more); err == nil {
				options = more
				break
			}
		}
	}
	return options
}

func TestConformance(t *testing.T) {
	t.Parallel()
	conformAtEveryGame(t, 1)
}

// conformAtEveryGame holds every table type to the same promises, over random options and random play at some tables of each.
func conformAtEveryGame(t *testing.T, least int) {
	for _, game := range games.All() {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			tables := least
			if game.Family != "western" { // whose deals are long
				tables *= 8
			}
			for seed := range tables {
				random := rand.New(rand.NewPCG(uint64(seed), 1))
				options := randomOptions(game, random)
				t.Run(options, func(t *testing.T) { conform(newTable(t, game.Name, options, 0, seed), random) })
			}
		})
	}
}

func conform(m *mockTable, random *rand.Rand) {
	rounds := int64(6)
	if m.Rules().Game.Terms().Bots {
		rounds = 2
	}
	for steps := 0; m.Round() <= rounds; steps++ {
		if steps > 5000 {
			m.t.Fatal("the game does not end")
		}
		round := m.Round()
		checkUnlistedMoves(m, random)
		randomStep(m, random)
		if m.Round() != round {
			checkPieces(m)
			checkTelling(m, rand.New(rand.NewPCG(uint64(steps), 2)))
		}
		if m.AtRest() != (m.balance["escrow.t"] == 0) && (m.AtRest() || m.Rules().Game.Terms().MinWager > 0 && !isForNoStake(m.view(0))) {
			m.t.Fatalf("escrow holds %d when at rest is %v", m.balance["escrow.t"], m.AtRest())
		}
		// A long deal is checked now and then, since each check replays all of it.
		if len(m.steps) < 30 || random.IntN(12) == 0 {
			checkReplay(m)
			checkNothingHiddenShows(m)
			checkItCanBeGivenUp(m)
		}
		for account, cents := range m.balance {
			if cents%m.Rules().Game.Terms().Unit != 0 {
				m.t.Fatalf("account %s has %d, which is not a whole amount", account, cents)
			}
		}
	}

	// Left alone, the dealer finishes the match, frees every seat and holds no money.
	for steps := 0; !m.Chore().Due.IsZero(); steps++ {
		if m.chore(); steps > 5000 {
			m.t.Fatal("the table never falls quiet")
		}
	}
	if seats := m.Listing().GetSeats(); len(seats) > 0 || m.balance["escrow.t"] != 0 {
		m.t.Errorf("a quiet table has %v and %d in escrow", seats, m.balance["escrow.t"])
	}
}

func isForNoStake(view *pb.View) bool {
	return view.GetWestern().GetNoStake() || view.GetTienGow().GetNoStake()
}

func seatsOf(m *mockTable) int { return m.Rules().Game.Terms().Seats }

func randomStep(m *mockTable, random *rand.Rand) {
	seat := 1 + random.IntN(seatsOf(m))
	view, luck := m.view(seat), random.IntN(100)
	var err error
	switch awaited := view.GetAwaited(); {
	case view.GetPosition() == 0 && luck < 80:
		err = m.sit(seat)
	case luck < 2:
		err = m.leave(seat)
	case luck < 4:
		err = m.apply(m.SeatBots(fmt.Sprint(seat), true, random.IntN(2) == 0, m.now))
	case luck < 5 && !m.Dealt():
		m.must(m.apply(m.RenewSeed(m.now)))
	case luck == 5:
		m.meddle(seat, random)
	case luck < 11 && !m.Chore().Due.IsZero():
		m.chore()
	case luck < 20 || len(awaited) == 0:
		playListed(m, seat, random)
	default:
		if seat = int(awaited[random.IntN(len(awaited))]); !playListed(m, seat, random) {
			m.chore()
		}
	}
	if err != nil && !refusal.Is(err) && !errors.Is(err, table.ErrNothing) {
		m.t.Fatal(err)
	}
}

// meddle does what an operator, or a wrong clock, can do to a table.
func (m *mockTable) meddle(seat int, random *rand.Rand) {
	switch random.IntN(3) {
	case 0:
		if step, err := m.Unseat(seat, "", "operator", m.now); err == nil {
			m.must(m.apply(step, nil))
		}
	case 1:
		m.must(m.apply(m.Change(m.Intended(), "operator", m.now), nil))
	default:
		m.now = m.Time().Add(-time.Hour)
		m.must(m.apply(m.SetClock(m.now), nil))
	}
}

// playListed makes a listed move, which must be accepted. Bets and banks are varied within what the view allows.
func playListed(m *mockTable, seat int, random *rand.Rand) bool {
	view := m.view(seat)
	if len(view.GetChoices()) == 0 {
		return false
	}
	// The first choice is the one that moves the game on.
	move := proto.CloneOf(view.GetChoices()[random.IntN(len(view.GetChoices()))*random.IntN(2)].GetMove())
	unit := m.Rules().Game.Terms().Unit
	below := func(cents int64) int64 { return random.Int64N(cents) / unit * unit }
	if bet := move.GetBet(); bet != nil {
		bet.WagerCents += below(min(view.GetBanked().GetMaxWagerCents()-bet.WagerCents, 50_00) + 1)
		for _, payTable := range m.Rules().Message.GetPayTables()[:random.IntN(len(m.Rules().Message.GetPayTables())+1)] {
			bet.SideBets = append(bet.SideBets, &pb.SideBet{PayTable: payTable.GetName(), WagerCents: 1_00 + below(9_00)})
		}
	}
	if take, offer := move.GetTakeBank(), view.GetBanked().GetOffer(); take != nil {
		take.StakeCents += below(80_00)
		take.CoBank, take.Delivery = offer.GetCoBank() && random.IntN(2) == 0, offer.GetDeliveries()[random.IntN(len(offer.GetDeliveries()))]
	}
	if err := m.act(seat, move); err != nil {
		m.t.Fatalf("seat %d was refused the listed move %v: %v", seat, move, err)
	}
	return true
}

// checkUnlistedMoves tries moves that the view does not list. Each must be refused and change nothing.
func checkUnlistedMoves(m *mockTable, random *rand.Rand) {
	seat := 1 + random.IntN(seatsOf(m))
	if awaited := m.view(seat).GetAwaited(); len(awaited) > 0 && random.IntN(4) > 0 {
		seat = int(awaited[0])
	}
	before := m.view(seat)
	moves := []*pb.Move{
		dt.HouseWay, dt.SitOut, dt.Withdraw, dt.PassBank, dt.Ready, dt.Bet(before.GetTable().GetMinWagerCents()),
		{Kind: &pb.Move_Draw{Draw: &pb.Draw{}}}, {Kind: &pb.Move_Pass{Pass: &pb.Pass{}}}, {Kind: &pb.Move_EndTurn{EndTurn: &pb.EndTurn{}}},
		turnUp(1), turnUp(2), turnUp(257), turnUp(-1),
		{Kind: &pb.Move_TakeBank{TakeBank: &pb.TakeBank{StakeCents: before.GetBanked().GetOffer().GetMinStakeCents()}}},
	}
	// Another seat's settings, and any tile of the hand or the set on any end.
	for _, choice := range m.view(seat%seatsOf(m) + 1).GetChoices() {
		if set := choice.GetMove().GetSetHands(); set != nil && !sameFaces(slices.Concat(set.GetFront(), set.GetRear()), before.GetBanked().GetHolding()) {
			moves = append(moves, choice.GetMove())
		}
	}
	hand := append(slices.Clone(before.GetWestern().GetHand()), fmt.Sprint(random.IntN(3), "-", 3+random.IntN(4)))
	for _, train := range before.GetWestern().GetLayout().GetTrains() {
		for _, end := range train.GetEnds() {
			tile, _ := dominoes.ParseTile(hand[random.IntN(len(hand))])
			lay := &pb.Lay{Tile: tile.String(), End: end.GetId(), Open: new(int32([]uint8{tile.Low, tile.High}[random.IntN(2)]))}
			moves = append(moves, &pb.Move{Kind: &pb.Move_Lay{Lay: lay}})
		}
	}
	// Any few tiles of the hand or the set, face up or down.
	for range 4 {
		var tiles []string
		for _, tile := range dt.Hand(before) {
			if random.IntN(4) == 0 {
				tiles = append(tiles, tile)
			}
		}
		if stranger := hand[len(hand)-1]; random.IntN(4) == 0 && !slices.Contains(dt.Hand(before), stranger) {
			tiles = append(tiles, stranger)
		}
		moves = append(moves, putOut(strings.Join(tiles, " "), random.IntN(2) == 0))
	}

	for _, move := range moves {
		if slices.ContainsFunc(before.GetChoices(), func(c *pb.Choice) bool { return proto.Equal(c.GetMove(), move) }) {
			continue
		}
		if err := m.act(seat, move); !refusal.Is(err) {
			m.t.Fatalf("seat %d made the unlisted move %v: %v", seat, move, err)
		}
	}
	if after := m.view(seat); !proto.Equal(before, after) {
		m.t.Fatalf("refused moves changed %v to %v", before, after)
	}
}

func turnUp(place int32) *pb.Move {
	return &pb.Move{Kind: &pb.Move_TurnUp{TurnUp: &pb.TurnUp{Place: place}}}
}

func sameFaces(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// checkItCanBeGivenUp follows the round as a restore would. That must return every stake, and leave the table empty.
func checkItCanBeGivenUp(m *mockTable) {
	known, blind := table.Open(m.steps[0], m.Rules(), m.Seed()), table.OpenWithoutSeed(m.steps[0], m.Rules())
	paid := map[string]int64{}
	follow := func(step table.Step) *pb.Entry {
		redone, err := blind.Apply(step)
		m.must(err)
		postings, err := ledger.OfMovements("t", redone.GetMovements(), blind.Account)
		m.must(err)
		for _, posting := range postings {
			paid[posting.Account] += posting.Cents
		}
		return redone
	}
	for _, step := range m.steps[1:] {
		entry, err := known.Apply(step)
		m.must(err)
		stored := cmp.Or(known.Shown(entry), entry)
		if redone := follow(table.Step{Entry: stored, Beside: step.Beside}); !proto.Equal(redone, stored) {
			m.t.Fatalf("without the seed, %v replays as %v", stored, redone)
		}
	}
	clear(paid)
	follow(blind.GiveUp(1000, m.now))
	for _, account := range m.Accounts() {
		if paid[account] != m.Staked(account) {
			m.t.Fatalf("%s had staked %d, and got %d back", account, m.Staked(account), paid[account])
		}
	}
	next := blind.Opening(nil).Entry
	if left := m.balance["escrow.t"] + paid["escrow.t"]; left != 0 || len(next.GetOpened().GetSeats()) > 0 || next.GetRound() != 1000 {
		m.t.Fatalf("a round that was given up left %d in escrow, and then %v", left, next)
	}
}

func checkReplay(m *mockTable) {
	replayed, err := m.replayed(m.Seed())
	m.must(err)
	for seat := 0; seat <= seatsOf(m); seat++ {
		if want, got := m.view(seat), replayed.View(fmt.Sprint(seat)); !proto.Equal(want, got) {
			m.t.Fatalf("seat %d sees %v, and after a replay %v", seat, want, got)
		}
	}
	if replayed.Chore() != m.Chore() {
		m.t.Fatalf("the next chore is %v, and after a replay %v", m.Chore(), replayed.Chore())
	}
}

// checkNothingHiddenShows looks in each view for a piece that the viewer neither holds nor sees face up.
// TestLongViewsDoNotDependOnHiddenPieces covers what could leak in other forms.
func checkNothingHiddenShows(m *mockTable) {
	for seat := 0; seat <= seatsOf(m); seat++ {
		view := m.view(seat)
		shown := view.GetBanked().GetBankerSetting()
		known := slices.Concat(dt.Hand(view), shown.GetFront().GetPieces(), shown.GetRear().GetPieces(),
			laidTiles(view.GetWestern().GetLayout()), ownTricks(view, seat))
		// The announced shuffling names tiles before any is dealt.
		announced := view.GetWestern().GetShuffling()
		known = append(append(known, announced.GetAside()), announced.GetNeeds()...)
		for _, play := range view.GetPlays() {
			known = append(known, play.GetMove().GetTurnUp().GetTile())
			if out := play.GetMove().GetPutOut(); !out.GetFaceDown() {
				known = append(known, out.GetTiles()...)
			}
		}
		if tienGow := view.GetTienGow(); tienGow != nil {
			tienGow.Chart = nil // which has every face, whatever was dealt
		}
		text := view.String()
		for _, piece := range allPieces(m) {
			if !slices.Contains(known, piece) && strings.Contains(text, `"`+piece+`"`) {
				m.t.Fatalf("seat %d sees %s in %v", seat, piece, view)
			}
		}
		if seed := m.Seed(); strings.Contains(text, fmt.Sprintf("%x", seed[:8])) {
			m.t.Fatalf("seat %d sees the seed", seat)
		}
	}
}

func laidTiles(layout *pb.Layout) []string {
	tiles := strings.Fields(layout.GetCentre())
	for _, train := range layout.GetTrains() {
		for _, tile := range train.GetTiles() {
			tiles = append(tiles, fmt.Sprint(min(tile.GetLeft(), tile.GetRight()), "-", max(tile.GetLeft(), tile.GetRight())))
		}
	}
	return tiles
}

func allPieces(m *mockTable) []string {
	// The catalogue shuffles a usual table's pieces, and a domino table can choose its set.
	if options := m.Rules().Options; options["set"] != "" {
		set := dominoes.Set{Doubled: options["doubled"] == "true"}
		_, err := fmt.Sscan(options["set"], &set.Highest)
		m.must(err)
		return strings.Fields(strings.Trim(fmt.Sprint(set.Tiles()), "[]"))
	}
	game, err := games.Named(m.Rules().Message.GetGame())
	m.must(err)
	pieces, _ := game.Shuffle(func(int) int { return 0 })
	return pieces
}

// checkPieces checks that the round just finished neither made nor lost a piece.
func checkPieces(m *mockTable) {
	all := allPieces(m)
	var dealt, atEnd []string
	if result := m.last.GetBanked(); result != nil {
		dealt = strings.Fields(result.GetWoodpile())
		settings := []*pb.Setting{result.GetBankerSetting()}
		for _, bet := range result.GetBets() {
			settings = append(settings, bet.GetSetting())
		}
		for _, setting := range settings {
			atEnd = slices.Concat(atEnd, setting.GetFront().GetPieces(), setting.GetRear().GetPieces())
		}
		// What is not in a hand lies at the empty positions.
		rest := slices.Clone(dealt)
		for _, piece := range atEnd {
			if i := slices.Index(rest, piece); i >= 0 {
				rest = slices.Delete(rest, i, i+1)
			}
		}
		atEnd = append(atEnd, rest...)
	} else if result := m.last.GetTienGow(); result != nil {
		for _, seat := range result.GetSeats() {
			dealt = append(dealt, seat.GetDealt()...)
		}
		for _, trick := range result.GetTricks() {
			for _, play := range trick.GetPlays() {
				atEnd = append(atEnd, play.GetTiles()...)
			}
		}
		if atEnd == nil && result.GetSweep() != "" {
			atEnd = dealt
		}
	} else {
		result := m.last.GetWestern()
		boneyard := strings.Fields(result.GetBoneyard())
		dealt, atEnd = slices.Concat(boneyard, strings.Fields(result.GetLayout().GetCentre())), laidTiles(result.GetLayout())
		for _, seat := range result.GetSeats() {
			dealt, atEnd = append(dealt, strings.Fields(seat.GetDealt())...), append(atEnd, seat.GetLeft()...)
		}
		atEnd = append(atEnd, boneyard[len(boneyard)-(len(all)-len(atEnd)):]...)
	}
	if !sameFaces(dealt, all) || !sameFaces(atEnd, all) {
		m.t.Fatalf("the set is %v; dealt were %v; at the end there were %v", all, dealt, atEnd)
	}
}

// ownTricks are the tiles that a seat has put out.
func ownTricks(view *pb.View, seat int) (tiles []string) {
	for _, trick := range view.GetTienGow().GetTricks() {
		for _, play := range trick.GetPlays() {
			if int(play.GetPosition()) == seat {
				tiles = append(tiles, play.GetTiles()...)
			}
		}
	}
	return tiles
}
