package history

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/sourcegraph/conc/panics"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/suspecting"
)

// wantPanicFrom wants work to pass on a panic that another goroutine had in a function, and to leave none waiting.
func wantPanicFrom(t *testing.T, function string, work func()) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		caught := panics.Try(work)
		if caught == nil {
			t.Fatalf("the panic in %s was lost", function)
		}
		if passedOn, ok := caught.Value.(*panics.Recovered); !ok || !strings.Contains(string(passedOn.Stack), function) {
			t.Errorf("got %v; want a panic passed on from %s", caught.Value, function)
		}
	})
}

// A panickingReader panics where a file would end.
type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("a fault") }

func TestAPanicInReadingAheadReachesTheCaller(t *testing.T) {
	t.Parallel()
	// The file is long enough that its end is not reached in looking for the header.
	header, rows, _ := strings.Cut(sample(t, "clean"), "\n")
	file := io.MultiReader(strings.NewReader(header+"\n"+strings.Repeat(rows, 300)), panickingReader{})
	options := quarters(t)
	wantPanicFrom(t, "(*batch).fill", func() { _, _ = Audit(file, options) })
}

func TestAPanicInObservingReachesTheCaller(t *testing.T) {
	t.Parallel()
	// With a few sightings it comes on stopping, and with many while the checker waits for an empty batch.
	for _, sightings := range []int{1, 10_000} {
		wantPanicFrom(t, "(*Observer).observe", func() {
			o := suspecting.NewObserver(1, false)
			defer o.Stop()
			for range sightings {
				o.See(checking.Sighting{PlayerRows: 100}) // it has no table
			}
		})
	}
}

func TestAPanicInSortingReachesTheCaller(t *testing.T) {
	t.Parallel()
	h := record.New(false)
	h.Tables = append(h.Tables, &record.Table{Keys: []record.Key{{Round: 1}}}) // its row is not there
	wantPanicFrom(t, "(*History).orderRounds", func() { _ = h.Finish(record.Assumed{}) })
}

func TestAPanicInTestingTheDealReachesTheCaller(t *testing.T) {
	t.Parallel()
	checked, observer, err := check(t.Context(), record.New(false), Options{})
	if err != nil {
		t.Fatal(err)
	}
	checked.Rounds.Add(checking.Round{Seen: 1}) // it has no table
	wantPanicFrom(t, "TileUniformity", func() { newReport(checked, observer) })
}
