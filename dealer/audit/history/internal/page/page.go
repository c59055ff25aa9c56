// Package page writes the report of an audit as HTML.
package page

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/explaining"
	"github.com/paigow/paigow/dealer/audit/history/internal/scope"
	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
	"github.com/paigow/paigow/dealer/audit/history/internal/suspecting"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/internal/tileart"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

// A Page is all that a report's HTML shows.
type Page struct {
	Title string
	// Rows is 0 for a dealer's journal.
	Rows, Rounds, Findings int64
	// Totals has one for each currency.
	Totals        []checking.Summary
	Kinds         []checking.KindCount
	Scope         scope.Scope
	UnreadColumns []string
	Causes        []explaining.Cause
	Suspects      []suspecting.Suspect
	Hints, Notes  []string
	Details
	Lists                 []List
	AllTiles, BankerTiles *suspecting.Uniformity
	// IsJournal gives the page a part for the adjustments, even if there are none.
	IsJournal   bool
	Adjustments []Adjustment
}

// An Adjustment is one change to a player's balance that no game or cashier made.
type Adjustment struct {
	Time            time.Time
	Account, Player string
	Cents           int64
	Author, Reason  string
	Currency        string
}

// A List is the summaries of tables, dealers or players that a page has room for.
type List struct {
	Of        string
	Summaries []checking.Summary
	More      int
}

// NewList keeps the summaries with the most at stake.
func NewList(of string, all []checking.Summary) List {
	const most = 60
	shown := checking.MostAtStake(all, most)
	return List{Of: of, Summaries: shown, More: len(all) - len(shown)}
}

// HasSideBets reports whether the list needs columns for them.
func (l List) HasSideBets() bool {
	return slices.ContainsFunc(l.Summaries, func(s checking.Summary) bool { return s.SideBets != nil })
}

// HasFindings reports whether any that it shows has one.
func (l List) HasFindings() bool {
	return slices.ContainsFunc(l.Summaries, func(s checking.Summary) bool { return s.Findings > 0 })
}

// Fails reports whether there is a finding, or a suspect that fails the audit.
func (p *Page) Fails() bool { return p.Findings > 0 || suspecting.AnyFails(p.Suspects) }

// Currency is the commonest.
func (p *Page) Currency() string {
	if p.IsJournal && len(p.Scope.Currencies) > 0 {
		return p.Scope.Currencies[0] // a store's totals have its own currency first
	}
	return p.Totals[0].Currency
}

// onFirstSheet is how many causes, and how many suspects, fit on the first sheet of paper.
const onFirstSheet = 4

// FirstCauses are those on the first sheet.
func (p *Page) FirstCauses() []explaining.Cause { return p.Causes[:min(len(p.Causes), onFirstSheet)] }

// FirstSuspects are those on the first sheet.
func (p *Page) FirstSuspects() []suspecting.Suspect {
	return p.Suspects[:min(len(p.Suspects), onFirstSheet)]
}

// Adjusted adds up the adjustments in one currency.
func (p *Page) Adjusted(currency string) (cents int64) {
	for _, a := range p.Adjustments {
		if a.Currency == currency {
			cents = stats.Plus(cents, paigow.Cents(a.Cents))
		}
	}
	return cents
}

// Write writes a page that needs no other file and runs no script.
func (p *Page) Write(w io.Writer) error { return pageTemplate.Execute(w, p) }

//go:embed *.html
var templates embed.FS

var pageTemplate = template.Must(template.New("page.html").Funcs(template.FuncMap{
	"definitions": tileart.Definitions,
	"tiles":       func(tiles []paigow.Tile) template.HTML { return tileart.Tiles(tiles...) },
	"card":        drawCard,
	"count":       words.Grouped,
	"countOf":     words.CountOf[int64],
	"list":        words.List,
	"period":      words.Period,
	"money":       money.Format[int64],
	"currency":    currencyInWords,
	"negative":    func(cents int64) int64 { return -cents },
	"size":        func(n int) int64 { return int64(n) },
	"percent":     func(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) },
	"failing":     suspecting.AnyFails,
	"plus":        func(a, b int) int { return a + b },
}).ParseFS(templates, "*.html"))

func currencyInWords(code string) string { return cmp.Or(code, "not stated") }

type drawnCard struct {
	Rank, Suit string
	Red        bool
}

var suitSigns = map[byte]string{'c': "♣", 'd': "♦", 'h': "♥", 's': "♠"}

func drawCard(card poker.Card) drawnCard {
	if card == poker.Joker {
		return drawnCard{Rank: "Jo", Suit: "★", Red: true}
	}
	rank, suit := card.String()[:1], card.String()[1]
	return drawnCard{Rank: strings.Replace(rank, "T", "10", 1), Suit: suitSigns[suit], Red: suit == 'd' || suit == 'h'}
}
