package e2e_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

func erase(t *testing.T, house *dt.House, p *dt.Player) error {
	return errorOf(house.Operator.EraseAccount(t.Context(), &pb.EraseAccountRequest{AccountId: p.Account}))
}

// namesNobody looks through every value in a store, and the files of a SQLite one that has stopped.
func namesNobody(t *testing.T, house *dt.House, names ...string) {
	t.Helper()
	house.Stop()
	stored := storedBytes(t, house.Config)
	files, err := filepath.Glob(filepath.Join(house.Data(), "*"))
	dt.Must(t, err)
	for _, path := range files {
		file, err := os.ReadFile(path)
		dt.Must(t, err)
		stored = append(stored, file...)
	}
	for _, name := range names {
		if at := bytes.Index(stored, []byte(name)); at >= 0 {
			t.Errorf("the store still has %s: %q", name, stored[max(at-60, 0):at+30])
		}
	}
}

func TestAnErasedPlayerLeavesTheirMoneyAndTheirProofs(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		ctx, config := t.Context(), withTables(dt.Table("t", "tiles", ""), dt.Table("u", "poker", ""))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		// A launch makes the name her external id too.
		mei, li := house.Launch("Mei-1704"), house.Customer("Li")
		for _, reference := range []string{"for MEI-1704", "slip 8"} {
			request := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 500_00, Reference: reference}
			dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx, request)))
		}
		token := &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: mei.Account, Label: "the phone of Mei-1704"}
		dt.Must(t, errorOf(house.Operator.CreateToken(ctx, token)))
		dt.Play(mei.Sit("u"))
		mei.Leave()
		dt.Must(t, errorOf(house.Operator.UpdateAccount(ctx, &pb.UpdateAccountRequest{AccountId: mei.Account, Name: new("Madam Wong")})))
		dt.Play(mei.Sit("t"), li.Sit("t"))
		dt.Play(mei, li)
		refused(t, erase(t, house, mei), codes.PermissionDenied, "NOT_ALLOWED", "has a seat at table t")
		mei.Leave()
		// Her name is in the round in progress, and in the last one that its views show.
		li.Do(dt.Bet(10_00))
		balance := house.Balance(mei.Account)

		dt.Must(t, erase(t, house, mei))
		dt.Must(t, erase(t, house, mei))
		li.Do(dt.HouseWay)
		told, err := house.Operator.TellRound(ctx, &pb.TellRoundRequest{TableId: "t", Round: 2})
		dt.Must(t, err)
		events, _ := dt.Events(t, house.Client, "")
		shown := fmt.Sprint(told, events, li.Sit("u").View(), changesOf(t, house, &pb.ListChangesRequest{}))
		if strings.Contains(shown, "Mei-1704") || strings.Contains(shown, "Wong (") || !strings.Contains(shown, "Erased player (seat 1)") {
			t.Errorf("after the erasure the dealer shows %s", shown)
		}
		if !strings.Contains(shown, "slip 8") || house.Balance(mei.Account) != balance {
			t.Errorf("she has %d of %d, with %s", house.Balance(mei.Account), balance, events)
		}

		isRevoked(t, mei)
		refused(t, errorOf(house.Operator.CreateToken(ctx, token)), codes.PermissionDenied, "ACCOUNT_SUSPENDED", "erased")
		reinstate := &pb.UpdateAccountRequest{AccountId: mei.Account, Suspended: new(false)}
		refused(t, errorOf(house.Operator.UpdateAccount(ctx, reinstate)), codes.PermissionDenied, "ACCOUNT_SUSPENDED", "erased")
		payOut := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, AmountCents: balance}
		dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx, payOut)))
		if report := auditOf(t, house.Config, audit.Options{}); len(report.Findings)+len(report.Notes) > 0 || report.Rounds != 4 {
			t.Errorf("the audit gives %+v", report)
		}
		namesNobody(t, house, "Mei-1704", "MEI-1704", "Madam Wong")
	})
}

func TestAPlayerIsErasedOnlyOnceTheWalletIsPaid(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	house := dt.Start(t, config)
	mei := house.Launch("Mei-1704").Sit("t")
	wallet.Fail(wt.Before, "credit")
	dt.Play(mei)
	mei.Leave()
	refused(t, erase(t, house, mei), codes.PermissionDenied, "NOT_ALLOWED", "not yet settled with the wallet")
	wallet.Follow(nil)
	squared(t, house, wallet)
	dt.Must(t, erase(t, house, mei))
	dt.CheckBooks(t, house.Config)
	namesNobody(t, house, "Mei-1704")
}

func TestEveryDealerForgetsAnErasedName(t *testing.T) {
	t.Parallel()
	one, other := dealerPair(t, pgtest.Shared(t), withTables(dt.Table("t", "tiles", "")), nil)
	mei, li := one.Customer("Mei-1704").Sit("t"), other.Customer("Li").Sit("t")
	dt.Play(mei, li)
	mei.Leave()
	if view := fmt.Sprint(li.View()); !strings.Contains(view, "Mei-1704") {
		t.Fatalf("the view is %s", view)
	}
	dt.Must(t, erase(t, one, mei))
	crowd.Eventually(t, "the other dealer forgets her", func() bool { return !strings.Contains(fmt.Sprint(li.View()), "Mei-1704") })
}

func TestAPlayerFromBeforeTheHouseLogCanBeErased(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	mei := house.Customer("Mei-1704")
	for range 2 {
		dt.Play(mei.Sit("t"))
		mei.Leave()
	}
	house.Stop()
	removeHouseLog(t, house.Config)
	house.Config.Grace = time.Hour
	house.Restart()
	dt.Must(t, erase(t, house, mei))
	dt.CheckBooks(t, house.Config)
	namesNobody(t, house, "Mei-1704")
}

func TestAnErasureBlanksTheReferencesThatNameThePlayerAndNoOthers(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	mei := house.Guest("Mei-1704")
	dt.Play(mei.Sit("t"))
	mei.Leave()
	for _, reference := range []string{"for Mei-1704", "slip 8", "LI_42"} {
		request := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 5_00, Reference: reference}
		dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(), request)))
	}
	dt.Must(t, errorOf(house.Operator.UpdateAccount(t.Context(), &pb.UpdateAccountRequest{AccountId: mei.Account, Name: new("Li")})))
	// In a store from before the house log, only her sitting has her first name.
	house.Stop()
	removeHouseLog(t, house.Config)
	house.Restart()

	dt.Must(t, erase(t, house, mei))
	if events, _ := dt.Events(t, house.Client, ""); !strings.Contains(fmt.Sprint(events), "slip 8") {
		t.Errorf("the events are %v", events)
	}
	namesNobody(t, house, "Mei-1704", "LI_42")
}
