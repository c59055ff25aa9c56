package e2e_test

import (
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow/houseway"
)

func TestADrillHasTheWordsOfTheWayAsItIsInstalledNow(t *testing.T) {
	t.Parallel()
	house, ctx := dt.Start(t, withTables()), t.Context()
	advisor := house.Guest("Mei").Advisor
	for _, play := range []string{"keep", "split"} {
		source := []byte("extends: standard\nrules:\n  - {name: Exception 1, pair: 9, play: " + play + "}\n")
		_, err := house.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "ours", Source: source})
		dt.Must(t, err)
		way, err := houseway.Parse("ours", source, nil)
		dt.Must(t, err)
		drill, err := advisor.DrawDrill(ctx, &pb.DrawDrillRequest{Way: "ours", Rounds: 2})
		dt.Must(t, err)
		if drill.GetRules()[0].GetName() != "Exception 1" || len(drill.GetQuestions()) != 2*len(drill.GetRules()) {
			t.Errorf("got %v", drill)
		}
		for _, rule := range drill.GetRules() {
			if want := way.Rules()[rule.GetNumber()-1].Words; want == "" || rule.GetWords() != want {
				t.Errorf("%v should say %q", rule, want)
			}
		}
	}
	for want, request := range map[string]*pb.DrawDrillRequest{
		"1 to 10 rounds": {Rounds: -1}, "there is no way": {Way: "theirs"}, "tiles": {Way: "ours", Game: "poker"},
	} {
		if _, err := advisor.DrawDrill(ctx, request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", request, err, want)
		}
	}
}
