package record

import (
	"math"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/paigow"
)

// A Bet is what a source says of one bet, or of the result of a player who banked.
type Bet struct {
	// Action is the part of the wager that the bank covered. Net is after commission and fee.
	Wager, Action, Net, Commission paigow.Cents
	// Skipped is how many rounds just before this one are said to have no rows.
	Skipped int64

	// Another row of the round may give the hands that this one leaves out.
	Hands, BankerHands game.Pieces
	Kind               Kind
	// Seat and Banker are positions, up to [MaxPosition].
	Seat, Banker uint8
	// Recorded is the outcome that the source gives, or [Unrecorded].
	Recorded paigow.Outcome

	// Currency is a number among the history's.
	Currency uint8
	// Players is how many bet against the bank in the round, or 0 if the source does not say.
	Players uint8
	// StatesEnvy says that the source gives envy apart, in [History.Envy]. Otherwise any is part of a side bet's Net.
	StatesEnvy bool

	Void, HasHands, HasBankerHands, HasCommission bool
}

// A Row is a bet in a history. It holds no pointer, so that the garbage collector need not look at the millions of them.
type Row struct {
	Bet
	Line int32
	// These are numbers, from the history's Players, Dealers, Calendar and Sheets.
	Player, Dealer, Time uint32
	Sheet                uint16
	// SharesLine marks a side bet that was in columns of its own, beside a main bet.
	SharesLine bool
	// OwesFee says that Net has yet to lose any flat fee, since the source gave what was handed back.
	OwesFee bool

	// The checks set the rest. Outcome is what the hands give, if the row is Judged.
	Outcome                       paigow.Outcome
	Unreadable, Duplicate, Judged bool
}

const (
	// MaxPosition allows for floors that number the eight positions from 1.
	MaxPosition = paigow.Positions
	// Unrecorded is the outcome of a bet whose source gives none.
	Unrecorded paigow.Outcome = 2
)

// A Kind says which bet a row is. [History.SideBetKind] gives each side bet its own.
type Kind uint16

// The kinds that are no side bet.
const (
	MainBet Kind = 0
	OwnBank Kind = math.MaxUint16     // the result of a player who banked alone
	CoBank  Kind = math.MaxUint16 - 1 // or with the house
)

// MaxSideBets is how many different names of side bets a history may have.
const MaxSideBets = 1000

// SideBetKind is the kind of the side bet with a name. It fails past [MaxSideBets].
func (h *History) SideBetKind(name string) (Kind, bool) {
	number := h.betNames.Number(name)
	if number >= MaxSideBets {
		return MainBet, false
	}
	return Kind(number + 1), true
}

// HasSideBets reports whether any row is a side bet.
func (h *History) HasSideBets() bool { return len(h.betNames.List) > 0 }

// SideBetName undoes [History.SideBetKind].
func (h *History) SideBetName(kind Kind) string { return h.betNames.List[kind-1] }

// IsBank reports whether this is the result of a player who banked.
func (b *Bet) IsBank() bool { return b.Kind == OwnBank || b.Kind == CoBank }

// IsSideBet reports whether this is a side bet.
func (b *Bet) IsSideBet() bool { return b.Kind != MainBet && !b.IsBank() }

// Charges are the rules without the commission and the fee, for a side bet or for the
// house's own bet against a player who banks. For any other bet they are the rules.
func (b *Bet) Charges(rules paigow.Rules) paigow.Rules {
	if b.IsSideBet() || b.Seat == paigow.House && b.Banker != paigow.House {
		rules.Commission = paigow.Commission{}
		rules.Fee = 0
	}
	return rules
}

// Due is what a main bet nets with an outcome.
func (b *Bet) Due(outcome paigow.Outcome, rules paigow.Rules) paigow.Cents {
	gain := b.Action * paigow.Cents(outcome)
	return gain - b.Charges(rules).Charge(gain)
}

// A Bank is what the row of a player who banked says of the bets against them.
type Bank struct {
	// Action is that of the other players, or 0 if the row does not say.
	Action paigow.Cents
	// HouseNet is what the house's own bet won or lost.
	HouseNet paigow.Cents
}
