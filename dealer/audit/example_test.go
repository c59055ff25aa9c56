package audit_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
)

// A guest plays a round and verifies its receipt, and then the whole store is audited.
// The function must returns its first argument, and panics on an error.
func Example() {
	ctx := context.Background()
	config := dealer.Config{Data: must(os.MkdirTemp("", "paigow")), GRPC: "127.0.0.1:0", HTTP: "off", Log: slog.New(slog.DiscardHandler)}
	defer func() { _ = os.RemoveAll(config.Data) }()
	house := must(dealer.Start(ctx, config))
	defer func() { _ = house.Close() }()
	client := must(api.Dial(house.GRPCAddress(), api.Options{}))
	defer func() { _ = client.Close() }()

	player := client.As(must(client.Dealer.CreateGuest(ctx, &pb.CreateGuestRequest{Name: "Ada"})).GetToken()).Dealer
	view := must(player.Sit(ctx, &pb.SitRequest{TableId: "tiles"})).GetView()
	bet := api.NewAct(view, &pb.Move{Kind: &pb.Move_Bet{Bet: &pb.Bet{WagerCents: 25_00}}})
	seen := audit.Seen{Commitment: view.GetCommitment(), Position: int(view.GetPosition()), ClientSeed: bet.GetClientSeed()}
	view = must(player.Act(ctx, bet)).GetView()
	must(player.Act(ctx, api.NewAct(view, &pb.Move{Kind: &pb.Move_HouseWay{HouseWay: &pb.HouseWay{}}})))
	receipt := must(player.GetReceipt(ctx, &pb.GetReceiptRequest{TableId: "tiles", Round: 1})).GetReceipt()

	result, fault := must(audit.NewVerifier(house.PublicKey())).Verify(receipt)
	fmt.Println("fault in the receipt:", fault)
	fmt.Println("fault against what was seen:", seen.Check(result))

	records := must(dealer.OpenRecords(ctx, config))
	defer func() { _ = records.Close() }()
	options := audit.Options{PublicKey: house.PublicKey(), Checkpoints: []string{receipt.GetCheckpoint()}}
	report := must(audit.Journal(records.All(ctx), options))
	fmt.Println("rounds:", report.Rounds, "findings:", len(report.Findings))
	// Output:
	// fault in the receipt: <nil>
	// fault against what was seen: <nil>
	// rounds: 1 findings: 0
}
