package reading

import (
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
)

type column int

const (
	colRound column = iota
	colSeat
	colWager
	colFront
	colRear
	colBankerFront
	colBankerRear
	colNet
	colReturned
	colTable
	colShift
	colPlayer
	colDealer
	colCommission
	colOutcome
	colStatus
	colBanker
	colAction
	colBet
	colPreviousRound
	colTime
	colDate
	colAccount
	colHouseNet
	colEnvy
	colPlayers
	colCurrency
	colHolding
	colBankerHolding
	columnCount
)

// columnsOfAHistory is how many a sheet has that is surely of bets, though it lacks one that is needed.
const columnsOfAHistory = 7

// handsAt are the columns of one side's pieces. Any two of them give both hands.
type handsAt struct{ front, rear, holding column }

var (
	playersHands = handsAt{colFront, colRear, colHolding}
	bankersHands = handsAt{colBankerFront, colBankerRear, colBankerHolding}
)

// columnNames has each column's own name, and then its synonyms as [textfile.Fold] leaves them.
var columnNames = [columnCount][]string{
	colRound:         numbered("round", "hand", "game", "deal"),
	colSeat:          numbered("seat", "position", "spot", "box", "pos"),
	colWager:         append(wagerNames, prefixed(mainWords, append(wagerNames, "bet"))...),
	colFront:         handNames("front", "low "+twoCards, playerWords),
	colRear:          handNames("rear", "high back "+fiveCards, playerWords),
	colBankerFront:   handNames("banker_front", "front low "+twoCards, bankerWords),
	colBankerRear:    handNames("banker_rear", "rear high back "+fiveCards, bankerWords),
	colNet:           append(netNames, prefixed(append(mainWords, "player"), netNames)...),
	colReturned:      append(returnedNames, prefixed(mainWords, returnedNames)...),
	colTable:         append(numbered("table"), "tablename"),
	colShift:         numbered("shift"),
	colPlayer:        append(numbered("player", "patron", "customer"), "playername"),
	colDealer:        append(numbered("dealer", "croupier"), "dealername"),
	colCommission:    {"commission", "comm", "vig"},
	colOutcome:       {"outcome", "result"},
	colStatus:        {"status"},
	colBanker:        {"banker", "bankerseat", "bankerposition"},
	colAction:        {"action"},
	colBet:           {"bet", "bettype"},
	colPreviousRound: {"previous_round"},
	colTime:          {"time", "timestamp", "datetime", "starttime", "endtime"},
	colDate:          append([]string{"date"}, gamingDateNames...),
	colAccount:       {"player_account"},
	colHouseNet:      {"house_net"},
	colEnvy:          prefixed([]string{"envy", "envybonus", "fortuneenvy", "fortuneenvybonus"}, envyWords),
	colPlayers:       {"players", "playercount", "numberofplayers"},
	colCurrency:      {"currency", "currencycode", "ccy", "curr"},
	colHolding:       holdingNames("holding", playerWords),
	colBankerHolding: holdingNames("banker_holding", bankerWords),
}

var gamingDateNames = prefixed([]string{"gaming", "business", "trading"}, []string{"date", "day"})

// These name the amounts of a main bet, or after its name those of a side bet.
var (
	wagerNames = []string{"wager", "stake", "wageramount", "betamount", "stakeamount", "amountbet", "betsize", "wagered", "staked"}
	netNames   = []string{
		"net", "netwin", "netresult", "netamount", "netgain", "netwinloss", "winloss", "profit", "profitloss", "pl", "pnl", "wl",
	}
	returnedNames = []string{"returned", "amountreturned", "totalreturned", "totalreturn"}
	envyWords     = []string{"", "paid", "pay", "payout", "amount", "win", "won", "net", "winloss"}
	mainWords     = []string{"main", "mainbet", "base", "basebet"}
)

func prefixed(prefixes, names []string) (all []string) {
	for _, prefix := range prefixes {
		for _, name := range names {
			all = append(all, prefix+name)
		}
	}
	return all
}

func holdingNames(name string, owners []string) []string {
	names := prefixed(owners, strings.Fields("holding cards tiles hand sevencards 7cards fourtiles cardsdealt tilesdealt"))
	// A hand that is nobody's is the round's number.
	return append([]string{name}, slices.DeleteFunc(names, func(name string) bool { return name == "hand" })...)
}

// These are poker's names for its two hands.
const (
	twoCards  = "twocard twocards 2card 2cards 2ndhighest secondhighest"
	fiveCards = "fivecard fivecards 5card 5cards highest"
)

// These say whose hand it is.
var (
	playerWords = []string{"", "player", "players"}
	bankerWords = []string{"banker", "bankers", "bank", "dealer", "dealers", "house"}
)

// ambiguousNames may or may not count the stake.
var ambiguousNames = []string{"payout", "payoff", "paid", "paidout", "payment", "win", "won", "winnings", "return", "amount", "result"}

func numbered(words ...string) (names []string) {
	for _, word := range words {
		names = append(names, word, word+"no", word+"nr", word+"num", word+"number", word+"id")
	}
	return names
}

func handNames(name, sides string, owners []string) []string {
	names := []string{name}
	for _, owner := range owners {
		for _, side := range append(strings.Fields(sides), name) {
			names = append(names, owner+side, owner+side+"hand", owner+side+"tiles", owner+side+"cards")
		}
	}
	return names
}

func (c column) String() string { return columnNames[c][0] }

// folded is the column's own name as a heading has it.
func (c column) folded() string { return textfile.Fold(c.String()) }

// mayComeTwice reports whether the first of two headers for the column is read, in place of refusing the file.
func (c column) mayComeTwice() bool { return c == colTime || c == colDate || c == colAccount }

// Columns names the columns that a hand history may have.
func Columns() []string {
	names := make([]string, columnCount)
	for c := range columnCount {
		names[c] = c.String()
	}
	return names
}
