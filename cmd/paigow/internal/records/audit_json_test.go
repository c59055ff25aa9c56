package records

import (
	"bytes"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history"
)

type measuredBuffer struct {
	written bytes.Buffer
	largest int
}

func (b *measuredBuffer) Write(p []byte) (int, error) {
	b.largest = max(b.largest, len(p))
	return b.written.Write(p)
}

func TestFindingsAreStreamedAsTheSameJSON(t *testing.T) {
	for _, count := range []int{0, 1, 5000} {
		report := history.Report{Rows: 7, Findings: make([]audit.Finding, count), Notes: []string{`"findings":[`}}
		if count > 0 {
			report.AllTiles = &history.Uniformity{Tiles: 8}
			report.BankerTiles = &history.Uniformity{Tiles: 4}
		}
		for i := range report.Findings {
			report.Findings[i].Message = `<b>"天" & 地</b>`
		}
		var want bytes.Buffer
		if err := cli.WriteAnswer(&want, historyAnswer{&report}, true); err != nil {
			t.Fatal(err)
		}
		var got measuredBuffer
		if err := streamReport(&got, &report); err != nil {
			t.Fatal(err)
		}
		if got.written.String() != want.String() {
			t.Errorf("%d findings: got %.200s, want %.200s", count, &got.written, &want)
		}
		if got.largest > 16<<10 {
			t.Errorf("%d findings: %d bytes were written at once", count, got.largest)
		}
	}
}
