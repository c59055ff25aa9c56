package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func statementOf(t *testing.T, player *dt.Player, request *pb.GetStatementRequest) (lines []*pb.StatementLine) {
	t.Helper()
	for {
		page, err := player.Dealer.GetStatement(t.Context(), request)
		dt.Must(t, err)
		lines = append(lines, page.GetLines()...)
		request.PageToken = page.GetNextPageToken()
		if request.PageToken == "" {
			return lines
		}
	}
}

// outline is each line's kind and table, oldest first.
func outline(lines []*pb.StatementLine) string {
	var words []string
	for _, line := range slices.Backward(lines) {
		words = append(words,
			strings.TrimSpace(strings.ToLower(strings.TrimPrefix(line.GetKind().String(), "LINE_KIND_"))+" "+line.GetTableId()))
	}
	return strings.Join(words, ", ")
}

func TestAStatementAccountsForEveryCent(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		house := dt.Start(t, dealer.Config{DB: newDB(t), Tables: []dealer.TableConfig{
			dt.Table("a", "tiles", ""), dt.Table("b", "poker", ""), dt.Table("match", "block", "stake=10 deals=2"),
		}})
		mei, li := house.Guest("Mei").Sit("a"), house.Guest("Li").Sit("a")
		transfer := func(kind pb.TransferKind, cents int64) {
			dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(),
				&pb.CreateTransferRequest{AccountId: mei.Account, Kind: kind, AmountCents: cents, Reason: "for staff"})))
		}
		mei.Do(dt.Bet(6_00))
		mei.Do(dt.Withdraw)
		first := dt.Play(mei, li)
		mei.Do(dt.Bet(7_00))
		transfer(pb.TransferKind_TRANSFER_KIND_DEPOSIT, 1_11)
		mei.Do(dt.Withdraw)
		transfer(pb.TransferKind_TRANSFER_KIND_ADJUSTMENT, -22)
		mei.Do(dt.Bet(8_00))
		transfer(pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, 3_33)
		dt.Play(mei, li)
		dt.Play(mei.Sit("match"), li.Sit("match"))
		dt.Play(mei, li)
		mei.Sit("b").Do(dt.Bet(9_00))

		all := statementOf(t, mei, &pb.GetStatementRequest{Details: true})
		const want = "opening, result a, stake a, deposit, refund a, adjustment, stake a, withdrawal, result a, result match, " +
			"result match, stake b"
		if got := outline(all); got != want {
			t.Fatalf("the statement is %s", got)
		}
		var balance int64
		for _, line := range slices.Backward(all) {
			balance += line.GetCents()
			if line.GetBalanceCents() != balance || (line.GetDetails() != nil) != (line.GetKind() == pb.LineKind_LINE_KIND_RESULT) {
				t.Errorf("after %d, the line is %v", balance, line)
			}
		}
		played := all[len(all)-2]
		if balance != house.Balance(mei.Account) || played.GetCents() != dt.Gains(first)[1] ||
			!proto.Equal(played.GetDetails().GetResult(), first) {
			t.Errorf("the statement ends on %d, and has %v", balance, played)
		}
		if text := fmt.Sprint(all); strings.Contains(text, li.Account) || strings.Contains(text, "for staff") {
			t.Errorf("the statement tells too much: %s", text)
		}

		for _, c := range []struct {
			request *pb.GetStatementRequest
			want    []*pb.StatementLine
		}{
			{&pb.GetStatementRequest{}, all},
			{&pb.GetStatementRequest{Game: "block"}, all[1:3]},
			{&pb.GetStatementRequest{TableId: "a", Round: 1}, []*pb.StatementLine{played}},
			{&pb.GetStatementRequest{FromTime: all[6].GetTime(), ToTime: all[3].GetTime()}, all[4:7]},
		} {
			c.request.PageSize, c.request.Details = 1, true
			if got := statementOf(t, mei, c.request); !slices.EqualFunc(got, c.want, func(a, b *pb.StatementLine) bool {
				return proto.Equal(a, b)
			}) {
				t.Errorf("%v gave %s, want %s", c.request, outline(got), outline(c.want))
			}
		}
		refused(t, errorOf(mei.Dealer.GetStatement(t.Context(), &pb.GetStatementRequest{Game: "snap"})), codes.InvalidArgument,
			"INVALID_ARGUMENT", "no game")
		refused(t, errorOf(house.Guest("Bo").Dealer.GetRound(t.Context(), &pb.GetRoundRequest{TableId: "a", Round: 1})),
			codes.PermissionDenied, "NOT_ALLOWED", "did not play")
	})
}

func TestAWalletPlayersStatementHasResultsAlone(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("a", "tiles", ""))
	house := dt.Start(t, config)
	an := house.Launch("An").Sit("a")
	results := []*pb.Result{dt.Play(an), dt.Play(an)}
	squared(t, house, wallet)
	page, err := an.Dealer.GetStatement(t.Context(), &pb.GetStatementRequest{})
	dt.Must(t, err)
	if !page.GetWallet() || outline(page.GetLines()) != "result a, result a" {
		t.Fatalf("the statement is %v", page)
	}
	for i, line := range page.GetLines() {
		if line.GetCents() != dt.Gains(results[1-i])[1] || line.GetBalanceCents() != 0 {
			t.Errorf("the line is %v", line)
		}
	}
}

func TestAStatementTellsOfRoundsThatWentOnWithoutItsPlayer(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		house := dt.Start(t, dealer.Config{DB: newDB(t), Tables: []dealer.TableConfig{
			dt.Table("idle", "tiles", "idle-timeout=200ms"), dt.Table("slow", "tiles", "set-timeout=200ms alone-timeout=1ms"),
			dt.Table("t", "tiles", "bet-timeout=200ms"),
		}})
		mei := house.Guest("Mei").Sit("idle")
		mei.Await(func(view *pb.View) bool { return view.GetPosition() == 0 })
		mei.Sit("slow").Do(dt.Bet(5_00))
		mei.Await(pastRound(1))
		mei.Sit("t")
		li := house.Guest("Li").Sit("t")
		for range 2 {
			li.Do(dt.Bet(5_00))
			li.Await((*pb.View).GetDealt)
			li.Do(dt.HouseWay)
		}
		dt.Must(t, errorOf(house.Operator.UpdateTable(t.Context(),
			&pb.UpdateTableRequest{TableId: "t", Options: map[string]string{"bet-timeout": "10m"}})))
		mei.Do(dt.Bet(5_00))
		dt.Must(t, errorOf(house.Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "t", Position: 1})))
		house.Restart()

		lines := statementOf(t, mei, &pb.GetStatementRequest{Details: true, PageSize: 1})
		if got := outline(lines); got != "opening, notice idle, result slow, notice t, notice t, notice t" {
			t.Fatalf("the statement is %s", got)
		}
		var told []string
		for _, line := range slices.Backward(lines) {
			for _, notice := range line.GetNotices() {
				told = append(told, fmt.Sprint(line.GetRound(), " ", notice.GetKind(), " ", line.GetCents()))
			}
		}
		// The hand that the dealer set at "slow" is told with its round.
		want := []string{"1 NOTICE_KIND_IDLE 0", "1 NOTICE_KIND_TIMED_OUT 0", "2 NOTICE_KIND_TIMED_OUT 0", "3 NOTICE_KIND_UNSEATED 0"}
		if !slices.Equal(told, want) {
			t.Errorf("the notices are %q", told)
		}
		if balance := lines[0].GetBalanceCents(); balance != house.Balance(mei.Account) {
			t.Errorf("the statement ends on %d", balance)
		}
		if got := outline(statementOf(t, mei, &pb.GetStatementRequest{})); got != "opening, result slow" {
			t.Errorf("without details, the statement is %s", got)
		}
		if got := outline(statementOf(t, li, &pb.GetStatementRequest{Details: true})); got != "opening, result t, result t" {
			t.Errorf("the other player's statement is %s", got)
		}
	})
}
