// Package audit proves payouts without trusting the dealer.
//
// A [Verifier] checks one round's receipt with nothing but the dealer's public
// key. [Journal] replays a dealer's whole journal and reconciles its ledger.
// Both run the rounds through the same code that dealt them. The package
// history checks the records of any other system.
package audit

import (
	"fmt"
	"strconv"
	"strings"
)

// A Finding is one fault.
type Finding struct {
	Kind string `json:"kind"`
	// Message says what is wrong, in plain words.
	Message string `json:"message"`
	// The rest are set where they apply. Line counts from 1.
	Table   string `json:"table,omitempty"`
	Round   int64  `json:"round,omitempty"`
	Seat    int    `json:"seat,omitempty"`
	Account string `json:"account,omitempty"`
	File    string `json:"file,omitempty"`
	Sheet   string `json:"sheet,omitempty"`
	Line    int    `json:"line,omitempty"`
	// DifferenceCents is the size of the error, where money is at stake.
	DifferenceCents int64 `json:"difference_cents,omitempty"`
	// Currency is an ISO 4217 code, or a sign such as $ if a hand history says no more.
	Currency string `json:"currency,omitempty"`
	Dealer   string `json:"dealer,omitempty"`
	Player   string `json:"player,omitempty"`
	// Time is as a hand history writes it, and in RFC 3339 for a journal.
	Time string `json:"time,omitempty"`
	// Cause is the place, from 1, of what explains the finding among a report's causes.
	Cause int `json:"cause,omitempty"`
}

// The kinds of finding.
const (
	Overpaid        = "overpaid"         // a player got more than the rules give
	Underpaid       = "underpaid"        // a player got less
	HouseWay        = "house-way"        // the house's hands were not set the house way
	ImpossibleTiles = "impossible-tiles" // one set could not have supplied a round's tiles
	Duplicate       = "duplicate"        // a row comes twice
	MissingRound    = "missing-round"    // a round, or part of one, is gone
	Unreadable      = "unreadable"       // a row, an entry or a receipt cannot be read

	Signature   = "signature"   // a checkpoint is not the dealer's
	Altered     = "altered"     // a round or a row is not the one that a signed log holds
	Unlogged    = "unlogged"    // the store has an account, a token, a transfer or a way that the house log does not
	Unwitnessed = "unwitnessed" // a witness does not know the house log
	Rewritten   = "rewritten"   // the log no longer holds a checkpoint saved earlier
	Commitment  = "commitment"  // a seed is not the one committed to, or is used twice
	Deal        = "deal"        // the shuffle, the dice or the delivery is not what the seeds give
	Replay      = "replay"      // an entry is not what the rules give in some other way
	Ledger      = "ledger"      // postings or a balance do not match the journal
)

// Where says where the fault is, as far as that is known.
func (f Finding) Where() string {
	var place []string
	add := func(name string, value any, isSet bool) {
		if isSet {
			place = append(place, fmt.Sprint(name, " ", value))
		}
	}
	if f.File != "" {
		place = append(place, f.File)
	}
	add("sheet", strconv.Quote(f.Sheet), f.Sheet != "")
	add("line", f.Line, f.Line != 0)
	add("table", f.Table, f.Table != "")
	add("round", f.Round, f.Round != 0)
	add("seat", f.Seat, f.Seat != 0)
	add("account", f.Account, f.Account != "")
	return strings.Join(place, ", ")
}

// String says where the fault is, and what.
func (f Finding) String() string {
	text := f.Kind + ": " + f.Message
	if place := f.Where(); place != "" {
		text = place + ": " + text
	}
	if who := f.Who(); who != "" {
		text += " [" + who + "]"
	}
	return text
}

// Who gives the dealer, the player and the time, as far as they are known.
func (f Finding) Who() string {
	var parts []string
	if f.Dealer != "" {
		parts = append(parts, "dealer "+f.Dealer)
	}
	if f.Player != "" {
		parts = append(parts, "player "+f.Player)
	}
	if f.Time != "" {
		parts = append(parts, f.Time)
	}
	return strings.Join(parts, ", ")
}

func findingf(kind, format string, args ...any) *Finding {
	return &Finding{Kind: kind, Message: fmt.Sprintf(format, args...)}
}
