package api_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/paigow/paigow/api"
	"github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A guest plays one round, making the first of their choices each time.
func Example() {
	ctx := context.Background()
	data := must(os.MkdirTemp("", "example"))
	defer func() { _ = os.RemoveAll(data) }()
	house := must(dealer.Start(ctx, dealer.Config{Data: data, GRPC: "127.0.0.1:0", HTTP: "off"}))
	defer func() { _ = house.Close() }()

	client := must(api.Dial(house.GRPCAddress(), api.Options{}))
	defer func() { _ = client.Close() }()
	guest := must(client.Dealer.CreateGuest(ctx, &paigowv1.CreateGuestRequest{Name: "Mei"}))
	mei := client.As(guest.GetToken())
	must(mei.Dealer.Sit(ctx, &paigowv1.SitRequest{TableId: "tiles"}))

	for view, err := range mei.Watch(ctx, "tiles") {
		if must(view, err).GetLastResult() != nil {
			fmt.Println("round", view.GetLastResult().GetRound(), "is paid")
			break
		}
		if slices.Contains(view.GetAwaited(), view.GetPosition()) {
			choice := view.GetChoices()[0]
			fmt.Println(choice.GetLabel())
			must(mei.Dealer.Act(ctx, api.NewAct(view, choice.GetMove())))
		}
	}
	// Output:
	// Bet
	// House way
	// round 1 is paid
}
