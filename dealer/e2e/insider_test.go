package e2e_test

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// These tests play somebody who can write the database, and has no key.

// asInsider edits the database of a dealer that has stopped, and starts it again.
func asInsider(t *testing.T, house *dt.House, edit func(db *sql.DB)) {
	house.Stop()
	db, err := sql.Open("sqlite", filepath.Join(house.Data(), "paigow.db"))
	dt.Must(t, err)
	edit(db)
	dt.Must(t, db.Close())
	house.Restart()
}

func mustChange(t *testing.T, db *sql.DB, query string, args ...any) {
	t.Helper()
	result, err := db.Exec(query, args...)
	dt.Must(t, err)
	if rows, _ := result.RowsAffected(); rows == 0 {
		t.Fatalf("nothing was changed by %s", query)
	}
}

func hashOf(secret string) []byte {
	hash := sha256.Sum256([]byte(secret))
	return hash[:]
}

func TestATokenWrittenByHandLetsNobodyIn(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables())
	raised := house.Customer("Mei")
	gone := house.Customer("Li")
	moved := house.Customer("An")
	revokeTokens(t, house, gone)
	dt.Must(t, errorOf(house.Operator.CreateLaunch(ctx, &pb.CreateLaunchRequest{ExternalId: "m-17"})))
	asInsider(t, house, func(db *sql.DB) {
		mustChange(t, db, `INSERT INTO tokens (id, hash, role, account_id, label, create_time, mac)
			SELECT 't-mine', $1, role, account_id, label, create_time, mac FROM tokens WHERE role = 4`, hashOf("pgw_mine"))
		mustChange(t, db, `UPDATE tokens SET role = 4 WHERE account_id = $1`, raised.Account)
		mustChange(t, db, `UPDATE tokens SET revoked = FALSE WHERE account_id = $1`, gone.Account)
		mustChange(t, db, `UPDATE tokens SET account_id = $1 WHERE account_id = $2`, raised.Account, moved.Account)
		mustChange(t, db, `UPDATE launches SET hash = $1`, hashOf("mine"))
	})
	for _, token := range []string{"pgw_mine", raised.Token, gone.Token, moved.Token} {
		refused(t, errorOf(house.As(token).Advisor.ListWays(ctx, &pb.ListWaysRequest{})), codes.Unauthenticated, "TOKEN_INVALID",
			"not one that")
	}
	refused(t, errorOf(house.Client.Dealer.RedeemLaunch(ctx, &pb.RedeemLaunchRequest{Code: "mine"})), codes.Unauthenticated,
		"TOKEN_INVALID", "link")

	report := auditOf(t, house.Config, audit.Options{})
	hasFinding(t, report, audit.Unlogged, "t-mine (operator) was not issued")
	hasFinding(t, report, audit.Altered, "is not as it was issued")
	hasFinding(t, report, audit.Altered, "was revoked, and no longer says so")
}

func TestAnAccountThatWasAlteredIsOnHold(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	mine, barred := house.Launch("mine"), house.Customer("barred")
	house.Launch("rich")
	dt.Must(t, errorOf(house.Operator.UpdateAccount(ctx, &pb.UpdateAccountRequest{AccountId: barred.Account, Suspended: new(true)})))
	asInsider(t, house, func(db *sql.DB) {
		mustChange(t, db, `UPDATE accounts SET external_id = 'was rich' WHERE external_id = 'rich'`)
		mustChange(t, db, `UPDATE accounts SET external_id = 'rich' WHERE external_id = 'mine'`)
		mustChange(t, db, `UPDATE accounts SET suspended = FALSE WHERE id = $1`, barred.Account)
	})
	for _, err := range []error{
		errorOf(house.Operator.CreateLaunch(ctx, &pb.CreateLaunchRequest{ExternalId: "rich"})),
		errorOf(house.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{ExternalId: "rich"})),
		errorOf(house.Operator.CreateTransfer(ctx, &pb.CreateTransferRequest{AccountId: mine.Account, Kind: deposit, AmountCents: 1})),
	} {
		refused(t, err, codes.PermissionDenied, "ACCOUNT_SUSPENDED", "has been altered")
	}
	refused(t, errorOf(barred.Dealer.Sit(ctx, &pb.SitRequest{TableId: "t"})), codes.PermissionDenied, "ACCOUNT_SUSPENDED", "suspended")
	report := auditOf(t, house.Config, audit.Options{})
	hasFinding(t, report, audit.Altered, `external_id is "rich", and should be "mine"`)
	hasFinding(t, report, audit.Altered, `suspended is "false", and should be "true"`)
}

func TestABetCannotBeRaisedAfterTheDeal(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("t", "tiles", ""))
	config.Grace = time.Hour
	house := dt.Start(t, config)
	mei := house.Customer("Mei").Sit("t")
	bet := mei.Do(dt.Bet(10_00)).GetSequence()
	asInsider(t, house, func(db *sql.DB) {
		var body []byte
		dt.Must(t, db.QueryRow(`SELECT body FROM entries WHERE sequence = $1`, bet).Scan(&body))
		entry := decoded(t, body, &pb.Entry{})
		entry.GetPlayed().GetPlay().GetMove().GetBet().WagerCents *= 10
		for _, movement := range entry.GetMovements() {
			movement.Cents *= 10
		}
		body, err := proto.Marshal(entry)
		dt.Must(t, err)
		mustChange(t, db, `UPDATE entries SET body = $1 WHERE sequence = $2`, body, bet)
		mustChange(t, db, `UPDATE postings SET cents = cents * 10 WHERE table_id = 't'`)
		mustChange(t, db, `UPDATE accounts SET balance = (SELECT COALESCE(SUM(cents), 0) FROM postings WHERE account_id = id)`)
	})
	if view, err := mei.Dealer.GetView(t.Context(), &pb.GetViewRequest{TableId: "t"}); err == nil {
		t.Errorf("the dealer plays on from %v", view)
	}
	hasFinding(t, auditOf(t, house.Config, audit.Options{}), audit.Altered, "the round in progress is not as the dealer stored it")
}

func TestATableThatIsTakenBackToBeforeTheBetIsFound(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("t", "tiles", ""))
	config.Grace = time.Hour
	house := dt.Start(t, config)
	mei := house.Customer("Mei").Sit("t")
	asInsider(t, house, func(db *sql.DB) {
		for _, table := range []string{"tables", "entries", "postings", "accounts"} {
			dt.Must(t, errorOf(db.Exec(fmt.Sprintf(`CREATE TABLE kept_%s AS SELECT * FROM %[1]s`, table))))
		}
	})
	// She looks at her tiles for the least bet, and then has them again for the most.
	mei.Do(dt.Bet(5_00))
	asInsider(t, house, func(db *sql.DB) {
		for _, table := range []string{"tables", "entries", "postings", "accounts"} {
			mustChange(t, db, fmt.Sprintf(`DELETE FROM %s; INSERT INTO %[1]s SELECT * FROM kept_%[1]s`, table))
		}
	})
	hasFinding(t, auditOf(t, house.Config, audit.Options{}), audit.Rewritten, "its journal ends at entry")
	mei.Do(dt.Bet(1000_00))
	mei.Do(dt.HouseWay)
	hasFinding(t, auditOf(t, house.Config, audit.Options{}), audit.Rewritten, "the table was taken back, and played again")
}

func TestTheDealerSignsNothingThatAnInsiderWrote(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	mei := house.Customer("Mei").Sit("t")
	dt.Play(mei)
	dt.Must(t, errorOf(house.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "ours", Source: []byte(fixtureWay)})))
	dt.Must(t, errorOf(house.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "weak", Source: []byte("extends: standard\n")})))
	asInsider(t, house, func(db *sql.DB) {
		mustChange(t, db, `INSERT INTO changes (nonce, body, signature, author, token_id, action, table_id, account_id, way)
			SELECT X'01', body, X'02', author, token_id, action, table_id, account_id, way FROM changes WHERE action = 'transfer.make'`)
		mustChange(t, db, `UPDATE rounds SET hashes = zeroblob(32)`)
		mustChange(t, db, `UPDATE ways SET (compiled, mac) = (SELECT compiled, mac FROM ways WHERE name = 'weak') WHERE name = 'ours'`)
		mustChange(t, db, `INSERT INTO endings (account_id, request_id, reference, author) VALUES ($1, 'mine', '', 'till')`, mei.Account)
	})
	logHas(t, house, &pb.ListChangesRequest{Action: "transfer.make"}, "transfer.make by operator.token")
	refused(t, setOptions(t, house, "t", "way=ours"), codes.PermissionDenied, "NOT_ALLOWED", "install it again")
	mei.Do(dt.Bet(10_00))
	if _, err := mei.Try(dt.HouseWay); err == nil {
		t.Error("a round was signed on top of a log that had been altered")
	}
	report := auditOf(t, house.Config, audit.Options{})
	hasFinding(t, report, audit.Signature, "the dealer's key did not sign")
	hasFinding(t, report, audit.Altered, "the way ours is not as it was installed")
	dt.Must(t, errorOf(house.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "ours", Source: []byte(fixtureWay)})))
	dt.Must(t, setOptions(t, house, "t", "way=ours"))
}

func TestAStoreCannotBePassedOffAsOneFromBeforeTheHouseLog(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	house.Stop()
	execSQL(t, house.Config,
		fmt.Sprintf(`INSERT INTO tokens (id, hash, role, account_id, label, create_time) VALUES ('t-mine', X'%x', 4, '', '', 0);
		DELETE FROM signed_notes`, hashOf("pgw_mine")))
	_ = failsToStart(t, house.Config, "has lost changes")

	// Without the folder's own checkpoint, the changes that are left still give it away.
	dt.Must(t, os.Remove(filepath.Join(house.Data(), "house.checkpoint")))
	var log lockedBuffer
	house.Config.Log = log.logger()
	house.Restart()
	_, err := house.As("pgw_mine").Advisor.ListWays(t.Context(), &pb.ListWaysRequest{})
	refused(t, err, codes.Unauthenticated, "TOKEN_INVALID", "not one that")
	if !strings.Contains(log.String(), "the house log has been altered") {
		t.Errorf("the log has %s", log.String())
	}
}

func TestADealerNotesALogThatGoesBackUnderIt(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	execSQL(t, house.Config, `CREATE TABLE kept AS SELECT (SELECT note FROM signed_notes) AS note, MAX(id) AS id FROM changes`)
	token := labelledToken(t, house, pb.Role_ROLE_OPERATOR, "mine")
	logHas(t, house, &pb.ListChangesRequest{Author: "operator.token"}, "token.issue by operator.token")
	execSQL(t, house.Config,
		`BEGIN IMMEDIATE; DELETE FROM changes WHERE id > (SELECT id FROM kept); UPDATE signed_notes SET note = (SELECT note FROM kept);
		DELETE FROM tokens WHERE id = '`+token.GetToken().GetId()+`'; COMMIT`)
	logHas(t, house, &pb.ListChangesRequest{Action: "log.cut-short"}, "log.cut-short by dealer")
	hasFinding(t, auditOf(t, house.Config, audit.Options{}), audit.Rewritten, "the store had gone back")
}

func TestARevokedTokenThatIsSwitchedOnFromABackupIsFound(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	token := labelledToken(t, house, pb.Role_ROLE_OPERATOR, "mine")
	execSQL(t, house.Config, `CREATE TABLE kept AS SELECT mac FROM tokens WHERE label = 'mine'`)
	dt.Must(t, errorOf(house.Operator.RevokeToken(t.Context(), &pb.RevokeTokenRequest{TokenId: token.GetToken().GetId()})))
	house.Config = dt.WithClock(house.Config, func() time.Time { return time.Now().Add(2 * time.Hour) })
	asInsider(t, house, func(db *sql.DB) {
		mustChange(t, db, `UPDATE tokens SET revoked = FALSE, mac = (SELECT mac FROM kept) WHERE label = 'mine'`)
	})
	way := &pb.InstallWayRequest{Name: "ours", Source: []byte(fixtureWay)}
	dt.Must(t, errorOf(house.As(token.GetSecret()).Operator.InstallWay(t.Context(), way)))
	execSQL(t, house.Config, `UPDATE tokens SET revoked = TRUE, mac = NULL WHERE label = 'mine'`)
	hasFinding(t, auditOf(t, house.Config, audit.Options{}), audit.Altered, "which had been revoked")
}

func TestASuspensionThatIsLiftedForAWhileFromABackupIsFound(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	mei, li := house.Customer("Mei"), house.Customer("Li")
	suspend := func(p *dt.Player, suspended bool) {
		dt.Must(t, errorOf(house.Operator.UpdateAccount(t.Context(),
			&pb.UpdateAccountRequest{AccountId: p.Account, Suspended: &suspended})))
	}
	hers := ` WHERE id = '` + mei.Account + `'`
	execSQL(t, house.Config, `CREATE TABLE free AS SELECT mac FROM accounts`+hers)
	suspend(mei, true)
	suspend(li, true)
	suspend(li, false)
	execSQL(t, house.Config, `CREATE TABLE barred AS SELECT mac FROM accounts`+hers)
	house.Config = dt.WithClock(house.Config, func() time.Time { return time.Now().Add(2 * time.Hour) })
	asInsider(t, house, func(db *sql.DB) {
		mustChange(t, db, `UPDATE accounts SET suspended = FALSE, mac = (SELECT mac FROM free)`+hers)
	})
	dt.Play(mei.Sit("t"), li.Sit("t"))
	execSQL(t, house.Config, `UPDATE accounts SET suspended = TRUE, mac = (SELECT mac FROM barred)`+hers)
	report := auditOf(t, house.Config, audit.Options{})
	hasFinding(t, report, audit.Altered, "while it was suspended")
	if len(report.Findings) != 1 {
		t.Errorf("the audit gives %v", report.Findings)
	}
}

func TestASiteIsToldOfNoTransferThatTheDealerDidNotMake(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables())
	mei := house.Customer("Mei")
	payOut := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: pb.TransferKind_TRANSFER_KIND_WITHDRAWAL, AmountCents: 100_00}
	dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx, payOut)))
	first := payOut.GetRequestId()
	payOut.RequestId = "second"
	dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx, payOut)))
	_, cursor := dt.Events(t, house.Client, "")

	// A request that is answered with an earlier one's transfer would have the site pay twice for one.
	execSQL(t, house.Config, `UPDATE requests SET sequence = (SELECT sequence FROM requests WHERE id = '`+first+`') WHERE id = 'second'`)
	if reply, err := house.Operator.CreateTransfer(ctx, payOut); err == nil {
		t.Errorf("the site is told %v", reply)
	}
	execSQL(t, house.Config, `DELETE FROM requests WHERE id = 'second'`)
	dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx, payOut)))
	hasFinding(t, auditOf(t, house.Config, audit.Options{}), audit.Duplicate, `repeats the request "second"`)

	execSQL(t, house.Config, `UPDATE transfers SET amount = 900000 WHERE NOT fed`)
	if page, err := house.Operator.ListEvents(ctx, &pb.ListEventsRequest{After: cursor}); err == nil {
		t.Errorf("the feed gives %v", page)
	}
}
