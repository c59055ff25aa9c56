package history

// A key places a row in its round. A series is the rounds that are numbered together, such as a shift's.
type key struct {
	round       int64
	series, row uint32
}

// noRound is the round of a row whose own cannot be read.
const noRound = -1

// sortKeys puts each round's rows together, keeping the order of their lines.
// Shifts are kept apart only if they number their rounds afresh.
func sortKeys(keys []key) {
	radixSort(keys, func(k key) uint64 { return uint64(k.round - noRound) })
	for i := 1; i < len(keys); i++ {
		if a, b := keys[i-1], keys[i]; a.round == b.round && a.series != b.series && a.round != noRound {
			radixSort(keys, func(k key) uint64 { return uint64(k.series) })
			return
		}
	}
}

// radixSort is stable, and keeps the time of an audit linear however the rows are ordered.
func radixSort(keys []key, rank func(key) uint64) {
	var varying uint64
	sorted := true
	for i := 1; i < len(keys); i++ {
		a, b := rank(keys[i-1]), rank(keys[i])
		varying, sorted = varying|(a^b), sorted && a <= b
	}
	if sorted {
		return
	}
	from, to := keys, make([]key, len(keys))
	for shift := 0; varying>>shift != 0; shift += 8 {
		if varying>>shift&0xff == 0 {
			continue
		}
		var next [257]int
		for _, k := range from {
			next[rank(k)>>shift&0xff+1]++
		}
		for digit := range 256 {
			next[digit+1] += next[digit]
		}
		for _, k := range from {
			digit := rank(k) >> shift & 0xff
			to[next[digit]] = k
			next[digit]++
		}
		from, to = to, from
	}
	copy(keys, from)
}

// fetch touches the next few rows of some keys at once, so that in a shuffled
// file the waits for memory overlap. It returns the place to call it again at.
func (l *loader) fetch(keys []key, from int) (upTo int) {
	upTo = min(from+256, len(keys))
	for _, k := range keys[from:upTo] {
		r := l.rows.at(k.row)
		l.fetched += uint8(r.wager) + r.seat // a row can lie across two cache lines
	}
	return upTo
}
