package banked

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/option"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// Ways finds a house way for tiles by name.
type Ways func(name string) (*houseway.Way, error)

// house is a table's options, read.
type house struct {
	paigow.Rules
	poker poker.Rules
	way   string

	seats                  int
	minWager, maxWager     paigow.Cents
	minSideBet, maxSideBet paigow.Cents
	sideBets               string
	payTables              []paigow.PayTable
	// shortCoBank lets bets pass what a co-bank covers, where the banking is short.
	shortCoBank bool

	idle, offerTime, betTime, setTime time.Duration
}

const (
	noSideBets     = "none"
	shortCoBankKey = "short-co-bank"
)

// readHouse reads the options of a game, and spells them all out.
func readHouse(game string, given map[string]string) (house, map[string]string, error) {
	r := option.NewReader(given)
	h := house{
		minWager:    r.Amount("min-wager", 5_00, 1),
		maxWager:    r.Amount("max-wager", 5000_00, 1),
		minSideBet:  r.Amount("min-side-bet", 1_00, 1),
		maxSideBet:  r.Amount("max-side-bet", 100_00, 1),
		sideBets:    r.Text("side-bets", ""),
		shortCoBank: r.Flag(shortCoBankKey, false),
		idle:        r.Idle(),
		offerTime:   r.Timer("offer-timeout", 15*time.Second),
		betTime:     r.Timer("bet-timeout", 20*time.Second),
		setTime:     r.Timer("set-timeout", 60*time.Second),
	}
	if h.minWager > h.maxWager {
		r.Fail(fmt.Errorf("min-wager %s is above max-wager %s", h.minWager, h.maxWager))
	}
	if h.minSideBet > h.maxSideBet {
		r.Fail(fmt.Errorf("min-side-bet %s is above max-side-bet %s", h.minSideBet, h.maxSideBet))
	}

	var err error
	if game == Poker {
		h.seats, h.way = r.Count("seats", poker.Positions-1), r.Text("way", poker.Ways()[0].Name())
		h.poker, h.Rules, err = poker.ParseRules(r.Take(append(option.Keys(h.rulesOptions(game)), "preset")...))
	} else {
		h.seats, h.way = r.Count("seats", paigow.Positions-1), r.Text("way", houseway.Names()[0])
		h.Rules, err = paigow.ParseRules(r.Take(append(option.Keys(h.rulesOptions(game)), "preset")...))
	}
	r.Fail(err)
	maps.Copy(r.Spelled, h.rulesOptions(game))
	return h, r.Spelled, r.Err()
}

// rulesOptions spells out the options that the rules packages read.
func (h *house) rulesOptions(game string) map[string]string {
	options := h.Options()
	if game == Poker {
		delete(options, "gee-by-face")
		maps.Copy(options, h.poker.Options())
	}
	return options
}

// Resolve fills in rules from their game and what was given.
func Resolve(rules *pb.Rules, ways Ways) error {
	h, spelled, err := readHouse(rules.GetGame(), rules.GetGivenOptions())
	if err != nil {
		return err
	}
	// Where it has no bearing it is left out, so that an older verifier can read the rules.
	if h.Banking != paigow.ShortBank || !h.CoBank {
		delete(spelled, shortCoBankKey)
	}
	rules.Options = spelled
	if rules.PayTables, err = offeredPayTables(rules.GetGame(), h.sideBets, rules.GetGivenPayTables()); err != nil {
		return err
	}
	var names []string
	for _, offered := range rules.PayTables {
		names = append(names, offered.GetName())
	}
	if spelled["side-bets"] = strings.Join(names, ","); names == nil {
		spelled["side-bets"] = noSideBets
	}

	if rules.GetGame() == Poker {
		_, err = poker.WayNamed(h.way)
		return err
	}
	way, err := ways(h.way)
	if err == nil {
		rules.Way, err = way.MarshalBinary()
	}
	return err
}

// Load makes a game of resolved rules.
func Load(rules *pb.Rules) (table.Game, error) {
	h, _, err := readHouse(rules.GetGame(), rules.GetOptions())
	if _, stored := rules.GetOptions()[shortCoBankKey]; !stored {
		h.shortCoBank = true // as every table played before there was the option
	}
	for _, offered := range rules.GetPayTables() {
		h.payTables = append(h.payTables, payTableOf(offered))
		err = errors.Join(err, checkPayTable(rules.GetGame(), offered))
	}
	if err != nil {
		return nil, err
	}
	if rules.GetGame() == Poker {
		way, err := poker.WayNamed(h.way)
		return &game[poker.Holding, poker.Setting]{h, cards{h.poker, way}}, err
	}
	way := new(houseway.Way)
	return &game[paigow.Holding, paigow.Setting]{h, tiles{h.Ranking, way}}, way.UnmarshalBinary(rules.GetWay())
}
