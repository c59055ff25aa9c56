package history

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"
)

var benchRows = flag.Int("rows", 1_000_000, "the rows in BenchmarkAudit's file")

// BenchmarkAudit gives the time of an audit over that of encoding/csv reading
// the same files, and the most memory that the process held meanwhile.
func BenchmarkAudit(b *testing.B) {
	names := []string{"tiles/sorted", "tiles/30-files", "tiles/shuffled", "tiles/all-wrong", "poker/sorted", "poker/all-wrong"}
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			game, form, _ := strings.Cut(name, "/")
			files := must(FilesAt(saveMonth(b, game, form)))
			options := under(b)
			options.Compact = true
			options.Progress = collectAsTheCommandDoes
			timed := func(work func()) time.Duration {
				debug.FreeOSMemory()
				start := time.Now()
				work()
				return time.Since(start)
			}
			var reading, auditing time.Duration
			var peak uint64
			for b.Loop() {
				reading += timed(func() { onlyRead(files) })
				auditing += timed(func() {
					defer watchMemory(&peak)()
					defer debug.SetGCPercent(debug.SetGCPercent(50))
					report := must(AuditFiles(b.Context(), files, options))
					wrong := report.Total.Findings
					if report.Rows != int64(*benchRows) || (wrong >= report.Rows) != (form == "all-wrong") {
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

// saveMonth returns the folder that it is in.
func saveMonth(b *testing.B, game, form string) string {
	m := month{rows: *benchRows}
	if form == "all-wrong" {
		m.rules = func(int, int, int) []string { return []string{"fee=0.01"} }
	}
	lines := strings.SplitAfter(floors[game](m), "\n")
	header, rows := lines[0], lines[1:len(lines)-1]
	inFile := len(rows)
	switch form {
	case "shuffled":
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	case "30-files":
		inFile = len(rows)/30 + 1
	}
	folder := b.TempDir()
	for day, part := range slices.Collect(slices.Chunk(rows, inFile)) {
		must(0, os.WriteFile(filepath.Join(folder, fmt.Sprint(day, ".csv")), []byte(header+strings.Join(part, "")), 0o600))
	}
	return folder
}

func onlyRead(files []File) {
	for _, file := range files {
		opened := must(file.Open())
		records := csv.NewReader(opened)
		records.ReuseRecord = true // its fastest
		for _, err := records.Read(); err == nil; {
			_, err = records.Read()
		}
		must(0, opened.Close())
	}
}

func collectAsTheCommandDoes(stage Stage, share float64) {
	if stage == Checking && share == 0 {
		debug.SetGCPercent(10)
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
