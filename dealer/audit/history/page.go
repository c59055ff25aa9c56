package history

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/tileart"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"definitions": tileart.Definitions,
	"draw":        func(tiles [2]paigow.Tile) template.HTML { return tileart.Tiles(tiles[:]...) },
	"count":       grouped,
	"money":       money,
	"percent":     func(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) },
}).Parse(pageSource))

var english = message.NewPrinter(language.English)

func grouped(n any) string { return english.Sprint(n) }

func money(cents int64) string {
	if cents < 0 {
		return "-" + money(-cents)
	}
	return fmt.Sprintf("%s.%02d", grouped(cents/100), cents%100)
}

// shownHands are two hands to draw under a label.
type shownHands struct {
	Label string
	Hands [2]shownHand
}

type shownHand struct {
	Tiles [2]paigow.Tile
	Name  string
}

func showSetting(label string, s paigow.Setting) shownHands {
	return shownHands{label, [2]shownHand{{s.Front().Tiles(), s.Front().Name()}, {s.Rear().Tiles(), s.Rear().Name()}}}
}

func showPieces(label string, ps pieces) shownHands {
	if setting, ok := ps.setting(); ok {
		return showSetting(label, setting)
	}
	return shownHands{label, [2]shownHand{{Tiles: [2]paigow.Tile{ps[0].tile(), ps[1].tile()}}, {Tiles: [2]paigow.Tile{ps[2].tile(), ps[3].tile()}}}}
}

// exhibit is the tiles that explain a finding.
func (f *fault) exhibit() []shownHands {
	r := f.row
	switch {
	case r.unreadable || !r.hasHands || !r.hasBankerHands || f.Kind == audit.MissingRound:
		return nil
	case f.right != nil:
		return []shownHands{showPieces("Banker, as set", r.bankerHands), showSetting("House way", *f.right)}
	}
	shown := []shownHands{showPieces(fmt.Sprintf("Seat %d", r.seat), r.hands), showPieces("Banker", r.bankerHands)}
	if o := f.other; o != nil && o.hasBankerHands && !o.bankerHands.same(r.bankerHands) {
		shown = append(shown, showPieces(fmt.Sprintf("Banker, line %d", o.line), o.bankerHands))
	} else if o != nil && o.hasHands {
		shown = append(shown, showPieces(fmt.Sprintf("Seat %d, line %d", o.seat, o.line), o.hands))
	}
	return shown
}

// WriteHTML writes the report as one page that needs no other file and runs no script.
func (r *Report) WriteHTML(w io.Writer, title string) error {
	type card struct {
		audit.Finding
		Shown []shownHands
	}
	type group struct {
		Name      string
		Summaries []Summary
	}
	var cards []card
	for i, shown := range r.exhibits[:min(len(r.exhibits), len(r.Findings))] {
		cards = append(cards, card{r.Findings[i], shown})
	}
	return page.Execute(w, map[string]any{
		"Title": title, "Report": r, "Cards": cards, "Rest": r.Findings[len(cards):], "Chart": newChart(r.course),
		"Groups": []group{{"table", r.Tables}, {"dealer", r.Dealers}, {"player", r.Players}},
	})
}

// A chart is the course of the hold, in the units of its drawing.
type chart struct {
	Band, Theoretical, Actual string
	Bets, Percents            []tick
}

type tick struct {
	At    string
	Label string
}

// The plot's size. page.html draws its frame and margins.
const chartWidth, chartHeight = 720, 240

func newChart(course []Hold) *chart {
	if len(course) < 2 {
		return nil
	}
	// The first few bets swing so far that they would flatten the rest.
	var low, high float64
	for _, h := range course[len(course)/10:] {
		low, high = min(low, h.Low, h.Actual), max(high, h.High, h.Actual)
	}
	step := roundStep((high - low) / 5)
	low, high = step*math.Floor(low/step), step*math.Ceil(high/step)
	bets := float64(course[len(course)-1].Bets)
	x := func(n float64) string { return fmt.Sprintf("%.1f", chartWidth*n/bets) }
	y := func(share float64) string { return fmt.Sprintf("%.1f", chartHeight*(high-share)/(high-low)) }

	var top, bottom, theoretical, actual strings.Builder
	for i, h := range course {
		back := course[len(course)-1-i]
		fmt.Fprintf(&top, "%s,%s ", x(float64(h.Bets)), y(h.High))
		fmt.Fprintf(&bottom, "%s,%s ", x(float64(back.Bets)), y(back.Low))
		fmt.Fprintf(&theoretical, "%s,%s ", x(float64(h.Bets)), y(h.Theoretical))
		fmt.Fprintf(&actual, "%s,%s ", x(float64(h.Bets)), y(h.Actual))
	}
	c := &chart{Band: top.String() + bottom.String(), Theoretical: theoretical.String(), Actual: actual.String()}
	for n := math.Round(low / step); n <= math.Round(high/step); n++ {
		c.Percents = append(c.Percents, tick{y(n * step), fmt.Sprintf("%.4g%%", 100*n*step)})
	}
	for n, step := 0.0, max(1, roundStep(bets/6)); n <= bets; n += step {
		c.Bets = append(c.Bets, tick{x(n), grouped(int64(n))})
	}
	return c
}

// roundStep is the least of 1, 2 or 5 times a power of ten that reaches size.
func roundStep(size float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(size)))
	for _, times := range []float64{1, 2, 5} {
		if times*power >= size {
			return times * power
		}
	}
	return 10 * power
}
