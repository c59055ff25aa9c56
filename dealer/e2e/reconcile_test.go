package e2e_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
	"github.com/paigow/paigow/internal/reconcile"
)

// An outage is a store that was lost after its backup. By then Mei, Li and Bo had each bet, and Wu's debit was on its way.
// Mei's round was then played and Bo's bet withdrawn. Zoe came, played a round at a new table, and bet again.
type outage struct {
	wallet *wt.Wallet
	// atBackup is the wallet's statement when the backup was made, and early one from before the bets.
	early, atBackup string
	// restore starts a dealer on a new store from the backup.
	restore func() *dt.House
}

func loseAStore(t *testing.T, newDB func(testing.TB) string) outage {
	var tables []dealer.TableConfig
	for _, id := range []string{"mei", "li", "bo", "wu"} {
		tables = append(tables, dt.Table(id, "tiles", "bet-timeout=1h set-timeout=1h"))
	}
	wallet, config := withWallet(t, tables...)
	config.DB, config.Wallet.Timeout = newDB(t), 20*time.Second
	house, o := dt.Start(t, config), outage{wallet: wallet}
	mei, li := house.Launch("Mei").Sit("mei"), house.Launch("Li").Sit("li")
	bo, wu := house.Launch("Bo").Sit("bo"), house.Launch("Wu").Sit("wu")
	house.Launch("Idle").Sit("bo")
	dt.Play(mei)
	squared(t, house, wallet)
	o.early = wallet.Statement()

	mei.Do(dt.Bet(25_00))
	li.Do(dt.Bet(10_00))
	bo.Do(dt.Bet(15_00))
	arrived, release := make(chan struct{}), make(chan struct{})
	wallet.Fail(func(w http.ResponseWriter, r *http.Request, book func() (int, string)) {
		close(arrived)
		<-release
		wt.Before(w, r, book)
	}, "debit")
	refusal := make(chan error)
	go func() { refusal <- errorOf(wu.Try(dt.Bet(5_00))) }()
	<-arrived
	o.atBackup, o.restore = wallet.Statement(), backUp(t, house, newDB)
	wallet.Follow(nil)
	close(release)
	<-refusal

	mei.Do(dt.HouseWay)
	bo.Do(dt.Withdraw)
	dt.Must(t, errorOf(house.Operator.CreateTable(t.Context(), &pb.CreateTableRequest{TableId: "zoe", Game: "tiles"})))
	zoe := house.Launch("Zoe").Sit("zoe")
	// Until she is ahead or behind, so that there is something to book.
	for wallet.Gain("Zoe") == 0 {
		dt.Play(zoe)
		crowd.Eventually(t, "the credits are taken", func() bool { return len(owed(t, house)) == 0 })
	}
	zoe.Do(dt.Bet(40_00))
	house.Stop()
	return o
}

func backUp(t *testing.T, house *dt.House, newDB func(testing.TB) string) (restore func() *dt.House) {
	config, folder := house.Config, ""
	var dump []byte
	if config.DB == "" {
		folder = filepath.Join(t.TempDir(), "backup")
		dt.Must(t, dealer.BackUp(t.Context(), config, folder))
	} else {
		dump = pgtest.Shared(t).Dump(t, config.DB)
	}
	config.SigningKey = filepath.Join(config.Data, "signing.key")
	config.GRPC = ""
	config.HTTP = ""
	return func() *dt.House {
		config.Data, config.DB = t.TempDir(), newDB(t)
		if config.DB != "" {
			pgtest.Shared(t).Load(t, config.DB, dump)
		}
		dt.Must(t, errorOf(dealer.Restore(t.Context(), config, folder)))
		return dt.Start(t, config)
	}
}

var anyDigest = strings.Repeat("0", 64)

func onSQLite(testing.TB) string { return "" }

func compareIn(t *testing.T, house *dt.House, text string, period reconcile.Period) *reconcile.Result {
	t.Helper()
	statement, err := reconcile.Read(t.Context(), strings.NewReader(text), reconcile.Format{})
	dt.Must(t, err)
	result, err := reconcile.Compare(t.Context(), house.Client, statement, period)
	dt.Must(t, err)
	return result
}

func compared(t *testing.T, house *dt.House, text string) *reconcile.Result {
	t.Helper()
	return compareIn(t, house, text, reconcile.Period{Saved: time.Now()})
}

func applied(t *testing.T, house *dt.House, text string) *reconcile.Result {
	t.Helper()
	result := compared(t, house, text)
	dt.Must(t, result.Apply(t.Context(), house.Client))
	return result
}

// differs checks a result's differences, each written "player kind remedy", in any order and however often.
func differs(t *testing.T, result *reconcile.Result, wanted ...string) {
	t.Helper()
	var got []string
	for _, d := range result.Differences {
		got = append(got, strings.TrimSpace(d.Player+" "+d.Kind+" "+d.Remedy))
	}
	slices.Sort(got)
	slices.Sort(wanted)
	if !slices.Equal(slices.Compact(got), wanted) || result.Count != len(result.Differences) {
		t.Errorf("the differences are %+v, and not %q", result.Differences, wanted)
	}
}

// without drops the last row of a statement that has some words.
func without(statement, words string) string {
	lines := strings.SplitAfter(statement, "\n")
	for i, line := range slices.Backward(lines) {
		if strings.Contains(line, words) {
			return strings.Join(slices.Delete(lines, i, i+1), "")
		}
	}
	panic("no row has " + words)
}

// agrees checks the ledger, the feed, the report and each player's statement against the wallet.
func agrees(t *testing.T, house *dt.House, wallet *wt.Wallet) {
	t.Helper()
	squared(t, house, wallet)
	differs(t, compared(t, house, wallet.Statement()))
	accounts, err := house.Operator.ListAccounts(t.Context(), &pb.ListAccountsRequest{Kind: pb.AccountKind_ACCOUNT_KIND_WALLET})
	dt.Must(t, err)
	var sent int64
	for _, account := range accounts.GetAccounts() {
		sent += account.GetBalanceCents()
	}
	report, err := house.Operator.GetReport(t.Context(), &pb.GetReportRequest{By: "player"})
	dt.Must(t, err)
	if sent != wallet.Gains()["USD"] || report.GetTotal().GetHoldCents() != -sent || report.GetReconciled().GetStakes() < 3 {
		t.Errorf("the wallet's players gained %d, the ledger says %d, and the report %v", wallet.Gains()["USD"], sent, report)
	}
	fed := gains(t, house)
	for _, line := range report.GetLines() {
		name := line.GetExternalId()
		statement, err := house.Launch(name).Dealer.GetStatement(t.Context(), &pb.GetStatementRequest{})
		dt.Must(t, err)
		var shown int64
		for _, line := range statement.GetLines() {
			shown += line.GetCents()
		}
		if gain := wallet.Gain(name); fed[name] != gain || shown != gain || line.GetHoldCents() != -gain {
			t.Errorf("%s gained %d, the feed says %d, the report %v, and the statement %v", name, gain, fed[name], line, statement)
		}
	}
}

func TestARestoreSquaresWithTheWallet(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		o := loseAStore(t, newDB)
		o.wallet.Follow(func(call wt.Call) wt.Mishap {
			if call.Name != "balance" {
				t.Errorf("before any statement, the wallet is sent %s", call.Body)
			}
			return nil
		})
		house := o.restore()
		retried, err := house.Operator.RetryOwed(t.Context(), &pb.RetryOwedRequest{})
		doubts := owed(t, house)
		isOwed := func(d *pb.Debit) bool { return d.GetState() != pb.DebitState_DEBIT_STATE_IN_DOUBT }
		dt.Must(t, err)
		if retried.GetCount() != 0 || len(doubts) != 4 || slices.ContainsFunc(doubts, isOwed) {
			t.Errorf("%v are sent again, of %v", retried, doubts)
		}
		scrape(t, house).is(t, 200, "paigow_wallet_in_doubt 4\n")
		scrape(t, house).is(t, 200, "paigow_wallet_in_doubt_cents{currency=\"USD\"} 5500\n")
		scrape(t, house).is(t, 200, "paigow_wallet_owed 0\n")
		told, err := house.Launch("Li").Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{SkipWallet: true})
		if err != nil || told.GetInDoubtCents() != 10_00 || told.GetOwedCents()+told.GetReturningCents() != 0 {
			t.Errorf("the player is told %v, %v", told, err)
		}
		refused(t, errorOf(house.Operator.SettleOwed(t.Context(), &pb.SettleOwedRequest{Id: doubts[0].GetId(), Reason: "cheque"})),
			codes.InvalidArgument, "INVALID_ARGUMENT", "in doubt")
		dt.CheckBooks(t, house.Config)

		statement := o.wallet.Statement()
		differs(t, compared(t, house, statement),
			"Mei in-doubt book", "Bo in-doubt book", "Li in-doubt roll-back", "Wu in-doubt book",
			"Zoe unknown book", "Zoe unknown roll-back")
		o.wallet.Follow(nil)
		stale := compared(t, house, statement)
		result := applied(t, house, statement)
		differs(t, result)
		if result.Settled.RolledBack != 2 || result.Settled.Returned != 50_00 {
			t.Errorf("it settled %+v", result.Settled)
		}
		// Two operators at once settle it once.
		dt.Must(t, stale.Apply(t.Context(), house.Client))
		differs(t, stale)
		agrees(t, house, o.wallet)
		log, err := house.Operator.ListChanges(t.Context(), &pb.ListChangesRequest{Action: "wallet.reconcile"})
		isUntraced := func(c *pb.Change) bool {
			return c.GetAuthor() != "operator.token" || c.GetAfter()["statement_sha256"] != result.SHA256
		}
		dt.Must(t, err)
		if len(log.GetChanges()) != result.Settled.Count() || slices.ContainsFunc(log.GetChanges(), isUntraced) {
			t.Errorf("the house log has %v", log)
		}

		// The same backup again finds the first restore's rollbacks, and a round that was played since.
		dt.Play(house.Launch("Li").Sit("li"))
		squared(t, house, o.wallet)
		house.Stop()
		house = o.restore()
		differs(t, applied(t, house, o.wallet.Statement()))
		agrees(t, house, o.wallet)
	})
}

func TestAStatementThatIsSeenToBeStaleOrPartialRollsNothingBack(t *testing.T) {
	t.Parallel()
	o := loseAStore(t, onSQLite)
	house, whole := o.restore(), o.wallet.Statement()
	now := time.Now()
	for name, result := range map[string]*reconcile.Result{
		"from before the backup":  compared(t, house, o.early),
		"with only its header":    compared(t, house, strings.SplitAfter(whole, "\n")[0]),
		"without an old credit":   compared(t, house, without(o.early, "credit,Mei")+whole[len(o.early):]),
		"without a stake":         compared(t, house, without(whole, "debit,Li")),
		"saved the day before":    compareIn(t, house, o.atBackup, reconcile.Period{Saved: now.Add(-24 * time.Hour)}),
		"that ends before":        compareIn(t, house, o.atBackup, reconcile.Period{To: now.Add(-time.Minute)}),
		"that begins after":       compareIn(t, house, strings.SplitAfter(whole, "\n")[0], reconcile.Period{From: now}),
		"in cents, and not named": compared(t, house, strings.ReplaceAll(whole, ".", "")),
	} {
		if result.ToSettle.RolledBack != 0 || result.Count < 4 || strings.Contains(name, "cents") && result.ToSettle.Booked != 0 {
			t.Errorf("a statement %s gives %+v", name, result)
		}
	}
	// One of a later period is whole if it says so.
	recent := strings.SplitAfter(whole, "\n")[0] + whole[len(o.early):]
	created := slices.MinFunc(owed(t, house), func(a, b *pb.Debit) int {
		return a.GetCreateTime().AsTime().Compare(b.GetCreateTime().AsTime())
	})
	result := compareIn(t, house, recent, reconcile.Period{From: created.GetCreateTime().AsTime()})
	if result.ToSettle.Count() != result.Count {
		t.Errorf("a recent statement gives %+v", result)
	}
}

func TestALaterStatementPutsRightARollbackThatTheWalletPassedOver(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		o := loseAStore(t, newDB)
		house := o.restore()
		// Nothing can show that this one is stale, since the dealer knows of nothing after it.
		o.wallet.AllowClosingAgain()
		differs(t, compared(t, house, o.atBackup),
			"Mei in-doubt roll-back", "Li in-doubt roll-back", "Bo in-doubt roll-back", "Wu in-doubt roll-back")
		differs(t, applied(t, house, o.atBackup))
		crowd.Eventually(t, "the rollbacks are taken", func() bool { return len(owed(t, house)) == 0 })
		differs(t, compared(t, house, o.wallet.Statement()),
			"Mei mismatch book", "Bo mismatch book", "Zoe unknown book", "Zoe unknown roll-back")
		differs(t, applied(t, house, o.wallet.Statement()))
		agrees(t, house, o.wallet)
	})
}

func TestPlayIsNoDifferenceAndAForgedStatementCannotTouchIt(t *testing.T) {
	t.Parallel()
	o := loseAStore(t, onSQLite)
	house := o.restore()
	applied(t, house, o.wallet.Statement())
	agrees(t, house, o.wallet)

	before := o.wallet.Statement()
	mei, li := house.Launch("Mei").Sit("mei"), house.Launch("Li").Sit("li")
	dt.Play(li)
	squared(t, house, o.wallet)
	o.wallet.Fail(wt.Before, "credit")
	dt.Play(li)
	mei.Do(dt.Bet(30_00))
	statement := o.wallet.Statement()
	differs(t, applied(t, house, before))
	differs(t, applied(t, house, statement))

	rows := strings.Split(strings.TrimSpace(statement), "\n")
	inPlay, _, _ := strings.Cut(rows[len(rows)-1], ",")
	differs(t, applied(t, house, statement+"x,rollback,Mei,30.00,"+inPlay), "Mei mismatch")
	differs(t, applied(t, house, statement+"x,credit,Mei,9000.00,"+inPlay), "Mei mismatch")
	differs(t, applied(t, house, statement+rows[1]), "Mei contradiction")
	differs(t, applied(t, house, statement+"dep-1,debit,Al,5.00,\ny,credit,Bea,5.00,debit-0000000000000001"), "Al unknown", "Bea unknown")

	// The dealer does not count on the command to have compared.
	request := &pb.ReconcileRequest{StatementSha256: anyDigest, Stakes: []*pb.WalletStake{
		{DebitId: inPlay, Player: "Mei", AmountCents: 30_00, Outcome: pb.StakeOutcome_STAKE_OUTCOME_OPEN},
		{DebitId: "debit-0000000000000001", Player: "Mei", AmountCents: -1, Outcome: pb.StakeOutcome_STAKE_OUTCOME_CREDITED},
		{DebitId: "credit-0000000000000002", Player: "Mei", AmountCents: 1, Outcome: pb.StakeOutcome_STAKE_OUTCOME_OPEN},
	}}
	if response, err := house.Operator.Reconcile(t.Context(), request); err != nil || len(response.GetRefusals()) != 3 {
		t.Errorf("forged stakes gave %v, %v", response, err)
	}
	request.Stakes = slices.Repeat(request.Stakes[:1], 201)
	refused(t, errorOf(house.Operator.Reconcile(t.Context(), request)), codes.InvalidArgument, "INVALID_ARGUMENT", "limit of 200")

	o.wallet.Follow(nil)
	mei.Do(dt.HouseWay)
	agrees(t, house, o.wallet)
}

func TestAStoreThatWasNeverRestoredBooksNothingAndNamesEachDifference(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("t")
	house.Launch("Li").Sit("t")
	for _, cents := range []int64{11_00, 12_00, 13_00} {
		mei.Do(dt.Bet(cents))
		mei.Do(dt.Withdraw)
		squared(t, house, wallet)
	}
	statement := wallet.Statement()
	differs(t, applied(t, house, statement))
	differs(t, applied(t, house, without(statement, "credit,Mei,13")), "Mei missing")
	differs(t, applied(t, house, without(statement, "debit,Mei,11")), "Mei missing")
	differs(t, applied(t, house, strings.Replace(statement, "credit,Mei,12.00", "credit,Mei,12.01", 1)), "Mei mismatch")
	differs(t, applied(t, house, strings.Replace(statement, "debit,Mei,12.00", "debit,Mei,1.20", 1)), "Mei mismatch")
	differs(t, applied(t, house, strings.ReplaceAll(statement, "Mei,12.00", "Li,12.00")), "Mei mismatch")
	differs(t, applied(t, house, statement+"debit-0000000000000001,debit,Al,5.00,"), "Al unknown")

	response, err := house.Operator.Reconcile(t.Context(), &pb.ReconcileRequest{StatementSha256: anyDigest, Stakes: []*pb.WalletStake{
		{DebitId: "debit-0000000000000001", Player: "Al", AmountCents: 5_00, Outcome: pb.StakeOutcome_STAKE_OUTCOME_OPEN},
	}})
	dt.Must(t, err)
	if !strings.Contains(fmt.Sprint(response), "never restored") {
		t.Errorf("it gave %v", response)
	}
}

func TestALongStatementIsSettledInParts(t *testing.T) {
	t.Parallel()
	o := loseAStore(t, onSQLite)
	house, statement := o.restore(), o.wallet.Statement()
	for n := 1; n <= 1200; n++ {
		statement += fmt.Sprintf("debit-%016x,debit,p%d,2.00,\ncredit-%016[1]x,credit,p%[2]d,0.50,debit-%016[1]x\n", n, n%7)
	}
	before := compared(t, house, o.wallet.Statement()).ToSettle
	result := applied(t, house, statement)
	differs(t, result)
	if result.Settled.Booked != before.Booked+1200 || result.Settled.Hold != before.Hold+1800_00 {
		t.Errorf("it settled %+v", result.Settled)
	}
	if held := house.Balance("bank._restored"); held != int64(result.Settled.Hold) {
		t.Errorf("the house has won %d in lost rounds", held)
	}
	// The wallet's true statement shows what a forged one had booked.
	squared(t, house, o.wallet)
	if found := compared(t, house, o.wallet.Statement()); found.Count != 1200 {
		t.Errorf("the true statement differs on %d debits", found.Count)
	}
}
