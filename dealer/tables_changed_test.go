package dealer

import (
	"bytes"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

// Format 2 kept a shipped bet's pays in lines, if the config file had them there.
func TestAnEntryIsTheSameWhereverItsPaysWereStored(t *testing.T) {
	lines := []paigow.PayLine{{Name: "two-pairs", Pays: "25"}}
	entry := TableConfig{Game: "tiles", PayTables: []paigow.PayTable{{Name: "ours", Bet: "pair-fortunes", PayLines: lines}}}
	want, _ := entry.digest()
	for pays, same := range map[string]bool{"25": true, "26": false} {
		stored := &pb.PayTable{Name: "ours", Bet: "pair-fortunes", Lines: []*pb.PayLine{{Name: "two-pairs", Pays: pays}}}
		got, err := digestOf(&pb.Rules{Game: "tiles", GivenPayTables: []*pb.PayTable{stored}}, nil)
		if err != nil || bytes.Equal(got, want) != same {
			t.Errorf("paying %s, it has the digest %x beside %x, %v", pays, got, want, err)
		}
	}
}
