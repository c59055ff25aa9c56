//go:build long

package e2e_test

import (
	"fmt"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestLongAPokerWayIsReviewedAsTheCommandLineDoesIt(t *testing.T) {
	t.Parallel()
	last, err := lastOf(dt.Start(t, withTables()).Operator.ReviewWay(t.Context(),
		&pb.ReviewWayRequest{Way: draftNamed("poker", "foxwoods")}))
	dt.Must(t, err)
	review := last.GetReview()
	leak := review.GetLeaks()[0]
	got := fmt.Sprintf("%.5f %.5f %d %.6f", review.GetHouseEdge(), review.GetExpertHouseEdge(), leak.GetNumber(), leak.GetCost())
	if got != "0.02721 0.02513 15 0.000800" {
		t.Errorf("the edges and the leakiest rule are %s", got)
	}
}
