package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/fair"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow"
)

func TestANewStoreNeedsACurrencyThatIsInUse(t *testing.T) {
	t.Parallel()
	config := dealer.Config{Data: t.TempDir(), Currency: "USS", Tables: []dealer.TableConfig{}}
	_ = failsToStart(t, config, "USS is not an ISO 4217 code in use")
	config.Currency = ""
	house := dt.Start(t, config)

	// One that an earlier release made still opens.
	asReleasedIn(t, house, "USS")
	house.Config.Currency = "USS"
	house.Restart()
}

func TestInYenEveryPostingIsAWholeNumber(t *testing.T) {
	t.Parallel()
	bank := dt.Table("bank", "tiles", "preset=atlantic-city")
	bank.PayTables = []paigow.PayTable{{Name: "halves", Game: "tiles", PayLines: []paigow.PayLine{
		{Name: "Any pair", Pays: "3 to 2", When: map[string]string{"pair": "any"}},
	}}}
	seeds := rand.NewChaCha8([32]byte{})
	config := dt.WithSeeds(dealer.Config{Currency: "JPY", Tables: []dealer.TableConfig{
		bank, dt.Table("pot", "block", "seats=3 deals=1 stake=7"), dt.Table("tricks", "tien-gow", "stake=3"),
	}}, func() (seed fair.Seed) {
		_, _ = seeds.Read(seed[:])
		return seed
	})

	ctx, house := t.Context(), dt.Start(t, config)
	mei := house.Customer("Mei").Sit("bank")
	li := house.Customer("Li").Sit("bank")
	an := house.Customer("An")
	bo := house.Customer("Bo")

	side := &pb.SideBet{PayTable: "halves", WagerCents: 3_00}
	for move, words := range map[*pb.Move]string{
		dt.Bet(25_50): "wager 25.50 is not a whole number", dt.Bet(3_00): "wager 3 is below this table's minimum of 5",
		dt.Bet(25_00, &pb.SideBet{PayTable: "halves", WagerCents: 1_50}): "side bet 1.50 is not a whole number",
	} {
		refused(t, errorOf(mei.Try(move)), codes.InvalidArgument, "WAGER_OUT_OF_LIMITS", words)
	}
	fraction := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 48_75}
	refused(t, errorOf(house.Operator.CreateTransfer(ctx, fraction)), codes.InvalidArgument, "INVALID_ARGUMENT", "JPY has no decimals")

	halved, sidesWon := 0, 0
	// The players' seeds are random, so it plays until both have happened.
	for turns := 0; turns < 1000 && (turns < 10 || halved == 0 || sidesWon == 0); turns++ {
		if offered := mei.View().GetBanked().GetOffer().GetPosition(); offered == 1 {
			refused(t, errorOf(mei.Try(dt.TakeBank(100_50))), codes.InvalidArgument, "WAGER_OUT_OF_LIMITS", "not a whole number")
			mei.Do(&pb.Move{Kind: &pb.Move_TakeBank{TakeBank: &pb.TakeBank{StakeCents: 100_00, CoBank: true}}})
		} else if offered == 2 {
			li.Do(dt.PassBank)
			continue
		}
		li.Do(dt.Bet(25_00, side))
		result := dt.Play(mei, li).GetBanked()
		if result.GetBankerNetCents() == -12_00 {
			halved++
		}
		if bets := result.GetBets(); bets[len(bets)-1].GetSideBets()[0].GetNetCents() == 4_00 {
			sidesWon++
		}
	}
	if halved == 0 || sidesWon == 0 {
		t.Errorf("a co-banker lost 12 of 25 %d times, and a side bet of 3 won 4 %d times", halved, sidesWon)
	}
	dt.Play(mei.Sit("pot"), li.Sit("pot"), an.Sit("pot"))
	dt.Play(mei.Sit("tricks"), li.Sit("tricks"), an.Sit("tricks"), bo.Sit("tricks"))

	records, err := dealer.OpenRecords(ctx, house.Config)
	dt.Must(t, err)
	defer func() { dt.Must(t, records.Close()) }()
	for record, err := range records.All(ctx) {
		dt.Must(t, err)
		for _, posting := range record.GetEntry().GetPostings() {
			if posting.GetCents()%100 != 0 {
				t.Errorf("a posting is %v", posting)
			}
		}
	}
	for _, table := range []string{"bank", "pot", "tricks"} {
		told, err := house.Operator.TellRound(ctx, &pb.TellRoundRequest{TableId: table, Round: 1})
		dt.Must(t, err)
		if words := fmt.Sprint(told.GetTelling().GetSummary(), told.GetTelling().GetRules()); strings.Contains(words, ".00") {
			t.Errorf("a round is told as %s", words)
		}
	}
	audited, err := house.Operator.Audit(ctx, &pb.AuditRequest{Explain: true})
	dt.Must(t, err)
	if audited.GetFindingCount() != 0 {
		t.Errorf("the audit gives %v", audited.GetFindings())
	}
}

func TestAFractionOfAYenThatWasStoredIsKeptAndNeverPaid(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables(dt.Table("t", "tiles", ""), dt.Table("small", "tiles", "min-wager=0.50")))
	mei := house.Customer("Mei")
	dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx,
		&pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 75})))
	asReleasedIn(t, house, "JPY")
	house.Restart()
	if tableNamed(t, house, "t").GetOptions()["whole-amounts"] != "true" ||
		tableNamed(t, house, "small").GetStatus() != pb.TableStatus_TABLE_STATUS_PAUSED {
		t.Errorf("the tables are %v and %v", tableNamed(t, house, "t"), tableNamed(t, house, "small"))
	}
	ended, err := house.Operator.EndSession(ctx, &pb.EndSessionRequest{AccountId: mei.Account})
	dt.Must(t, err)
	if ended.GetTransfer().GetAmountCents() != 10000_00 || house.Balance(mei.Account) != 75 {
		t.Errorf("the session ended with %v", ended)
	}
	dt.CheckBooks(t, house.Config)
}
