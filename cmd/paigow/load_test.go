package main

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/cmd/paigow/internal/load"
)

func TestLoadPlaysRealRoundsThatAuditClean(t *testing.T) {
	data := t.TempDir()
	got := invoke(t, "", "load", "--data", data, "--tables", "2", "--seats", "3", "--duration", "1s", "--json")
	var report load.Report
	if err := json.Unmarshal([]byte(got.stdout), &report); err != nil || report.Players != 6 || report.Full.Calls == 0 ||
		report.Health.Calls == 0 {
		t.Fatalf("got %+v: %v", got, err)
	}
	var audited struct{ Rounds int }
	got = invoke(t, "", "audit", "--data", data, "--json")
	// A round is six calls, and each table may have left one unfinished.
	if err := json.Unmarshal([]byte(got.stdout), &audited); err != nil || got.status != cli.ExitDone ||
		audited.Rounds < report.Full.Calls/6-2 {
		t.Errorf("after %d calls the audit gave %+v", report.Full.Calls, got)
	}
}

// BenchmarkLoad is `paigow load`, for profiling. Run it with -benchtime 1x.
func BenchmarkLoad(b *testing.B) {
	var out strings.Builder
	var report load.Report
	for b.Loop() {
		out.Reset()
		run(b.Context(), []string{"load", "--json"}, nil, &out, io.Discard)
		if err := json.Unmarshal([]byte(out.String()), &report); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(report.Health.PerSecond, "checks/s")
	b.ReportMetric(report.Full.PerSecond, "moves/s")
	b.ReportMetric(report.Ratio, "ratio")
	b.ReportMetric(report.Half.P99, "half-p99-ms")
}
