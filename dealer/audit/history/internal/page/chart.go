package page

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// A chart is the trend of the hold, in the units of its drawing.
type chart struct {
	// These are the points of a polygon and of two lines.
	Band, Theoretical, Actual string
	Along, Percents           []tick
	Axis                      string
}

type tick struct {
	At    string
	Label string
}

// The plot's size. page.html draws its frame and margins.
const chartWidth, chartHeight = 720, 170

// A plot has times or numbers of bets from start to end, and holds from low to high.
type plot struct {
	start, end int64
	low, high  float64
}

func (p plot) x(at int64) string {
	return fmt.Sprintf("%.1f", chartWidth*float64(at-p.start)/float64(max(p.end-p.start, 1)))
}

func (p plot) y(hold float64) string {
	return fmt.Sprintf("%.1f", chartHeight*(p.high-hold)/(p.high-p.low))
}

func newChart(trend []checking.Point, byTime bool) *chart {
	if len(trend) < 2 {
		return nil
	}
	p := plot{end: trend[len(trend)-1].At}
	if byTime {
		p.start = trend[0].At
	}
	// The first few bets swing so far that they would flatten the rest.
	for _, h := range trend[len(trend)/10:] {
		p.low = min(p.low, h.Low, h.Actual)
		p.high = max(p.high, h.High, h.Actual)
	}
	step := roundStep((p.high - p.low) / 5)
	p.low = step * math.Floor(p.low/step)
	p.high = step * math.Ceil(p.high/step)

	c := p.draw(trend)
	for n := math.Round(p.low / step); n <= math.Round(p.high/step); n++ {
		c.Percents = append(c.Percents, tick{p.y(n * step), fmt.Sprintf("%.4g%%", 100*n*step)})
	}
	if byTime {
		c.Along = p.timeTicks()
	} else {
		every := int64(max(1, roundStep(float64(p.end)/6)))
		c.Along = p.ticks(every, func(bets int64) string { return words.Grouped(bets) })
		c.Axis = "bets, table by table in the order of their rounds"
	}
	return c
}

func (p plot) draw(trend []checking.Point) *chart {
	var top, bottom, theoretical, actual strings.Builder
	for i, h := range trend {
		back := trend[len(trend)-1-i]
		fmt.Fprintf(&top, "%s,%s ", p.x(h.At), p.y(h.High))
		fmt.Fprintf(&bottom, "%s,%s ", p.x(back.At), p.y(back.Low))
		fmt.Fprintf(&theoretical, "%s,%s ", p.x(h.At), p.y(h.Theoretical))
		fmt.Fprintf(&actual, "%s,%s ", p.x(h.At), p.y(h.Actual))
	}
	return &chart{Band: top.String() + bottom.String(), Theoretical: theoretical.String(), Actual: actual.String()}
}

// ticks marks each multiple of every.
func (p plot) ticks(every int64, label func(int64) string) (ticks []tick) {
	for at := (p.start + every - 1) / every * every; at <= p.end; at += every {
		ticks = append(ticks, tick{p.x(at), label(at)})
	}
	return ticks
}

// timeTicks marks off hours or days.
func (p plot) timeTicks() []tick {
	const hour, most = 60 * 60, 7
	seconds := p.end - p.start
	every := record.SecondsInDay * int64(max(1, roundStep(float64(seconds)/record.SecondsInDay/most)))
	layout := "2 Jan 2006"
	for _, hours := range []int64{12, 6, 3, 1} {
		if hours*hour*most >= seconds {
			every = hours * hour
			layout = "2 Jan 15:04"
		}
	}
	return p.ticks(every, func(at int64) string { return time.Unix(at, 0).UTC().Format(layout) })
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
