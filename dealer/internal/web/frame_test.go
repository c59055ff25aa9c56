//go:build browser

package web_test

import (
	"fmt"
	"html"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// manualsSandbox is the flags that the manual gives.
func manualsSandbox(t *testing.T) string {
	manual, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "integrator", "page.md"))
	dealertest.Must(t, err)
	return string(regexp.MustCompile(`sandbox="([^"]+)"`).FindSubmatch(manual)[1])
}

// openFramingCasino is a casino whose site is another site than its dealer, and is listed by a wildcard.
// The site's page at /frame frames the address in its query as the manual says, and keeps the messages that it hears.
func openFramingCasino(t *testing.T) casino {
	needChromium(t)
	sandbox := manualsSandbox(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `<!doctype html><body style="margin: 0">`)
		if r.URL.Path != "/frame" {
			fmt.Fprint(w, `<p id="site">The site</p>`)
			return
		}
		fmt.Fprintf(w, `<script>
			const heard = JSON.parse(sessionStorage.heard ?? "[]");
			onmessage = ({data}) => { heard.push(data); sessionStorage.heard = JSON.stringify(heard) };
			</script><iframe sandbox="%s" style="border: 0; width: 100vw; height: 98vh" src="%s"></iframe>`,
			sandbox, html.EscapeString(r.FormValue("src")))
	}))
	t.Cleanup(site.Close)
	house := dealertest.Start(t, dealer.Config{
		Currency: "USD", Origins: []string{"https://other.example", strings.Replace(site.URL, "127.0.0.1", "*."+plainHost, 1)},
		Tables: []dealer.TableConfig{dealertest.Table("t", "tiles", "set-timeout=10m")},
	})
	return casino{house, t, strings.Replace(site.URL, "127.0.0.1", "www."+plainHost, 1)}
}

func (c casino) framing(link string) string { return c.site + "/frame?src=" + url.QueryEscape(link) }

// hears waits for a message with these fields, and no others.
func (p page) hears(fields object) {
	p.t.Helper()
	fields["source"] = "paigow"
	await[bool](p, script(`JSON.parse(sessionStorage.heard ?? "[]")
		.some(message => JSON.stringify(Object.fromEntries(Object.entries(message).sort())) === JSON.stringify(%s))`, fields))
}

// reloadFrame reloads a frame alone, and waits for the page that takes its place.
func (p page) reloadFrame() page {
	p.t.Helper()
	p.run(`window.reloaded = false, document.querySelector("iframe").onload = () => (reloaded = true), 0`)
	await[bool](p.frame("iframe"), `(setTimeout(() => location.reload(), 50), true)`)
	await[bool](p, `reloaded`)
	return p.frame("iframe")
}

// allowDownloads returns the folder that the page's browser then saves them in.
func (p page) allowDownloads() string {
	folder := p.t.TempDir()
	opened := chromedp.FromContext(p.ctx)
	_, err := cdp.Call(p.ctx, opened.Browser, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, BrowserContextID: opened.BrowserContextID, DownloadPath: folder,
	})
	dealertest.Must(p.t, err)
	return folder
}

func TestAFrameWithTheManualsFlagsPlaysAndTellsItsParent(t *testing.T) {
	t.Parallel()
	c := openFramingCasino(t)
	link, mei := c.launch("Mei")
	site := visit(t, c.framing(link), desktop)
	table := site.frame("iframe")
	site.hears(object{"type": "balance", "balanceCents": "100000", "currency": "USD", "demo": false})
	site.hears(object{"type": "seated", "tableId": "t"})
	table.fill("Bet", "2000")
	table.press("Bet")
	site.hears(object{"type": "error", "reason": "INSUFFICIENT_FUNDS", "sessionOver": false})
	table.fill("Bet", "100")
	table.press("Bet")
	site.hears(object{"type": "roundStarted", "tableId": "t", "round": "1", "stakedCents": "10000"})
	table.press("House way")
	table.sees(".headline", "")
	balance := c.Balance(mei)
	site.hears(object{"type": "roundEnded", "tableId": "t", "round": "1", "netCents": fmt.Sprint(balance - 1000_00)})
	site.hears(object{"type": "balance", "balanceCents": fmt.Sprint(balance), "currency": "USD", "demo": false})

	table = site.reloadFrame()
	table.sees(".headline", "")
	table.press("History")
	downloads := site.allowDownloads()
	table.press("Download as CSV")
	crowd.Eventually(t, "the statement is saved", func() bool {
		saved, _ := os.ReadFile(filepath.Join(downloads, "statement.csv"))
		return strings.Contains(string(saved), "Result,tiles,t,1,")
	})
	table.press("Exit")
	site.arrives(atSite)
	site.hears(object{"type": "exit"})
	heard := read[string](site, `sessionStorage.heard`)
	if strings.Count(heard, "roundEnded") != 1 || strings.Contains(heard, "pgw_") {
		t.Errorf("the site heard %s", heard)
	}
}

func TestAParentThatIsNotListedHearsNothingEvenIfAProxyLetsItFrameThePage(t *testing.T) {
	t.Parallel()
	c := openFramingCasino(t)
	link, _ := c.launch("Mei")
	proxy := proxyTo(t, c.URL(), func(reply *http.Response) error {
		reply.Header.Del("Content-Security-Policy")
		return nil
	})
	c.site = strings.Replace(c.site, "www.", "not", 1)
	site := visit(t, c.framing(strings.Replace(link, c.URL(), proxy, 1)), desktop)
	table := site.frame("iframe")
	table.sees(".own", "Mei")
	// Messages arrive in order, so any of the page's own would come before this one.
	await[bool](table, `(parent.postMessage("last", "*"), true)`)
	if heard := await[string](site, `sessionStorage.heard?.includes("last") && sessionStorage.heard`); heard != `["last"]` {
		t.Errorf("the site heard %s", heard)
	}
}

// proxyTo serves a dealer with its replies altered, and returns its own address.
func proxyTo(t *testing.T, address string, alter func(*http.Response) error) string {
	target, err := url.Parse(address)
	dealertest.Must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(t.Output(), "", 0)
	proxy.ModifyResponse = alter
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	return server.URL
}

// chromiumBlockingStorage is a whole Chromium, whose user has blocked third parties' cookies, and all of the dealer's data.
func chromiumBlockingStorage(t *testing.T, address string) page {
	profile := t.TempDir()
	const settings = `{"profile": {"cookie_controls_mode": 1,
		"content_settings": {"exceptions": {"cookies": {"127.0.0.1,*": {"setting": 2}}}}}}`
	dealertest.Must(t, os.Mkdir(filepath.Join(profile, "Default"), 0o700))
	dealertest.Must(t, os.WriteFile(filepath.Join(profile, "Default", "Preferences"), []byte(settings), 0o600))
	// The test can reach into a frame only if that is in its parent's process.
	whole, stop, err := startChromium(dealertest.NeedProgram(t, "chromium"),
		chromedp.UserDataDir(profile), chromedp.Flag("disable-site-isolation-trials", true))
	t.Cleanup(stop)
	dealertest.Must(t, err)
	return open(whole, t, address, desktop)
}

func TestAFrameThatIsBarredFromStorageOutlivesAReloadButNotBack(t *testing.T) {
	t.Parallel()
	c := openFramingCasino(t)
	link, mei := c.launch("Mei")
	site := chromiumBlockingStorage(t, c.framing(link))
	table := site.frame("iframe")
	table.press("Bet")
	await[bool](table, `["sessionStorage", "localStorage"].every(name => {
		try { window[name] } catch (error) { return error.name === "SecurityError" }
	})`)
	const holding = `document.querySelector(".holding svg") && [...document.querySelectorAll(".holding svg")].map(e => e.ariaLabel)`
	hand := await[[]string](table, holding)

	for range 2 {
		table = site.reloadFrame()
		if now := await[[]string](table, holding); !slices.Equal(now, hand) {
			t.Errorf("held %q, and %q after a reload", hand, now)
		}
		if kept := await[string](table, `JSON.stringify([history.state, name, location.href])`); strings.Contains(kept, "pgw_") {
			t.Errorf("the frame has left its token in %s", kept)
		}
	}
	table.press("House way")
	table.sees(".headline", "")

	site.do(chromedp.Navigate(c.site))
	site.arrives(atSite)
	site.run(`void setTimeout(() => history.back(), 50)`)
	site.arrives(`!!document.querySelector("iframe")`)
	site.hears(object{"type": "error", "reason": "TOKEN_INVALID", "sessionOver": true})
	c.shutsOut(mei)
	c.seats("Mei")
}
