//go:build unix

package dominoes

import (
	"syscall"
	"testing"
)

// cpuTime is what the process has used, in nanoseconds.
func cpuTime() float64 {
	var used syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return float64(used.Utime.Nano() + used.Stime.Nano())
}

// BenchmarkPartnershipDeal reports what a random deal costs, from the shuffle to
// the score, in shuffles of 28 tiles. It takes the CPU time of the two by turns,
// so that a busy machine slows both alike.
func BenchmarkPartnershipDeal(b *testing.B) {
	const batch = 1000
	rules, random := rulesOf("partnership"), seeded(1)
	tiles, below := rules.Set().Tiles(), random.IntN
	var legal []Move
	var dealing, shuffling float64
	for b.Loop() {
		start := cpuTime()
		for range batch {
			deal, err := rules.Deal(Match{}, below)
			for err == nil && !deal.Over() {
				legal = deal.AppendLegal(legal[:0])
				err = deal.Apply(deal.Turn(), legal[random.IntN(len(legal))])
			}
			if err != nil {
				b.Fatal(err)
			}
		}
		dealt := cpuTime()
		for range batch {
			random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
		}
		dealing, shuffling = dealing+dealt-start, shuffling+cpuTime()-dealt
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(dealing/batch/float64(b.N), "ns/deal")
	b.ReportMetric(shuffling/batch/float64(b.N), "ns/shuffle")
	b.ReportMetric(dealing/shuffling, "shuffles/deal")
}
