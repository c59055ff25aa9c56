package reading

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/paigow"
)

func FuzzHand(f *testing.F) {
	for _, text := range []string{"6-6 4-5", "gee joon, 1-2", "[4|5][3|6]", "chop gow H8", "12 24"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tiles := newTileReader(paigow.InHalves)
		got, err := tiles.read(text)
		want, wantErr := paigow.ParseHand(paigow.InHalves.Rewrite(text))
		if wantErr != nil || len(text) > 80 {
			return
		}
		kinds := [2]paigow.Kind{got[0].Tile().Kind(), got[1].Tile().Kind()}
		slices.Sort(kinds[:])
		if err != nil || kinds != [2]paigow.Kind{want.Tiles()[0].Kind(), want.Tiles()[1].Kind()} {
			t.Fatalf("%q is %v, %v; want %v", text, got, err, want)
		}
	})
}

func TestEachFileOfAHistoryIsReadByItsOwnHeaderAndMarks(t *testing.T) {
	t.Parallel()
	h := record.New(true)
	var files []File
	for _, text := range []string{
		"round,seat,wager,front,rear,banker_front,banker_rear,net\n1,1,\"1,250\",1-1 1-1,6-6 6-6,1-6 3-5,5-5 3-4,0.50",
		"net;round;seat;wager;front;rear;banker_front;banker_rear\n0,50;1;2;1.250,00;2-2 1-5;4-4 4-4;1-6 3-5;5-5 3-4",
	} {
		files = append(files, File{Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }})
	}
	if _, err := Read(t.Context(), h, files, Options{}); err != nil {
		t.Fatal(err)
	}
	if len(h.Tables) != 1 || h.Rows.Len() != 2 {
		t.Fatalf("there are %d tables and %d rows", len(h.Tables), h.Rows.Len())
	}
	for i := range h.Rows.Len() {
		if row := h.Rows.At(i); row.Wager != 1250_00 || row.Net != 50 || uint32(row.Sheet) != i {
			t.Errorf("row %d is %+v", i, row)
		}
	}
}
