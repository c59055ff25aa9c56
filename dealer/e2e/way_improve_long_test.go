//go:build long

package e2e_test

import (
	"math"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow/houseway"
)

func TestLongAnImprovedDraftStandsAloneAndHoldsWhatWasPromised(t *testing.T) {
	t.Parallel()
	house, ctx := dt.Start(t, withTables()), t.Context()
	var table strings.Builder
	dt.Must(t, houseway.Standard.WriteCSV(&table))
	for kept, text := range map[string]string{
		"# ours":     "# ours\nextends: standard\nthen:\n  - {if: front below chong 3, play: best front}\n",
		"front,rear": table.String(),
	} {
		last, err := lastOf(house.Operator.ImproveWay(ctx, &pb.ImproveWayRequest{Way: draftFile("", text), Rules: 1}))
		dt.Must(t, err)
		improved := last.GetImprovement()
		again, err := lastOf(house.Operator.ReviewWay(ctx, &pb.ReviewWayRequest{Way: draftFile("", improved.GetText())}))
		dt.Must(t, err)
		promised := improved.GetProposals()[0].GetHouseEdge()
		got := again.GetReview().GetExpertHouseEdge()
		if math.Abs(got-promised) > 1e-12 || got <= improved.GetHouseEdgeBefore() || !strings.Contains(improved.GetText(), kept) {
			t.Errorf("%.300s holds %v, and %v was promised", improved.GetText(), got, promised)
		}
	}
}
