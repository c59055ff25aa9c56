package reading

import (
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
	columnCount
)

// required are needed, and so is one of net and returned.
var required = []column{colRound, colSeat, colWager, colFront, colRear, colBankerFront, colBankerRear}

// columnNames has each column's own name, and then its synonyms as [textfile.Fold] leaves them.
var columnNames = [columnCount][]string{
	colRound:       numbered("round", "hand", "game", "deal"),
	colSeat:        numbered("seat", "position", "spot", "box", "pos"),
	colWager:       {"wager", "stake", "wageramount", "betamount", "stakeamount", "amountbet", "betsize", "wagered", "staked"},
	colFront:       handNames("front", "low "+twoCards, playerWords),
	colRear:        handNames("rear", "high back "+fiveCards, playerWords),
	colBankerFront: handNames("banker_front", "front low "+twoCards, bankerWords),
	colBankerRear:  handNames("banker_rear", "rear high back "+fiveCards, bankerWords),
	colNet: {
		"net", "netwin", "netresult", "netamount", "netgain", "netwinloss", "playernet", "winloss", "profit", "profitloss", "pl", "pnl",
	},
	colReturned:      {"returned", "amountreturned", "totalreturned", "totalreturn"},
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
	colDate:          {"date", "gamingdate", "gamingday", "businessdate"},
	colAccount:       {"player_account"},
	colHouseNet:      {"house_net"},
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
