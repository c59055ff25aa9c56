package e2e_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	"github.com/paigow/paigow/dealer/internal/store"
)

func tryJoin(t *testing.T, p *dt.Player, table string) error {
	return errorOf(p.Dealer.Join(t.Context(), &pb.JoinRequest{TableId: table}))
}

// joinAtOnce has each player join, and counts those at each table.
func joinAtOnce(t *testing.T, table string, players []*dt.Player) map[string]int {
	var joining errgroup.Group
	for _, p := range players {
		joining.Go(func() error {
			joined, err := p.Dealer.Join(t.Context(), &pb.JoinRequest{TableId: table})
			p.Table = joined.GetView().GetTableId()
			return err
		})
	}
	dt.Must(t, joining.Wait())
	counts := map[string]int{}
	for _, p := range players {
		counts[p.Table]++
	}
	return counts
}

// onOneDealerAndTwo runs a test with one dealer on SQLite, given twice, and with two on PostgreSQL.
func onOneDealerAndTwo(t *testing.T, config dealer.Config, test func(t *testing.T, one, other *dt.House)) {
	t.Run("SQLite", func(t *testing.T) {
		house := dt.Start(t, config)
		test(t, house, house)
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		shared := sharing(t, pgtest.Shared(t), config)
		test(t, dt.Start(t, shared), dt.Start(t, shared))
	})
}

func TestManyWhoJoinAtOnceFillTablesBeforeMoreAreOpened(t *testing.T) {
	t.Parallel()
	onOneDealerAndTwo(t, withTables(dt.Table("t", "tiles", "seats=5")), func(t *testing.T, one, other *dt.House) {
		var players []*dt.Player
		for range 21 {
			players = append(players, one.Guest("Mei"), other.Guest("Li"))
		}
		want := map[string]int{"t": 5, "t.2": 5, "t.3": 5, "t.4": 5, "t.5": 5, "t.6": 5, "t.7": 5, "t.8": 5, "t.9": 2}
		if got := joinAtOnce(t, "t", players); !maps.Equal(got, want) {
			t.Errorf("they sit at %v", got)
		}
		if again := joinAtOnce(t, "t", players); !maps.Equal(again, want) {
			t.Errorf("after joining again they sit at %v", again)
		}

		lobby, err := players[0].Dealer.ListTables(t.Context(), &pb.ListTablesRequest{})
		dt.Must(t, err)
		if tables := lobby.GetTables(); len(tables) != 1 || tables[0].GetPlayers() != 42 {
			t.Errorf("the lobby is %v", tables)
		}
		floor, err := other.Operator.ListSeating(t.Context(), &pb.ListSeatingRequest{})
		dt.Must(t, err)
		copies := floor.GetTables()[0].GetCopies()
		if len(floor.GetTables()) != 1 || len(copies) != 8 || copies[7].GetTable().GetId() != "t.9" || len(copies[7].GetSitters()) != 2 {
			t.Errorf("the floor is %v", floor)
		}
		dt.CheckBooks(t, one.Config)
	})
}

func TestOneWhoJoinsManyTimesAtOnceGetsOneSeat(t *testing.T) {
	t.Parallel()
	onOneDealerAndTwo(t, withTables(dt.Table("t", "tiles", "seats=1")), func(t *testing.T, one, other *dt.House) {
		mei := one.Guest("Mei")
		var tabs []*dt.Player
		for range 6 {
			tabs = append(tabs, mei.Via(one.Client), mei.Via(other.Client))
		}
		at := joinAtOnce(t, "t", tabs)
		balance, err := mei.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})
		dt.Must(t, err)
		if seats := balance.GetTableIds(); len(seats) != 1 || at[seats[0]] != len(tabs) {
			t.Errorf("she was told %v, and has the seats %v", at, seats)
		}
	})
}

func TestJoinChoosesTheFullestTableAndUsesEmptyCopiesAgain(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "seats=3")))
	var players []*dt.Player
	for range 8 {
		players = append(players, house.Guest("Guest").Join("t"))
	}
	for _, leaver := range []int{0, 3, 4, 5} {
		players[leaver].Leave()
	}
	players[1].Leave()
	// One is left at t, none at t.2 and two at t.3. A friend's link names a copy.
	var got []string
	for _, asked := range []string{"t", "t.2", "t.3", "t", "t", "t", "t"} {
		got = append(got, house.Guest("Guest").Join(asked).Table)
	}
	if want := "t.3 t.2 t t t.2 t.2 t.4"; strings.Join(got, " ") != want {
		t.Errorf("newcomers sit at %v, not %s", got, want)
	}
	err := errorOf(players[2].Dealer.Sit(t.Context(), &pb.SitRequest{TableId: "t.4"}))
	refused(t, err, codes.FailedPrecondition, "ILLEGAL_MOVE", "you already have a seat at another table of this kind, t;")
	refused(t, tryJoin(t, players[0], "none"), codes.NotFound, "NOT_FOUND", `no table "none"`)
}

func TestAJoinThatIsSentAgainTakesNoSecondSeat(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "seats=2")))
	house.Guest("A").Join("t")
	house.Guest("B").Join("t")
	mei, request := house.Guest("Mei"), &pb.JoinRequest{RequestId: "once", TableId: "t"}
	dt.Must(t, errorOf(mei.Dealer.Join(t.Context(), request)))
	mei.Table = "t.2"
	mei.Leave()
	house.Restart()
	again, err := mei.Dealer.Join(t.Context(), request)
	if view := again.GetView(); err != nil || view.GetTableId() != "t.2" || view.GetPosition() != 0 {
		t.Errorf("got %v, %v", view, err)
	}
}

func TestAJoinThatIsSentManyTimesAtOnceAlwaysGivesItsSeat(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "seats=1")))
	for range 5 {
		mei := house.Guest("Mei")
		replies := make([]*pb.JoinResponse, 3)
		var sending errgroup.Group
		for i := range replies {
			sending.Go(func() (err error) {
				replies[i], err = mei.Dealer.Join(t.Context(), &pb.JoinRequest{RequestId: "once", TableId: "t"})
				return err
			})
		}
		dt.Must(t, sending.Wait())
		for _, reply := range replies {
			if view := reply.GetView(); view.GetPosition() != 1 || view.GetTableId() != replies[0].GetView().GetTableId() {
				t.Fatalf("one reply has seat %d at %s", view.GetPosition(), view.GetTableId())
			}
		}
	}
}

func TestAStrangerCannotHurryThePlayerAtATableWithOneSeat(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "seats=1")))
	mei := house.Guest("Mei").Sit("t")
	held := mei.Do(dt.Bet(5_00))
	_, err := house.Guest("Li").Dealer.Sit(t.Context(), &pb.SitRequest{TableId: "t"})
	refused(t, err, codes.FailedPrecondition, "TABLE_FULL", "taken")
	if after := mei.View(); held.GetHoldUntil() == nil || after.GetSequence() != held.GetSequence() {
		t.Errorf("her view was %v, and is now %v", held, after)
	}
}

func TestTheLimitsOnCopiesAndSeatsAreRefusedClearly(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		config := withTables(dt.Table("a", "tiles", "seats=1"), dt.Table("b", "tiles", ""), dt.Table("c", "poker", ""))
		config.DB, config.Limits.Copies, config.Limits.Seats = newDB(t), 1, 2
		house := dt.Start(t, config)
		mei := house.Guest("Mei").Join("a").Join("b")
		li := house.Guest("Li").Join("a")
		an := house.Guest("An")
		refused(t, tryJoin(t, an, "a"), codes.ResourceExhausted, "LIMIT_REACHED",
			"so is each of its copies, of which this dealer opens at most 1")
		refused(t, tryJoin(t, mei, "c"), codes.ResourceExhausted, "LIMIT_REACHED", "you have seats at 2 tables")
		refused(t, errorOf(mei.Dealer.Sit(t.Context(), &pb.SitRequest{TableId: "c"})), codes.ResourceExhausted, "LIMIT_REACHED", "2 tables")

		li.Leave()
		mei.Leave()
		if an.Join("a").Table != "a.2" || mei.Join("c").Table != "c" {
			t.Errorf("once there is room, they sit at %s and %s", an.Table, mei.Table)
		}
	})
}

func setStatus(t *testing.T, house *dt.House, id string, status pb.TableStatus) {
	t.Helper()
	dt.Must(t, errorOf(house.Operator.UpdateTable(t.Context(), &pb.UpdateTableRequest{TableId: id, Status: status})))
}

func TestCopiesFollowTheirTable(t *testing.T) {
	t.Parallel()
	onOneDealerAndTwo(t, withTables(dt.Table("t", "tiles", "seats=1")), func(t *testing.T, one, other *dt.House) {
		one.Guest("First").Join("t")
		idle, dealt := other.Guest("Idle").Join("t"), other.Guest("Dealt").Join("t")
		dealt.Do(dt.Bet(5_00))

		dt.Must(t, setOptions(t, one, "t", "min-wager=50"))
		if view := idle.View(); view.GetTable().GetMinWagerCents() != 50_00 || len(view.GetNotices()) != 1 {
			t.Errorf("a copy between rounds is now %v", view)
		}
		if table := dealt.View().GetTable(); table.GetMinWagerCents() != 5_00 || !table.GetChangePending() {
			t.Errorf("a copy in a round is now %v", table)
		}
		if table := dealt.Do(dt.HouseWay).GetTable(); table.GetMinWagerCents() != 50_00 {
			t.Errorf("after its round it is %v", table)
		}
		refused(t, setOptions(t, one, "t.2", "min-wager=1"), codes.InvalidArgument, "INVALID_ARGUMENT",
			"a copy follows its table; change table t")

		setStatus(t, one, "t", pb.TableStatus_TABLE_STATUS_PAUSED)
		late := other.Guest("Late").Join("t")
		for _, p := range []*dt.Player{idle, late} {
			refused(t, errorOf(p.Try(dt.Bet(50_00))), codes.FailedPrecondition, "TABLE_NOT_OPEN", "paused")
		}
		setStatus(t, one, "t", pb.TableStatus_TABLE_STATUS_CLOSED)
		refused(t, tryJoin(t, idle, "t.2"), codes.FailedPrecondition, "TABLE_NOT_OPEN", "table t is closed")
		setStatus(t, one, "t", pb.TableStatus_TABLE_STATUS_OPEN)
		late.Join("t.4").Do(dt.Bet(50_00))

		dt.Must(t, errorOf(one.Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "t", AccountId: late.Account})))
		if seats := late.View().GetTable().GetSeats(); late.Table != "t.4" || !seats[0].GetUnseated() {
			t.Errorf("at %s the seats are %v", late.Table, seats)
		}
		dt.CheckBooks(t, one.Config)
	})
}

// failsAtCopies is a store that goes down for each write but the first few.
type failsAtCopies struct {
	store.Backend
	allowed *atomic.Int64
}

func (f failsAtCopies) WriteScript(ctx context.Context, script *store.Script) error {
	if f.allowed.Add(-1) < 0 {
		return errors.New("the dealer died")
	}
	return f.Backend.WriteScript(ctx, script)
}

func TestAChangeThatIsCutShortStillReachesTheCopies(t *testing.T) {
	t.Parallel()
	allowed := &atomic.Int64{}
	allowed.Store(1000)
	wrap := func(backend store.Backend) store.Backend { return failsAtCopies{backend, allowed} }
	house := dt.Start(t, dt.WithBackend(withTables(dt.Table("t", "tiles", "seats=1")), wrap))
	house.Guest("First").Join("t")
	mei := house.Guest("Mei").Join("t")

	allowed.Store(1)
	unanswered(t, "the pause", func(ctx context.Context) error {
		return errorOf(house.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: "t", Status: pb.TableStatus_TABLE_STATUS_PAUSED}))
	})
	house.Stop()
	allowed.Store(1000)
	house.Restart()
	mei.Await(func(view *pb.View) bool { return view.GetTable().GetStatus() == pb.TableStatus_TABLE_STATUS_PAUSED })
}

func TestCopiesAreReportedExportedAndLoggedUnderTheirTable(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables(dt.Table("t", "tiles", "seats=1"), dt.Table("t-2", "tiles", "")))
	first, mei := house.Guest("First").Join("t"), house.Guest("Mei").Join("t")
	dt.Play(first)
	dt.Play(mei)
	dt.Play(mei.Via(house.Client).Join("t-2"))

	if lines := reportBy(t, house, "table").GetLines(); len(lines) != 2 || lines[0].GetKey() != "t" || lines[0].GetStakes() != 2 {
		t.Errorf("the report is %v", lines)
	}
	for filter, want := range map[string]string{"t": "t t.2", "t.2": "t.2", "": "t t-2 t.2"} {
		if got := exportedTables(t, house, filter); got != want {
			t.Errorf("the export of %q has %s", filter, got)
		}
	}
	if lines := statementOf(t, mei, &pb.GetStatementRequest{TableId: "t"}); len(lines) != 1 || lines[0].GetTableId() != "t.2" {
		t.Errorf("her statement is %v", lines)
	}
	logHas(t, house, &pb.ListChangesRequest{TableId: "t", Action: "table.open"}, "table.open by config file", "table.open by dealer")
	logHas(t, house, &pb.ListChangesRequest{TableId: "t.2", Action: "table.open"}, "table.open by dealer")

	receipt, err := mei.Dealer.GetReceipt(ctx, &pb.GetReceiptRequest{TableId: "t.2", Round: 1})
	dt.Must(t, err)
	verifier, err := audit.NewVerifier(house.PublicKey())
	dt.Must(t, err)
	if _, fault := verifier.Verify(receipt.GetReceipt()); fault != nil {
		t.Errorf("her receipt: %v", fault)
	}
}

// exportedTables names the table of each round in an export.
func exportedTables(t *testing.T, house *dt.House, filter string) string {
	records, err := dealer.OpenRecords(t.Context(), house.Config)
	dt.Must(t, err)
	defer func() { dt.Must(t, records.Close()) }()
	var tables []string
	dt.Must(t, records.Export(t.Context(), &pb.ExportRequest{TableId: filter}, func(exported *pb.ExportResponse) error {
		tables = append(tables, exported.GetRound().GetTableId())
		return nil
	}))
	return strings.Join(tables, " ")
}

func TestNoOtherPlayerSeesAnythingOfATableWithOneSeat(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables(dt.Table("t", "tiles", "seats=1")))
	spy, oldJoin := house.Guest("Spy"), &pb.JoinRequest{RequestId: "old", TableId: "t"}
	dt.Must(t, errorOf(spy.Dealer.Join(ctx, oldJoin)))
	spy.Table = "t"
	spy.Leave()
	nextView, stop := iter.Pull2(spy.Watch(ctx, "t"))
	defer stop()
	_, err, _ := nextView()
	dt.Must(t, err)

	mei := house.Guest("Mei").Join("t")
	mei.Do(dt.Bet(777_00))
	const why = "table t has one seat, and only its player can watch"
	_, err, _ = nextView()
	refused(t, err, codes.PermissionDenied, "NOT_ALLOWED", why)
	refused(t, errorOf(spy.Dealer.GetView(ctx, &pb.GetViewRequest{TableId: "t"})), codes.PermissionDenied, "NOT_ALLOWED", why)
	repeated, err := spy.Dealer.Join(ctx, oldJoin)
	dt.Must(t, err)
	described, err := spy.Dealer.GetTable(ctx, &pb.GetTableRequest{TableId: "t"})
	dt.Must(t, err)
	lobby, err := house.As("").Dealer.ListTables(ctx, &pb.ListTablesRequest{})
	dt.Must(t, err)
	staff, err := house.Client.Dealer.GetView(ctx, &pb.GetViewRequest{TableId: "t"})
	if err != nil || !strings.Contains(fmt.Sprint(staff), "Mei") || !strings.Contains(fmt.Sprint(staff), "77700") {
		t.Errorf("staff see %v, %v", staff, err)
	}

	if view := mei.Do(dt.HouseWay); view.GetLastResult() == nil {
		t.Errorf("she is not shown her own result: %v", view)
	}
	mei.Leave()
	empty := spy.View()
	next := spy.Join("t").View()
	for _, shown := range []proto.Message{repeated, described, lobby, empty, next} {
		if text := fmt.Sprint(shown); strings.Contains(text, "Mei") || strings.Contains(text, "77700") {
			t.Errorf("another player is shown %v", text)
		}
	}
}

func TestAShortestRoundHoldsAMoveThatComesSooner(t *testing.T) {
	t.Parallel()
	const shortest = 400 * time.Millisecond
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "shortest-round="+shortest.String())))
	mei := house.Guest("Mei").Join("t")
	dt.Play(mei)
	earliest := mei.View().GetEarliestMoveTime().AsTime()
	dt.Play(mei)
	entries := journal(t, house, "t", 2)
	opened, bet := entries[0].GetTime().AsTime(), entries[1].GetTime().AsTime()
	if !earliest.Equal(opened.Add(shortest)) || bet.Before(earliest) {
		t.Errorf("the round opened at %v, the view said %v, and the bet was taken at %v", opened, earliest, bet)
	}
	refused(t, setOptions(t, house, "t", "shortest-round=11s"), codes.InvalidArgument, "INVALID_ARGUMENT", "from 0s to 10s")
	refused(t, setOptions(t, house, "t", "shortest-round=5s bet-timeout=5s"), codes.InvalidArgument, "INVALID_ARGUMENT", "no time to move")
}
