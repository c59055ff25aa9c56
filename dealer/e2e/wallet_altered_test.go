package e2e_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

func auditOfStore(t *testing.T, config dealer.Config) []audit.Finding {
	t.Helper()
	records, err := dealer.OpenRecords(t.Context(), config)
	dt.Must(t, err)
	report, err := audit.Journal(records.All(t.Context()), audit.Options{})
	dt.Must(t, errors.Join(err, records.Close()))
	return report.Findings
}

// awaitHeld waits until something is owed, and all of it is held.
func awaitHeld(t *testing.T, house *dt.House) {
	t.Helper()
	crowd.Eventually(t, "all that is owed is held", func() bool {
		dt.Must(t, errorOf(house.Operator.RetryOwed(t.Context(), &pb.RetryOwedRequest{})))
		debits := owed(t, house)
		isFree := func(d *pb.Debit) bool { return !strings.HasPrefix(d.GetLastError(), "held:") }
		return len(debits) > 0 && !slices.ContainsFunc(debits, isFree)
	})
}

func TestACreditGoesToWhoeverWasDebited(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("t")
	mei.Do(dt.Bet(25_00))
	execSQL(t, house.Config, `UPDATE accounts SET external_id = 'Thief' WHERE external_id = 'Mei'`)
	net := mei.Do(dt.HouseWay).GetLastResult().GetBanked().GetBets()[0].GetNetCents()
	crowd.Eventually(t, "the credit is taken", func() bool { return len(owed(t, house)) == 0 })
	refused(t, errorOf(mei.Try(dt.Bet(25_00))), codes.PermissionDenied, "ACCOUNT_SUSPENDED", "on hold")
	if made, open := wallet.Debits(); made != 1 || open != 0 || wallet.Gain("Mei") != net || len(auditOfStore(t, house.Config)) == 0 {
		t.Errorf("she won %d, and %d debits left her with %d", net, made, wallet.Gain("Mei"))
	}
}

func TestARoundFinishesAndNothingIsSentIfItsDebitWasAltered(t *testing.T) {
	t.Parallel()
	const columns = `state, staked_sequence, due, mac`
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		edits := []string{
			`UPDATE debits SET player = 'Thief' WHERE %s`,
			`UPDATE debits SET state = 5, due = 1 WHERE %s`,
			`UPDATE debits SET state = 4, credit = 975000, closed_sequence = 9, due = 1 WHERE %s`,
			`UPDATE debits SET state = 1, staked_sequence = 0, due = 1 WHERE %s`,
			`UPDATE debits SET state = 8 WHERE %s`,
			`UPDATE debits SET state = 7 WHERE %s`,
			`UPDATE debits SET id = id / 2 WHERE %s`,
			`DELETE FROM debits WHERE %s`,
			// The row as it was when it was only asked, with its true mac.
			`UPDATE debits SET (` + columns + `) = (SELECT state, staked_sequence, 1, mac FROM earlier WHERE id = debits.id) WHERE %s`,
		}
		var tables []dealer.TableConfig
		for i := range edits {
			tables = append(tables, dt.Table(fmt.Sprint("t", i), "tiles", ""))
		}
		wallet, config := withWallet(t, tables...)
		config.DB, config.Wallet.Timeout = newDB(t), 20*time.Second
		house := dt.Start(t, config)
		execSQL(t, house.Config, `CREATE TABLE earlier AS SELECT id, `+columns+` FROM debits`)
		wallet.Follow(func(call wt.Call) wt.Mishap {
			if call.Name != "debit" {
				t.Errorf("the wallet is sent %s", call.Body)
			}
			return wt.Once(func() {
				execSQL(t, house.Config, `INSERT INTO earlier SELECT id, `+columns+` FROM debits WHERE state = 1`)
			})
		})
		for i, edit := range edits {
			player := house.Launch(tables[i].ID).Sit(tables[i].ID)
			player.Do(dt.Bet(25_00))
			execSQL(t, house.Config, fmt.Sprintf(edit, "table_id = '"+tables[i].ID+"'"))
			if strings.Contains(edit, "due") {
				awaitHeld(t, house)
			}
			net := player.Do(dt.HouseWay).GetLastResult().GetBanked().GetBets()[0].GetNetCents()
			awaitHeld(t, house)
			isTrue := func(d *pb.Debit) bool { return d.GetAccountId() == player.Account && d.GetCreditCents() == 25_00+net }
			if !slices.ContainsFunc(owed(t, house), isTrue) {
				t.Errorf("after %s and a win of %d, what is owed is %v", edit, net, owed(t, house))
			}
		}
	})
}

func TestNothingIsSentForACreditThatWasAlteredUntilItIsPutBack(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	house := dt.Start(t, config)
	_, credit, rollback := oweBoth(t, house, wallet)
	settle := func(id string) error {
		return errorOf(house.Operator.SettleOwed(t.Context(), &pb.SettleOwedRequest{Id: id, Reason: "cheque"}))
	}
	refused(t, settle(strings.Replace(credit, "debit", "rollback", 1)), codes.NotFound, "NOT_FOUND", "has made no rollback")
	refused(t, settle(strings.Replace(rollback, "debit", "credit", 1)), codes.NotFound, "NOT_FOUND", "has made no credit")

	house.Stop()
	for _, edit := range []string{
		`CREATE TABLE earlier AS SELECT * FROM debits`,
		// One debit's credit copied to another, and to a new row.
		`UPDATE debits SET (state, credit, staked_sequence, mac) = (SELECT state, credit, staked_sequence, mac FROM debits
			WHERE state = 4)`,
		`INSERT INTO debits (id, state, account_id, player, table_id, game, round, amount, credit, staked_sequence, due, mac)
			SELECT 1, state, account_id, player, table_id, game, round, amount, credit, staked_sequence, 1, mac
			FROM earlier WHERE state = 4`,
		`UPDATE debits SET credit = 975000 WHERE id IN (SELECT id FROM earlier WHERE state = 4)`,
		`UPDATE debits SET claimed_until = 0`,
	} {
		execSQL(t, house.Config, edit)
	}
	wallet.Follow(nil)
	house.Restart()
	awaitHeld(t, house)
	refused(t, settle(credit), codes.InvalidArgument, "INVALID_ARGUMENT", "more than the ledger owes")
	if len(owed(t, house)) != 3 || wallet.Gain("Mei") != -25_00 {
		t.Errorf("she has gained %d, and %v is owed", wallet.Gain("Mei"), owed(t, house))
	}

	execSQL(t, house.Config, `DELETE FROM debits; INSERT INTO debits SELECT * FROM earlier; UPDATE debits SET due = 1`)
	squared(t, house, wallet)
	if wallet.Gain("Mei") != 0 {
		t.Errorf("she has gained %d", wallet.Gain("Mei"))
	}
}

// everyKindOfDebit leaves a store with each, and names them by a condition in SQL.
func everyKindOfDebit(t *testing.T) (dealer.Config, map[string]string) {
	o := loseAStore(t, onSQLite)
	house := o.restore()
	// Without Bo's rows, his stake stays in doubt. Nothing can be rolled back by such a statement, so Li's is by itself.
	applied(t, house, without(without(o.wallet.Statement(), "credit,Bo"), "debit,Bo"))
	li := owed(t, house)[slices.IndexFunc(owed(t, house), func(d *pb.Debit) bool { return d.GetExternalId() == "Li" })]
	dt.Must(t, errorOf(house.Operator.Reconcile(t.Context(), &pb.ReconcileRequest{StatementSha256: anyDigest, Stakes: []*pb.WalletStake{
		{DebitId: li.GetId(), Player: "Li", AmountCents: 10_00, Outcome: pb.StakeOutcome_STAKE_OUTCOME_OPEN},
	}})))
	crowd.Eventually(t, "the rollback is taken", func() bool { return len(owed(t, house)) == 1 })

	al := house.Launch("Al").Sit("bo")
	house.Launch("Idle").Sit("bo")
	al.Do(dt.Bet(20_00))
	al.Do(dt.Withdraw)
	crowd.Eventually(t, "the credit is taken", func() bool { return len(owed(t, house)) == 1 })
	o.wallet.Fail(wt.Before, "credit")
	for _, cents := range []int64{21_00, 22_00} {
		al.Do(dt.Bet(cents))
		al.Do(dt.Withdraw)
	}
	house.Launch("Cy").Sit("li").Do(dt.Bet(23_00))
	o.wallet.Fail(wt.Before, "credit", "debit", "rollback")
	refused(t, errorOf(al.Try(dt.Bet(24_00))), codes.FailedPrecondition, "WALLET_UNAVAILABLE", "")
	crowd.Eventually(t, "one is settled by hand", func() bool {
		request := &pb.SettleOwedRequest{Id: owed(t, house)[1].GetId(), Reason: "cheque for Al"}
		return errorOf(house.Operator.SettleOwed(t.Context(), request)) == nil
	})
	house.Stop()
	dt.CheckBooks(t, house.Config)
	return house.Config, map[string]string{
		"in doubt": "amount = 1500", "reconciled": "amount = 2500", "reconciled and rolled back": "amount = 1000",
		"lost":     "id = (SELECT MIN(id) FROM debits WHERE table_id = '_restored')",
		"credited": "amount = 2000", "settled by hand": "amount = 2100", "credit owed": "amount = 2200", "staked": "amount = 2300",
		"rollback owed": "amount = 2400",
	}
}

func TestAnAuditFindsAnyEditOfTheWalletsRowsThatMatters(t *testing.T) {
	t.Parallel()
	config, kinds := everyKindOfDebit(t)
	const columns = `account_id, player, table_id, game, round, amount`
	edits := []string{
		`UPDATE debits SET due = NULL WHERE state = 4`, `UPDATE debits SET due = NULL WHERE state = 5`,
		`UPDATE debits SET game = 'poker' WHERE state = 4`,
		`INSERT INTO debits (id, state, due, ` + columns + `) SELECT 1, 5, 1, ` + columns + ` FROM debits WHERE state = 3`,
		`INSERT INTO debits (id, state, due, ` + columns + `) SELECT 1, 4, 1, ` + columns + ` FROM debits WHERE state = 3`,
		`INSERT INTO debits (id, state, ` + columns + `) SELECT 1, 8, ` + columns + ` FROM debits WHERE state = 3`,
		`INSERT INTO postings VALUES ('$wallet', 1, 'wallet.li', 1, 5, 1), ('$wallet', 1, 'wallet.bo', 1, -5, 1)`,
		`INSERT INTO postings VALUES ('$other', 1, 'wallet.li', 1, 5, 1), ('$other', 2, 'wallet.li', 1, -5, 1)`,
		`INSERT INTO hand_settlements (debit_id, time, author, reason) VALUES (1, 1, 'x', 'x')`,
		`INSERT INTO hand_settlements (debit_id, time, author, reason) SELECT id, 1, 'x', 'x' FROM debits WHERE amount = 2000`,
		`DELETE FROM hand_settlements`, `DELETE FROM reconciliations`, `DELETE FROM postings WHERE table_id = '$reconciled'`,
		`UPDATE reconciliations SET credit = credit + 1`, `UPDATE reconciliations SET credit = 0 WHERE credit IS NULL`,
		`UPDATE hand_settlements SET reason = 'x'`, `UPDATE hand_settlements SET taken_time = 1`,
	}
	for _, set := range []string{"debit_id = debit_id / 2", "time = time + 1", "author = 'x'"} {
		edits = append(edits, `UPDATE hand_settlements SET `+set, `UPDATE reconciliations SET `+set)
	}
	for _, kind := range kinds {
		edits = append(edits, `DELETE FROM debits WHERE `+kind)
		for _, set := range []string{
			"id = id / 2", "account_id = (SELECT id FROM accounts WHERE external_id = 'Idle')", "player = 'Thief'", "player = ''",
			"table_id = 'wu'", "table_id = ''", "round = round + 1", "amount = amount + 1", "credit = credit + 1",
			"staked_sequence = staked_sequence + 1", "closed_sequence = closed_sequence + 1",
		} {
			edits = append(edits, `UPDATE debits SET `+set+` WHERE `+kind)
		}
		for step := 1; step < 8; step++ {
			edits = append(edits, fmt.Sprintf(`UPDATE debits SET state = (state + %d) %% 8 + 1 WHERE %s`, step-1, kind))
		}
	}
	copied := dealer.Config{Data: t.TempDir()}
	for _, edit := range edits {
		dt.Must(t, os.RemoveAll(copied.Data))
		dt.Must(t, os.CopyFS(copied.Data, os.DirFS(config.Data)))
		execSQL(t, copied, "PRAGMA synchronous = OFF; "+edit)
		if len(auditOfStore(t, copied)) == 0 {
			t.Errorf("an audit does not find %s", edit)
		}
	}
}

func TestErasingAPlayerTakesTheirIDOutOfTheWalletsRows(t *testing.T) {
	t.Parallel()
	wallet, config := withWallet(t, dt.Table("t", "tiles", ""))
	house := dt.Start(t, config)
	mei, credit, _ := oweBoth(t, house, wallet)
	mei.Leave()
	erase := func() error {
		return errorOf(house.Operator.EraseAccount(t.Context(), &pb.EraseAccountRequest{AccountId: mei.Account}))
	}
	dt.Must(t, errorOf(house.Operator.SettleOwed(t.Context(), &pb.SettleOwedRequest{Id: credit, Reason: "a cheque to Mei"})))
	if err := erase(); !strings.Contains(fmt.Sprint(err), "not yet settled with the wallet") {
		t.Errorf("with a rollback owed, erasing gave %v", err)
	}
	wallet.Follow(nil)
	crowd.Eventually(t, "the rollback is taken", func() bool { return len(owed(t, house)) == 0 })
	dt.Must(t, erase())
	if settled := fmt.Sprint(settledByHand(t, house)); strings.Contains(settled, "Mei") {
		t.Errorf("an auditor sees %s", settled)
	}
	differs(t, compared(t, house, wallet.Statement()))
	dt.CheckBooks(t, house.Config)
}
