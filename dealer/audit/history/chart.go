package history

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// A chart is the course of the hold, in the units of its drawing.
type chart struct {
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

func newChart(course []point, timed bool) *chart {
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
	var start int64
	if timed {
		start = course[0].at
	}
	end := course[len(course)-1].at
	x := func(at int64) string {
		return fmt.Sprintf("%.1f", chartWidth*float64(at-start)/float64(max(end-start, 1)))
	}
	y := func(share float64) string { return fmt.Sprintf("%.1f", chartHeight*(high-share)/(high-low)) }

	var top, bottom, theoretical, actual strings.Builder
	for i, h := range course {
		back := course[len(course)-1-i]
		fmt.Fprintf(&top, "%s,%s ", x(h.at), y(h.High))
		fmt.Fprintf(&bottom, "%s,%s ", x(back.at), y(back.Low))
		fmt.Fprintf(&theoretical, "%s,%s ", x(h.at), y(h.Theoretical))
		fmt.Fprintf(&actual, "%s,%s ", x(h.at), y(h.Actual))
	}
	c := &chart{Band: top.String() + bottom.String(), Theoretical: theoretical.String(), Actual: actual.String()}
	for n := math.Round(low / step); n <= math.Round(high/step); n++ {
		c.Percents = append(c.Percents, tick{y(n * step), fmt.Sprintf("%.4g%%", 100*n*step)})
	}
	every, label := int64(max(1, roundStep(float64(end)/6))), func(bets int64) string { return grouped(bets) }
	c.Axis = "bets, table by table in the order of their rounds"
	if timed {
		every, label = timeTicks(end - start)
		c.Axis = ""
	}
	for at := (start + every - 1) / every * every; at <= end; at += every {
		c.Along = append(c.Along, tick{x(at), label(at)})
	}
	return c
}

// timeTicks marks off so many seconds in hours or in days.
func timeTicks(seconds int64) (every int64, label func(int64) string) {
	const hour, ticks = 60 * 60, 7
	every, layout := secondsInDay*int64(max(1, roundStep(float64(seconds)/secondsInDay/ticks))), "2 Jan 2006"
	for _, hours := range []int64{12, 6, 3, 1} {
		if hours*hour*ticks >= seconds {
			every, layout = hours*hour, "2 Jan 15:04"
		}
	}
	return every, func(at int64) string { return time.Unix(at, 0).UTC().Format(layout) }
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
