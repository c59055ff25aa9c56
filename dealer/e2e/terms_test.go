package e2e_test

import (
	"slices"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

const (
	newTerms = "The house has changed this table's terms: "
	returned = "Your stake was returned in full, because "
)

func texts(notices []*pb.Notice) (all []string) {
	for _, notice := range notices {
		all = append(all, notice.GetText())
	}
	return all
}

func isTold(t *testing.T, p *dt.Player, want ...string) {
	t.Helper()
	if got := texts(p.View().GetNotices()); !slices.Equal(got, want) {
		t.Errorf("the player is told %q; want %q", got, want)
	}
}

func changeTerms(t *testing.T, house *dt.House, options string) {
	t.Helper()
	dt.Must(t, errorOf(house.Operator.UpdateTable(t.Context(),
		&pb.UpdateTableRequest{TableId: "t", Options: dt.Table("t", "", options).Options})))
}

func TestChangedTermsAreToldToEachSeatUntilItsPlayerMoves(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	mei.Do(dt.Bet(25_00))
	unseen := li.View()

	changeTerms(t, house, "commission=25% min-wager=10")
	first := newTerms + "commission from 5% to 25%; min wager from 5.00 to 10.00."
	isTold(t, mei, returned+"the house changed the table's terms before the deal.", first)
	isTold(t, li, first)
	refused(t, errorOf(li.Dealer.Act(t.Context(), api.NewAct(unseen, dt.Bet(25_00)))), codes.FailedPrecondition, "STALE_MOVE",
		"terms have changed")
	if li.View().GetRulesDigest() == unseen.GetRulesDigest() {
		t.Error("the new rules have the old digest")
	}
	statement, err := mei.Dealer.GetStatement(t.Context(), &pb.GetStatementRequest{Details: true})
	dt.Must(t, err)
	told := statement.GetLines()[0].GetNotices()
	if len(told) != 1 || told[0].GetReturnCause() != pb.ReturnCause_RETURN_CAUSE_TERMS_CHANGED {
		t.Errorf("the statement has %v", statement)
	}

	// Li lets rounds go by without a move of her own, and the dealer restarts.
	changeTerms(t, house, "commission=20% min-wager=5 bet-timeout=1ms")
	for range 3 {
		mei.Do(dt.Bet(25_00))
		mei.Await(func(view *pb.View) bool { return view.GetDealt() })
		mei.Do(dt.HouseWay)
	}
	house.Config.Tables = []dealer.TableConfig{dt.Table("other", "tiles", "")}
	house.Restart()
	isTold(t, mei)
	isTold(t, li, "Your time ran out, so the dealer sat you out of the round, with no bet.",
		newTerms+"bet timeout from 20s to 1ms; commission from 5% to 20%.")
	li.Do(dt.SitOut)
	isTold(t, li)
	isTold(t, house.Guest("An").Sit("t"))
	dt.CheckBooks(t, house.Config)
}

func TestAChangeThatWaitsForAHandIsToldWhenItApplies(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	payTable := func(pays string) {
		own := &pb.PayTable{Name: "twins", Lines: []*pb.PayLine{{Name: "any-pair", Pays: pays, When: map[string]string{"pair": "any"}}}}
		dt.Must(t, errorOf(house.Operator.UpdateTable(t.Context(), &pb.UpdateTableRequest{
			TableId: "t", Options: map[string]string{"side-bets": "twins"}, PayTables: []*pb.PayTable{own},
		})))
	}
	payTable("3")
	mei := house.Guest("Mei").Sit("t")
	mei.Do(dt.Bet(25_00))
	payTable("3 to 2")
	isTold(t, mei)
	mei.Do(dt.HouseWay)
	isTold(t, mei, newTerms+"any pair in the side bet twins from 3 to 1 (pair: any) to 3 to 2 (pair: any).")
}

func TestAStakeThatIsReturnedSaysWhy(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("t", "tiles", "seats=2 banking=short"), dt.Table("bones", "block", "seats=3 stake=10 stake-bots=never"))
	house := dt.Start(t, config)
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	setStatus := func(status pb.TableStatus) {
		dt.Must(t, errorOf(house.Operator.UpdateTable(t.Context(), &pb.UpdateTableRequest{TableId: "t", Status: status})))
	}

	mei.Do(dt.Bet(25_00))
	mei.Do(dt.Withdraw)
	isTold(t, mei)

	dt.Play(mei, li)
	mei.Do(dt.TakeBank(100_00))
	li.Do(dt.SitOut)
	isTold(t, mei, returned+"nobody bet against your bank.")

	for status, why := range map[pb.TableStatus]string{
		pb.TableStatus_TABLE_STATUS_PAUSED: "paused", pb.TableStatus_TABLE_STATUS_CLOSED: "closed",
	} {
		mei.Sit("t")
		li.Sit("t").Do(dt.Bet(25_00))
		setStatus(status)
		isTold(t, li, returned+"the house "+why+" the table before the deal.")
		setStatus(pb.TableStatus_TABLE_STATUS_OPEN)
	}

	mei.Sit("t")
	li.Sit("t").Do(dt.Bet(25_00))
	dt.Must(t, errorOf(house.Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "t", AccountId: li.Account})))
	isTold(t, li, returned+"the house took your seat away before the deal.")

	mei.Sit("bones").Do(dt.Ready)
	li.Sit("bones").SeatBots()
	isTold(t, mei, returned+"bots sat down, and a match with bots is for no stake here.")
}
