package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
)

// An auditScene is a live dealer that has dealt four rounds of tiles with a fee, and four of poker.
type auditScene struct {
	*dealer.Dealer
	*testing.T
	config string
}

func (s auditScene) check(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

func (s auditScene) save(text string) string {
	path := filepath.Join(s.TempDir(), "saved")
	s.check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

// expect runs a command line that must end with this status and say this.
func (s auditScene) expect(status int, says, stdin string, args ...string) string {
	s.Helper()
	got := invoke(s.T, stdin, args...)
	if got.status != status || !strings.Contains(got.stdout+got.stderr, says) {
		s.Errorf("%q: want status %d and %q, got %+v", args, status, says, got)
	}
	return got.stdout
}

func newAuditScene(t *testing.T) auditScene {
	s := auditScene{T: t}
	s.config = s.save("tables:\n- {id: pit, options: {fee: 0.75, min-wager: 10}}\n- {id: cards, game: poker}\n")
	config, err := dealer.Files{}.Config(s.config)
	s.check(err)
	config.Data, config.GRPC, config.HTTP, config.Log = t.TempDir(), "127.0.0.1:0", "off", slog.New(slog.DiscardHandler)
	s.Dealer, err = dealer.Start(t.Context(), config)
	s.check(err)
	client, err := api.Dial(s.GRPCAddress(), api.Options{})
	s.check(err)
	t.Cleanup(func() { s.check(errors.Join(client.Close(), s.Close())) })

	guest, err := client.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{Name: "Ada"})
	s.check(err)
	player := client.As(guest.GetToken()).Dealer
	for _, table := range []string{"pit", "cards"} {
		seat, err := player.Sit(t.Context(), &pb.SitRequest{TableId: table})
		s.check(err)
		for view := seat.GetView(); view.GetRound() <= 4; {
			reply, err := player.Act(t.Context(), api.NewAct(view, view.GetChoices()[0].GetMove()))
			s.check(err)
			view = reply.GetView()
		}
	}
	return s
}

func TestExportAndAuditOfTheFile(t *testing.T) {
	s := newAuditScene(t)
	file := s.expect(0, "\npit,,4,", "", "export", "--data", s.Data(), "--game", "tiles")
	s.expect(0, file, "", "export", "--server", s.GRPCAddress(), "--data", s.Data(), "--table", "pit", "--from", "2020-01-01")
	s.expect(0, "Checked 4 rows in 4 rounds: no findings", file, "audit", "-", "--config", s.config)
	s.expect(0, `{"rows":4,"rounds":4,"findings":[],"overpaid_cents":0,"underpaid_cents":0,`, "", "audit", s.save(file), "--option",
		"fee=0.75", "--json")
	s.expect(1, "would fit", file, "audit", "-")
	s.expect(1, "<article", file, "audit", "-", "--html")
	s.expect(0, "no findings", strings.Replace(file, "wager", "Einsatz", 1), "audit", "-", "--config", s.config, "--column",
		"Einsatz=wager")

	s.expect(0, "left out 4 rounds of poker, which --game poker gives", "", "export", "--data", s.Data(), "--game", "tiles")
	cards := s.expect(0, "\ncards,,4,", "", "export", "--data", s.Data(), "--table", "cards")
	s.expect(0, "Checked 4 rows in 4 rounds: no findings", cards, "audit", "-")
	s.expect(2, "its table is held to the rules of tiles", cards, "audit", "-", "--game", "tiles")
	both := s.expect(0, "", "", "export", "--data", s.Data(), "--player", "ada", "--round", "3")
	s.expect(0, "Checked 2 rows in 2 rounds: no findings", both, "audit", "-", "--config", s.config)
	s.expect(1, "Checked 1 row in 1 round: 1 finding", file, "audit", "-", "--player", "Ada", "--round", "2")

	later := s.expect(0, "table,", "", "export", "--data", s.Data(), "--from", time.Now().Add(time.Hour).Format(time.RFC3339))
	s.expect(2, "a header and no bets", later, "audit", "-")

	for says, args := range map[string][]string{
		"use --format receipts":   {"export", "--data", s.Data(), "--game", "block"},
		"no finished round 9":     {"export", "--data", s.Data(), "--round", "9"},
		`of player "Bo"`:          {"export", "--data", s.Data(), "--player", "Bo"},
		"no row of player Bo":     {"audit", "--data", s.Data(), "--player", "Bo"},
		"For poker: ":             {"audit", "-", "--option", "wheel=sideways"},
		"nowhere":                 {"export", "--data", s.Data(), "--table", "nowhere"},
		"is not a time":           {"export", "--data", s.Data(), "--to", "03/04/2026"},
		"is not before":           {"export", "--data", s.Data(), "--from", "2026-03-14", "--to", "2026-03-14"},
		"not a dealer's data":     {"audit", "--data", t.TempDir()},
		"say what to audit":       {"audit"},
		"--data has no meaning":   {"audit", "-", "--data", s.Data()},
		"--game has no meaning":   {"audit", "--data", s.Data(), "--game", "poker"},
		"is not NAME=HEADER":      {"audit", "-", "--column", "a=b"},
		"line 2: table pit: ":     {"audit", "-", "--config", s.save("tables: [{id: pit, options: {fee: 1,\n cut-rate: 4%}}]")},
		"line 2: currency":        {"serve", "--data", t.TempDir(), "--config", s.save("\ncurrency: dollars")},
		"standard input: it is e": {"audit", "-"},
	} {
		s.expect(cli.ExitBadInput, says, "", args...)
	}
}

func TestVerifyCommand(t *testing.T) {
	s := newAuditScene(t)
	key, all := s.PublicKey(), s.expect(0, "", "", "export", "--data", s.Data(), "--format", "receipts")
	s.expect(0, "All 8 receipts are verified", all, "verify", "-", "--key", key)

	lines, receipt := strings.Split(all, "\n"), &pb.Receipt{}
	s.check(protojson.Unmarshal([]byte(lines[1]), receipt))
	onWindows := func(text string) string {
		text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		s.check(err)
		return s.save(text)
	}
	reply := protojson.Format(&pb.GetReceiptResponse{Receipt: receipt})
	for _, file := range []string{s.save(protojson.Format(receipt)), s.save("\ufeff" + reply), onWindows(reply),
		s.save("[\n" + lines[1] + "\n]")} {
		s.expect(0, "Round 2 at table cards is verified", "", "verify", file, "--key", onWindows(key+"\n"))
	}

	lines[1], lines[3] = strings.Replace(lines[1], `"round":"2"`, `"round":"3"`, 1), lines[3][:100]
	var answer struct {
		Verified int64
		Findings []audit.Finding
	}
	s.check(json.Unmarshal([]byte(s.expect(1, "", strings.Join(lines, "\n"), "verify", "-", "--key", key, "--json")), &answer))
	if f := answer.Findings; answer.Verified != 6 || len(f) != 2 || f[0].Kind != audit.Altered || f[0].Line != 2 ||
		f[1].Kind != audit.Unreadable || f[1].Line != 4 {
		t.Errorf("got %+v", answer)
	}

	s.expect(1, "8 of 8 receipts failed", all, "verify", "-", "--key", newAuditScene(t).PublicKey())
	s.expect(2, "holds no receipt", "\n", "verify", "-", "--key", key)
	s.expect(2, "receipts are JSON", "round,seat\n", "verify", "-", "--key", key)
	s.expect(2, "--key needs", all, "verify", "-")
	s.expect(2, "is neither", all, "verify", "-", "--key", "nonsense")
	s.expect(2, "secret signing key", all, "verify", "-", "--key", filepath.Join(s.Data(), "signing.key"))
}

func TestAuditOfAJournal(t *testing.T) {
	s := newAuditScene(t)
	receipts := s.expect(0, "", "", "export", "--data", s.Data(), "--format", "receipts")
	var first struct{ Checkpoint string }
	s.check(json.NewDecoder(strings.NewReader(receipts)).Decode(&first))
	saved := []string{"--key", s.PublicKey(), "--checkpoint", s.save(receipts), "--checkpoint",
		s.save(strings.ReplaceAll(first.Checkpoint, "\n", "\r\n"))}
	sources := [][]string{{"audit", "--data", s.Data()},
		{"audit", "--server", s.GRPCAddress(), "--token-file", filepath.Join(s.Data(), "operator.token")}}
	for _, source := range sources {
		s.expect(0, "compared with 3 checkpoints", "", append(source, saved...)...)
		s.expect(0, `"rounds":8,`, "", append(source, "--json")...)
	}
	s.expect(0, "Replayed 1 round at", "", append(sources[0], "--player", "Ada", "--table", "cards", "--round", "2")...)
	ada := regexp.MustCompile(`p-\w{16}`).FindString(s.expect(0, "", "", "export", "--data", s.Data()))
	s.expect(0, "", "", "admin", "--server", s.GRPCAddress(), "--data", s.Data(), "adjust", ada, "12.50", "--reason", "<b>goodwill</b>")
	s.expect(0, "12.50 for Ada ("+ada+"), by operator.token", "", sources[0]...)
	s.expect(0, "&lt;b&gt;goodwill&lt;/b&gt;</td><td>operator.token", "", append(sources[1], "--html")...)
	s.expect(2, "holds no checkpoint", "", append(sources[0], "--checkpoint", s.config)...)
	s.expect(1, "signature", "", append([]string{"audit", "--data", newAuditScene(t).Data()}, saved...)...)

	db, err := sql.Open("sqlite", filepath.Join(s.Data(), "paigow.db")+"?_pragma=busy_timeout(5000)")
	s.check(err)
	var account string
	s.check(errors.Join(db.QueryRow(`UPDATE accounts SET balance = balance + 1 WHERE name = 'Ada' RETURNING id`).Scan(&account),
		db.Close()))
	for _, source := range sources {
		s.expect(1, fmt.Sprintf("account %s: ledger", account), "", source...)
	}
}
