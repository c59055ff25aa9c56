package e2e_test

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

func inCurrency(currency string, table dealer.TableConfig) dealer.TableConfig {
	table.Currency = currency
	return table
}

// inThreeCurrencies has a table in each, named for it.
func inThreeCurrencies() []dealer.TableConfig {
	return []dealer.TableConfig{
		dt.Table("usd", "tiles", ""), inCurrency("HKD", dt.Table("hkd", "tiles", "min-wager=40")),
		inCurrency("JPY", dt.Table("jpy", "tiles", "min-wager=500")),
	}
}

func launchIn(t *testing.T, house *dt.House, person, currency string) *dt.Player {
	t.Helper()
	return dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{ExternalId: person, Currency: currency})
}

func tryLaunch(t *testing.T, house *dt.House, request *pb.CreateLaunchRequest) error {
	return errorOf(house.Operator.CreateLaunch(t.Context(), request))
}

func lobbyOf(t *testing.T, p *dt.Player) (ids string) {
	lobby, err := p.Dealer.ListTables(t.Context(), &pb.ListTablesRequest{})
	dt.Must(t, err)
	for _, table := range lobby.GetTables() {
		ids += fmt.Sprint(table.GetId(), " in ", table.GetCurrency(), " by ", table.GetUnitCents(), ";")
	}
	return ids
}

func TestAPersonPlaysInEachCurrencyApart(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		wallet, config := withWallet(t, inThreeCurrencies()...)
		config.DB = newDB(t)
		ctx, house := t.Context(), dt.Start(t, config)
		wagers := map[string]int64{"USD": 5_00, "HKD": 40_00, "JPY": 500_00}
		gains := map[string]int64{}
		for currency := range wagers {
			mei := launchIn(t, house, "mei", strings.ToLower(currency))
			info, err := mei.Dealer.GetInfo(ctx, &pb.GetInfoRequest{})
			dt.Must(t, err)
			id := strings.ToLower(currency)
			lobby := lobbyOf(t, mei)
			if info.GetCurrency() != currency || lobby != fmt.Sprint(id, " in ", currency, " by ", info.GetUnitCents(), ";") {
				t.Errorf("in %s she is told %v, and sees %s", currency, info, lobby)
			}
			gains[currency] = dt.Gains(dt.Play(mei.Join(id)))[1]
		}
		squared(t, house, wallet)

		events, _ := dt.Events(t, house.Client, "")
		fed := map[string]int64{}
		for _, event := range events {
			fed[event.GetCurrency()] += event.GetCents()
		}
		metrics := scrape(t, house).body
		for currency, wager := range wagers {
			report, err := house.Operator.GetReport(ctx, &pb.GetReportRequest{Currency: currency})
			dt.Must(t, err)
			total, gain := report.GetTotal(), gains[currency]
			if total.GetWagersCents() != wager || total.GetHoldCents() != -gain || len(report.GetOtherCurrencies()) != 2 {
				t.Errorf("in %s she gained %d, and the report is %v", currency, gain, report)
			}
			if wallet.GainIn("mei", currency) != gain || fed[currency] != gain {
				t.Errorf("in %s she gained %d, the wallet says %d and the feed %d",
					currency, gain, wallet.GainIn("mei", currency), fed[currency])
			}
			line := fmt.Sprintf(`paigow_wagered_cents_total{currency=%q,game="tiles"} %d`, currency, wager)
			if !strings.Contains(metrics, line) {
				t.Errorf("the metrics lack %s", line)
			}
		}
		found, err := house.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{ExternalId: "mei"})
		dt.Must(t, err)
		if accounts := found.GetAccounts(); len(accounts) != 3 || accounts[0].GetCurrency() != "USD" || accounts[2].GetUnitCents() != 100 {
			t.Errorf("her accounts are %v", accounts)
		}
	})
}

func TestNoMoneyPassesBetweenCurrencies(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, inDollars(inThreeCurrencies()...))
	mei := dt.CustomerIn(t, house.Client, "Mei", "JPY")
	const why = "table usd plays in USD, and your account is in JPY"
	for _, err := range []error{
		tryJoin(t, mei, "usd"),
		errorOf(mei.Dealer.Sit(ctx, &pb.SitRequest{TableId: "usd"})),
		errorOf(mei.Dealer.GetView(ctx, &pb.GetViewRequest{TableId: "usd"})),
		errorOf(mei.Dealer.GetTable(ctx, &pb.GetTableRequest{TableId: "usd"})),
	} {
		refused(t, err, codes.PermissionDenied, "NOT_ALLOWED", why)
	}
	invalid := func(err error, words string) {
		t.Helper()
		refused(t, err, codes.InvalidArgument, "INVALID_ARGUMENT", words)
	}
	invalid(errorOf(house.Operator.CreateTransfer(ctx, &pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 50})),
		"JPY has no decimals")
	invalid(tryLaunch(t, house, &pb.CreateLaunchRequest{ExternalId: "li", Currency: "EUR"}), `"EUR"; this dealer has USD, HKD, JPY`)
	invalid(tryLaunch(t, house, &pb.CreateLaunchRequest{ExternalId: "li", Currency: "HKD", TableId: "jpy"}),
		"plays in JPY, and the launch is in HKD")
	invalid(errorOf(house.Operator.CreateTable(ctx, &pb.CreateTableRequest{TableId: "x", Currency: "ABC"})), "not an ISO 4217 code")
	invalid(setOptions(t, house, "jpy", "min-wager=0.50"), "whole")
	li := dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{ExternalId: "li", TableId: "hkd"})
	if lobbyOf(t, li) != "hkd in HKD by 1;" {
		t.Errorf("a launch at a table is not in its currency: %s", lobbyOf(t, li))
	}

	house.Customer("Dollars")
	caller, err := house.Operator.GetCaller(ctx, &pb.GetCallerRequest{})
	dt.Must(t, err)
	for i, want := range []int64{-10000_00, 0, -10000_00} {
		cashier := caller.GetCurrencies()[i].GetCashierAccountId()
		list, err := house.Operator.ListTransfers(ctx, &pb.ListTransfersRequest{AccountId: cashier})
		dt.Must(t, err)
		if house.Balance(cashier) != want || int64(len(list.GetTransfers())) != want/-10000_00 {
			t.Errorf("%s has %d, after %v", cashier, house.Balance(cashier), list)
		}
	}
	ended, err := house.Operator.EndSession(ctx, &pb.EndSessionRequest{AccountId: mei.Account})
	if paid := ended.GetTransfer(); err != nil || paid.GetCurrency() != "JPY" || paid.GetAmountCents() != 10000_00 {
		t.Errorf("her session ends with %v, %v", ended, err)
	}
	dt.CheckBooks(t, house.Config)
}

func TestATablesCurrencyIsCheckedAtTheStart(t *testing.T) {
	t.Parallel()
	table := dt.Table("t", "tiles", "")
	isBadConfig(t, failsToStart(t, withTables(inCurrency("HKD", table)), "this store holds play money"), "no table can have a currency")
	isBadConfig(t, failsToStart(t, inDollars(inCurrency("hk$", table)), "three capitals"), `"hk$"`)
	isBadConfig(t, failsToStart(t, inDollars(inCurrency("HKK", table)), "not an ISO 4217 code"), `"HKK"`)
	house := dt.Start(t, inDollars(inCurrency("HKD", table)))
	house.Stop()
	house.Config.Tables = []dealer.TableConfig{table}
	isBadConfig(t, failsToStart(t, house.Config, "it plays in HKD"), "cannot change to USD")
}

func TestAStoreWithACurrencyOpensOnlyTilesAndPoker(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{Currency: "HKD"})
	if lobby := lobbyOf(t, house.Customer("Mei")); lobby != "poker in HKD by 1;tiles in HKD by 1;" {
		t.Errorf("the lobby has %s", lobby)
	}
}

func suspend(t *testing.T, house *dt.House, account string, suspended bool) {
	t.Helper()
	dt.Must(t, errorOf(house.Operator.UpdateAccount(t.Context(), &pb.UpdateAccountRequest{AccountId: account, Suspended: &suspended})))
}

func TestASuspensionCoversThePerson(t *testing.T) {
	t.Parallel()
	onOneDealerAndTwo(t, inDollars(inThreeCurrencies()...), func(t *testing.T, one, other *dt.House) {
		dollars, hongKong := launchIn(t, one, "mei", "USD"), launchIn(t, one, "mei", "HKD").Join("hkd")
		suspend(t, one, dollars.Account, true)
		if hongKong.View().GetPosition() != 0 {
			t.Error("she keeps her seat in another currency")
		}
		refused(t, tryJoin(t, hongKong, "hkd"), codes.PermissionDenied, "ACCOUNT_SUSPENDED", "suspended")
		for _, launch := range []*pb.CreateLaunchRequest{{Currency: "HKD"}, {Currency: "JPY"}, {Demo: true}} {
			launch.ExternalId = "mei"
			refused(t, tryLaunch(t, other, launch), codes.PermissionDenied, "ACCOUNT_SUSPENDED", "suspended")
		}
		byHand, err := other.Operator.CreateAccount(t.Context(), &pb.CreateAccountRequest{Name: "Mei", ExternalId: "mei", Currency: "JPY"})
		if err != nil || !byHand.GetAccount().GetSuspended() {
			t.Errorf("a cashier opens %v, %v", byHand, err)
		}
		suspend(t, one, hongKong.Account, false)
		launchIn(t, other, "mei", "JPY").Join("jpy")

		// An account that is opened just as the person is suspended is either refused or suspended too.
		for n := range 10 {
			person := fmt.Sprint("racer ", n)
			first := launchIn(t, one, person, "USD")
			var launching sync.WaitGroup
			launching.Go(func() { _ = tryLaunch(t, other, &pb.CreateLaunchRequest{ExternalId: person, Currency: "HKD"}) })
			suspend(t, one, first.Account, true)
			launching.Wait()
			found, err := one.Operator.ListAccounts(t.Context(), &pb.ListAccountsRequest{ExternalId: person})
			dt.Must(t, err)
			if slices.ContainsFunc(found.GetAccounts(), func(a *pb.Account) bool { return !a.GetSuspended() }) {
				t.Errorf("the person has %v", found)
			}
		}
		dt.CheckBooks(t, one.Config)
	})
}

func TestErasingAPersonCoversAllTheirAccounts(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, inThreeCurrencies()...)
	house := dt.Start(t, config)
	var accounts []*dt.Player
	for _, launch := range []*pb.CreateLaunchRequest{{TableId: "usd"}, {TableId: "hkd"}, {TableId: "jpy", Demo: true}} {
		launch.ExternalId, launch.Name = "member-8841", "Meiling Wong"
		p := dt.LaunchWith(t, house.Client, launch).Join(launch.GetTableId())
		dt.Play(p)
		accounts = append(accounts, p)
	}
	squared(t, house, wallet)
	accounts[0].Leave()
	accounts[2].Leave()
	refused(t, erase(t, house, accounts[0]), codes.PermissionDenied, "NOT_ALLOWED", "has a seat at table hkd")
	accounts[1].Leave()
	dt.Must(t, erase(t, house, accounts[0]))
	dt.CheckBooks(t, house.Config)
	namesNobody(t, house, "member-8841", "Meiling")
}

func TestADemoPlaysTheSameRulesAndReachesNothingReal(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		wallet, config := withWallet(t, inThreeCurrencies()...)
		config.DB = newDB(t)
		wallet.Follow(func(call wt.Call) wt.Mishap {
			t.Errorf("the wallet was called with %s", call.Body)
			return nil
		})
		ctx, house := t.Context(), dt.Start(t, config)
		real := launchIn(t, house, "mei", "JPY").Join("jpy")
		demo := dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{ExternalId: "mei", Currency: "JPY", Demo: true}).Join("jpy")
		visitor := dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{TableId: "jpy", Demo: true}).Join("jpy")
		view := demo.View()
		if table := view.GetTable(); table.GetId() != "jpy.demo.1" || !table.GetDemo() || table.GetCurrency() != "JPY" ||
			visitor.Table != demo.Table || view.GetRulesDigest() != real.View().GetRulesDigest() {
			t.Errorf("the demo is at %v, and the visitor at %s", table, visitor.Table)
		}
		gain := dt.Gains(dt.Play(demo, visitor))[1]
		balance, err := demo.Dealer.GetBalance(ctx, &pb.GetBalanceRequest{})
		dt.Must(t, err)
		if account := balance.GetAccount(); !account.GetDemo() || balance.GetRefillCents() != 100_000_00 ||
			account.GetBalanceCents() != 100_000_00+gain {
			t.Errorf("after gaining %d she has %v", gain, balance)
		}

		refused(t, errorOf(demo.Dealer.Sit(ctx, &pb.SitRequest{TableId: "jpy"})), codes.PermissionDenied, "NOT_ALLOWED", "a demo's account")
		refused(t, errorOf(launchIn(t, house, "li", "JPY").Dealer.Sit(ctx, &pb.SitRequest{TableId: demo.Table})),
			codes.PermissionDenied, "NOT_ALLOWED", "is a demo, and your account is not")
		withdrawal := &pb.CreateTransferRequest{AccountId: demo.Account, Kind: pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, AmountCents: 100}
		refused(t, errorOf(house.Operator.CreateTransfer(ctx, withdrawal)), codes.InvalidArgument, "INVALID_ARGUMENT",
			"cannot be paid in or out")
		ended, err := house.Operator.EndSession(ctx, &pb.EndSessionRequest{AccountId: demo.Account})
		if err != nil || !ended.GetDone() || ended.GetTransfer() != nil {
			t.Errorf("the demo ends with %v, %v", ended, err)
		}

		events, _ := dt.Events(t, house.Client, "")
		report, err := house.Operator.GetReport(ctx, &pb.GetReportRequest{Currency: "JPY"})
		dt.Must(t, err)
		accounts, err := house.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{})
		dt.Must(t, err)
		if len(events) > 0 || len(report.GetLines()) > 0 || exportedTables(t, house, "") != "" || exportedTables(t, house, "jpy") != "" ||
			strings.Contains(fmt.Sprint(accounts), "demo") || strings.Contains(scrape(t, house).body, `currency="JPY",game`) {
			t.Errorf("the demo shows in %v, %v, %v, an export or the metrics", events, report, accounts)
		}
		if real.View().GetPosition() == 0 || dt.CheckBooks(t, house.Config) != 1 {
			t.Error("her real seat is gone, or the demo's round was not audited")
		}
	})
}

func TestADemoThatIsBrokeStartsAfresh(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(dt.Table("t", "tiles", "max-wager=10000")))
	demo := dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{Demo: true}).Join("t")
	for house.Balance(demo.Account) >= 10000_00 {
		demo.Do(dt.Bet(10000_00))
		demo.Do(dt.HouseWay)
	}
	dt.Must(t, errorOf(demo.Dealer.RefillGuest(t.Context(), &pb.RefillGuestRequest{})))
	if events, _ := dt.Events(t, house.Client, ""); house.Balance(demo.Account) != 10000_00 || len(events) > 0 {
		t.Errorf("she has %d, and the feed %v", house.Balance(demo.Account), events)
	}
	refused(t, errorOf(house.Customer("Real").Dealer.RefillGuest(t.Context(), &pb.RefillGuestRequest{})),
		codes.PermissionDenied, "NOT_ALLOWED", "for guests and demos")
	dt.CheckBooks(t, house.Config)
}

func TestAFindingInADemosPlayMoneyHasNoCurrency(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(inThreeCurrencies()...))
	mei := dt.CustomerIn(t, house.Client, "Mei", "JPY")
	demo := dt.LaunchWith(t, house.Client, &pb.CreateLaunchRequest{Currency: "JPY", Demo: true})
	asInsider(t, house, func(db *sql.DB) {
		mustChange(t, db, `UPDATE accounts SET balance = balance + 100 WHERE id IN ($1, $2)`, mei.Account, demo.Account)
	})
	currencies := map[string]string{}
	for _, finding := range auditOf(t, house.Config, audit.Options{}).Findings {
		if finding.DifferenceCents != 0 {
			currencies[finding.Account] = finding.Currency
		}
	}
	if ofDemo, found := currencies[demo.Account]; !found || ofDemo != "" || currencies[mei.Account] != "JPY" {
		t.Errorf("the findings' currencies are %v", currencies)
	}
}

func TestAnInsiderCannotMoveATableOrAnAccountToAnotherCurrency(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(inThreeCurrencies()...))
	mei := dt.CustomerIn(t, house.Client, "Mei", "JPY")
	house.Config.Tables = []dealer.TableConfig{} // or the start would find that the file differs
	asInsider(t, house, func(db *sql.DB) {
		mustChange(t, db, `UPDATE accounts SET book = '' WHERE id = $1 OR id = 'bank.jpy'`, mei.Account)
		var stored []byte
		dt.Must(t, db.QueryRow(`SELECT listing FROM tables WHERE id = 'usd'`).Scan(&stored))
		listing := decoded(t, stored, &pb.Table{})
		listing.Currency = "JPY"
		mustChange(t, db, `UPDATE tables SET book = '-jpy', listing = $1 WHERE id = 'usd'`, encoded(t, listing))
	})
	refused(t, tryJoin(t, mei, "usd"), codes.PermissionDenied, "NOT_ALLOWED", "table usd plays in USD, and your account is in JPY")
	report := auditOf(t, house.Config, audit.Options{})
	hasFinding(t, report, audit.Altered, "the table is listed with other money")
	hasFinding(t, report, audit.Altered, "the account is not in its table's currency")
}
