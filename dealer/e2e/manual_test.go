package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// codeUnder is the first block of code under a heading of the manual.
func codeUnder(t *testing.T, page, heading string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	dt.Must(t, err)
	found := regexp.MustCompile("(?s)\n## " + heading +
		"\n.*?```\\w+\n(.*?)```").FindStringSubmatch(strings.ReplaceAll(string(text), "\r", ""))
	if found == nil {
		t.Fatalf("%s has no code under %q", page, heading)
	}
	return found[1]
}

func TestTheManualsRequestsPlayARound(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	for _, program := range []string{"curl", "grpcurl"} {
		t.Run(program, func(t *testing.T) {
			dt.NeedProgram(t, "bash")
			dt.NeedProgram(t, program)
			script := strings.NewReplacer(dealer.DefaultHTTP, house.Config.HTTP, dealer.DefaultGRPC, house.Config.GRPC).
				Replace(codeUnder(t, "integrator/table-client.md", "A round with "+program))
			shell := exec.CommandContext(t.Context(), "bash", "-eu", "-c", script)
			shell.Env = append(os.Environ(), "no_proxy=*")
			output, err := shell.CombinedOutput()

			view, viewErr := house.Client.Dealer.GetView(t.Context(), &pb.GetViewRequest{TableId: "tiles"})
			bets := view.GetView().GetLastResult().GetBanked().GetBets()
			if err != nil || viewErr != nil || len(bets) != 1 || len(view.GetView().GetTable().GetSeats()) > 0 {
				t.Fatalf("%s: %v, %v; the table is %v", output, err, viewErr, view)
			}
			if want := fmt.Sprintf("%s\n%d\n", bets[0].GetOutcome(), 10000_00+bets[0].GetNetCents()); string(output) != want {
				t.Errorf("got %q; want %q", output, want)
			}
		})
	}
}

func TestTheManualsConfigurationStartsADealer(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "casino.yaml")
	dt.Must(t, os.WriteFile(path, []byte(codeUnder(t, "operator/configuration.md", "An example")), 0o600))
	config, err := dealer.Files{}.Config(path)
	dt.Must(t, err)
	config.GRPC, config.HTTP = "", ""
	tables, err := dt.Start(t, config).Client.Dealer.ListTables(t.Context(), &pb.ListTablesRequest{})
	if err != nil || len(tables.GetTables()) != 3 || len(tables.GetTables()[1].GetPayTables()) != 1 {
		t.Errorf("got %v, %v", tables, err)
	}
}

func TestTheManualAndTheAlertsNameMetricsThatExist(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("t", "tiles", ""))
	config.Witnesses = []audit.Witness{{URL: "http://" + dt.FreeAddress(t), Key: "absent.example+00000000+AQ" + strings.Repeat("A", 42)}}
	house := dt.Start(t, config)
	dt.Play(house.Guest("Mei").Join("t"))
	returnsOf(t, house)
	metrics := scrape(t, house).body
	for _, page := range []string{"operator/monitoring.md", "alerts.yml"} {
		text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
		dt.Must(t, err)
		names := regexp.MustCompile(`\b(paigow|grpc_server)_\w+`).FindAllString(string(text), -1)
		for _, name := range names {
			if !strings.Contains(metrics, "\n"+name) {
				t.Errorf("%s names %s, which is not served", page, name)
			}
		}
		if len(names) < 5 {
			t.Errorf("%s names only %v", page, names)
		}
	}
}
