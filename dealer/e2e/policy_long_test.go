//go:build long

package e2e_test

import (
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestLongAnInstalledPokerWayThatAnExpertBeatsIsRefused(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(dt.Table("t", "poker", "")))
	const weak = "extends: foxwoods\nrules: [{name: Keep two pairs, hand: two pairs, play: keep}]\n"
	dt.Must(t, errorOf(house.Operator.InstallWay(t.Context(), &pb.InstallWayRequest{Name: "weak", Game: "poker", Source: []byte(weak)})))
	refused(t, setOptions(t, house, "t", "way=weak"), codes.InvalidArgument, "INVALID_ARGUMENT", "gaining 4.9084%")
	dt.Must(t, setOptions(t, house, "t", "way=weak allow-player-edge=true"))
}
