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
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/option"
	"github.com/paigow/paigow/paigow/poker"
)

// house is a table's options, read.
type house struct {
	paigow.Rules
	poker poker.Rules
	way   string

	seats                  int
	minWager, maxWager     paigow.Cents
	minSideBet, maxSideBet paigow.Cents
	sideBets               string
	payTables              []payTable

	idle, alone, offerTime, betTime, setTime time.Duration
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
	sheet := h.Sheet()
	h.seats, h.way = paigow.Positions-1, houseway.Names()[0]
	if game == Poker {
		sheet, h.seats, h.way = h.poker.Sheet(&h.Rules), poker.Positions-1, poker.Ways()[0].Name()
	}
	sheet.Options = append(sheet.Options,
		option.Number("seats", &h.seats, 1, h.seats, "The number of seats for players. With a currency, the default is the most that friends cannot beat by showing each other their hands."),
		option.Text("way", &h.way, "The house way, by which the dealer sets hands."),
		paigow.AmountOption("min-wager", &h.minWager, 1, "The least bet."),
		paigow.AmountOption("max-wager", &h.maxWager, 1, "The largest bet."),
		option.Text("side-bets", &h.sideBets, "The pay tables on offer, with commas, or none. The default is the table's own."),
		paigow.AmountOption("min-side-bet", &h.minSideBet, 1, "The least side bet."),
		paigow.AmountOption("max-side-bet", &h.maxSideBet, 1, "The largest side bet."),
		family.Timer("offer-timeout", &h.offerTime, 15*time.Second, "How long a player has to take the bank."),
		family.Timer("bet-timeout", &h.betTime, 20*time.Second, "How long betting stays open after the first bet."),
		family.Timer("set-timeout", &h.setTime, time.Minute, "How long a player has to set their hands."),
		family.Alone(&h.alone),
		family.Idle(&h.idle),
		family.AllowPlayerEdge())
	ofGame := sheet.Describe
	sheet.Describe = func() []string {
		return append(ofGame(), fmt.Sprintf("Bets are from %s to %s. The house sets its hands by the %s way, and sets yours that way if you take more than %s.",
			h.amount(h.minWager), h.amount(h.maxWager), h.way, family.InWords(h.setTime))+family.AloneInWords(h.alone, h.setTime))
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
	default:
		err = errors.Join(h.CheckWhole("min-wager", h.minWager), h.CheckWhole("max-wager", h.maxWager),
			h.CheckWhole("min-side-bet", h.minSideBet), h.CheckWhole("max-side-bet", h.maxSideBet))
	}
	return h, sheet, err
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
		names = append(names, offered.GetName())
	}
	h.sideBets = cmp.Or(strings.Join(names, ","), noSideBets)
	rules.Options = sheet.Options.Values()

	if rules.Way, err = compileWay(rules.GetGame(), h.way, ways); err != nil {
		return err
	}
	// Rules of a kind that could be stored before there was a limit are still taken at any size.
	limited := rules.GetGame() == Poker && rules.Way != nil || slices.ContainsFunc(rules.GetGivenPayTables(), func(t *pb.PayTable) bool { return len(t.GetLines()) > 0 })
	if size := proto.Size(rules); limited && size > maxRulesSize {
		return fmt.Errorf("the way and the pay tables take %d bytes, and a receipt has room for %d", size, maxRulesSize)
	}
	return nil
}

// maxRulesSize leaves room, after base64, for a full table's round in a receipt of 64 KB.
const maxRulesSize = 38_000

// compileWay gives nothing for a shipped poker way, whose name never changes its meaning.
func compileWay(game, name string, ways family.Ways) ([]byte, error) {
	if game == Poker {
		way, err := ways.Poker(name)
		if err != nil || slices.Contains(poker.Ways(), way) {
			return nil, err
		}
		return way.MarshalBinary()
	}
	way, err := ways.Tiles(name)
	if err != nil {
		return nil, err
	}
	return way.MarshalBinary()
}

func load(rules *pb.Rules) (table.Game, option.Sheet, error) {
	h, sheet, err := readHouse(rules.GetGame(), rules.GetOptions())
	if _, stored := rules.GetOptions()[shortCoBankKey]; !stored && h.coBankCanBeShort() {
		h.ShortCoBank = true // as every table played before there was the option
	} else if given, ok := rules.GetGivenOptions()[shortCoBankKey]; ok && !stored {
		err = errors.Join(err, sheet.Options.Read(map[string]string{shortCoBankKey: given})) // it has no bearing, and is only shown
	}
	for _, offered := range rules.GetPayTables() {
		read, readErr := readPayTable(rules.GetGame(), offered)
		h.payTables, err = append(h.payTables, read), errors.Join(err, readErr)
	}
	if err != nil {
		return nil, sheet, err
	}
	if rules.GetGame() == Poker {
		way, err := family.StoredWays(rules.GetWay()).Poker(h.way)
		return &game[poker.Holding, poker.Setting]{*h, cards{h.poker, way}}, sheet, err
	}
	way, err := family.StoredWays(rules.GetWay()).Tiles(h.way)
	return &game[paigow.Holding, paigow.Setting]{*h, tiles{h.Ranking, way}}, sheet, err
}
