package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/web"
)

func request(method, path string, headers ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	web.Handler(web.Site{}).ServeHTTP(w, r)
	return w
}

func TestTheBundleIsServedWholeAndUnder150KB(t *testing.T) {
	entries, err := os.ReadDir("dist")
	dealertest.Must(t, err)
	total, largestCatalogue := 0, 0
	for _, entry := range entries {
		want, err := os.ReadFile("dist/" + entry.Name())
		dealertest.Must(t, err)
		reply := request("GET", "/"+entry.Name(), "Accept-Encoding", "br, gzip;q=0.8")
		if strings.HasSuffix(entry.Name(), ".json") {
			// A player loads one language.
			largestCatalogue = max(largestCatalogue, reply.Body.Len())
		} else if !strings.HasPrefix(entry.Name(), "console.") && !strings.HasPrefix(entry.Name(), "round.") {
			total += reply.Body.Len()
		}
		var body io.Reader = reply.Body
		if reply.Header().Get("Content-Encoding") == "gzip" {
			body, err = gzip.NewReader(body)
			dealertest.Must(t, err)
		}
		if got, err := io.ReadAll(body); err != nil || !bytes.Equal(got, want) && entry.Name() != "index.html" {
			t.Errorf("%s is not served as it was built (%v)", entry.Name(), err)
		}
		if reply.Header().Get("Content-Type") == "" {
			t.Errorf("%s has no content type", entry.Name())
		}
	}
	total += largestCatalogue
	t.Logf("the players' files are %d bytes", total)
	if total == 0 || total >= 150_000 {
		t.Errorf("the players' bundle is %d bytes gzipped; it must stay under 150,000", total)
	}
}

// The build rewrites syntax that is too new, and tsconfig.json keeps out the language's newer functions. Neither knows of these.
var afterFirefox115 = regexp.MustCompile(`:has\(|:popover-open|:state\(|light-dark\(|@starting-style|@scope|@property|\dr?lh\b|` +
	`text-wrap:|field-sizing|anchor-name|content-visibility|view-transition|[{;]zoom:|` +
	`\.aria[A-Z]|AbortSignal\.any|Intl\.Segmenter|URL\.parse|\.showPopover|\.groupBy\(|\.withResolvers\(|\.fromAsync\(`)

func TestThePlayersPageUsesNothingThatFirefox115Lacks(t *testing.T) {
	for _, path := range []string{"/style.css", "/app.js"} {
		reply := request("GET", path)
		if found := afterFirefox115.FindAllString(reply.Body.String(), -1); reply.Code != http.StatusOK || found != nil {
			t.Errorf("%s gives %d, and uses %q", path, reply.Code, found)
		}
	}
}

func TestCompressionAndCaching(t *testing.T) {
	for accepted, want := range map[string]string{"": "", "br": "", "gzip;q=0": "", "gzip": "gzip", "deflate, GZIP; q=0.5": "gzip"} {
		first := request("GET", "/app.js", "Accept-Encoding", accepted)
		if got := first.Header().Get("Content-Encoding"); got != want {
			t.Errorf("accepting %q: the encoding is %q, want %q", accepted, got, want)
		}
		tag := first.Header().Get("ETag")
		if again := request("GET", "/app.js", "Accept-Encoding", accepted, "If-None-Match", tag); again.Code != http.StatusNotModified {
			t.Errorf("accepting %q: asking again gives %d", accepted, again.Code)
		}
		if other := request("GET", "/style.css", "Accept-Encoding", accepted, "If-None-Match", tag); other.Code != http.StatusOK {
			t.Errorf("accepting %q: another file's tag gives %d", accepted, other.Code)
		}
	}
}

func TestEveryReplyHasAStrictPolicy(t *testing.T) {
	for call, want := range map[string]int{"GET /": 200, "HEAD /": 200, "POST /": 405, "GET /nothing": 404, "GET /../web.go": 404} {
		method, path, _ := strings.Cut(call, " ")
		reply := request(method, path)
		policy := reply.Header().Get("Content-Security-Policy")
		if reply.Code != want || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s gives %d, want %d, with the policy %q", call, reply.Code, want, policy)
		}
	}
}
