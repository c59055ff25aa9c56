package e2e_test

import (
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/wallettest"
)

// sessionOf follows a session's cursor to the end, and counts the calls.
func sessionOf(t *testing.T, player *dt.Player, cursor string) (session *pb.GetSessionResponse, calls int) {
	t.Helper()
	for more := true; more; calls++ {
		crowd.Eventually(t, "the dealer is not busy", func() bool {
			var err error
			session, err = player.Dealer.GetSession(t.Context(), &pb.GetSessionRequest{Cursor: cursor})
			return err == nil
		})
		more = session.GetMore()
		cursor = session.GetCursor()
	}
	return session, calls
}

func agreesWithReport(t *testing.T, house *dt.House, player *dt.Player, session *pb.GetSessionResponse) {
	t.Helper()
	report, err := house.Operator.GetReport(t.Context(), &pb.GetReportRequest{By: "player", FromTime: session.GetStartTime()})
	dt.Must(t, err)
	for _, line := range report.GetLines() {
		if line.GetKey() == player.Account && line.GetWagersCents() == session.GetWageredCents() &&
			line.GetHoldCents() == -session.GetNetCents() {
			return
		}
	}
	t.Errorf("the session of %s is %v, and the report is %v", player.Account, session, report.GetLines())
}

func TestASessionCountsWhatAReportDoesForPlayersOfTheWallet(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		house := dt.Start(t, dealer.Config{DB: newDB(t), Currency: "USD", Wallet: wallettest.Start(t).Config, Tables: []dealer.TableConfig{
			dt.Table("t", "tiles", "seats=2 banking=short fee=1 allow-player-edge=true"),
			dt.Table("tricks", "tien-gow", dt.StakedMatch("tien-gow", 1)),
			dt.Table("draw", "draw", dt.StakedMatch("draw", 2)),
			dt.Table("free", "draw", "deals=1"),
		}})
		dt.Play(house.Launch("Mei").Sit("t"))
		mei, li := house.Launch("Mei").Sit("t"), house.Launch("Li").Sit("t")
		if fresh, _ := sessionOf(t, mei, ""); fresh.GetWageredCents() != 0 || fresh.GetNetCents() != 0 {
			t.Errorf("a new launch begins with %v", fresh)
		}

		for mei.View().GetBanked().GetOffer().GetPosition() != 1 {
			dt.Play(mei, li)
		}
		mei.Do(dt.TakeBank(30_00))
		li.Do(dt.Bet(900_00))
		dt.Play(mei, li)
		for _, table := range []string{"tricks", "draw", "draw", "free"} {
			dt.Play(mei.Sit(table))
		}
		mei.Sit("tricks").Do(dt.Ready) // this stake stays in play
		for _, player := range []*dt.Player{mei, li} {
			session, _ := sessionOf(t, player, "")
			agreesWithReport(t, house, player, session)
		}
	})
}

func TestALongSessionIsCountedInPartsAndThenFromItsCursor(t *testing.T) {
	t.Parallel()
	var ahead atomic.Int64
	clock := func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }
	house := dt.Start(t, dt.WithClock(withTables(dt.Table("t", "tiles", "")), clock))
	mei := house.Guest("Mei").Sit("t")
	dt.Must(t, dt.DealAll(t.Context(), []*dt.Player{mei}, 120))
	session, calls := sessionOf(t, mei, "")
	if session.GetWageredCents() != 120*5_00 || session.GetNetCents() != house.Balance(mei.Account)-10000_00 || calls < 3 {
		t.Errorf("120 bets of 5.00 are %v, in %d calls", session, calls)
	}

	for _, wait := range []time.Duration{0, 2 * time.Minute} {
		ahead.Add(int64(wait))
		dt.Play(mei)
		if session, calls = sessionOf(t, mei, session.GetCursor()); calls != 1 {
			t.Errorf("one more round took %d calls", calls)
		}
		agreesWithReport(t, house, mei, session)
	}

	for _, cursor := range []string{session.GetCursor(), "nonsense"} {
		_, err := house.Guest("Li").Dealer.GetSession(t.Context(), &pb.GetSessionRequest{Cursor: cursor})
		refused(t, err, codes.InvalidArgument, "INVALID_ARGUMENT", "cursor")
	}
}
