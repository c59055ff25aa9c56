package e2e_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

var backupTables = withTables(
	dt.Table("bank", "tiles", "banking=full-cover fee=0.50 side-bets=pair-fortunes-a offer-timeout=1h bet-timeout=1h"),
	dt.Table("dealt", "tiles", "set-timeout=1h"),
	dt.Table("before", "block", "deals=1 stake=10"),
	dt.Table("between", "block", "deals=2 stake=10 ready-timeout=1h"),
)

// A floorState is a player at each table, as a backup finds them.
type floorState struct {
	tables map[string][]*dt.Player
	views  map[string]*pb.View
	// unstaked are the balances that a restore must leave.
	unstaked map[string]int64
	// late is a bet that was on its way.
	late *pb.ActRequest
}

func stakeEverywhere(house *dt.House) *floorState {
	f := &floorState{tables: map[string][]*dt.Player{}, views: map[string]*pb.View{}, unstaked: map[string]int64{}}
	for table, people := range map[string]int{"bank": 3, "dealt": 1, "before": 2, "between": 2} {
		for range people {
			f.tables[table] = append(f.tables[table], house.Guest("Mei").Sit(table))
		}
	}
	bank := f.tables["bank"]
	dt.Play(bank...)
	for _, players := range f.tables {
		for _, p := range players {
			f.unstaked[p.Account] = house.Balance(p.Account)
		}
	}
	dt.Play(f.tables["between"]...)
	f.tables["dealt"][0].Do(dt.Bet(25_00))
	bank[0].Do(dt.TakeBank(200_00))
	bank[1].Do(dt.Bet(20_00, &pb.SideBet{PayTable: "pair-fortunes-a", WagerCents: 3_00}))
	f.late = api.NewAct(bank[2].View(), dt.Bet(5_00))
	f.tables["before"][0].Do(dt.Ready)
	f.tables["between"][0].Do(dt.Ready)
	for table, players := range f.tables {
		f.views[table] = players[0].View()
	}
	return f
}

// playOn finishes a round at every table, which reveals the seeds.
func (f *floorState) playOn(house *dt.House) map[string]*pb.Result {
	results := map[string]*pb.Result{}
	for table, players := range f.tables {
		var moved []*dt.Player
		for _, p := range players {
			moved = append(moved, p.Via(house.Client).Sit(table))
		}
		results[table] = dt.Play(moved...)
	}
	return results
}

func checkReported(t *testing.T, restored *dealer.Restoration, from, to time.Time) {
	t.Helper()
	var stakes []string
	for _, s := range restored.Stakes {
		stakes = append(stakes, fmt.Sprintf("%s %d %s %d %v", s.Table, s.Round, s.Player, s.Cents, s.InDoubt))
	}
	wanted := []string{
		"bank 2 Mei 20050 false", "bank 2 Mei 2350 false", "before 1 Mei 1000 false",
		"between 2 Mei 1000 false", "between 2 Mei 1000 false", "dealt 1 Mei 2500 false",
	}
	if !slices.Equal(stakes, wanted) || restored.BackupTime.Before(from) || restored.BackupTime.After(to) {
		t.Errorf("a backup from between %v and %v gives %+v", from, to, restored)
	}
}

func (f *floorState) checkBalances(t *testing.T, house *dt.House) {
	t.Helper()
	for account, wanted := range f.unstaked {
		if got := house.Balance(account); got != wanted {
			t.Errorf("%s has %d, not %d", account, got, wanted)
		}
	}
}

func (f *floorState) checkRestored(t *testing.T, config dealer.Config, revealed map[string]*pb.Result) {
	var log lockedBuffer
	config.Tables, config.Log = backupTables.Tables, log.logger()
	house := dt.Start(t, config)
	f.checkBalances(t, house)
	for table, players := range f.tables {
		was, now := f.views[table], players[0].Via(house.Client).View()
		if got := house.Balance("escrow." + table); got != 0 {
			t.Errorf("the escrow at %s has %d", table, got)
		}
		empty := len(now.GetPlays())+len(now.GetTable().GetSeats()) == 0 && now.GetWestern().GetDeal() <= 1
		if !empty || now.GetCommitment() == was.GetCommitment() || now.GetRound() <= was.GetRound() {
			t.Errorf("table %s was %v, and is %v", table, was, now)
		}
	}
	late := f.tables["bank"][2].Via(house.Client).Sit("bank")
	refused(t, errorOf(late.Dealer.Act(t.Context(), f.late)), codes.FailedPrecondition, "STALE_MOVE", "round 2 is over")

	// Only the first start gives rounds up, and only its log says so.
	mei := f.tables["before"][0].Via(house.Client).Sit("before")
	before := mei.Do(dt.Ready)
	house.Restart()
	if !proto.Equal(before, mei.View()) {
		t.Errorf("a restart changed %v to %v", before, mei.View())
	}
	if text := log.String(); strings.Count(text, "backup_time=") != 1 || strings.Count(text, "an open stake was returned") != 6 {
		t.Errorf("the log is:\n%s", text)
	}
	for table, result := range f.playOn(house) {
		if result.GetServerSeed() == revealed[table].GetServerSeed() {
			t.Errorf("table %s played %v again", table, result)
		}
	}
	if rounds := dt.CheckBooks(t, house.Config); rounds != 6 {
		t.Errorf("%d rounds have finished", rounds)
	}
}

func TestARestoreGivesUpEveryRoundAndTellsOfEveryStake(t *testing.T) {
	t.Parallel()
	house, backup := dt.Start(t, backupTables), filepath.Join(t.TempDir(), "backups", "monday")
	state := stakeEverywhere(house)
	began := time.Now().Truncate(time.Microsecond)
	dt.Must(t, dealer.BackUp(t.Context(), house.Config, backup))
	ended := time.Now()
	revealed := state.playOn(house)
	files, err := os.ReadDir(backup)
	dt.Must(t, err)
	if len(files) != 1 {
		t.Errorf("the backup has %v", files)
	}
	if info, err := os.Stat(filepath.Join(backup, "paigow.db")); err != nil || info.Mode().Perm()&0o077 != 0 {
		t.Errorf("the backup's database is %v: %v", info, err)
	}

	key := filepath.Join(house.Data(), "signing.key")
	t.Run("into a new folder", func(t *testing.T) {
		config := dealer.Config{Data: t.TempDir()}
		restored, err := dealer.Restore(t.Context(), dealer.Config{Data: config.Data, SigningKey: key}, backup)
		dt.Must(t, err)
		checkReported(t, restored, began, ended)
		state.checkRestored(t, config, revealed)
	})
	t.Run("into the folder that lost its database", func(t *testing.T) {
		house.Stop()
		dt.Must(t, os.Remove(filepath.Join(house.Data(), "paigow.db")))
		config := dealer.Config{Data: house.Data()}
		dt.Must(t, errorOf(dealer.Restore(t.Context(), config, backup)))
		state.checkRestored(t, config, revealed)
	})
	t.Run("served directly", func(t *testing.T) { state.checkRestored(t, dealer.Config{Data: backup, SigningKey: key}, revealed) })
}

func TestARestoreOnPostgreSQL(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Shared(t)
	config := sharing(t, postgres, backupTables)
	house := dt.Start(t, config)
	began := time.Now()
	state := stakeEverywhere(house)
	ended := time.Now()
	dump := postgres.Dump(t, config.DB)
	revealed := state.playOn(house)
	isBadConfig(t, dealer.BackUp(t.Context(), house.Config, t.TempDir()), "pg_dump")

	config.Data, config.DB = t.TempDir(), postgres.Database(t)
	isBadConfig(t, errorOf(dealer.Restore(t.Context(), config, "")), "load the backup into the database first")
	postgres.Load(t, config.DB, dump)
	for range 2 {
		restored, err := dealer.Restore(t.Context(), config, "")
		dt.Must(t, err)
		checkReported(t, restored, began, ended)
	}
	state.checkRestored(t, config, revealed)
}

func isBadConfig(t *testing.T, err error, words string) {
	t.Helper()
	if !errors.Is(err, dealer.ErrConfig) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, not a bad configuration with %q", err, words)
	}
}

func TestABackupUnderLoadIsWholeAndHoldsAllThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, noTables())
	players, mei := crowd.Start(t, 2, crowd.Dial(t, house.GRPCAddress(), house.Data())), house.Guest("Mei")
	players.Await(100)
	deposit := &pb.CreateTransferRequest{AccountId: mei.Account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 1}
	dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(), deposit)))
	backup, restored := t.TempDir(), noTables()
	dt.Must(t, dealer.BackUp(t.Context(), house.Config, backup))
	players.Check(house.Config)

	dt.CheckBooks(t, dealer.Config{Data: backup})
	restored.Data = t.TempDir()
	dt.Must(t, errorOf(dealer.Restore(t.Context(), restored, backup)))
	if balance := dt.Start(t, restored).Balance(mei.Account); balance != 10000_01 {
		t.Errorf("the last deposit before the backup left %d", balance)
	}
	dt.CheckBooks(t, restored)
}

func TestBackupAndRestoreOverwriteNothingAndLeaveNothingHalfDone(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	house := dt.Start(t, noTables())
	other := dt.Start(t, noTables())
	backup := t.TempDir()
	mei := house.Guest("Mei")
	dt.Must(t, dealer.BackUp(ctx, house.Config, backup))
	saved, err := os.ReadFile(filepath.Join(backup, "paigow.db"))
	dt.Must(t, err)

	isBadConfig(t, dealer.BackUp(ctx, other.Config, backup), "is not empty")
	isBadConfig(t, dealer.BackUp(ctx, other.Config, filepath.Join(backup, "paigow.db")), "name a new folder")
	isBadConfig(t, dealer.BackUp(ctx, other.Config, house.Data()), "is not empty")
	isBadConfig(t, errorOf(dealer.Restore(ctx, house.Config, other.Data())), "is not empty")
	isBadConfig(t, errorOf(dealer.Restore(ctx, dealer.Config{Data: backup}, backup)), "is not empty")
	dt.Must(t, errorOf(dealer.Restore(ctx, dealer.Config{Data: t.TempDir()}, backup)))
	if now, err := os.ReadFile(filepath.Join(backup, "paigow.db")); !slices.Equal(saved, now) || house.Balance(mei.Account) != 10000_00 {
		t.Errorf("the backup or the store has changed: %v", err)
	}

	empty := dealer.Config{Data: t.TempDir()}
	isBadConfig(t, errorOf(dealer.Restore(ctx, dealer.Config{Data: empty.Data, SigningKey: filepath.Join(other.Data(), "signing.key")},
		backup)), "is not this database's")
	isBadConfig(t, errorOf(dealer.Restore(ctx, empty, t.TempDir())), "has no paigow.db")
	isBadConfig(t, errorOf(dealer.Restore(ctx, empty, "")), "takes a backup folder")
	dt.Must(t, os.WriteFile(filepath.Join(backup, "paigow.db"), saved[:len(saved)/2], 0o600))
	if _, err := dealer.Restore(ctx, empty, backup); err == nil {
		t.Error("half a backup was restored")
	}
	if left, _ := os.ReadDir(empty.Data); len(left) > 0 {
		t.Errorf("failures left %v", left)
	}
}
