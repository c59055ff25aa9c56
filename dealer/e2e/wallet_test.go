package e2e_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

func withWallet(t testing.TB, tables ...dealer.TableConfig) (*wt.Wallet, dealer.Config) {
	wallet, config := wt.Start(t), inDollars(tables...)
	config.Wallet = wallet.Config
	return wallet, config
}

func owed(t *testing.T, house *dt.House) []*pb.Debit {
	listed, err := house.Operator.ListOwed(t.Context(), &pb.ListOwedRequest{})
	dt.Must(t, err)
	return listed.GetDebits()
}

// squared waits until nothing is owed either way, and checks the books.
func squared(t *testing.T, house *dt.House, wallet *wt.Wallet) {
	t.Helper()
	crowd.Eventually(t, "every debit is closed", func() bool {
		_, open := wallet.Debits()
		return open == 0 && len(owed(t, house)) == 0
	})
	dt.CheckBooks(t, house.Config)
}

// gains adds up the feed by external id.
func gains(t *testing.T, house *dt.House) map[string]int64 {
	sums := map[string]int64{}
	events, _ := dt.Events(t, house.Client, "")
	for _, event := range events {
		sums[event.GetExternalId()] += event.GetCents()
	}
	return sums
}

func TestEveryWayThatMoneyMovesGoesThroughTheWallet(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		tables := []dealer.TableConfig{dt.Table("bank", "tiles", "banking=full-cover fee=0.50 max-wager=25 side-bets=pair-fortunes-a")}
		for _, game := range games.Names() {
			tables = append(tables, dt.Table(game, game, dt.StakedMatch(game, 1)))
		}
		wallet, config := withWallet(t, tables...)
		config.DB = newDB(t)
		house := dt.Start(t, config)
		mei, li := house.Launch("Mei").Sit("bank"), house.Launch("Li").Sit("bank")

		withSide := dt.Bet(25_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 1_00})
		mei.Do(withSide)
		balance, err := mei.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})
		dt.Must(t, err)
		if balance.GetAccount().GetBalanceCents() != wt.Opening-26_50 || balance.GetAccount().GetInPlayCents() != 26_50 {
			t.Errorf("with a bet down the player has %v", balance)
		}
		mei.Do(dt.Withdraw)
		mei.Do(withSide)
		first := dt.Play(mei, li).GetBanked().GetBets()[0]
		mei.Do(dt.TakeBank(100_00))
		second := dt.Play(mei, li).GetBanked()
		mei.Do(dt.Bet(5_00))
		mei.Leave()
		li.Leave()
		won := first.GetNetCents() + first.GetSideBets()[0].GetNetCents() + second.GetBankerNetCents()

		for _, game := range games.Names() {
			won += dt.Gains(dt.Play(mei.Sit(game), li.Sit(game)))[1]
		}
		squared(t, house, wallet)
		made, _ := wallet.Debits()
		fed := gains(t, house)
		if wallet.Gain("Mei") != won || fed["Mei"] != won || fed["Li"] != wallet.Gain("Li") || made != 6+2*len(games.Names()) {
			t.Errorf("she won %d; after %d debits the wallet says %d, and the feed %v", won, made, wallet.Gain("Mei"), fed)
		}
		refused(t, errorOf(house.Operator.CreateTransfer(t.Context(),
			&pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 1})),
			codes.InvalidArgument, "INVALID_ARGUMENT", "plays from the wallet")
	})
}

func TestAWalletsRefusalIsGivenInItsOwnWords(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", "max-wager=20000"))
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("t")
	refused(t, errorOf(mei.Try(dt.Bet(3_00))), codes.InvalidArgument, "WAGER_OUT_OF_LIMITS", "minimum")
	refused(t, errorOf(mei.Try(dt.Bet(20000_00))), codes.FailedPrecondition, "INSUFFICIENT_FUNDS", "Top up to play on")

	bet := api.NewAct(mei.View(), dt.Bet(25_00))
	for body, words := range map[string]string{
		`{"reason": "LOSS_LIMIT", "message": "Daily limit\u001b\nreached"}`: "Daily limit reached", "<html>": "has refused",
	} {
		wallet.Fail(wt.Answering(http.StatusPaymentRequired, body), "debit")
		refused(t, errorOf(mei.Dealer.Act(t.Context(), bet)), codes.FailedPrecondition, "WALLET_REFUSED", words)
	}
	if made, _ := wallet.Debits(); made != 0 || len(owed(t, house)) != 0 {
		t.Errorf("refusals left %d debits, and %v", made, owed(t, house))
	}
	wallet.Follow(nil)
	dt.Must(t, errorOf(mei.Dealer.Act(t.Context(), bet)))
}

func TestADebitWithNoUsableAnswerIsRefusedAndRolledBack(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	config.Wallet.Timeout, config.Log = time.Second, log.logger()
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("t")
	redirect := func(w http.ResponseWriter, r *http.Request, _ func() (int, string)) {
		http.Redirect(w, r, "/wallet/balance", http.StatusTemporaryRedirect)
	}
	for _, mishap := range []wt.Mishap{
		wt.Before, wt.After, wt.Late, redirect, wt.Answering(401, ""), wt.Answering(204, ""),
		wt.Answering(200, "<html>"), wt.Answering(200, ""), wt.Answering(200, `{"error": "no"}`),
		wt.Answering(200, `{"balanceCents": 1.5}`),
	} {
		wallet.Fail(mishap, "debit")
		bet := api.NewAct(mei.View(), dt.Bet(25_00))
		refused(t, errorOf(mei.Dealer.Act(t.Context(), bet)), codes.FailedPrecondition, "WALLET_UNAVAILABLE", "was not placed")
		squared(t, house, wallet)
	}
	if view := mei.View(); wallet.Gain("Mei") != 0 || len(view.GetPlays()) != 0 {
		t.Errorf("the wallet has gained %d, at %v", wallet.Gain("Mei"), view)
	}

	wallet.Fail(wt.Answering(200, "<html>"), "balance")
	refused(t, errorOf(mei.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})), codes.FailedPrecondition, "WALLET_UNAVAILABLE",
		"not known")
	said := log.String()
	if !strings.Contains(said, "the wallet is failing") || strings.Contains(said, strings.TrimPrefix(wt.Secret, "whsec_")) {
		t.Errorf("the log has %s", said)
	}
}

func TestARequestThatTheWalletFailedCanBeSentAgainAndStakesOnce(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		mei := house.Launch("Mei").Sit("t")
		bet := api.NewAct(mei.View(), dt.Bet(25_00))
		// The first is rolled back before the second is sent, and the second only after the third.
		wallet.Fail(wt.After, "debit")
		refused(t, errorOf(mei.Dealer.Act(t.Context(), bet)), codes.FailedPrecondition, "WALLET_UNAVAILABLE", "was not placed")
		squared(t, house, wallet)
		wallet.Fail(wt.After, "debit", "rollback")
		refused(t, errorOf(mei.Dealer.Act(t.Context(), bet)), codes.FailedPrecondition, "WALLET_UNAVAILABLE", "was not placed")
		wallet.Fail(wt.Before, "rollback")
		for range 2 {
			dt.Must(t, errorOf(mei.Dealer.Act(t.Context(), bet)))
		}
		wallet.Follow(nil)
		crowd.Eventually(t, "the rollback is taken", func() bool { return len(owed(t, house)) == 0 })
		if made, open := wallet.Debits(); made != 3 || open != 1 || wallet.Gain("Mei") != -25_00 || mei.View().GetStakedCents() != 25_00 {
			t.Errorf("%d debits, %d of them open, took %d", made, open, wallet.Gain("Mei"))
		}
		dt.CheckBooks(t, house.Config)
	})
}

func TestADebitIsSentAgainAfterA429OrAClosedConnection(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	config.Wallet.Timeout = 20 * time.Second
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("t")
	house.Launch("Li").Sit("t")
	inTurn := func(mishaps ...wt.Mishap) {
		wallet.Follow(func(call wt.Call) (next wt.Mishap) {
			if call.Name == "debit" && len(mishaps) > 0 {
				next, mishaps = mishaps[0], mishaps[1:]
			}
			return next
		})
	}
	for _, mishap := range []wt.Mishap{wt.Answering(http.StatusTooManyRequests, ""), wt.After} {
		inTurn(mishap)
		mei.Do(dt.Bet(25_00))
		mei.Do(dt.Withdraw)
		squared(t, house, wallet)
	}
	// This wallet looks at its limits before it looks for the transaction.
	inTurn(wt.After, wt.Answering(http.StatusPaymentRequired, "{}"))
	refused(t, errorOf(mei.Try(dt.Bet(25_00))), codes.FailedPrecondition, "WALLET_REFUSED", "refused")
	squared(t, house, wallet)
	if made, _ := wallet.Debits(); made != 3 || wallet.Gain("Mei") != 0 {
		t.Errorf("%d debits left a gain of %d", made, wallet.Gain("Mei"))
	}
}

// holdDebits keeps each debit waiting until release is closed, and tells of it.
func holdDebits(wallet *wt.Wallet) (arrived, release chan struct{}) {
	arrived, release = make(chan struct{}, 10), make(chan struct{})
	wallet.Fail(wt.Once(func() {
		arrived <- struct{}{}
		<-release
	}), "debit")
	return arrived, release
}

func TestASlowWalletHoldsUpNobodyAndItsLateDebitIsRolledBack(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", "bet-timeout=1ms"))
	config.Wallet.Timeout = 20 * time.Second
	house := dt.Start(t, config)
	mei, li := house.Launch("Mei").Sit("t"), house.Customer("Li").Sit("t")
	arrived, release := holdDebits(wallet)
	answered := make(chan error)
	go func() { answered <- errorOf(mei.Try(dt.Bet(25_00))) }()
	<-arrived
	dt.Play(li)
	close(release)
	refused(t, <-answered, codes.FailedPrecondition, "STALE_MOVE", "round")
	squared(t, house, wallet)
	if made, _ := wallet.Debits(); made != 1 || wallet.Gain("Mei") != 0 {
		t.Errorf("%d debits left a gain of %d", made, wallet.Gain("Mei"))
	}
}

func TestARequestSentToTwoDealersAtOnceDebitsOnce(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	config.Wallet.Timeout = 20 * time.Second
	one, other := dealerPair(t, pgtest.Shared(t), config, nil)
	mei := one.Launch("Mei").Sit("t")
	bet := api.NewAct(mei.View(), dt.Bet(25_00))
	arrived, release := holdDebits(wallet)
	answered := make(chan error)
	for _, house := range []*dt.House{one, other} {
		go func() { answered <- errorOf(mei.Via(house.Client).Dealer.Act(t.Context(), bet)) }()
		<-arrived
	}
	close(release)
	dt.Must(t, errors.Join(<-answered, <-answered, errorOf(mei.Dealer.Act(t.Context(), bet))))
	if made, open := wallet.Debits(); made != 1 || open != 1 || wallet.Gain("Mei") != -25_00 {
		t.Errorf("%d debits, %d of them open, took %d", made, open, wallet.Gain("Mei"))
	}
	mei.Do(dt.HouseWay)
	squared(t, one, wallet)
}

func TestADebitThatWasMadeAndThenRefusedIsRolledBack(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	config.Wallet.Timeout = 20 * time.Second
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("t")
	bet := api.NewAct(mei.View(), dt.Bet(25_00))
	made := make(chan struct{})
	release := make(chan struct{})
	answered := make(chan error)
	wallet.Fail(func(w http.ResponseWriter, _ *http.Request, book func() (int, string)) {
		_, body := book()
		close(made)
		<-release
		_, _ = io.WriteString(w, body)
	}, "debit")
	go func() { answered <- errorOf(mei.Dealer.Act(t.Context(), bet)) }()
	<-made
	// This wallet looks at its limits before it looks for the transaction.
	wallet.Fail(wt.Answering(http.StatusPaymentRequired, "{}"), "debit")
	refused(t, errorOf(mei.Dealer.Act(t.Context(), bet)), codes.FailedPrecondition, "WALLET_REFUSED", "refused")
	close(release)
	refused(t, <-answered, codes.FailedPrecondition, "WALLET_UNAVAILABLE", "being returned")
	squared(t, house, wallet)
	if wallet.Gain("Mei") != 0 {
		t.Errorf("the player has gained %d", wallet.Gain("Mei"))
	}
}

func TestWhatIsOwedIsShownUntilTheWalletTakesIt(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	house := dt.Start(t, config)
	mei, li := house.Launch("Mei").Sit("t"), house.Launch("Li").Sit("t")
	wallet.Fail(wt.Answering(200, "<html>"), "credit")
	mei.Do(dt.Bet(25_00))
	mei.Do(dt.Withdraw)
	li.Do(dt.Bet(10_00))
	crowd.Eventually(t, "it has failed twice", func() bool { return owed(t, house)[0].GetFailures() >= 2 })
	debit := owed(t, house)[0]
	if debit.GetCreditCents() != 25_00 || debit.GetExternalId() != "Mei" || !strings.Contains(debit.GetLastError(), "not with JSON") ||
		debit.GetOwedTime() == nil || house.Balance(mei.Account) != 25_00 || house.Balance("escrow.t") != 10_00 ||
		house.Balance("wallet.t") != -35_00 {
		t.Errorf("what is owed is %v", debit)
	}
	metrics := scrape(t, house)
	metrics.is(t, 200, "paigow_wallet_owed 1\n")
	metrics.is(t, 200, "paigow_wallet_owed_cents{currency=\"USD\"} 2500\n")
	dt.CheckBooks(t, house.Config)

	house.Stop()
	for fault, words := range map[string]string{
		`UPDATE debits SET credit = 1 WHERE state = 4`:    "its credit does not say so",
		`UPDATE debits SET state = 6 WHERE state = 4`:     "should post -25.00",
		`UPDATE debits SET state = 4 WHERE state = 3`:     "still in play",
		`UPDATE debits SET amount = 1 WHERE state = 3`:    "differ by",
		`DELETE FROM debits WHERE state = 4`:              "differ by",
		`UPDATE debits SET state = 3 WHERE state = 4`:     "its credit does not say so",
		`DELETE FROM postings WHERE table_id = '$wallet'`: "should post",
	} {
		copied := dealer.Config{Data: t.TempDir()}
		dt.Must(t, os.CopyFS(copied.Data, os.DirFS(house.Data())))
		execSQL(t, copied, fault)
		records, err := dealer.OpenRecords(t.Context(), copied)
		dt.Must(t, err)
		report, err := audit.Journal(records.All(t.Context()), audit.Options{})
		dt.Must(t, errors.Join(err, records.Close()))
		if !strings.Contains(fmt.Sprint(report.Findings), words) {
			t.Errorf("after %s, an audit finds %v", fault, report.Findings)
		}
	}

	execSQL(t, house.Config, fmt.Sprintf(`UPDATE debits SET due = %d WHERE state = 4`, time.Now().Add(119*time.Second).UnixMicro()))
	wallet.Follow(nil)
	house.Restart()
	if retried, err := house.Operator.RetryOwed(t.Context(), &pb.RetryOwedRequest{}); err != nil || retried.GetCount() != 1 {
		t.Errorf("a retry gave %v, %v", retried, err)
	}
	if balance, err := mei.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{}); err != nil {
		t.Errorf("the balance is %v, %v", balance, err)
	}
	li.Leave()
	squared(t, house, wallet)
}

func TestAWalletThatIsSetUpWronglyStopsStartUp(t *testing.T) {
	t.Parallel()
	_, right := withWallet(t)
	secretOf := func(text string) func(*dealer.Config) {
		return func(c *dealer.Config) {
			c.Wallet.SecretFile = filepath.Join(t.TempDir(), "secret")
			dt.Must(t, os.WriteFile(c.Wallet.SecretFile, []byte(text), 0o600))
		}
	}
	for _, c := range []struct {
		words string
		spoil func(*dealer.Config)
	}{
		{"needs a secret-file", func(c *dealer.Config) { c.Wallet.SecretFile = "" }},
		{"no such file", func(c *dealer.Config) { c.Wallet.SecretFile += ".gone" }},
		{"not the secret itself", func(c *dealer.Config) { c.Wallet.SecretFile = "whsec_sesame" }},
		{"is not whsec_", secretOf("")},
		{"is not whsec_", secretOf("whsec_sesame!")},
		{"is not whsec_", secretOf("whsec_sesameAA")},
		{"is not whsec_", secretOf("sesame" + strings.Repeat("A", 34))},
		{"use https", func(c *dealer.Config) { c.Wallet.URL = "http://site:sesame@casino.example/wallet" }},
		{"not of the form", func(c *dealer.Config) { c.Wallet.URL = "casino.example/wallet" }},
		{"needs a currency", func(c *dealer.Config) { c.Currency = "" }},
		{"timeout", func(c *dealer.Config) { c.Wallet.Timeout = time.Hour }},
	} {
		config := right
		c.spoil(&config)
		if err := failsToStart(t, config, c.words); !errors.Is(err, dealer.ErrConfig) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%s: got %v", c.words, err)
		}
	}
	secretOf("\ufeff" + wt.Secret + "\r\n")(&right)
	dt.Start(t, right).Launch("Mei")
}

// BenchmarkPlayBesideASlowWallet times a player who has no wallet, at a dealer where twenty others have one
// that takes 50 ms. The baseline is the same with the others playing as often from accounts of their own.
func BenchmarkPlayBesideASlowWallet(b *testing.B) {
	const others, delay = 20, 50 * time.Millisecond
	var tables []dealer.TableConfig
	for i := range 2*others + 1 {
		tables = append(tables, dt.Table(fmt.Sprint("t", i), "tiles", "min-wager=0.01"))
	}
	wallet, config := withWallet(b, tables...)
	wallet.Fail(wt.Once(func() { time.Sleep(delay) }), "debit", "credit")
	house := dt.Start(b, config)
	var slow, plain []*dt.Player
	for i := range others {
		slow = append(slow, house.Launch(fmt.Sprint(i)).Sit(tables[i].ID))
		plain = append(plain, house.Customer("Li").Sit(tables[others+i].ID))
	}
	mei := house.Customer("Mei").Sit(tables[2*others].ID)
	beside := func(players []*dt.Player) (latencies []time.Duration) {
		var playing sync.WaitGroup
		defer playing.Wait()
		end := time.Now().Add(2 * time.Second)
		for i, player := range players {
			playing.Go(func() {
				time.Sleep(time.Duration(i) * 2 * delay / others)
				for pace := time.Tick(2 * delay); time.Now().Before(end); <-pace {
					dt.Play(player)
				}
			})
		}
		for time.Now().Before(end) {
			began := time.Now()
			dt.Play(mei)
			latencies = append(latencies, time.Since(began))
		}
		return latencies
	}
	var with, without []time.Duration
	for b.Loop() {
		with = append(with, beside(slow)...)
		without = append(without, beside(plain)...)
	}
	slices.Sort(with)
	slices.Sort(without)
	b.ReportMetric(float64(with[len(with)/2])/float64(without[len(without)/2]), "x-p50")
	b.ReportMetric(float64(with[len(with)*99/100])/float64(without[len(without)*99/100]), "x-p99")
	b.ReportMetric(with[len(with)/2].Seconds()*1000, "p50-ms")
}

// Many wallets refuse with a 200.
func TestOnlyTheContractsOwnReplyIsAYes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		body            string
		yes, rolledBack bool
	}{
		{`{"balanceCents": "0"}`, true, true},
		{`{"balance_cents": 12}`, true, true},
		{`{}`, false, true},
		{`{"balanceCents": null}`, false, true},
		{``, false, true},
		{`{"balanceCents": "500", "error": "INSUFFICIENT_FUNDS"}`, false, false},
		{`{"balanceCents": "500", "status": "RS_ERROR_UNKNOWN"}`, false, false},
		{`{"success": false}`, false, false},
		{`false`, false, false},
		{`"declined"`, false, false},
	} {
		t.Run(c.body, func(t *testing.T) {
			t.Parallel()
			wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
			house := dt.Start(t, config)
			mei, li := house.Launch("Mei").Sit("t"), house.Launch("Li").Sit("t")
			house.Customer("Slow").Sit("t")
			mei.Do(dt.Bet(25_00))
			taken := func() bool {
				crowd.Eventually(t, "the wallet has answered", func() bool {
					return !slices.ContainsFunc(owed(t, house), func(d *pb.Debit) bool { return d.GetFailures() == 0 })
				})
				return len(owed(t, house)) == 0
			}

			wallet.Fail(wt.Answering(http.StatusOK, c.body), "debit", "rollback")
			if _, err := li.Try(dt.Bet(25_00)); (err == nil) != c.yes || (li.View().GetStakedCents() > 0) != c.yes {
				t.Errorf("the bet gave %v", err)
			}
			if taken() != c.rolledBack {
				t.Errorf("after the rollback, %v is owed", owed(t, house))
			}

			wallet.Fail(wt.Answering(http.StatusOK, c.body), "credit", "balance")
			crowd.Eventually(t, "the rollback is taken", func() bool { return len(owed(t, house)) == 0 })
			if _, err := li.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{}); (err == nil) != c.yes {
				t.Errorf("the balance gave %v", err)
			}
			mei.Do(dt.Withdraw)
			if taken() != c.yes {
				t.Errorf("after the credit, %v is owed", owed(t, house))
			}
		})
	}
}
