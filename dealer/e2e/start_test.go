package e2e_test

import (
	"cmp"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// failsToStart checks that a dealer stops with one line that names the cause.
func failsToStart(t *testing.T, config dealer.Config, words string) error {
	t.Helper()
	config.Data = cmp.Or(config.Data, t.TempDir())
	config.GRPC = cmp.Or(config.GRPC, "127.0.0.1:0")
	config.HTTP = cmp.Or(config.HTTP, "127.0.0.1:0")
	started, err := dealer.Start(t.Context(), config)
	if err == nil {
		dt.Must(t, started.Close())
	}
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %q; want one line with %q", err, words)
	}
	return err
}

func TestWhatStopsStartUp(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	data := house.Data()
	_ = failsToStart(t, dealer.Config{GRPC: house.Config.GRPC}, "cannot serve gRPC on "+house.Config.GRPC)
	_ = failsToStart(t, dealer.Config{HTTP: house.Config.HTTP}, "cannot serve HTTP")
	_ = failsToStart(t, dealer.Config{Data: data}, "another dealer is using the data folder")
	house.Stop()

	for words, config := range map[string]dealer.Config{
		"--plaintext":            {GRPC: "0.0.0.0:0"},
		"both tls-cert":          {TLSCert: "cert.pem"},
		"three capitals":         {Currency: "dollars"},
		"postgres://":            {DB: "paigow.db"},
		"cannot change to USD":   {Data: data, Currency: "USD"},
		"is missing":             {Data: data, SigningKey: filepath.Join(t.TempDir(), "none")},
		"is not this database's": {Data: data, SigningKey: filepath.Join(dt.Start(t, withTables()).Data(), "signing.key")},
		"cannot change its game": {Data: data, Tables: []dealer.TableConfig{dt.Table("t", "poker", "")}},
		"configured twice":       withTables(dt.Table("t", "", ""), dt.Table("t", "", "")),
		"table u: option seats":  withTables(dt.Table("u", "tiles", "seats=9")),
	} {
		if err := failsToStart(t, config, words); !errors.Is(err, dealer.ErrConfig) {
			t.Errorf("%v is not ErrConfig", err)
		}
	}

	db, err := sql.Open("sqlite", filepath.Join(data, "paigow.db"))
	dt.Must(t, err)
	dt.Must(t, errorOf(db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)))
	dt.Must(t, db.Close())
	_ = failsToStart(t, dealer.Config{Data: data}, "format 999, from a newer paigow")

	junk := t.TempDir()
	dt.Must(t, os.WriteFile(filepath.Join(junk, "paigow.db"), []byte(strings.Repeat("junk", 999)), 0o600))
	_ = failsToStart(t, dealer.Config{Data: junk}, "not a database")
}

func TestTheDataFolderIsPrivate(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	house := dt.Start(t, dealer.Config{Data: filepath.Join(t.TempDir(), "a folder?#%")})
	mei := house.Guest("Mei")
	files, err := os.ReadDir(house.Data())
	dt.Must(t, err)
	if len(files) < 5 {
		t.Fatalf("the folder has %v", files)
	}
	for _, file := range files {
		info, err := file.Info()
		dt.Must(t, err)
		// The checkpoint is public.
		if info.Mode().Perm() != 0o600 && file.Name() != "house.checkpoint" {
			t.Errorf("%s has mode %v", file.Name(), info.Mode())
		}
	}
	house.Stop()
	stored, err := os.ReadFile(filepath.Join(house.Data(), "paigow.db"))
	if err != nil || strings.Contains(string(stored), mei.Token) || !strings.Contains(string(stored), mei.Account) {
		t.Errorf("the database should hold the account and not its token: %v", err)
	}
}

func TestClosingEndsWatchesSoThatClientsComeBack(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	stream, err := house.Client.Dealer.Watch(t.Context(), &pb.WatchRequest{TableId: "tiles"})
	dt.Must(t, err)
	dt.Must(t, errorOf(stream.Recv()))
	house.Stop()
	refused(t, errorOf(stream.Recv()), codes.Unavailable, "UNAVAILABLE", "stopping")
}

func TestReadConfig(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	read := func(text string) (dealer.Config, error) {
		path := filepath.Join(folder, "casino.yaml")
		dt.Must(t, os.WriteFile(path, []byte(text), 0o600))
		return dealer.Files{}.Config(path)
	}
	dt.Must(t, os.WriteFile(filepath.Join(folder, "riverside.yaml"), []byte("name: riverside\nextends: canberra\n"), 0o600))
	config, err := read("\ufeff" + strings.ReplaceAll(`data: casino
grace: 1m
limits: {streams: 4}
tables:
  - id: high
    options: {preset: atlantic-city, min-wager: 25.50, co-bank: false, way: riverside.yaml}
`, "\n", "\r\n"))
	dt.Must(t, err)
	if config.Data != filepath.Join(folder, "casino") || config.Grace != time.Minute || config.Limits.Streams != 4 {
		t.Errorf("got %+v", config)
	}
	house := dt.Start(t, config)
	option := func(key string) string {
		table, err := house.Client.Dealer.GetTable(t.Context(), &pb.GetTableRequest{TableId: "high"})
		dt.Must(t, err)
		return table.GetTable().GetOptions()[key]
	}
	if got := option("min-wager") + option("co-bank") + option("banking") + option("way"); got != "25.50falsefull-coverriverside" {
		t.Errorf("the options are %s", got)
	}
	house.Config.Tables[0].Options["min-wager"] = "50"
	house.Restart()
	if option("min-wager") != "50.00" {
		t.Error("the table did not take the new configuration")
	}

	for text, words := range map[string]string{
		"tabels: []":                                 "line 1: there is no setting tabels",
		"tables:\n  - id: a\n    seats: 3":           "line 3: there is no setting seats",
		"grace: soon":                                "expected a time such as 30s here, not `soon`",
		"hosts: casino.example":                      "expected a list",
		"tables: [{id: a, options: {way: no.yaml}}]": "no.yaml",
		"tables: [":                                  "line 1",
	} {
		if _, err := read(text); !errors.Is(err, dealer.ErrConfig) || !strings.Contains(err.Error(), words) ||
			!strings.Contains(err.Error(), "casino.yaml") {
			t.Errorf("%q: %v; want %q", text, err, words)
		}
	}
}
