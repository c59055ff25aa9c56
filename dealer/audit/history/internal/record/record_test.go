package record

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"
	"testing"
)

func TestTextsAreKept(t *testing.T) {
	t.Parallel()
	var kept Texts
	want := map[uint32]string{kept.Add(""): ""}
	for i := range 3000 {
		text := strings.Repeat(fmt.Sprint(i/2), i/2%50)
		want[kept.Add(text)] = text
	}
	for number, text := range want {
		if got := kept.Text(number); got != text {
			t.Fatalf("text %d is %q, want %q", number, got, text)
		}
	}
}

func TestARoundsRowsKeepTheirOrder(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for _, span := range []int64{3, 300, 70_000, math.MaxInt64} {
		keys := make([]Key, 2000)
		for i := range keys {
			keys[i] = Key{Round: random.Int64N(span) + NoRound, Row: uint32(i)}
		}
		want := slices.Clone(keys)
		sort.SliceStable(want, func(i, j int) bool { return want[i].Round < want[j].Round })
		slices.SortFunc(keys, byRound)
		if !slices.Equal(keys, want) {
			t.Errorf("rounds below %d are out of order", span)
		}
	}
}
