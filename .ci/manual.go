// Package manual uses every Go name that the released README.md and docs/ show, in the way that they show it.
// It is never run. .ci/compatible compiles it against the release and against today's code.
package manual

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/paigow/paigow/api"
	"github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/dealer/telling"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"

	// The manual names this package, and nothing in it.
	_ "github.com/paigow/paigow/dealer/fair"
	// It also linked to the source of paigow/textfile, which is no longer public. The changelog has the upgrade step.
)

// README.md
func tiles() error {
	holding, err := paigow.ParseHolding("6-6 4-5 2-6 5-6")
	setting := houseway.Standard.Set(holding)
	fmt.Println(setting.Front(), "/", setting.Rear())
	return err
}

// docs/integrator/go.md, "A table client"
func client(ctx context.Context, token string) error {
	client, err := api.Dial("127.0.0.1:50051", api.Options{Token: token})
	_, err = client.Dealer.Sit(ctx, &paigowv1.SitRequest{TableId: "tiles"})
	for view, err := range client.Watch(ctx, "tiles") {
		if err == nil && slices.Contains(view.Awaited, view.Position) && len(view.Choices) > 0 {
			_, err = client.Dealer.Act(ctx, api.NewAct(view, view.Choices[0].Move))
		}
	}
	return err
}

// docs/integrator/go.md, and the Example that it points to
func ownDealer(ctx context.Context, data string) error {
	house, err := dealer.Start(ctx, dealer.Config{Data: data, GRPC: "127.0.0.1:0", HTTP: "off"})
	client, err := api.Dial(house.GRPCAddress(), api.Options{})
	guest, err := client.Dealer.CreateGuest(ctx, &paigowv1.CreateGuestRequest{Name: "Mei"})
	var _ *api.Client = client.As(guest.GetToken())
	err = client.Close()
	err = house.Close()
	return err
}

// docs/integrator/go.md, "Audits"
func audits(key string, receipt *paigowv1.Receipt, records iter.Seq2[*paigowv1.Record, error]) error {
	var verifier *audit.Verifier
	verifier, err := audit.NewVerifier(key)
	result, finding := verifier.Verify(receipt)
	finding = audit.Seen{Commitment: "", Position: 1, ClientSeed: ""}.Check(result)
	fmt.Println(finding != nil)
	_, err = audit.Journal(records, audit.Options{})
	_, err = history.Journal(records, audit.Options{}, history.Options{})
	return err
}

// docs/integrator/go.md, "Audits"
func dispute(evidence *paigowv1.Evidence) (*paigowv1.Telling, error) {
	return telling.Tell(evidence)
}

// docs/integrator/go.md, "Audits"
func handHistory(file io.Reader) error {
	report, err := history.Audit(file, history.Options{Compact: true})
	for finding := range report.All() {
		fmt.Println(finding)
	}
	return err
}

// docs/integrator/go.md, "Ways and odds"
func cards() error {
	var rules poker.Rules
	holding, err := poker.ParseHolding("8c 8d 4h 4s Kc Jd 2h")
	setting, rule := poker.Foxwoods.Set(holding, rules)
	fmt.Println(setting, rule)
	return err
}

// docs/integrator/go.md, "Ways and odds"
func sideBets(table paigow.PayTable) error {
	_, err := sidebet.New(table)
	_, err = odds.Price(table)
	return err
}

// docs/integrator/go.md, "Dominoes"
func dominoMatch(random *rand.Rand) error {
	rules, err := dominoes.ParseRules("draw", map[string]string{"seats": "3"})
	var match dominoes.Match
	for rules.Winners(match) == nil {
		deal, err := rules.Deal(match, random.IntN)
		for !deal.Over() {
			seat := deal.Turn()
			view := deal.View(seat)
			err = deal.Apply(seat, dominoes.DefaultBot.Move(rules, view, random))
			var _ []dominoes.Move = deal.Legal()
		}
		result, _ := deal.Result()
		match, err = rules.Score(match, result)
		fmt.Println(err)
	}
	var _ map[string]string = rules.Options()
	var _ [][]int = rules.Partners()
	_ = rules.Shuffling(match)
	return err
}

// docs/integrator/go.md, "Dominoes"
func dominoGames(ctx context.Context) error {
	rules, _, err := dominoes.NewSheet("draw")
	_, err = dominoes.Simulation{Rules: rules, Bots: []dominoes.Bot{dominoes.DefaultBot}, Deals: 1, Seed: 1, Workers: 1}.Run(ctx)
	return err
}

// docs/integrator/go.md, "Dominoes": drawing a view
func dominoView(view dominoes.View) {
	var _, _ []int = view.Points, view.Scores
	var _ []dominoes.Move = view.Legal
	var _ string = view.Note
	var _ bool = view.Rows[0][0] == nil

	from := view.Trains[0].From
	var _, _ int = from.Index, from.Angle

	event := view.History[0]
	var _ int = event.Points
	var _ bool = event.Move.Kind == dominoes.TurnUp && event.Shown != nil
	var _, _, _ string = event.Move.String(), event.Move.At.String(), event.Move.At.ID()
}
