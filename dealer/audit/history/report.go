package history

import (
	"io"
	"iter"
	"slices"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/explaining"
	"github.com/paigow/paigow/dealer/audit/history/internal/page"
	"github.com/paigow/paigow/dealer/audit/history/internal/suspecting"
)

// A Report is what an audit of a hand history found.
type Report struct {
	// Rows counts the rows of bets, readable or not.
	Rows   int64 `json:"rows"`
	Rounds int64 `json:"rounds"`
	// Findings are in the order of their lines. Total.Findings counts them, even with [Options].Compact.
	Findings       []audit.Finding `json:"findings"`
	OverpaidCents  int64           `json:"overpaid_cents"`
	UnderpaidCents int64           `json:"underpaid_cents"`
	// Causes and Suspects have the most serious first.
	Causes   []Cause   `json:"causes"`
	Suspects []Suspect `json:"suspects"`
	// Hints name settings that would fit the file better than those it was held to.
	Hints []string `json:"hints"`
	// Notes say what was left out, such as a row of totals.
	Notes []string `json:"notes"`

	Total   Summary   `json:"total"`
	Tables  []Summary `json:"tables"`
	Dealers []Summary `json:"dealers"`
	Players []Summary `json:"players"`
	// AllTiles and BankerTiles test the deal of tiles. They are nil if there are too few rounds.
	AllTiles    *Uniformity `json:"all_tiles,omitempty"`
	BankerTiles *Uniformity `json:"banker_tiles,omitempty"`

	// unworded yields the findings of a compact report.
	unworded iter.Seq[audit.Finding]
	details  page.Details
}

type (
	// A Cause is what explains several findings: its Message, how many Findings and Cents, and where and when they were.
	Cause = explaining.Cause
	// A Suspect is a pattern that chance is unlikely to explain: its Kind, Message and PValue. It is a reason to look, not proof.
	Suspect = suspecting.Suspect
	// A Summary adds up the rows, the money and the findings of a table, a dealer or a player, or of all of them.
	Summary = checking.Summary
	// Hold is the house's gain on the main bets that it banked, as a fraction of the amount bet, with what theory gives.
	Hold = checking.Hold
	// Uniformity is a chi-squared test that the 16 kinds of tile are dealt equally often.
	Uniformity = suspecting.Uniformity
)

// Misrecorded is the kind of finding for a bet that was paid rightly, but
// whose outcome or commission column says something else.
const Misrecorded = checking.Misrecorded

// The kinds of suspect.
const (
	Payouts       = suspecting.Payouts       // errors favour one player, or one player with one dealer
	Deal          = suspecting.Deal          // the pieces are uneven for a dealer, a table or a period
	Holdings      = suspecting.Holdings      // a player is dealt better holdings than chance allows
	Chosen        = suspecting.Chosen        // a player is dealt side bets' wins, top holdings or winning ones too often
	Foreknowledge = suspecting.Foreknowledge // a player's settings fit the banker's hidden hands too well
	Winnings      = suspecting.Winnings      // a player wins more than even the best play explains
)

// All yields the findings, in the order of their lines.
func (r *Report) All() iter.Seq[audit.Finding] {
	if r.unworded != nil {
		return r.unworded
	}
	return slices.Values(r.Findings)
}

// Failed reports whether there is a finding, or a suspect that fails the audit.
func (r *Report) Failed() bool { return r.Total.Findings > 0 || suspecting.AnyFails(r.Suspects) }

// WriteHTML writes the report as one page that needs no other file and runs no script.
func (r *Report) WriteHTML(w io.Writer, title string) error {
	p := page.Page{
		Title: title, Rows: r.Rows, Rounds: r.Rounds, Findings: r.Total.Findings,
		OverpaidCents: r.OverpaidCents, UnderpaidCents: r.UnderpaidCents, Total: r.Total,
		Causes: r.Causes, Suspects: r.Suspects, Hints: r.Hints, Notes: r.Notes, Details: r.details,
		Lists:    []page.List{page.NewList("table", r.Tables), page.NewList("dealer", r.Dealers), page.NewList("player", r.Players)},
		AllTiles: r.AllTiles, BankerTiles: r.BankerTiles,
	}
	return p.Write(w)
}

// MostAtStake returns the summaries as they are, or if there are more than most,
// those with the costliest findings, then the most findings, and then the most wagered.
func MostAtStake(all []Summary, most int) []Summary { return checking.MostAtStake(all, most) }
