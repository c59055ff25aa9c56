package e2e_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

type page struct {
	status int
	header http.Header
	body   string
}

type headers = map[string]string

var asJSON = headers{"Content-Type": "application/json"}

func fetch(t *testing.T, client *http.Client, method, url, body string, header headers) page {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	dt.Must(t, err)
	for name, value := range header {
		request.Header.Set(name, value)
	}
	request.Host = header["Host"]
	response, err := client.Do(request)
	dt.Must(t, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	dt.Must(t, err)
	return page{response.StatusCode, response.Header, string(text)}
}

// direct uses no proxy that the environment may name.
var direct = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func get(t *testing.T, url string, header headers) page {
	t.Helper()
	return fetch(t, direct, http.MethodGet, url, "", header)
}

func post(t *testing.T, url, body string, header headers) page {
	t.Helper()
	return fetch(t, direct, http.MethodPost, url, body, header)
}

func (p page) is(t *testing.T, status int, words string) {
	t.Helper()
	if p.status != status || !strings.Contains(p.body, words) {
		t.Errorf("got %d %.300s; want %d with %q", p.status, p.body, status, words)
	}
}

func TestTheGatewayTakesOnlyTheJSONThatItKnows(t *testing.T) {
	t.Parallel()
	url := dt.Start(t, dealer.Config{}).URL()
	guests := url + "/v1/guests"
	post(t, guests, `{"name": "Mei"}`, asJSON).is(t, 200, "balanceCents")
	post(t, guests, ``, nil).is(t, 200, "Guest")
	post(t, guests, `{"nickname": "Mei"}`, asJSON).is(t, 400, "nickname")
	post(t, guests, `{"name": "Mei"} {}`, asJSON).is(t, 400, "not JSON")
	post(t, guests, `name=Mei`, headers{"Content-Type": "application/x-www-form-urlencoded"}).is(t, 415, "application/json")
	post(t, guests, `{"name": "`+strings.Repeat("x", 1<<20)+`"}`, asJSON).is(t, 413, "larger than")
	get(t, url+"/v1/tables?page_size=1", nil).is(t, 200, "all-fives")
	get(t, url+"/v1/tables?pagesize=1", nil).is(t, 400, "pagesize")
	get(t, url+"/v1/tables/nowhere", nil).is(t, 404, "NOT_FOUND")
	get(t, url+"/v1/balance", nil).is(t, 401, "TOKEN_INVALID")
	get(t, url+"/healthz", nil).is(t, 200, "ok")
}

func TestForeignHostsAndOriginsAreRefusedUnlessConfigured(t *testing.T) {
	t.Parallel()
	info := dt.Start(t, withTables()).URL() + "/v1/info"
	get(t, info, headers{"Host": "localhost:8080", "Origin": "http://localhost:8080"}).is(t, 200, "publicKey")
	get(t, info, headers{"Host": "casino.example"}).is(t, 403, "casino.example")
	for _, origin := range []string{"https://lobby.example", "http://localhost:1", "null"} {
		get(t, info, headers{"Origin": origin}).is(t, 403, "origin")
	}

	// A proxy has replaced the Host, and the browser says whose page it is.
	get(t, info, headers{"Origin": "https://casino.example", "Sec-Fetch-Site": "same-origin"}).is(t, 200, "publicKey")
	get(t, info, headers{"Origin": "https://casino.example", "Sec-Fetch-Site": "same-site"}).is(t, 403, "origin")

	house := dt.Start(t, dealer.Config{Hosts: []string{"casino.example"}, Origins: []string{"https://lobby.example"}})
	info = house.URL() + "/v1/info"
	get(t, info, headers{"Host": "casino.example"}).is(t, 200, "publicKey")
	get(t, info, headers{"Origin": "http://casino.example"}).is(t, 200, "publicKey")
	preflight := fetch(t, direct, http.MethodOptions, info, "", headers{"Origin": "https://lobby.example"})
	if preflight.status != 204 || preflight.header.Get("Access-Control-Allow-Origin") != "https://lobby.example" {
		t.Errorf("got %+v", preflight)
	}

	// Metrics are for auditors and operators.
	metrics := house.URL() + "/metrics"
	get(t, metrics, nil).is(t, 401, "token")
	get(t, metrics, headers{"Authorization": "Bearer " + house.Guest("Mei").Token}).is(t, 403, "auditor")
	get(t, metrics, headers{"Authorization": "Bearer " + staffToken(t, house, pb.Role_ROLE_AUDITOR)}).is(t, 200, "paigow_store_up 1")
}

func TestAnOriginMayBeWrittenInAnyOfItsForms(t *testing.T) {
	t.Parallel()
	written := []string{"HTTPS://Lobby.Example:443/", "http://*.casino.example:80", "https://*.games.example:8443", "https://澳門.example"}
	info := dt.Start(t, dealer.Config{Origins: written}).URL() + "/v1/info"
	for origin, wanted := range map[string]int{
		"https://lobby.example": 200, "http://a.b.casino.example": 200, "https://a.games.example:8443": 200,
		"https://xn--mix891f.example": 200,
		"http://lobby.example":        403, "http://casino.example": 403, "http://evilcasino.example": 403, "https://a.games.example": 403,
		"http://a.casino.example.evil.example": 403, "http://a.casino.example:81": 403,
	} {
		if got := get(t, info, headers{"Origin": origin}).status; got != wanted {
			t.Errorf("%s got %d; want %d", origin, got, wanted)
		}
	}
	for _, origin := range []string{
		"*", "https://*", "https://*example.com", "https://a.*.com", "example.com", "https://a.com/lobby", "https://a.com;script-src",
	} {
		_ = failsToStart(t, dealer.Config{Origins: []string{origin}}, "is not of the form")
	}
}

func TestMetricsCountPlayAndNameNobody(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("lucky", "tiles", ""), dt.Table("slow", "poker", "set-timeout=1ms alone-timeout=1ms")))
	mei := house.Guest("Mei").Sit("lucky")
	for range 12 {
		dt.Play(mei)
	}
	paid := house.Balance(mei.Account) - 10000_00 + 60_00
	mei.Sit("slow").Do(dt.Bet(5_00))
	var metrics page
	mei.Await(func(view *pb.View) bool {
		metrics = scrape(t, house)
		return view.GetRound() == 2
	})

	for _, line := range []string{
		`paigow_rounds_total{game="tiles"} 12`, `paigow_wagered_cents_total{currency="",game="tiles"} 6000`,
		fmt.Sprint(`paigow_paid_cents_total{currency="",game="tiles"} `, paid),
		fmt.Sprint(`paigow_commission_cents_total{currency="",game="tiles"} `, house.Balance("commission.lucky")),
		`paigow_timeouts_total{game="poker"} 1`, `paigow_watchers 1`,
		`grpc_server_handled_total{grpc_code="OK",grpc_method="Act",grpc_service="paigow.v1.DealerService",grpc_type="unary"} 25`,
		`grpc_server_handling_seconds_count{grpc_method="Act",grpc_service="paigow.v1.DealerService",grpc_type="unary"} 25`,
	} {
		metrics.is(t, 200, line+"\n")
	}
	if !regexp.MustCompile(`paigow_commit_seconds_count [1-9](?s:.*)paigow_commit_writes_sum [1-9]`).MatchString(metrics.body) {
		t.Error("no commits were counted")
	}
	// Only the return to player is by table.
	byTable := regexp.MustCompile(`(?m)^(paigow_return_.*)table="\w+"`)
	others := byTable.ReplaceAllString(metrics.body, "$1")
	if named := regexp.MustCompile(`"(lucky|slow|Mei|` + mei.Account + `)"`).FindString(others); named != "" {
		t.Errorf("a label is %s", named)
	}
}

func TestAWrongMethodIsToldWhichAreRight(t *testing.T) {
	t.Parallel()
	url := dt.Start(t, dealer.Config{}).URL()
	for request, allowed := range map[string]string{
		"DELETE /v1/tables/tiles": "GET, PATCH", "GET /v1/guests": "POST", "POST /v1/info": "GET", "PUT /v1/tables": "GET, POST",
		"POST /healthz": "GET, HEAD, OPTIONS", "POST /metrics": "GET, HEAD", "POST /": "GET, HEAD",
	} {
		method, path, _ := strings.Cut(request, " ")
		if got := fetch(t, direct, method, url+path, "", nil); got.status != 405 || got.header.Get("Allow") != allowed {
			t.Errorf("%s: got %+v; want 405, allowing %s", request, got, allowed)
		}
	}
	get(t, url+"/v1/nothing", nil).is(t, 404, "")
}

func TestHealthAnswersALoadBalancerThatNamesNoHost(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	for _, request := range []string{"GET /healthz HTTP/1.0", "OPTIONS /healthz HTTP/1.0", "GET /healthz HTTP/1.0\r\nHost: dealers"} {
		conn, err := net.Dial("tcp", house.Config.HTTP)
		dt.Must(t, err)
		dt.Must(t, errorOf(io.WriteString(conn, request+"\r\n\r\n")))
		if reply, err := io.ReadAll(conn); !strings.HasPrefix(string(reply), "HTTP/1.0 200") {
			t.Errorf("%q: got %q, %v", request, reply, err)
		}
		dt.Must(t, conn.Close())
	}
}

func TestAJSONCallThatIsRefusedBeforeItsBodyIsCounted(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	post(t, house.URL()+"/v1/accounts", `{"name": "Mei"}`, headers{"Content-Type": "application/json"}).is(t,
		http.StatusUnauthorized, "token")
	scrape(t, house).is(t, http.StatusOK,
		`{grpc_code="Unauthenticated",grpc_method="CreateAccount",grpc_service="paigow.v1.OperatorService",grpc_type="unary"} 1`)
}
