package e2e_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	wt "github.com/paigow/paigow/dealer/internal/wallettest"
)

// typeScriptTools is the folder that has the validator, the generator and the compiler.
func typeScriptTools(t *testing.T) string {
	dt.NeedProgram(t, "node")
	folder, err := filepath.Abs(filepath.Join("testdata", "typescript"))
	dt.Must(t, err)
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil && os.Getenv("CI") != "true" {
		t.Skip("run npm ci in dealer/e2e/testdata/typescript first")
	}
	return folder
}

// A route is one operation of the description.
type route struct {
	verb, path  string
	OperationID string
	Security    []map[string]any
}

func describedRoutes(t *testing.T, house *dt.House) (routes []route) {
	var described struct{ Paths map[string]map[string]route }
	dt.Must(t, json.Unmarshal([]byte(get(t, house.URL()+"/openapi.json", nil).body), &described))
	for path, verbs := range described.Paths {
		for verb, r := range verbs {
			r.verb, r.path = verb, path
			routes = append(routes, r)
		}
	}
	return routes
}

// A sample is a body that was really sent. At is where the description has its reply or its request.
type sample struct {
	At          []string `json:"at"`
	ContentType string   `json:"contentType"`
	Body        string   `json:"body"`
}

var anyParameter = regexp.MustCompile(`\{\w+\}`)

// try makes a route's call with an empty body. Of a stream it reads the first line.
func (r route) try(t *testing.T, house *dt.House, token string, parameters ...string) (int, sample) {
	path := anyParameter.ReplaceAllString(strings.NewReplacer(parameters...).Replace(r.path), "1")
	request, err := http.NewRequestWithContext(t.Context(), strings.ToUpper(r.verb), house.URL()+path, nil)
	dt.Must(t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := direct.Do(request)
	dt.Must(t, err)
	defer func() { _ = response.Body.Close() }()
	line, _ := bufio.NewReader(response.Body).ReadString('\n')
	reply := "default"
	if response.StatusCode == http.StatusOK {
		reply = "200"
	}
	return response.StatusCode, sample{[]string{"paths", r.path, r.verb, "responses", reply}, response.Header.Get("Content-Type"), line}
}

func TestOpenAPIDescribesEveryCallAndWhetherItNeedsAToken(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, dealer.Config{})
	described := map[string]bool{}
	for _, r := range describedRoutes(t, house) {
		described[r.OperationID] = true
		public := slices.ContainsFunc(r.Security, func(needs map[string]any) bool { return len(needs) == 0 })
		if status, _ := r.try(t, house, ""); public == (status == http.StatusUnauthorized) {
			t.Errorf("with no token %s gives %d, which is not what \"public\" says in proto/openapi.yaml", r.OperationID, status)
		}
	}
	for _, method := range allMethods() {
		if !described[string(method.Name())] {
			t.Errorf("%s is not described", method.Name())
		}
	}
}

// sampleWalletCalls has a player cause each of the wallet's calls, and finish a round.
func sampleWalletCalls(t *testing.T, house *dt.House, wallet *wt.Wallet, player *dt.Player) []sample {
	var mu sync.Mutex
	var samples []sample
	seen := map[string]bool{}
	wallet.Follow(func(call wt.Call) wt.Mishap {
		mu.Lock()
		defer mu.Unlock()
		samples = append(samples, sample{[]string{"webhooks", call.Name, "post", "requestBody"}, "application/json", string(call.Body)})
		first := !seen[call.Name]
		seen[call.Name] = true
		if first && call.Name == "debit" {
			return wt.Before
		}
		return nil
	})
	if _, err := player.Try(dt.Bet(25_00)); err == nil {
		t.Fatal("a stake was placed while the wallet was failing")
	}
	dt.Play(player)
	dt.Must(t, errorOf(player.Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})))
	squared(t, house, wallet)
	wallet.Follow(nil)
	if len(seen) != 4 {
		t.Errorf("the wallet had only these calls: %v", seen)
	}
	return samples
}

func TestOpenAPIIsValidAndFitsWhatTheDealerSends(t *testing.T) {
	t.Parallel()
	tools := typeScriptTools(t)
	wallet, config := withWallet(t, dt.Table("tiles", "tiles", ""))
	house := dt.Start(t, config)
	mei := house.Launch("Mei").Sit("tiles")
	samples := sampleWalletCalls(t, house, wallet, mei)

	answered := 0
	operator := staffToken(t, house, pb.Role_ROLE_OPERATOR)
	for _, r := range describedRoutes(t, house) {
		tokens := []string{""}
		if r.verb == "get" {
			tokens = append(tokens, mei.Token, operator)
		}
		for _, token := range tokens {
			status, got := r.try(t, house, token, "{tableId}", "tiles", "{accountId}", mei.Account)
			if got.Body != "" { // a stream may have no lines
				samples = append(samples, got)
			}
			if status == http.StatusOK {
				answered++
			}
		}
	}
	if answered < 40 {
		t.Errorf("only %d calls were answered", answered)
	}
	unread := get(t, house.URL()+"/v1/export?colour=red", nil)
	samples = append(samples, sample{[]string{"paths", "/v1/export", "get", "responses", "default"}, "application/json", unread.body})

	input, err := json.Marshal(map[string]any{
		"description": json.RawMessage(get(t, house.URL()+"/openapi.json", nil).body), "samples": samples,
	})
	dt.Must(t, err)
	check := exec.CommandContext(t.Context(), "node", filepath.Join(tools, "check.js"))
	check.Stdin = bytes.NewReader(input)
	if faults, err := check.CombinedOutput(); err != nil || len(faults) > 0 {
		t.Errorf("%v\n%s", err, faults)
	}
}

func TestTheManualsGeneratedClientPlaysARound(t *testing.T) {
	t.Parallel()
	dt.NeedProgram(t, "bash")
	dt.NeedProgram(t, "npx")
	folder := t.TempDir()
	dt.Must(t, os.Symlink(filepath.Join(typeScriptTools(t), "node_modules"), filepath.Join(folder, "node_modules")))
	house := dt.Start(t, dealer.Config{})
	code := func(heading string) string {
		return strings.ReplaceAll(codeUnder(t, "integrator/openapi.md", heading), "http://127.0.0.1:8080", house.URL())
	}
	dt.Must(t, os.WriteFile(filepath.Join(folder, "play.mts"), []byte(code("A round in TypeScript")), 0o600))

	shell := exec.CommandContext(t.Context(), "bash", "-eu", "-c", code("Generating, compiling and running it"))
	shell.Dir = folder
	shell.Env = append(os.Environ(), "no_proxy=*", "npm_config_offline=true")
	output, err := shell.CombinedOutput()

	view, viewErr := house.Client.Dealer.GetView(t.Context(), &pb.GetViewRequest{TableId: "tiles"})
	bets := view.GetView().GetLastResult().GetBanked().GetBets()
	if err != nil || viewErr != nil || len(bets) != 1 || len(view.GetView().GetTable().GetSeats()) > 0 {
		t.Fatalf("%s: %v, %v; the table is %v", output, err, viewErr, view)
	}
	if want := fmt.Sprintf("\n%s %d\n", bets[0].GetOutcome(), bets[0].GetNetCents()); !strings.HasSuffix(string(output), want) {
		t.Errorf("got %q; want it to end with %q", output, want)
	}
}
