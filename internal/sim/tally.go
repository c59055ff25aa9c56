package sim

import (
	"maps"
	"math"
	"slices"
)

// A Tally counts how often each value came up. Its size depends on how many
// values are possible, and not on the length of the run.
type Tally map[int64]int64

func (t *Tally) add(value, times int64) {
	if times == 0 {
		return
	}
	if *t == nil {
		*t = Tally{}
	}
	(*t)[value] += times
}

func (t *Tally) addAll(other Tally) {
	for value, times := range other {
		t.add(value, times)
	}
}

// values are sorted, so that sums of floats come out the same every time.
func (t Tally) values() []int64 { return slices.Sorted(maps.Keys(t)) }

// Count is the number of values counted.
func (t Tally) Count() (count int64) {
	for _, times := range t {
		count += times
	}
	return count
}

// Mean is the mean value, or 0 if there is none.
func (t Tally) Mean() (sum float64) {
	for _, value := range t.values() {
		sum += float64(value) * float64(t[value])
	}
	return sum / float64(max(t.Count(), 1))
}

// StandardDeviation is that of the sample, or 0 for fewer than two values.
func (t Tally) StandardDeviation() float64 {
	mean, squares := t.Mean(), 0.0
	for _, value := range t.values() {
		squares += (float64(value) - mean) * (float64(value) - mean) * float64(t[value])
	}
	return math.Sqrt(squares / float64(max(t.Count()-1, 1)))
}

// Quantile is the least value that this share of the tally, from 0 to 1, does not pass.
func (t Tally) Quantile(share float64) (value int64) {
	wanted, seen := share*float64(t.Count()), int64(0)
	for _, value = range t.values() {
		seen += t[value]
		if float64(seen) >= wanted {
			break
		}
	}
	return value
}

// A Bin counts the values from From up to, but not including, To.
type Bin struct{ From, To, Count int64 }

// Histogram sorts the values into about that many bins at most, each as wide as
// a round multiple of unit.
func (t Tally) Histogram(bins int, unit int64) []Bin {
	values := t.values()
	if len(values) == 0 {
		return nil
	}
	least, most := values[0], values[len(values)-1]
	width := max(unit, 1)
	for step := 0; (most-least)/width >= int64(max(bins, 1)); step++ {
		width = width * [...]int64{4, 5, 4}[step%3] / 2 // 1, 2, 5, 10, ...
	}
	var histogram []Bin
	for from := least - (least%width+width)%width; from <= most; from += width {
		histogram = append(histogram, Bin{From: from, To: from + width})
	}
	for _, value := range values {
		histogram[(value-histogram[0].From)/width].Count += t[value]
	}
	return histogram
}

// An Estimate is a figure found by sampling.
type Estimate struct{ Value, StandardError float64 }

// z95 is how many standard errors a 95% interval reaches each way.
const z95 = 1.959964

// Interval is the 95% confidence interval.
func (e Estimate) Interval() (low, high float64) {
	return e.Value - z95*e.StandardError, e.Value + z95*e.StandardError
}

// per estimates the mean value in units of this size, which may be negative.
func (t Tally) per(unit float64) Estimate {
	if len(t) == 0 || unit == 0 {
		return Estimate{}
	}
	return Estimate{0 + t.Mean()/unit, t.StandardDeviation() / math.Sqrt(float64(t.Count())) / math.Abs(unit)}
}
