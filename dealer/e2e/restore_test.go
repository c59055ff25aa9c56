package e2e_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

// copyOf backs a store up as its operator would. Each call of the result gives a new store to restore that backup to,
// and the argument for dealer.Restore.
func copyOf(t *testing.T, config dealer.Config) func() (dealer.Config, string) {
	fresh := dealer.Config{Tables: config.Tables, SigningKey: config.SigningKey, DB: config.DB}
	if fresh.SigningKey == "" {
		fresh.SigningKey = filepath.Join(config.Data, "signing.key")
	}
	if config.DB == "" {
		backup := t.TempDir()
		dt.Must(t, dealer.BackUp(t.Context(), config, backup))
		return func() (dealer.Config, string) {
			fresh.Data = t.TempDir()
			return fresh, backup
		}
	}
	postgres := pgtest.Shared(t)
	dump := postgres.Dump(t, config.DB)
	return func() (dealer.Config, string) {
		fresh.Data, fresh.DB = t.TempDir(), postgres.Database(t)
		postgres.Load(t, fresh.DB, dump)
		return fresh, ""
	}
}

// A feedReader is a site that does just what docs/integrator/events.md says.
type feedReader struct {
	pages  []*pb.ListEventsResponse
	totals map[string]int64
}

func (r *feedReader) catchUp(t *testing.T, house *dt.House) {
	for {
		request := &pb.ListEventsRequest{PageSize: 3}
		if len(r.pages) > 0 {
			request.After = r.pages[len(r.pages)-1].GetCursor()
		}
		page, err := house.Operator.ListEvents(t.Context(), request)
		if isUnknownCursor(err) {
			r.count(r.pages[len(r.pages)-1], -1)
			r.pages = r.pages[:len(r.pages)-1]
			continue
		}
		dt.Must(t, err)
		if len(page.GetEvents()) == 0 {
			return
		}
		r.count(page, 1)
		r.pages = append(r.pages, page)
	}
}

func (r *feedReader) count(page *pb.ListEventsResponse, sign int64) {
	for _, event := range page.GetEvents() {
		r.totals[event.GetAccountId()] += sign * event.GetCents()
	}
}

func isUnknownCursor(err error) bool {
	return slices.ContainsFunc(status.Convert(err).Details(), func(detail any) bool {
		info, _ := detail.(*errdetails.ErrorInfo)
		return info.GetMetadata()["cursor"] == "unknown"
	})
}

// names remembers what each number or id has named, in any history.
type names map[string]string

func (n names) note(t *testing.T, name string, thing ...any) {
	t.Helper()
	if earlier, used := n[name]; used && earlier != fmt.Sprint(thing...) {
		t.Errorf("%s named %s, and now names %s", name, earlier, fmt.Sprint(thing...))
	}
	n[name] = fmt.Sprint(thing...)
}

func (n names) noteEvents(t *testing.T, house *dt.House) (ids []string) {
	events, _ := dt.Events(t, house.Client, "")
	for _, e := range events {
		ids = append(ids, e.GetId())
		n.note(t, "event "+e.GetId(), e.GetKind(), e.GetAccountId(), e.GetCents(), e.GetRound())
		if transfer := e.GetTransfer(); transfer != nil {
			n.note(t, fmt.Sprint("transfer ", transfer.GetId()), e.GetId())
		} else if e.GetKind() == pb.EventKind_EVENT_KIND_STAKE {
			n.note(t, fmt.Sprint("the bet in round ", e.GetRound(), " at ", e.GetTableId()), e.GetId())
		}
	}
	return ids
}

func TestNoNumberNamesTwoThingsAndASiteKeepsItsBooksThroughAnyRestores(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		ctx, config := t.Context(), withTables(dt.Table("t", "tiles", "commission=0%"))
		config.DB = newDB(t)
		house := dt.Start(t, config)
		mei, named := house.Guest("Mei"), names{}
		// The second site reads seldom, so its cursor may be from a history that was lost several restores ago.
		site, slowSite := &feedReader{totals: map[string]int64{}}, &feedReader{totals: map[string]int64{}}
		check := func(reader *feedReader) {
			t.Helper()
			reader.catchUp(t, house)
			var held []string
			for _, page := range reader.pages {
				for _, event := range page.GetEvents() {
					held = append(held, event.GetId())
				}
			}
			balance := house.Balance(mei.Account)
			if reader.totals[mei.Account] != balance || !slices.Equal(held, named.noteEvents(t, house)) {
				t.Errorf("the site has %d from %d events, and the ledger has %d", reader.totals[mei.Account], len(held), balance)
			}
		}
		play := func(table string) {
			mei = mei.Via(house.Client).Sit(table)
			dt.Play(mei)
			dt.Play(mei)
			deposit := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 7}
			dt.Must(t, errorOf(house.Operator.CreateTransfer(ctx, deposit)))
		}
		// Each backup has a round that is dealt, and events that the feed has not yet numbered.
		backUp := func() func() (dealer.Config, string) {
			play("t")
			mei.Do(dt.Bet(25_00))
			backup := copyOf(t, house.Config)
			mei.Do(dt.HouseWay)
			check(site)
			return backup
		}
		restore := func(backup func() (dealer.Config, string)) {
			house.Stop()
			config, from := backup()
			dt.Must(t, errorOf(dealer.Restore(ctx, config, from)))
			config.Tables = append(config.Tables[:1:1], dt.Table("later", "tiles", "commission=0%"))
			house = dt.Start(t, config)
			check(site)
			play("t")
			play("later")
			check(site)
			checkEveryRoundIsProved(t, house)
		}

		older, newer := backUp(), backUp()
		check(slowSite)
		restore(newer)
		newest := backUp()
		for _, backup := range []func() (dealer.Config, string){newer, older, newer, newest} {
			restore(backup)
		}
		check(slowSite)
	})
}

// checkEveryRoundIsProved holds the audit, the receipts and the hand history of a store to each other.
func checkEveryRoundIsProved(t *testing.T, house *dt.House) {
	t.Helper()
	records, err := dealer.OpenRecords(t.Context(), house.Config)
	dt.Must(t, err)
	defer func() { dt.Must(t, records.Close()) }()
	verifier, err := audit.NewVerifier(house.PublicKey())
	dt.Must(t, err)
	var file bytes.Buffer
	rows := history.NewWriter(&file)
	dt.Must(t, records.Export(t.Context(), &pb.ExportRequest{Receipts: true}, func(r *pb.ExportResponse) error {
		if _, fault := verifier.Verify(r.GetReceipt()); fault != nil {
			t.Error(fault)
		}
		return rows.Write(r.GetRound())
	}))
	dt.Must(t, rows.Flush())
	exported, err := history.Audit(&file, history.Options{})
	dt.Must(t, err)
	var done, total int64
	stored, err := audit.Journal(records.All(t.Context()), audit.Options{Progress: func(d, all int64) { done, total = d, all }})
	dt.Must(t, err)
	if len(stored.Findings)+len(exported.Findings) > 0 || exported.Rounds != stored.Rounds || done != total {
		t.Errorf("the store gives %+v after %d of %d, and its export %v in %d rounds",
			stored, done, total, exported.Findings, exported.Rounds)
	}
}

func TestARoundThatARestoreLostSaysSo(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	mei := house.Guest("Mei").Sit("t")
	dt.Play(mei)
	mei.Do(dt.Bet(25_00))
	config, backup := copyOf(t, house.Config)()
	dt.Must(t, errorOf(dealer.Restore(ctx, config, backup)))
	house = dt.Start(t, config)
	mei = mei.Via(house.Client)

	view := mei.View()
	if view.GetLastResult() != nil || len(view.GetNotices()) != 1 ||
		!strings.Contains(view.GetNotices()[0].GetText(), "restored from a backup") {
		t.Errorf("the player sees %v", view)
	}
	for _, round := range []int64{2, view.GetRound() - 1} {
		_, err := house.Operator.TellRound(ctx, &pb.TellRoundRequest{TableId: "t", Round: round})
		refused(t, err, codes.NotFound, "NOT_FOUND", "lost in a restore")
		_, err = mei.Dealer.GetRound(ctx, &pb.GetRoundRequest{TableId: "t", Round: round})
		refused(t, err, codes.NotFound, "NOT_FOUND", "lost in a restore")
	}
	dt.Play(mei.Sit("t"))
	house.Restart()
	told, err := house.Operator.TellRound(ctx, &pb.TellRoundRequest{TableId: "t", Round: view.GetRound()})
	dt.Must(t, err)
	if told.GetTelling().GetVerdict() == pb.Verdict_VERDICT_FAILED || mei.View().GetLastResult().GetRound() != view.GetRound() {
		t.Errorf("the first round since is told as %v", told)
	}
	statement, err := mei.Dealer.GetStatement(ctx, &pb.GetStatementRequest{Details: true})
	dt.Must(t, err)
	lines := statement.GetLines()
	if len(lines) != 4 || lines[1].GetRound() != 2 || lines[1].GetNotices()[0].GetReturnCause() != pb.ReturnCause_RETURN_CAUSE_RESTORED {
		t.Errorf("the statement is %v", lines)
	}
}

func TestACopyMadeByOtherMeansHasTheTimeOfItsLatestWrite(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, noTables())
	mei := house.Guest("Mei")
	began := time.Now().Truncate(time.Microsecond)
	dt.Must(t, errorOf(house.Operator.UpdateAccount(t.Context(), &pb.UpdateAccountRequest{AccountId: mei.Account, Suspended: new(true)})))
	ended := time.Now()
	house.Stop()
	restored, err := dealer.Restore(t.Context(), dealer.Config{Data: t.TempDir()}, house.Data())
	dt.Must(t, err)
	if restored.BackupTime.Before(began) || restored.BackupTime.After(ended) {
		t.Errorf("a suspension between %v and %v gives %v", began, ended, restored.BackupTime)
	}
}
