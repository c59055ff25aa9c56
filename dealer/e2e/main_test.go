package e2e_test

import (
	"flag"
	"runtime"
	"strconv"
	"testing"

	"github.com/paigow/paigow/dealer/internal/pgtest"
)

func TestMain(m *testing.M) {
	// Many of these tests wait on a dealer's timers, so two at a time would leave two cores idle.
	if err := flag.Set("test.parallel", strconv.Itoa(max(4, runtime.GOMAXPROCS(0)))); err != nil {
		panic(err)
	}
	pgtest.Main(m)
}
