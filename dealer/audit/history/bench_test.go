package history

import (
	"encoding/csv"
	"flag"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

var benchRows = flag.Int("rows", 1_000_000, "the rows in BenchmarkAudit's file")

// BenchmarkAudit gives the time of an audit over that of encoding/csv reading
// the same file, and the most memory that the process held meanwhile.
func BenchmarkAudit(b *testing.B) {
	for _, name := range []string{"tiles/sorted", "tiles/shuffled", "tiles/all-wrong", "poker/sorted", "poker/all-wrong"} {
		b.Run(name, func(b *testing.B) {
			game, order, _ := strings.Cut(name, "/")
			options, path := under(b), filepath.Join(b.TempDir(), "history.csv")
			options.Compact = true
			m := month{rows: *benchRows}
			if order == "all-wrong" {
				m.rules = func(int, int, int) []string { return []string{"fee=0.01"} }
			}
			text := floors[game](m)
			if order == "shuffled" {
				lines := strings.SplitAfter(text, "\n")
				rows := lines[1 : len(lines)-1]
				rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
				text = strings.Join(lines, "")
			}
			must(0, os.WriteFile(path, []byte(text), 0o600))

			timed := func(read func(*os.File)) time.Duration {
				file := must(os.Open(path))
				defer func() { must(0, file.Close()) }()
				debug.FreeOSMemory()
				start := time.Now()
				read(file)
				return time.Since(start)
			}
			var reading, auditing time.Duration
			var peak uint64
			for b.Loop() {
				reading += timed(func(file *os.File) {
					records := csv.NewReader(file)
					records.ReuseRecord = true // its fastest
					for range *benchRows + 1 {
						must(records.Read())
					}
				})
				auditing += timed(func(file *os.File) {
					defer watchMemory(&peak)()
					debug.SetGCPercent(50) // as the command does
					defer debug.SetGCPercent(100)
					report := must(Audit(io.MultiReader(file, collectOften{}), options))
					wrong := report.Total.Findings
					if report.Rows != int64(*benchRows) ||
						(wrong >= report.Rows) != (order == "all-wrong") {
						b.Fatalf("%d rows gave %d findings", report.Rows, wrong)
					}
				})
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(auditing)/float64(b.N**benchRows), "ns/row")
			b.ReportMetric(float64(auditing)/float64(reading), "x-csv")
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
		})
	}
}

// watchMemory raises peak to what the runtime holds from the system, until it is stopped.
func watchMemory(peak *uint64) (stop func()) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	ticker := time.NewTicker(10 * time.Millisecond)
	done := make(chan struct{})
	look := func() {
		metrics.Read(samples)
		*peak = max(*peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
	}
	go func() {
		for {
			select {
			case <-ticker.C:
				look()
			case <-done:
				return
			}
		}
	}()
	return func() {
		done <- struct{}{}
		ticker.Stop()
		look()
	}
}

// collectOften does at the end of a file what the command does.
type collectOften struct{}

func (collectOften) Read([]byte) (int, error) {
	debug.SetGCPercent(10)
	return 0, io.EOF
}
