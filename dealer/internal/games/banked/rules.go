package banked

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/poker"
)

// house is a table's options, read.
type house struct {
	paigow.Rules
	name  advice.Game
	poker poker.Rules
	way   string

	seats                  int
	minWager, maxWager     paigow.Cents
	minSideBet, maxSideBet paigow.Cents
	sideBets               string
	payTables              []payTable

	idle, alone, offerTime, betTime, setTime, shortest time.Duration
}

const (
	noSideBets     = "none"
	shortCoBankKey = "short-co-bank"
)

// Entries has Pai Gow, and then Pai Gow Poker.
func Entries() []family.Entry {
	return []family.Entry{
		entry(Tiles, tiles{}, map[string]string{"side-bets": "pair-fortunes-a"}),
		entry(Poker, cards{}, map[string]string{"side-bets": "fortune"}),
	}
}

func entry[H, S any](game string, k kit[H, S], showcase map[string]string) family.Entry {
	return family.Entry{
		Name: game, Family: "banked", Sheet: new(house).sheet(game), Resolve: resolve, Load: load, Compare: compare, Tell: tell[H, S],
		Showcase: func(bool) map[string]string { return maps.Clone(showcase) },
		Shuffle: func(below func(int) int) ([]string, []int) {
			dealt, _ := k.Shuffle(below, paigow.House, k.Deliveries()[0]) // the house's own delivery cannot fail
			return strings.Fields(dealt.woodpile), dealt.dice[:]
		},
	}
}

// sheet gives the house its usual rules, and binds the options to them.
func (h *house) sheet(game string) option.Sheet {
	*h = house{Rules: paigow.DefaultRules(), minWager: 5_00, maxWager: 5000_00, minSideBet: 1_00, maxSideBet: 100_00}
	h.name = advice.Game(game)
	h.way = h.name.WayNames()[0]
	h.seats = paigow.Positions - 1
	if game == Poker {
		h.seats = poker.Positions - 1
	}
	sheet := h.name.Sheet(&h.Rules, &h.poker)
	sheet.Options = append(sheet.Options,
		option.Number("seats", &h.seats, 1, h.seats, "The number of seats for players. "+
			"With a currency, the default is the most that friends cannot beat by showing each other their hands."),
		option.Text("way", &h.way, "The house way, by which the dealer sets hands."),
		paigow.AmountOption("min-wager", &h.minWager, 1, "The least bet."),
		paigow.AmountOption("max-wager", &h.maxWager, 1, "The largest bet."),
		option.Text("side-bets", &h.sideBets, "The pay tables on offer, with commas, or none. The default is the table's own."),
		paigow.AmountOption("min-side-bet", &h.minSideBet, 1, "The least side bet."),
		paigow.AmountOption("max-side-bet", &h.maxSideBet, 1, "The largest side bet."),
		family.Timer("offer-timeout", &h.offerTime, 15*time.Second, "How long a player has to take the bank."),
		family.Timer("bet-timeout", &h.betTime, 20*time.Second, "How long betting stays open after the first bet."),
		family.Timer("set-timeout", &h.setTime, time.Minute, "How long a player has to set their hands."),
		family.ShortestRound(&h.shortest),
		family.Alone(&h.alone),
		family.Idle(&h.idle),
		family.AllowPlayerEdge())
	ofGame := sheet.Describe
	sheet.Describe = func() []phrase.Phrase {
		ofTable := phrase.Sentences(
			phrase.Of("Bets are from %s to %s. The house sets its hands by the %s way, and sets yours that way if you take more than %s.",
				h.amount(h.minWager), h.amount(h.maxWager), phrase.Term("value", h.way), family.InWords(h.setTime)),
			family.AloneInWords(h.alone, h.setTime), family.ShortestInWords(h.shortest))
		return slices.Concat(ofGame(), []phrase.Phrase{ofTable}, h.describeSideBets())
	}
	return sheet
}

func readHouse(game string, given map[string]string) (*house, option.Sheet, error) {
	h := new(house)
	sheet := h.sheet(game)
	err := sheet.Read(given)
	switch {
	case err != nil:
	case h.minWager > h.maxWager:
		err = fmt.Errorf("min-wager %s is above max-wager %s", h.minWager, h.maxWager)
	case h.minSideBet > h.maxSideBet:
		err = fmt.Errorf("min-side-bet %s is above max-side-bet %s", h.minSideBet, h.maxSideBet)
	case h.shortest >= min(h.offerTime, h.betTime):
		err = fmt.Errorf("shortest-round %s leaves no time to move: it must be less than offer-timeout and bet-timeout", h.shortest)
	default:
		err = errors.Join(h.CheckWhole("min-wager", h.minWager), h.CheckWhole("max-wager", h.maxWager),
			h.CheckWhole("min-side-bet", h.minSideBet), h.CheckWhole("max-side-bet", h.maxSideBet))
	}
	return h, sheet, err
}

func (h *house) terms() advice.Terms {
	return advice.Terms{Game: h.name, Money: h.Rules, Cards: h.poker}
}

// ReadTerms reads what bears on advice from all of a table's options, and also gives the name of its way.
// If the terms need a wager, it is the nearest to the usual one that the table takes.
func ReadTerms(game advice.Game, options map[string]string) (_ advice.Terms, way string, _ error) {
	h, _, err := readHouse(string(game), options)
	wager := min(max(advice.UsualWager, h.minWager), h.maxWager)
	return h.terms().AtWagerIfNeeded(wager), h.way, err
}

// amount writes an amount of the table's money.
func (h *house) amount(cents paigow.Cents) string { return cents.In(h.Unit()) }

func (h *house) coBankCanBeShort() bool { return h.Banking == paigow.ShortBank && h.CoBank }

func resolve(rules *pb.Rules, ways family.Ways) error {
	h, sheet, err := readHouse(rules.GetGame(), rules.GetGivenOptions())
	if err != nil {
		return err
	}
	if rules.PayTables, err = offeredPayTables(rules.GetGame(), h.sideBets, rules.GetGivenPayTables()); err != nil {
		return err
	}
	var names []string
	for _, offered := range rules.PayTables {
		if err := h.checkEnvy(offered); err != nil {
			return err
		}
		names = append(names, offered.GetName())
	}
	h.sideBets = cmp.Or(strings.Join(names, ","), noSideBets)
	rules.Options = sheet.Options.Values()

	if rules.Way, err = compileWay(h.name, h.way, ways); err != nil {
		return &option.Error{Key: "way", Err: err}
	}
	// Rules of a kind that could be stored before there was a limit are still taken at any size.
	isNewKind := func(t *pb.PayTable) bool { return len(t.GetLines()) > 0 || t.GetEnvy() != nil }
	limited := slices.ContainsFunc(rules.GetGivenPayTables(), isNewKind) || rules.GetGame() == Poker && rules.Way != nil
	room := maxRulesSize
	if rules.GetGame() == Poker {
		room -= roundSizeOfSideBet * max(0, len(rules.PayTables)-sideBetsInRoom)
	}
	if size := proto.Size(rules); limited && size > room {
		return fmt.Errorf("the way and the pay tables take %d bytes, and a receipt has room for %d", size, room)
	}
	return nil
}

const (
	// maxRulesSize leaves room, after base64, for a full table's round in a receipt of 64 KB, with so many side bets at poker.
	maxRulesSize   = 38_000
	sideBetsInRoom = 9
	// roundSizeOfSideBet is what each further one adds to a round, if every seat makes it.
	roundSizeOfSideBet = 600
)

// compileWay gives nothing for a shipped poker way, whose name never changes its meaning.
func compileWay(game advice.Game, name string, ways family.Ways) ([]byte, error) {
	way, err := ways(game, name)
	if err != nil {
		return nil, err
	}
	if ofCards, ok := way.(*poker.Way); ok && slices.Contains(poker.Ways(), ofCards) {
		return nil, nil
	}
	return way.MarshalBinary()
}

func load(rules *pb.Rules) (table.Game, option.Sheet, error) {
	h, sheet, err := readHouse(rules.GetGame(), rules.GetOptions())
	if err != nil {
		return nil, sheet, err
	}
	if err := h.readEarlierShortCoBank(rules, sheet); err != nil {
		return nil, sheet, err
	}
	for _, offered := range rules.GetPayTables() {
		read, err := readPayTable(rules.GetGame(), offered)
		if err != nil {
			return nil, sheet, err
		}
		h.payTables = append(h.payTables, read)
	}
	way, err := family.StoredWays(rules.GetWay())(h.name, h.way)
	if err != nil {
		return nil, sheet, err
	}
	if ofCards, ok := way.(*poker.Way); ok {
		return &game[poker.Holding, poker.Setting]{*h, cards{h.poker, ofCards}}, sheet, nil
	}
	return &game[paigow.Holding, paigow.Setting]{*h, tiles{h.Ranking, way.(*houseway.Way)}}, sheet, nil
}

// readEarlierShortCoBank fills in that option, for rules that were stored without it.
func (h *house) readEarlierShortCoBank(rules *pb.Rules, sheet option.Sheet) error {
	if _, stored := rules.GetOptions()[shortCoBankKey]; stored {
		return nil
	}
	if h.coBankCanBeShort() {
		h.ShortCoBank = true // as every table played before there was the option
		return nil
	}
	if given, ok := rules.GetGivenOptions()[shortCoBankKey]; ok {
		return sheet.Options.Read(map[string]string{shortCoBankKey: given}) // it has no bearing, and is only shown
	}
	return nil
}
