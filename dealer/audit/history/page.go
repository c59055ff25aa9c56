package history

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/paigow/paigow/internal/tileart"
	"github.com/paigow/paigow/paigow"
)

//go:embed page.html
var pageSource string

var pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{
	"definitions": tileart.Definitions,
	"tiles":       func(tiles []paigow.Tile) template.HTML { return tileart.Tiles(tiles...) },
	"card":        drawCard,
	"count":       grouped,
	"money":       money,
	"percent":     func(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) },
	"odds":        Suspect.Odds,
	"failing":     Failing,
	"plus":        func(a, b int) int { return a + b },
}).Parse(pageSource))

var english = message.NewPrinter(language.English)

func grouped(n any) string { return english.Sprint(n) }

func money(cents int64) string {
	if cents < 0 {
		return "-" + money(-cents)
	}
	return fmt.Sprintf("%s.%02d", grouped(cents/100), cents%100)
}

// A page is what a report's HTML needs beyond the report's own fields.
type page struct {
	From, To string
	Groups   []group
	Chart    *chart
}

func (c *checker) newPage(faults []*fault, causes []Cause) page {
	p := page{Chart: newChart(c.course.points())}
	var first, last *round
	for r := range c.rounds.all() {
		if r.time != unknownTime && (first == nil || r.time < first.time) {
			first = r
		}
		if r.time != unknownTime && (last == nil || r.time >= last.time) {
			last = r
		}
	}
	if first != nil {
		p.From, p.To = c.calendar.written(first.banker.time), c.calendar.written(last.banker.time)
	}
	p.Groups = groupFindings(len(faults), causes, func(i int) (paigow.Cents, int) { return faults[i].cost(), int(faults[i].cause) }, func(i int, drawn bool) exhibit {
		e := exhibit{Finding: c.finding(faults[i])}
		if drawn {
			e.Shown = faults[i].hands()
		}
		return e
	})
	return p
}

// WriteHTML writes the report as one page that needs no other file and runs no script.
func (r *Report) WriteHTML(w io.Writer, title string) error {
	return writePage(w, r.page, r.Causes, r.Suspects, map[string]any{
		"Title": title, "Report": r, "Findings": r.Total.Findings, "Hints": r.Hints, "Deal": r, "Rows": r.Rows,
		"Lists": []list{newList("table", r.Tables), newList("dealer", r.Dealers), newList("player", r.Players)},
	})
}

// WriteHTML writes the report as one page that needs no other file and runs no script.
func (r *JournalReport) WriteHTML(w io.Writer, title string) error {
	var adjusted int64
	for _, a := range r.Adjustments {
		adjusted = plus(adjusted, paigow.Cents(a.Cents))
	}
	return writePage(w, r.page, r.Causes, r.Suspects, map[string]any{
		"Title": title, "Report": r, "Findings": len(r.Findings), "Journal": r, "Adjusted": adjusted,
		"Lists": []list{newList("table", r.ByTable), newList("player", r.ByPlayer)},
	})
}

func writePage(w io.Writer, p page, causes []Cause, suspects []Suspect, data map[string]any) error {
	// So many fit on the first sheet of paper.
	const most = 4
	data["Page"], data["FirstCauses"], data["FirstSuspects"] = p, causes[:min(len(causes), most)], suspects[:min(len(suspects), most)]
	return pageTemplate.Execute(w, data)
}

// A list is the summaries that a page has room for.
type list struct {
	Of        string
	Summaries []Summary
	More      int
}

func newList(of string, all []Summary) list {
	shown := Foremost(all, 60)
	return list{of, shown, len(all) - len(shown)}
}
