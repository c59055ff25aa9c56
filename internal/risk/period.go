package risk

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/paigow/paigow/paigow"
)

// Rounds are so many rounds of one kind.
type Rounds struct {
	Round Round
	Count int64
}

// A Period is the chance of each total that the house may win, at evenly spaced amounts.
type Period struct {
	// least is the first amount, and step is the spacing.
	least, step paigow.Cents
	chances     []float64
}

const (
	// mostSteps is how many amounts a period may tell apart.
	mostSteps = 1 << 20
	// neglected is the most chance that a total lies past either end of a period.
	neglected = 1e-9
	// largestTotal is the most cents that any reader of JSON keeps whole.
	largestTotal = 1 << 53
)

// Sum adds up independent rounds. The Fourier transform of a sum's chances is the product of its parts' transforms,
// so a month takes no longer than a shift. It tells its progress after each kind of round.
func Sum(ctx context.Context, all []Rounds, progress func(share float64)) (Period, error) {
	low := -reach(all, -1)
	high := reach(all, +1)
	if max(-low, high) > largestTotal {
		return Period{}, errors.New("the amounts are too large to add up; ask for fewer hours or smaller wagers")
	}
	// The spare fifth is for amounts that are moved to a step.
	span := 1.25 * (high - low)
	p := Period{step: commonStep(all)}
	p.step *= paigow.Cents(span/float64(p.step)/mostSteps) + 1
	size := min(mostSteps, 16<<bits.Len(uint(span/float64(p.step)/16)))
	first := int64(math.Floor((low+high)/2/float64(p.step))) - int64(size/2) + 1
	p.least = paigow.Cents(first) * p.step

	fft := fourier.NewFFT(size)
	product := slices.Repeat([]complex128{1}, size/2+1)
	transform := make([]complex128, len(product))
	circle := make([]float64, size)
	for i, rounds := range all {
		if err := ctx.Err(); err != nil {
			return Period{}, err
		}
		rounds.Round.wind(circle, p.step)
		for k, term := range fft.Coefficients(transform, circle) {
			length, angle := cmplx.Polar(term)
			product[k] *= cmplx.Rect(math.Pow(length, float64(rounds.Count)), angle*float64(rounds.Count))
		}
		if progress != nil {
			progress(float64(i+1) / float64(len(all)))
		}
	}
	fft.Sequence(circle, product)
	p.chances = make([]float64, size)
	for i := range p.chances {
		p.chances[i] = circle[place(first+int64(i), size)] / float64(size)
	}
	return p, nil
}

// place is where a number of steps falls on a circle, whose size is a power of two.
func place(steps int64, size int) int { return int(steps & int64(size-1)) }

// wind lays the chances around a circle of steps. An amount between two steps is shared between them, so as to keep the mean.
func (r Round) wind(circle []float64, step paigow.Cents) {
	clear(circle)
	for _, one := range r {
		steps := float64(one.won) / float64(step)
		below := math.Floor(steps)
		circle[place(int64(below), len(circle))] += one.chance * (1 - (steps - below))
		circle[place(int64(below)+1, len(circle))] += one.chance * (steps - below)
	}
}

// commonStep is the greatest amount that divides every result.
func commonStep(all []Rounds) (step paigow.Cents) {
	for _, rounds := range all {
		for _, one := range rounds.Round {
			for rest := max(one.won, -one.won); rest != 0; {
				step, rest = rest, step%rest
			}
		}
	}
	return max(step, 1)
}

// reach is an amount that the total, times a sign, all but never passes. It is the best of Chernoff's bounds at many scales.
func reach(all []Rounds, sign float64) float64 {
	best := math.Inf(1)
	for scale := 1.0; scale < largestTotal; scale *= 1.5 {
		exponent := -math.Log(neglected)
		for _, rounds := range all {
			exponent += float64(rounds.Count) * rounds.Round.logMeanExp(sign/scale)
		}
		best = min(best, scale*exponent)
	}
	return best
}

// logMeanExp is the logarithm of the mean of exp(rate × won), worked out so that it cannot overflow.
func (r Round) logMeanExp(rate float64) float64 {
	top := math.Inf(-1)
	for _, one := range r {
		top = max(top, rate*float64(one.won))
	}
	sum := 0.0
	for _, one := range r {
		sum += math.Abs(one.chance) * math.Exp(rate*float64(one.won)-top)
	}
	return top + math.Log(sum)
}

// Below is the chance that the total is less than an amount.
func (p Period) Below(amount paigow.Cents) (chance float64) {
	steps := (amount - p.least + p.step - 1) / p.step
	for _, one := range p.chances[:min(max(steps, 0), paigow.Cents(len(p.chances)))] {
		chance += one
	}
	// What is past the eighth decimal is the noise of the arithmetic.
	return min(1, max(0, math.Round(chance*1e8)/1e8))
}

// Quantile is the least total that this share of periods, from 0 to 1, does not pass.
func (p Period) Quantile(share float64) paigow.Cents {
	steps := 0
	for seen := p.chances[0]; seen < share && steps < len(p.chances)-1; seen += p.chances[steps] {
		steps++
	}
	return p.least + paigow.Cents(steps)*p.step
}
