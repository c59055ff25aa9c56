package cardrules

import "slices"

// bestRule finds the limits for a kind and a play. It climbs from no limits, and from each of the cells that gain most.
func bestRule(r rule, chances []chance) (best rule, bestScore float64) {
	everything := features{anything, anything, anything, anything, anything, anything}
	var climbed []features
	try := func(start features) {
		r.allowed = start
		found, score := climb(r, chances)
		climbed = append(climbed, found.allowed)
		if score > bestScore {
			best, bestScore = found, score
		}
	}
	try(everything)
	for _, c := range chances {
		if c.gain <= 0 || len(climbed) > starts {
			break
		}
		if !slices.ContainsFunc(climbed, func(allowed features) bool { return allowed.allow(&c.held) }) {
			try(c.held)
		}
	}
	return best, bestScore
}

// climb gives each feature in turn its best limit, until none changes. Its first round leaves every limit one that can be written.
func climb(r rule, chances []chance) (_ rule, score float64) {
	for {
		before := r.allowed
		for feature := range featureCount {
			r.allowed[feature], score = bestLimit(r, feature, chances)
		}
		if r.allowed == before {
			return r, score
		}
	}
}

// bestLimit also returns the rule's gain with that limit, less its cost.
func bestLimit(r rule, feature int, chances []chance) (best uint16, bestScore float64) {
	r.allowed[feature] = anything
	// There are few different values, even counting the two ranks that a full house's pairs may have.
	var values []uint16
	var gains []float64
	for i := range chances {
		c := &chances[i]
		if !r.allowed.allow(&c.held) {
			continue
		}
		at := slices.Index(values, c.held[feature])
		if at < 0 {
			at = len(values)
			values = append(values, c.held[feature])
			gains = append(gains, 0)
		}
		gains[at] += c.gain
	}
	for i, l := range kinds[r.kind].limits(feature) {
		r.allowed[feature] = l.allowed
		score := -r.cost()
		for at, value := range values {
			if value&l.allowed != 0 {
				score += gains[at]
			}
		}
		const rounding = 1e-12
		if i == 0 || score > bestScore+rounding {
			best, bestScore = l.allowed, score
		}
	}
	return best, bestScore
}
