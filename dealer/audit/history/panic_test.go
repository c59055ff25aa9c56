package history

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/sourcegraph/conc/panics"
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
	for _, sightings := range []int{1, 10 * blockSize} {
		wantPanicFrom(t, "(*observer).observe", func() {
			var o observer
			o.start(1, false)
			defer o.stop()
			for range sightings {
				o.see(sighting{}) // it has no table
			}
		})
	}
}

func TestAPanicInSortingReachesTheCaller(t *testing.T) {
	t.Parallel()
	c := &checker{loader: &loader{}}
	c.tables = append(c.tables, nil)
	wantPanicFrom(t, "(*checker).checkAll", func() { _ = c.checkAll() })
}

func TestAPanicInTestingTheDealReachesTheCaller(t *testing.T) {
	t.Parallel()
	l, err := newLoader(quarters(t))
	if err != nil {
		t.Fatal(err)
	}
	if err := l.load(strings.NewReader(sample(t, "clean"))); err != nil {
		t.Fatal(err)
	}
	c, err := newChecker(l)
	if err != nil {
		t.Fatal(err)
	}
	c.rounds.add().shown = 1 // it has no table
	wantPanicFrom(t, "(*checker).uniformity", func() { _, _ = c.report() })
}
