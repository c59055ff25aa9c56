package e2e_test

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/table"
)

func TestAChangeReturnsTheStakesOfAMatchNotYetDealt(t *testing.T) {
	t.Parallel()
	for game, stake := range map[string]*pb.Move{"tiles": dt.Bet(25_00), "poker": dt.Bet(25_00), "block": dt.Ready} {
		for _, change := range []*pb.UpdateTableRequest{
			{Status: pb.TableStatus_TABLE_STATUS_CLOSED}, {Status: pb.TableStatus_TABLE_STATUS_PAUSED},
			{Options: map[string]string{"commission": "50%"}},
		} {
			house := dt.Start(t, dealer.Config{})
			mei, li := house.Guest("Mei").Sit(game), house.Guest("Li").Sit(game)
			mei.Do(stake)
			onOldTerms := api.NewAct(li.View(), stake)

			change.TableId = game
			updated, err := house.Operator.UpdateTable(t.Context(), change)
			dt.Must(t, err)
			if table := updated.GetTable(); table.GetChangePending() || house.Balance(mei.Account) != 10000_00 ||
				table.GetStatus() != cmp.Or(change.GetStatus(), pb.TableStatus_TABLE_STATUS_OPEN) {
				t.Errorf("after %v the table is %v, and the balance %d", change, table, house.Balance(mei.Account))
			}
			if _, err := li.Dealer.Act(t.Context(), onOldTerms); status.Code(err) != codes.FailedPrecondition {
				t.Errorf("after %v a stake on the old terms gave %v", change, err)
			}
			dt.CheckBooks(t, house.Config)
		}
	}
}

func TestAPlayerLosesTheSeatOnceTheMatchIsOver(t *testing.T) {
	t.Parallel()
	for name, remove := range map[string]func(*dt.House, *dt.Player){
		"unseated": func(house *dt.House, player *dt.Player) {
			dt.Must(t, errorOf(house.Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "t", AccountId: player.Account})))
		},
		"suspended": func(house *dt.House, player *dt.Player) {
			dt.Must(t, errorOf(house.Operator.UpdateAccount(t.Context(),
				&pb.UpdateAccountRequest{AccountId: player.Account, Suspended: new(true)})))
		},
		"revoked": func(house *dt.House, player *dt.Player) { revokeTokens(t, house, player) },
	} {
		house := dt.Start(t, withTables(dt.Table("t", "block", "deals=2 stake=10")))
		mei := house.Guest("Mei").Sit("t")
		li := house.Guest("Li")
		an := house.Guest("An")
		mei.Do(dt.Ready)
		remove(house, mei)
		if view := li.Sit("t").View(); !seatsTaken(1)(view) || house.Balance(mei.Account) != 10000_00 {
			t.Errorf("%s before the deal: %v", name, view)
		}

		li.Do(dt.Ready)
		an.Sit("t").Do(dt.Ready)
		remove(house, an)
		token, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: an.Account})
		dt.Must(t, err)
		an = dt.Join(t, house.Client, token.GetSecret(), "t")
		dt.Play(li, an)
		dt.Play(li, an)
		view := li.View()
		net := view.GetLastResult().GetWestern().GetSeats()[1].GetNetCents()
		if !seatsTaken(1)(view) || house.Balance(an.Account) != 10000_00+net {
			t.Errorf("%s in a match: %v", name, view)
		}
		dt.CheckBooks(t, house.Config)
	}
}

func TestABankerWhoIsUnseatedBeforeTheDealTakesNoMoreBets(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "banking=short")))
	mei := house.Guest("Mei").Sit("t")
	li := house.Guest("Li").Sit("t")
	an := house.Guest("An").Sit("t")
	dt.Play(mei, li, an)
	before := house.Balance(mei.Account)
	mei.Do(dt.TakeBank(1000_00))
	li.Do(dt.Bet(5_00))
	dt.Must(t, errorOf(house.Operator.UpdateAccount(t.Context(), &pb.UpdateAccountRequest{AccountId: mei.Account, Suspended: new(true)})))
	view := an.View()
	if !seatsTaken(2)(view) || view.GetBanked().GetBank().GetPosition() != 0 || house.Balance(mei.Account) != before ||
		house.Balance("escrow.t") != 0 {
		t.Errorf("the table is left as %v", view)
	}
	dt.CheckBooks(t, house.Config)
}

func TestUnseatingNamesWhatIsWrongAndRevokingOneOfTwoTokensKeepsTheSeat(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	mei := house.Guest("Mei").Sit("tiles")
	unseat := func(position int32, account string) error {
		return errorOf(house.Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "tiles", Position: position, AccountId: account}))
	}
	refused(t, unseat(0, ""), codes.InvalidArgument, "INVALID_ARGUMENT", "name the seat")
	refused(t, unseat(2, ""), codes.FailedPrecondition, "NOT_SEATED", "nobody is in seat 2")
	refused(t, unseat(2, mei.Account), codes.FailedPrecondition, "NOT_SEATED", "is in seat 1")

	second, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: mei.Account})
	dt.Must(t, err)
	dt.Must(t, errorOf(house.Operator.RevokeToken(t.Context(), &pb.RevokeTokenRequest{TokenId: second.GetToken().GetId()})))
	mei.Do(dt.Bet(25_00))
	dt.Must(t, unseat(1, ""))
	// Leaving and sitting again does not undo it.
	if view := mei.Sit("tiles").View(); !view.GetTable().GetSeats()[0].GetUnseated() || !seatsTaken(0)(mei.Do(dt.HouseWay)) {
		t.Errorf("a player who was unseated in mid-hand had %v", view)
	}
}

func TestAPlayerWhoMissesTwoTurnsIsAwayUntilTheyAct(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "draw", "deals=2 turn-timeout=1s ready-timeout=1h")))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	mei.Do(dt.Ready)
	li.Do(dt.Ready)
	for mei.View().GetRound() == 1 {
		view := mei.Await(func(view *pb.View) bool { return dt.Awaited(view) && len(view.GetChoices()) > 0 })
		if view.GetRound() == 1 {
			_, _ = mei.Try(view.GetChoices()[0].GetMove()) // on a slow machine she may be late
		}
	}
	missed, entries := 0, journal(t, house, "t", 1)
	for i, entry := range entries {
		if entry.GetFormat() != table.Format {
			t.Errorf("the round has %v", entry)
		}
		if entry.GetTimedOut() != nil &&
			cmp.Or(entries[i+1].GetPlayed().GetPlay().GetPosition(), entries[i+1].GetLeft().GetPosition()) == 2 {
			missed++
		}
	}
	// The next deal does not wait an hour for him either.
	view := mei.Await(func(view *pb.View) bool { return view.GetWestern().GetSeats()[1].GetReady() })
	if missed != 2 || !view.GetTable().GetSeats()[1].GetAway() {
		t.Fatalf("he was waited for %d times, and is shown as %v", missed, view.GetTable().GetSeats()[1])
	}

	house.Restart()
	if seat := li.View().GetTable().GetSeats()[1]; !seat.GetAway() {
		t.Errorf("after a restart he is %v", seat)
	}
	refused(t, errorOf(li.Try(dt.Ready)), codes.FailedPrecondition, "ILLEGAL_MOVE", "already")
	if seat := li.View().GetTable().GetSeats()[1]; seat.GetAway() {
		t.Errorf("after a move he is still %v", seat)
	}
	dt.CheckBooks(t, house.Config)
}

func TestWhoeverKeepsAFullTableFromItsMatchLosesTheSeat(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "block", "seats=3 stake=10 ready-timeout=50ms")))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	if view := mei.Do(dt.Ready); view.GetDeadline() != nil {
		t.Errorf("with a seat free there is a timer: %v", view)
	}
	sat, err := house.Guest("An").Dealer.Sit(t.Context(), &pb.SitRequest{TableId: "t"})
	dt.Must(t, err)
	if sat.GetView().GetDeadline() == nil {
		t.Errorf("at a full table no timer shows: %v", sat)
	}
	if view := mei.Await(seatsTaken(1)); view.GetPosition() != 1 || view.GetWestern().GetPotCents() != 10_00 ||
		house.Balance(li.Account) != 10000_00 {
		t.Errorf("the timer left %v", view)
	}
	dt.CheckBooks(t, house.Config)
}

func TestComingAndGoingLocksOutNobodyElse(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "block", "seats=4 stake=10")))
	mei, pest := house.Guest("Mei").Sit("t"), house.Guest("Pest")
	mei.Do(dt.Ready)
	for range 100 {
		pest.Sit("t").Leave()
	}
	limitReached(t, errorOf(pb.NewDealerServiceClient(plainConnection(t, house)).Sit(bearing(t.Context(), pest.Token),
		&pb.SitRequest{RequestId: "once more", TableId: "t"})), "100 times")
	house.Guest("Li").Sit("t")
	mei.Do(dt.Withdraw)
}

func TestNoCallThatChangesNothingWritesAnything(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	ctx := t.Context()
	operator := house.Operator
	mei := house.Guest("Mei").Sit("tiles")
	li := house.Guest("Li")
	mei.Do(dt.Bet(25_00))
	calls := func() {
		mei.Sit("tiles")
		revokeTokens(t, house, li)
		dt.Must(t, errorOf(operator.UpdateAccount(ctx,
			&pb.UpdateAccountRequest{AccountId: li.Account, Name: new("Li"), Suspended: new(true)})))
		dt.Must(t, errorOf(operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: "poker", Options: map[string]string{"seats": "2"}})))
		dt.Must(t, errorOf(operator.Unseat(ctx, &pb.UnseatRequest{TableId: "tiles", Position: 1})))
		dt.Must(t, errorOf(operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "ours", Source: []byte(fixtureWay)})))
	}
	logSize := func() int64 {
		log, err := os.Stat(filepath.Join(house.Data(), "paigow.db-wal"))
		dt.Must(t, err)
		return log.Size()
	}
	calls()
	before := logSize()
	calls()
	refused(t, errorOf(operator.CreateTable(ctx, &pb.CreateTableRequest{TableId: "tiles", Options: map[string]string{"seats": "3"}})),
		codes.AlreadyExists, "ALREADY_EXISTS", "tiles")
	if after := logSize(); after != before {
		t.Errorf("the database's log grew from %d to %d bytes", before, after)
	}
}
