package e2e_test

import (
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func pastRound(round int64) func(*pb.View) bool {
	return func(view *pb.View) bool { return view.GetRound() > round }
}

// journal is the entries of a table's finished round.
func journal(t *testing.T, house *dt.House, table string, round int64) (entries []*pb.Entry) {
	response, err := house.Client.Dealer.GetReceipt(t.Context(), &pb.GetReceiptRequest{TableId: table, Round: round})
	dt.Must(t, err)
	for _, body := range response.GetReceipt().GetEntries() {
		entry := &pb.Entry{}
		dt.Must(t, proto.Unmarshal(body, entry))
		entries = append(entries, entry)
	}
	return entries
}

func TestTheDealerMovesForAbsentPlayersAndThenFreesTheirSeats(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "bet-timeout=20ms set-timeout=20ms")))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	mei.Do(dt.Bet(25_00))
	result := mei.Await(pastRound(1)).GetLastResult().GetBanked()

	var story []string
	for _, entry := range journal(t, house, "t", 1)[4:] {
		switch play := entry.GetPlayed().GetPlay(); {
		case entry.GetTimedOut() != nil:
			story = append(story, "time")
		case play.GetMover() != pb.Mover_MOVER_DEALER:
			story = append(story, "player")
		case play.GetMove().GetSitOut() != nil && play.GetPosition() == 2:
			story = append(story, "sit out")
		case play.GetMove().GetHouseWay() != nil && play.GetPosition() == 1:
			story = append(story, "house way")
		}
	}
	if !slices.Equal(story, []string{"time", "sit out", "time", "house way"}) {
		t.Errorf("after the bet the journal has %v", story)
	}
	if house.Balance(mei.Account) != 10000_00+result.GetBets()[0].GetNetCents() || house.Balance(li.Account) != 10000_00 {
		t.Errorf("the balances do not follow from %v", result)
	}

	dt.Must(t, errorOf(house.Operator.UpdateTable(t.Context(),
		&pb.UpdateTableRequest{TableId: "t", Options: map[string]string{"idle-timeout": "20ms"}})))
	mei.Await(func(view *pb.View) bool { return len(view.GetTable().GetSeats()) == 0 })
	dt.CheckBooks(t, house.Config)
}

func TestNoDeadlineFiresDuringTheGraceAfterARestart(t *testing.T) {
	t.Parallel()
	const grace = 700 * time.Millisecond
	config := withTables(dt.Table("t", "tiles", "set-timeout=1ms alone-timeout=1ms"))
	config.Grace = time.Hour
	house := dt.Start(t, config)
	mei := house.Guest("Mei").Sit("t")
	// The deadline passes at once, but a move is late only after its entry.
	mei.Do(dt.Bet(25_00))
	mei.Do(dt.HouseWay)
	mei.Do(dt.Bet(25_00))

	house.Config.Grace = grace
	house.Stop()
	restarted := time.Now()
	house.Restart()
	mei.Await(pastRound(2))
	entries := journal(t, house, "t", 2)
	timeout := entries[len(entries)-2]
	if timeout.GetTimedOut() == nil || timeout.GetTime().AsTime().Before(restarted.Add(grace).Truncate(time.Microsecond)) {
		t.Errorf("restarted at %v, and then came %v", restarted, timeout)
	}
}

func TestLeaving(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	commitment := mei.Do(dt.Bet(25_00)).GetCommitment()
	mei.Leave()
	if view := li.View(); house.Balance(mei.Account) != 10000_00 || view.GetRound() != 1 || view.GetCommitment() != commitment ||
		view.GetDeadline() != nil {
		t.Errorf("leaving before the deal left %v", view)
	}

	mei.Sit("t").Do(dt.Bet(25_00))
	li.Do(dt.Bet(10_00))
	mei.Leave()
	// The dealer sets her hands, which moves her turn on.
	mei.Await(func(view *pb.View) bool { return !dt.Awaited(view) })
	refused(t, errorOf(mei.Try(dt.HouseWay)), codes.FailedPrecondition, "NOT_SEATED", "sit again")
	li.Do(dt.HouseWay)
	view := li.Await(pastRound(1))
	net := view.GetLastResult().GetBanked().GetBets()[0].GetNetCents()
	if house.Balance(mei.Account) != 10000_00+net || len(view.GetTable().GetSeats()) != 1 {
		t.Errorf("leaving after the deal left %v", view)
	}
}

func TestADominoMatchGoesOnAfterARestartInMidDeal(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "draw", "deals=2 stake=10")))
	mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
	first := dt.Play(mei, li).GetWestern()
	mei.Do(dt.Ready)
	for view := li.Do(dt.Ready); len(view.GetPlays()) < 6; {
		mover := []*dt.Player{mei, li}[view.GetAwaited()[0]-1]
		view = mover.Do(mover.View().GetChoices()[0].GetMove())
	}

	before := mei.View()
	house.Restart()
	if after := mei.View(); !proto.Equal(before, after) || after.GetWestern().GetPotCents() != 20_00 {
		t.Fatalf("the view was %v, and after a restart is %v", before, after)
	}
	last := dt.Play(mei, li).GetWestern()
	seat := last.GetSeats()[0]
	if len(last.GetMatchWinners()) == 0 || seat.GetScore() != first.GetSeats()[0].GetScore()+seat.GetPoints() ||
		house.Balance(mei.Account) != 10000_00+seat.GetNetCents() {
		t.Errorf("the match ended as %v", last)
	}
	dt.CheckBooks(t, house.Config)
}

func TestARoundFullOfComingAndGoingIsOpenedAgain(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	mei := house.Guest("Mei").Sit("tiles")
	commitment := mei.View().GetCommitment()
	for range 110 {
		mei.Leave()
		mei.Sit("tiles")
	}
	if result := dt.Play(mei); result.GetRound() != 1 || result.GetCommitment() != commitment || len(journal(t, house, "tiles", 1)) > 50 {
		t.Errorf("the round became %v, with %d entries", result, len(journal(t, house, "tiles", 1)))
	}
	dt.CheckBooks(t, house.Config)
}
