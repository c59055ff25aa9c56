package telling_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/telling"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A guest plays a round, and has it told from the receipt.
func Example() {
	ctx, data := context.Background(), must(os.MkdirTemp("", "paigow"))
	defer func() { _ = os.RemoveAll(data) }()
	house := must(dealer.Start(ctx, dealer.Config{Data: data, GRPC: "127.0.0.1:0", HTTP: "off", Log: slog.New(slog.DiscardHandler)}))
	defer func() { _ = house.Close() }()
	client := must(api.Dial(house.GRPCAddress(), api.Options{}))
	defer func() { _ = client.Close() }()
	player := client.As(must(client.Dealer.CreateGuest(ctx, &pb.CreateGuestRequest{Name: "Ada"})).GetToken()).Dealer
	for view := must(player.Sit(ctx, &pb.SitRequest{TableId: "poker"})).GetView(); view.GetRound() == 1; {
		view = must(player.Act(ctx, api.NewAct(view, view.GetChoices()[0].GetMove()))).GetView()
	}

	receipt := must(player.GetReceipt(ctx, &pb.GetReceiptRequest{TableId: "poker", Round: 1})).GetReceipt()
	told := must(telling.Tell(&pb.Evidence{Receipt: receipt, PublicKey: house.PublicKey()}))
	fmt.Println(telling.Headline(told.GetVerdict()))
	for _, moment := range told.GetMoments()[:4] {
		fmt.Println(moment.GetWords())
	}
	// Output:
	// The round verifies.
	// The round opened, and its commitment was published.
	// Seat 1 sat down.
	// Seat 1 bet 5.00.
	// The pieces were shuffled and dealt.
}
