package e2e_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

// oweBoth leaves a player owed a credit of 25.00 and a rollback of 10.00, which the wallet has failed to take.
func oweBoth(t *testing.T, house *dt.House, wallet *wt.Wallet) (mei *dt.Player, credit, rollback string) {
	mei = house.Launch("Mei").Sit("t")
	house.Launch("Li").Sit("t")
	wallet.Fail(wt.Before, "credit")
	mei.Do(dt.Bet(25_00))
	mei.Do(dt.Withdraw)
	wallet.Fail(wt.Before, "credit", "debit", "rollback")
	refused(t, errorOf(mei.Try(dt.Bet(10_00))), codes.FailedPrecondition, "WALLET_UNAVAILABLE", "was not placed")
	crowd.Eventually(t, "both have failed", func() bool {
		return !slices.ContainsFunc(owed(t, house), func(d *pb.Debit) bool { return d.GetFailures() == 0 })
	})
	both := owed(t, house)
	return mei, both[0].GetId(), both[1].GetId()
}

func settledByHand(t *testing.T, house *dt.House) (debits []*pb.Debit) {
	for token := ""; ; {
		page, err := house.Operator.ListOwed(t.Context(), &pb.ListOwedRequest{Settled: true, PageSize: 1, PageToken: token})
		dt.Must(t, err)
		debits = append(debits, page.GetDebits()...)
		token = page.GetNextPageToken()
		if token == "" {
			return debits
		}
	}
}

func TestAPlayerIsToldWhatIsOwedAndAnOperatorCanSettleItByHand(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		mei, credit, rollback := oweBoth(t, house, wallet)
		told := func(skipWallet bool, balance, credits, rollbacks int64) {
			t.Helper()
			got, err := mei.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{SkipWallet: skipWallet})
			if err != nil || got.GetAccount().GetBalanceCents() != balance || got.GetOwedCents() != credits ||
				got.GetReturningCents() != rollbacks ||
				got.GetBalanceUnknown() != skipWallet || got.GetAccount().GetName() != "Mei" ||
				!slices.Equal(got.GetTableIds(), []string{"t"}) {
				t.Errorf("the player is told %v, %v", got, err)
			}
		}
		told(false, wt.Opening-25_00, 25_00, 10_00)
		wallet.Fail(wt.Before, "balance", "credit", "rollback")
		told(true, 0, 25_00, 10_00)

		settle := func(id, reason string) error {
			return errorOf(house.Operator.SettleOwed(t.Context(), &pb.SettleOwedRequest{Id: id, Reason: reason}))
		}
		refused(t, settle(credit, " "), codes.InvalidArgument, "INVALID_ARGUMENT", "needs a reason")
		refused(t, settle("17", "cheque"), codes.InvalidArgument, "INVALID_ARGUMENT", "not the id of")
		refused(t, settle("debit-0000000000000001", "cheque"), codes.NotFound, "NOT_FOUND", "has made no")
		dt.Must(t, settle(strings.Replace(credit, "debit", "credit", 1), "cheque"))
		dt.Must(t, settle(credit, "cheque"))
		refused(t, settle(credit, "cash"), codes.AlreadyExists, "ALREADY_EXISTS", "already settled by hand")
		dt.Must(t, settle(rollback, "never made"))

		house.Restart()
		told(true, 0, 0, 0)
		var reasons []string
		for _, debit := range settledByHand(t, house) {
			settlement := debit.GetHandSettlement()
			reasons = append(reasons, settlement.GetReason())
			if !strings.HasPrefix(settlement.GetAuthor(), "operator.token (") || settlement.GetTime().GetSeconds() == 0 ||
				settlement.GetTakenTime() != nil {
				t.Errorf("an auditor sees %v", debit)
			}
		}
		if !slices.Equal(reasons, []string{"cheque", "never made"}) || len(owed(t, house)) != 0 || house.Balance(mei.Account) != 0 {
			t.Errorf("%q are settled, and %v is owed", reasons, owed(t, house))
		}
		scrape(t, house).is(t, 200, "paigow_wallet_owed_oldest_seconds 0\n")
		dt.CheckBooks(t, house.Config)
	})
}

func TestSettlingByHandCannotPayTwiceUnnoticed(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		var log lockedBuffer
		wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
		config.DB = newDB(t)
		config.Wallet.Timeout = 20 * time.Second
		config.Log = log.logger()
		house := dt.Start(t, config)
		mei := house.Launch("Mei").Sit("t")
		house.Launch("Li").Sit("t")
		settle := func(id string) error {
			return errorOf(house.Operator.SettleOwed(t.Context(), &pb.SettleOwedRequest{Id: id, Reason: "cheque"}))
		}
		calls, held := make(chan wt.Call, 10), make(chan struct{})
		release := sync.OnceFunc(func() { close(held) })
		defer release()
		wallet.Follow(func(call wt.Call) wt.Mishap {
			calls <- call
			if call.Name == "credit" {
				return wt.Once(func() { <-held })
			}
			return nil
		})
		mei.Do(dt.Bet(25_00))
		id := (<-calls).TransactionID
		refused(t, settle(id), codes.InvalidArgument, "INVALID_ARGUMENT", "in play")
		mei.Do(dt.Withdraw)
		<-calls
		// The Go client would wait for the call to end.
		token, err := dealer.OperatorToken(house.Data())
		dt.Must(t, err)
		asOperator := headers{"Authorization": "Bearer " + token, "Content-Type": "application/json"}
		post(t, house.URL()+"/v1/wallet/owed/"+id+":settle", `{"reason": "cheque"}`, asOperator).is(t, http.StatusTooManyRequests,
			"being sent")

		// A dealer that freezes in a call outlives its claim.
		execSQL(t, house.Config, `UPDATE debits SET claimed_until = 0`)
		refused(t, settle(id), codes.InvalidArgument, "INVALID_ARGUMENT", "about to be sent")
		execSQL(t, house.Config, `UPDATE debits SET failures = 1`)
		dt.Must(t, settle(id))
		release()
		crowd.Eventually(t, "it is logged", func() bool { return strings.Contains(log.String(), "may have been paid twice") })
		if settled := settledByHand(t, house); settled[0].GetHandSettlement().GetTakenTime() == nil {
			t.Errorf("an auditor sees %v", settled)
		}
		scrape(t, house).is(t, 200, "paigow_wallet_paid_twice 1\n")

		mei.Do(dt.Bet(25_00))
		mei.Do(dt.Withdraw)
		squared(t, house, wallet)
		refused(t, settle((<-calls).TransactionID), codes.AlreadyExists, "ALREADY_EXISTS", "has already taken")
	})
}
