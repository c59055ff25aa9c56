package dealer_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
)

func Example() {
	ctx := context.Background()
	data, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(data) }()
	d, err := dealer.Start(ctx, dealer.Config{
		Data: data, GRPC: "127.0.0.1:0", HTTP: "off",
		Tables: []dealer.TableConfig{{ID: "boardwalk", Options: map[string]string{"preset": "atlantic-city"}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = d.Close() }()

	client, _ := api.Dial(d.GRPCAddress(), api.Options{})
	defer func() { _ = client.Close() }()
	reply, _ := client.Dealer.GetTable(ctx, &pb.GetTableRequest{TableId: "boardwalk"})
	fmt.Println(reply.GetTable().GetGame(), reply.GetTable().GetOptions()["banking"])
	// Output: tiles full-cover
}
