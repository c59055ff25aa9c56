package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

// changesOf reads every page of the house log that a request asks for.
func changesOf(t *testing.T, house *dt.House, request *pb.ListChangesRequest) (all []*pb.Change) {
	t.Helper()
	for request.PageSize = 7; ; {
		page, err := house.Operator.ListChanges(t.Context(), request)
		dt.Must(t, err)
		if len(page.GetChanges()) == 0 {
			return all
		}
		all = append(all, page.GetChanges()...)
		request.After = page.GetCursor()
	}
}

func logHas(t *testing.T, house *dt.House, request *pb.ListChangesRequest, want ...string) []*pb.Change {
	t.Helper()
	changes := changesOf(t, house, request)
	var got []string
	for _, c := range changes {
		got = append(got, c.GetAction()+" by "+c.GetAuthor())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("for %v the log has %q, not %q", request, got, want)
	}
	return changes
}

func changed(t *testing.T, c *pb.Change, name, before, after string) {
	t.Helper()
	if c.GetBefore()[name] != before || c.GetAfter()[name] != after {
		t.Errorf("%s should go from %q to %q in %v", name, before, after, c)
	}
}

func labelledToken(t *testing.T, house *dt.House, role pb.Role, label string) *pb.CreateTokenResponse {
	token, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: role, Label: label})
	dt.Must(t, err)
	return token
}

func auditOf(t *testing.T, config dealer.Config, options audit.Options) *audit.Report {
	t.Helper()
	records, err := dealer.OpenRecords(t.Context(), config)
	dt.Must(t, err)
	defer func() { dt.Must(t, records.Close()) }()
	report, err := audit.Journal(records.All(t.Context()), options)
	dt.Must(t, err)
	return report
}

func hasFinding(t *testing.T, report *audit.Report, kind, words string) {
	t.Helper()
	if !slices.ContainsFunc(report.Findings, func(f audit.Finding) bool { return f.Kind == kind && strings.Contains(f.Message, words) }) {
		t.Errorf("no finding is %s with %q: %v", kind, words, report.Findings)
	}
}

func houseCheckpoint(t *testing.T, house *dt.House) string {
	reply, err := house.As("").Dealer.GetHouseCheckpoint(t.Context(), &pb.GetHouseCheckpointRequest{})
	dt.Must(t, err)
	return reply.GetCheckpoint()
}

func TestTheHouseLogSaysWhoChangedWhat(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		ctx, config := t.Context(), withTables(dt.Table("t", "tiles", ""))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		tillToken := labelledToken(t, house, pb.Role_ROLE_CASHIER, "till 3")
		till, pit := house.As(tillToken.GetSecret()), house.As(labelledToken(t, house, pb.Role_ROLE_OPERATOR, "pit").GetSecret())

		mei := dt.Launch(t, till, "Mei")
		deposit := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: deposit, AmountCents: 500_00, Reference: "slip 8"}
		dt.Must(t, errorOf(till.Operator.CreateTransfer(ctx, deposit)))
		dt.Must(t, errorOf(till.Operator.CreateTransfer(ctx, deposit)))
		dt.Play(mei.Sit("t"))
		mei.Leave()
		mei.Sit("t")
		dt.Must(t, errorOf(till.Operator.UpdateAccount(ctx,
			&pb.UpdateAccountRequest{AccountId: mei.Account, Name: new("Mei L."), Suspended: new(true)})))
		dt.Must(t, errorOf(till.Operator.EndSession(ctx, &pb.EndSessionRequest{AccountId: mei.Account})))
		changes := logHas(t, house, &pb.ListChangesRequest{AccountId: mei.Account},
			"account.open by till 3", "launch.create by till 3", "token.issue by till 3", "transfer.make by till 3",
			"seat.take by player", "seat.leave by player", "seat.take by player",
			"account.change by till 3", "table.unseat by till 3", "seat.leave by till 3",
			"session.end by till 3", "token.revoke by till 3", "transfer.make by till 3")
		changed(t, changes[3], "amount", "", "500.00")
		changed(t, changes[3], "reference", "", "slip 8")
		changed(t, changes[7], "name", "Mei", "Mei L.")
		changed(t, changes[7], "suspended", "false", "true")
		if sat := changes[4]; sat.GetTokenId() != changes[2].GetSubject() || sat.GetTableId() != "t" || sat.GetAfter()["seat"] != "1" {
			t.Errorf("the token %s sat as %v", changes[2].GetSubject(), sat)
		}

		const first, second = "extends: best-rear\n", "# 莊\nextends: standard\n"
		for _, source := range []string{first, first, second} {
			dt.Must(t, errorOf(pit.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "ours", Source: []byte(source)})))
		}
		update := &pb.UpdateTableRequest{TableId: "t", Options: map[string]string{"way": "ours", "commission": "25%"}}
		dt.Must(t, errorOf(pit.Operator.UpdateTable(ctx, update)))
		dt.Must(t, errorOf(pit.Operator.UpdateTable(ctx, &pb.UpdateTableRequest{TableId: "t", Status: pb.TableStatus_TABLE_STATUS_PAUSED})))
		dt.Must(t, errorOf(pit.Operator.RevokeToken(ctx, &pb.RevokeTokenRequest{TokenId: tillToken.GetToken().GetId()})))
		changes = logHas(t, house, &pb.ListChangesRequest{Author: "pit"},
			"way.install by pit", "way.install by pit", "table.change by pit", "table.change by pit", "token.revoke by pit")
		changed(t, changes[1], "text", first, second)
		changed(t, changes[2], "commission", "5%", "25%")
		changed(t, changes[3], "status", "open", "paused")
		logHas(t, house, &pb.ListChangesRequest{Way: "ours", LatestFirst: true}, "table.change by pit", "way.install by pit",
			"way.install by pit")
		logHas(t, house, &pb.ListChangesRequest{TableId: "t", Author: "config file"}, "table.open by config file")
		logHas(t, house, &pb.ListChangesRequest{Author: tillToken.GetToken().GetId(), Action: "launch.create"}, "launch.create by till 3")

		refused(t, errorOf(house.Operator.ListChanges(ctx, &pb.ListChangesRequest{After: "3-00"})), codes.InvalidArgument,
			"INVALID_ARGUMENT", "cursor")
		dt.CheckBooks(t, house.Config)
	})
}

func TestNoTokenCanPassForOneThatTheDealerIssued(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	mei := house.Customer("Mei")
	for _, label := range []string{"launch", " Launch", "guest", "config  file", "operator.token", "t-abcdefgh23456777"} {
		request := &pb.CreateTokenRequest{Role: pb.Role_ROLE_PLAYER, AccountId: mei.Account, Label: label}
		refused(t, errorOf(house.Operator.CreateToken(t.Context(), request)), codes.InvalidArgument, "INVALID_ARGUMENT", "choose another")
	}
	// A label cannot borrow another token's id.
	token := labelledToken(t, house, pb.Role_ROLE_CASHIER, "pit (t-abcdefgh23456777)")
	dt.Customer(t, house.As(token.GetSecret()), "Li")
	if changes := changesOf(t, house, &pb.ListChangesRequest{Author: token.GetToken().GetId()}); len(changes) != 3 {
		t.Errorf("the log has %v", changes)
	}
	dt.CheckBooks(t, house.Config)
}

func TestAMistypedActionIsNotAnEmptyLog(t *testing.T) {
	t.Parallel()
	_, err := dt.Start(t, withTables()).Operator.ListChanges(t.Context(), &pb.ListChangesRequest{Action: "token.isue"})
	if status.Code(err) != codes.InvalidArgument || !strings.Contains(err.Error(), "token.issue") {
		t.Errorf("got %v", err)
	}
}

func TestTheConfigFileIsAnAuthorToo(t *testing.T) {
	t.Parallel()
	folder, data := t.TempDir(), t.TempDir()
	start := func(config, way string) *dt.House {
		dt.Must(t, os.WriteFile(filepath.Join(folder, "casino.yaml"), []byte(config), 0o600))
		dt.Must(t, os.WriteFile(filepath.Join(folder, "ours.yaml"), []byte(way), 0o600))
		read, err := dealer.Files{}.Config(filepath.Join(folder, "casino.yaml"))
		dt.Must(t, err)
		read.Data = data
		return dt.Start(t, read)
	}
	const before, after = "tables: [{id: t, options: {way: ours.yaml}}]", "no-guests: true\ntables: [{id: t, options: {way: " +
		"ours.yaml, commission: 4%}}]"
	start(before, "extends: best-rear\n").Stop()
	start(before, "extends: best-rear\n").Stop()
	changes := logHas(t, start(after, "extends: standard\n"), &pb.ListChangesRequest{Author: "config file"},
		"way.configure by config file", "table.open by config file", "config.change by config file",
		"way.configure by config file", "table.change by config file", "config.change by config file")
	changed(t, changes[3], "text", "extends: best-rear\n", "extends: standard\n")
	changed(t, changes[4], "commission", "5%", "4%")
	changed(t, changes[5], "no-guests", "false", "true")
}

func TestOneCheckpointCoversEveryTable(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("a", "tiles", ""), dt.Table("b", "poker", "")))
	mei := house.Guest("Mei").Sit("a")
	dt.Play(mei)
	house.Stop()
	older := t.TempDir()
	dt.Must(t, os.CopyFS(older, os.DirFS(house.Data())))

	// Only play happens from here on, so only the tables' checkpoints can move the house's.
	house.Restart()
	before := houseCheckpoint(t, house)
	dt.Play(mei)
	crowd.Eventually(t, "the house's checkpoint moves", func() bool { return houseCheckpoint(t, house) != before })
	saved := audit.Options{Checkpoints: []string{before, houseCheckpoint(t, house)}}
	if report := auditOf(t, house.Config, saved); len(report.Findings) > 0 || report.Changes == 0 {
		t.Errorf("the honest store gives %+v", report)
	}
	house.Stop()

	// Whoever has the key can serve an older copy, which is whole and well signed.
	other := dt.Start(t, dealer.Config{Data: older, Tables: house.Config.Tables})
	hasFinding(t, auditOf(t, other.Config, saved), audit.Rewritten, "the house log now has")
	for range 3 {
		other.Guest("Li")
	}
	other.Stop()
	dt.CheckBooks(t, other.Config)
	hasFinding(t, auditOf(t, other.Config, saved), audit.Rewritten, "are not those of a checkpoint saved earlier")
}

func TestAnOlderCopyOfTheDatabaseIsServedOnlyByWayOfARestore(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(dt.Table("t", "tiles", "")))
	mei := house.Customer("Mei").Sit("t")
	house.Stop()
	database := filepath.Join(house.Data(), "paigow.db")
	older, err := os.ReadFile(database)
	dt.Must(t, err)
	house.Restart()
	dt.Play(mei)
	house.Restart()
	lost := houseCheckpoint(t, house)
	house.Stop()
	dt.Must(t, os.WriteFile(database, older, 0o600))

	hasFinding(t, auditOf(t, house.Config, audit.Options{}), audit.Rewritten, "the house log now has")
	_ = failsToStart(t, house.Config, "paigow restore")

	config := dealer.Config{Data: t.TempDir()}
	dt.Must(t, errorOf(dealer.Restore(t.Context(), config, house.Data())))
	restored := dt.Start(t, config)
	if origin := func(signed string) string { return strings.Fields(signed)[0] }; origin(houseCheckpoint(t, restored)) <= origin(lost) {
		t.Errorf("the restored log is %s, and the lost one was %s", houseCheckpoint(t, restored), lost)
	}
	refused(t, errorOf(restored.As(mei.Token).Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})), codes.Unauthenticated,
		"TOKEN_INVALID", "revoked")
	report := auditOf(t, config, audit.Options{})
	if len(report.Findings) > 0 || !strings.Contains(fmt.Sprint(report.Notes), "was restored") {
		t.Errorf("the restored store gives %+v", report)
	}
	hasFinding(t, auditOf(t, config, audit.Options{Checkpoints: []string{lost}}), audit.Rewritten, "a restore kept only")
}

func TestDealersThatShareAStoreKeepOneLog(t *testing.T) {
	t.Parallel()
	one, other := dealerPair(t, pgtest.Shared(t), withTables(), nil)
	mei := one.Customer("Mei")
	var both sync.WaitGroup
	for _, house := range []*dt.House{one, other} {
		both.Go(func() {
			for i := range 20 {
				name := fmt.Sprint(house.GRPCAddress(), " ", i)
				_, err := house.Operator.UpdateAccount(t.Context(), &pb.UpdateAccountRequest{AccountId: mei.Account, Name: &name})
				if err == nil {
					_, err = house.Operator.ListChanges(t.Context(), &pb.ListChangesRequest{PageSize: 1})
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	both.Wait()
	name, changes := "Mei", changesOf(t, one, &pb.ListChangesRequest{Action: "account.change"})
	for _, c := range changes {
		changed(t, c, "name", name, c.GetAfter()["name"])
		name = c.GetAfter()["name"]
	}
	if len(changes) != 40 {
		t.Errorf("the log has %d of 40 changes", len(changes))
	}
	dt.CheckBooks(t, one.Config)
}

func TestAnUpgradeGivesTheLogWhatTheStoreKnows(t *testing.T) {
	t.Parallel()
	config := noTables()
	config.Data, config.Grace = t.TempDir(), time.Hour
	dt.Must(t, os.CopyFS(config.Data, os.DirFS(filepath.Join("testdata", "format-2"))))
	if report := auditOf(t, config, audit.Options{}); !strings.Contains(fmt.Sprint(report.Notes), "no house log yet") {
		t.Errorf("before the upgrade the audit gives %+v", report)
	}
	house, actions := dt.Start(t, config), map[string]int{}
	for _, c := range changesOf(t, house, &pb.ListChangesRequest{}) {
		actions[c.GetAction()]++
	}
	if actions["account.open"] != 5 || actions["way.install"] != 2 || actions["transfer.make"] != 7 ||
		actions["seat.take"] < 2*actions["table.open"] {
		t.Errorf("the log has %v", actions)
	}
	house.Stop()
	execSQL(t, house.Config, `UPDATE transfers SET author = 'somebody' WHERE id = 1`)
	hasFinding(t, auditOf(t, house.Config, audit.Options{}), audit.Altered, "transfer 1 is not as the house log has it")
}
