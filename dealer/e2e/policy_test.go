package e2e_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
)

var generous = []*pb.PayTable{{Name: "generous", Bet: "pair-fortunes", Pays: map[string]int64{
	"gee-joon-and-teen": 300, "two-pairs": 100, "gee-joon": 100, "mixed-pair": 100, "identical-pair": 100,
}}}

func tableNamed(t *testing.T, house *dt.House, id string) *pb.Table {
	t.Helper()
	response, err := house.Client.Dealer.GetTable(t.Context(), &pb.GetTableRequest{TableId: id})
	dt.Must(t, err)
	return response.GetTable()
}

func setOptions(t *testing.T, house *dt.House, id, options string) error {
	return errorOf(house.Operator.UpdateTable(t.Context(), &pb.UpdateTableRequest{TableId: id, Options: dt.Table("", "", options).Options}))
}

func TestRulesThatLoseTheHouseMoneyAreRefusedBeforeAnythingChanges(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	ctx, config := t.Context(), inDollars(dt.Table("first", "tiles", ""), dt.Table("seven", "tiles", "seats=7"))
	config.Data, config.Log = t.TempDir(), log.logger()
	_ = failsToStart(t, config, "table seven: With 7 seats")
	config.Tables = []dealer.TableConfig{}
	house := dt.Start(t, config)
	refused(t, errorOf(house.Client.Dealer.GetTable(ctx, &pb.GetTableRequest{TableId: "first"})), codes.NotFound, "NOT_FOUND", "no table")

	create := &pb.CreateTableRequest{TableId: "vip", PayTables: generous}
	refused(t, errorOf(house.Operator.CreateTable(ctx, create)), codes.InvalidArgument, "INVALID_ARGUMENT", "generous favours the player")
	created, err := house.Operator.CreateTable(ctx, &pb.CreateTableRequest{TableId: "vip"})
	dt.Must(t, err)
	if created.GetTable().GetSeatCount() != 5 || created.GetWarnings() != nil {
		t.Errorf("the default table is %v", created)
	}

	mei := house.Customer("Mei").Sit("vip")
	house.Customer("Li").Sit("vip")
	before := mei.Do(dt.Bet(25_00))
	dt.Must(t, errorOf(house.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "weak", Source: []byte("extends: best-rear\n")})))
	refused(t, setOptions(t, house, "vip", "way=weak"), codes.InvalidArgument, "INVALID_ARGUMENT", "favour an expert")
	refused(t, setOptions(t, house, "vip", "preset=atlantic-city seats=4"), codes.InvalidArgument, "INVALID_ARGUMENT",
		"the most is seats=3")
	if !proto.Equal(mei.View(), before) {
		t.Errorf("a refusal changed %v to %v", before, mei.View())
	}

	dt.Must(t, setOptions(t, house, "vip", "preset=atlantic-city"))
	if tableNamed(t, house, "vip").GetSeatCount() != 3 {
		t.Errorf("the seats did not follow the rules: %v", tableNamed(t, house, "vip"))
	}
	allow := &pb.UpdateTableRequest{TableId: "vip", PayTables: generous, Options: map[string]string{"allow-player-edge": "true"}}
	updated, err := house.Operator.UpdateTable(ctx, allow)
	dt.Must(t, err)
	for _, said := range []string{strings.Join(updated.GetWarnings(), ""), log.String()} {
		if !strings.Contains(said, "generous") || !strings.Contains(said, "%") {
			t.Errorf("%q does not give the pay table and its edge", said)
		}
	}
	refused(t, setOptions(t, house, "vip", "allow-player-edge="), codes.InvalidArgument, "INVALID_ARGUMENT", "generous favours the player")
}

// asReleasedIn turns a play-money store into one with a currency, as the last release would have left it.
func asReleasedIn(t *testing.T, house *dt.House, currency string) {
	house.Stop()
	removeHouseLog(t, house.Config)
	execSQL(t, house.Config, `UPDATE settings SET value = '`+currency+`' WHERE name = 'currency'`)
	execSQL(t, house.Config, `INSERT INTO settings VALUES ('unchecked', 'true')`)
	execSQL(t, house.Config, `DELETE FROM configured_tables`)
	// The release listed no currency with a table.
	db, err := sql.Open("sqlite", filepath.Join(house.Data(), "paigow.db"))
	dt.Must(t, err)
	var listings []*pb.Table
	eachRow(t, db, `SELECT listing FROM tables`, func(_ []string, row []any) {
		listings = append(listings, decoded(t, row[0].([]byte), &pb.Table{}))
	})
	for _, listing := range listings {
		listing.UnitCents = 0
		mustChange(t, db, `UPDATE tables SET listing = $1 WHERE id = $2`, encoded(t, listing), listing.GetId())
	}
	dt.Must(t, db.Close())
}

func TestAnUpgradeBringsOldTablesWithinTheLimitOrPausesThem(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(
		dt.Table("usual", "tiles", ""), dt.Table("seven", "tiles", "seats=7"), dt.Table("three", "tiles", "seats=3"),
		dt.Table("weak", "tiles", "way=best-rear"), dt.Table("meant", "tiles", "seats=7"), dt.Table("bots", "block",
			"stake=10 stake-bots=always")))
	var last *dt.Player
	for range 7 {
		last = house.Guest("Mei").Sit("usual")
	}
	dealt := house.Guest("Li").Sit("seven")
	dealt.Do(dt.Bet(25_00))
	last.Do(dt.Bet(25_00))

	asReleasedIn(t, house, "USD")
	var log lockedBuffer
	house.Config.Log = log.logger()
	house.Config.Tables[4] = dt.Table("meant", "tiles", "seats=7 allow-player-edge=true")
	house.Restart()
	if view := dealt.View(); view.GetTable().GetSeatCount() != 7 || !view.GetTable().GetChangePending() {
		t.Errorf("a round that was dealt has become %v", view)
	}
	dt.Play(dealt)
	for id, seats := range map[string]int32{"usual": 5, "seven": 5, "three": 3, "meant": 7} {
		if table := tableNamed(t, house, id); table.GetSeatCount() != seats || table.GetStatus() != pb.TableStatus_TABLE_STATUS_OPEN {
			t.Errorf("table %s is %v", id, table)
		}
	}
	if house.Balance(last.Account) != 10000_00 || last.View().GetPosition() != 0 {
		t.Errorf("the seventh player has %d, and sees %v", house.Balance(last.Account), last.View())
	}
	for _, words := range []string{
		"table=usual option=seats was=7 now=5", "option=stake-bots was=always now=play-money", "table=weak cause=\"These rules favour",
	} {
		if !strings.Contains(log.String(), words) {
			t.Errorf("the log does not have %q: %s", words, log.String())
		}
	}

	open := &pb.UpdateTableRequest{TableId: "weak", Status: pb.TableStatus_TABLE_STATUS_OPEN}
	house.Restart()
	if tableNamed(t, house, "weak").GetStatus() != pb.TableStatus_TABLE_STATUS_PAUSED {
		t.Errorf("the table with a weak way is %v", tableNamed(t, house, "weak"))
	}
	refused(t, errorOf(house.Operator.UpdateTable(t.Context(), open)), codes.InvalidArgument, "INVALID_ARGUMENT", "favour an expert")
	open.Options = map[string]string{"way": "standard"}
	dt.Must(t, errorOf(house.Operator.UpdateTable(t.Context(), open)))
	dt.CheckBooks(t, house.Config)
}

func TestAnUpgradeMakesACoBankCoverItsBets(t *testing.T) {
	t.Parallel()
	// These are rules as the first release stored them.
	options := dt.Table("", "", "banking=short co-bank=true").Options
	rules, err := games.Resolve("poker", options, nil, family.ShippedWays)
	dt.Must(t, err)
	delete(rules.Message.Options, "short-co-bank")
	rules, err = games.Load(encoded(t, rules.Message))
	dt.Must(t, err)
	renewed, err := games.Renew(rules)
	dt.Must(t, err)
	if rules.Options["short-co-bank"] != "true" || renewed.Options["short-co-bank"] != "false" {
		t.Errorf("%v became %v", rules.Options, renewed.Options)
	}
}

func TestTheLaterOfTheFileAndTheOperatorWins(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	write := func(name, text string) { dt.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)) }
	tables := func(options string) []dealer.TableConfig {
		write("casino.yaml", "tables:\n  - {id: t, options: {way: ours.yaml, "+options+"}}\n")
		config, err := dealer.Files{}.Config(filepath.Join(folder, "casino.yaml"))
		dt.Must(t, err)
		return config.Tables
	}
	write("ours.yaml", "extends: standard\n")
	house := dt.Start(t, dealer.Config{Tables: tables("min-wager: 10")})
	restartGives := func(why, options, minWager string) {
		t.Helper()
		house.Config.Tables = tables(options)
		house.Restart()
		if tableNamed(t, house, "t").GetOptions()["min-wager"] != minWager {
			t.Errorf("when %s, the table has %v", why, tableNamed(t, house, "t").GetOptions())
		}
	}

	dt.Must(t, setOptions(t, house, "t", "min-wager=20"))
	restartGives("the file is as it was", "min-wager: 10", "20.00")
	asReleasedIn(t, house, "")
	restartGives("the store is upgraded", "min-wager: 10", "20.00")
	restartGives("the file catches up", "min-wager: 20", "20.00")
	dt.Must(t, setOptions(t, house, "t", "min-wager=30"))
	restartGives("the operator is later again", "min-wager: 20", "30.00")
	write("ours.yaml", "extends: canberra\n")
	restartGives("the way's file changes", "min-wager: 20", "20.00")
	asReleasedIn(t, house, "")
	restartGives("the file changes with the upgrade", "min-wager: 10", "10.00")
}

// removeHouseLog leaves a store as the formats before it did.
func removeHouseLog(t *testing.T, config dealer.Config) {
	execSQL(t, config, `DELETE FROM changes; DELETE FROM signed_notes; UPDATE tables SET mark = NULL`)
	dt.Must(t, os.Remove(filepath.Join(config.Data, "house.checkpoint")))
}
