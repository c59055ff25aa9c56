package e2e_test

import (
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
)

func TestEveryDefaultTablePlaysAndProvesARound(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	verifier, err := audit.NewVerifier(house.PublicKey())
	dt.Must(t, err)
	for _, game := range games.Names() {
		player := house.Guest("Mei").Sit(game)
		result := dt.Play(player)
		response, err := player.Dealer.GetReceipt(t.Context(), &pb.GetReceiptRequest{TableId: game, Round: result.GetRound()})
		dt.Must(t, err)
		if proven, fault := verifier.Verify(response.GetReceipt()); fault != nil || proven.GetServerSeed() != result.GetServerSeed() {
			t.Errorf("%s: %v", game, fault)
		}
	}
	if rounds := dt.CheckBooks(t, house.Config); rounds != int64(len(games.Names())) {
		t.Errorf("the audit replayed %d rounds", rounds)
	}
}
