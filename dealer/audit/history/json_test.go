package history

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/paigow/paigow/dealer/audit"
)

type measuredBuffer struct {
	written bytes.Buffer
	largest int
}

func (b *measuredBuffer) Write(p []byte) (int, error) {
	b.largest = max(b.largest, len(p))
	return b.written.Write(p)
}

func TestFindingsAreStreamedAsTheFieldsTagsSay(t *testing.T) {
	t.Parallel()
	type byItsTags Report
	for _, count := range []int{0, 1, 5000} {
		report := Report{Rows: 7, Findings: make([]audit.Finding, count), Notes: []string{`"findings":[`}}
		if count > 0 {
			report.AllTiles = &Uniformity{Tiles: 8}
			report.BankerTiles = &Uniformity{Tiles: 4}
		}
		for i := range report.Findings {
			report.Findings[i].Message = `<b>"天" & 地</b>`
		}
		var want bytes.Buffer
		encoder := json.NewEncoder(&want)
		encoder.SetEscapeHTML(false)
		must(0, encoder.Encode(byItsTags(report)))
		var got measuredBuffer
		must(0, report.WriteJSON(&got))
		if got.written.String() != want.String() {
			t.Errorf("%d findings: got %.200s, want %.200s", count, &got.written, &want)
		}
		if got.largest > 16<<10 {
			t.Errorf("%d findings: %d bytes were written at once", count, got.largest)
		}
	}
}
