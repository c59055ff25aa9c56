//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/web"
)

// hostile is a name that would show as less than itself if it were taken for markup.
const hostile = "<i>Mei</i> & Co"

// A console is a page that a member of staff has signed in to.
type console struct {
	page
	token *pb.CreateTokenResponse
}

func openConsole(t *testing.T, house *dealertest.House, role pb.Role, route string) console {
	t.Helper()
	token, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: role, Label: "Ada"})
	dealertest.Must(t, err)
	c := console{visit(t, house.URL()+"/console"+route, 1280), token}
	c.signInWith(token.GetSecret())
	c.sees(".bar", "Sign out")
	// Nobody is to be offered what their role would only be refused.
	c.run(`{
		const plain = fetch;
		window.refusals = [];
		window.fetch = window.realFetch = async (path, init) => {
			const response = await plain(path, init);
			if (response.status === 403) refusals.push(path);
			return response;
		};
	}`)
	return c
}

func (c console) signInWith(secret string) {
	c.t.Helper()
	c.fill("Your token", secret)
	c.press("Sign in")
}

func (c console) goTo(screen string) {
	c.t.Helper()
	c.click("nav a", screen)
	c.sees("nav [aria-current]", screen)
}

// choose picks the option of a labelled list whose text starts so.
func (c console) choose(label, option string) {
	c.t.Helper()
	await[bool](c.page, script(`(() => {
		const list = [...document.querySelectorAll("label")].find(e => e.firstChild.textContent === %s)?.querySelector("select");
		const option = [...(list?.options ?? [])].find(e => e.textContent.startsWith(%s));
		return option && (list.value = option.value, list.dispatchEvent(new Event("change", {bubbles: true})));
	})()`, label, option))
}

// upload gives the screen a file.
func (c console) upload(content string) {
	c.t.Helper()
	file := filepath.Join(c.t.TempDir(), "upload")
	dealertest.Must(c.t, os.WriteFile(file, []byte(content), 0o600))
	c.find("label", "Upload")
	c.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{file}))
}

// confirm answers a question that says some words, and closes it once it has said others.
func (c console) confirm(warning, verb, outcome string) {
	c.t.Helper()
	c.sees("dialog", warning)
	c.click("dialog button", verb)
	c.finish(outcome)
}

func (c console) finish(outcome string) {
	c.t.Helper()
	c.sees("dialog .outcome", outcome)
	c.dismiss("Done")
}

func (c console) dismiss(button string) {
	c.t.Helper()
	c.click("dialog button", button)
	await[bool](c.page, `!document.querySelector("dialog")`)
}

// lacks fails the test if the page, as it stands, has a control or an option that starts with any of some names.
func (c console) lacks(names ...string) {
	c.t.Helper()
	found := read[[]string](c.page,
		script(`[...document.querySelectorAll("button, a, option")].map(e => e.textContent)
			.filter(text => %s.some(name => text.startsWith(name)))`, names))
	if len(found) > 0 {
		c.t.Errorf("the page offers %q", found)
	}
}

func (c console) hasScreens(want string) {
	c.t.Helper()
	if got := read[string](c.page, `[...document.querySelectorAll("nav a")].map(e => e.textContent).join(" ")`); got != want {
		c.t.Errorf("the screens are %s, want %s", got, want)
	}
}

// looks checks a screen on a phone and on a desk, and saves a picture of each if -shots names a folder.
func (c console) looks(name string) {
	c.t.Helper()
	for _, size := range [][2]int64{{375, 667}, {1280, 800}} {
		c.do(chromedp.EmulateViewport(size[0], size[1]))
		await[bool](c.page, script(`innerWidth === %s`, size[0]))
		c.fits()
		if *shots != "" {
			picture, err := chromedp.Run(c.ctx, chromedp.FullScreenshot(100))
			dealertest.Must(c.t, err)
			dealertest.Must(c.t, os.WriteFile(filepath.Join(*shots, fmt.Sprintf("console-%s-%d.png", name, size[0])), picture, 0o600))
		}
	}
	if refused := read[[]string](c.page, `window.refusals ?? []`); len(refused) > 0 {
		c.t.Errorf("by %s, the role was refused %q", name, refused)
	}
}

func TestNoSiteCanFrameTheConsoleAndNoPlayerLoadsIt(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]string{"/": "https://casino.example", "/console": "'none'", "/console.html": "'none'"} {
		reply := httptest.NewRecorder()
		web.Handler(web.Site{Origins: []string{"https://casino.example"}}).ServeHTTP(reply, httptest.NewRequest("GET", path, nil))
		policy := reply.Header().Get("Content-Security-Policy")
		if reply.Code != http.StatusOK || !strings.HasSuffix(policy, "frame-ancestors "+want) || strings.Contains(policy, "unsafe") {
			t.Errorf("%s gives %d, with the policy %q", path, reply.Code, policy)
		}
	}
	if to := request("GET", "/console/").Header().Get("Location"); to != "../console" {
		t.Errorf("/console/ leads to %q", to)
	}
	if !strings.Contains(request("GET", "/console.js").Body.String(), "wallet/owed") ||
		strings.Contains(request("GET", "/app.js").Body.String(), "wallet/owed") {
		t.Error("the console's calls are not in its bundle alone")
	}
}

func TestBackDoesNotReturnToAConsoleThatIsSignedIn(t *testing.T) {
	t.Parallel()
	house := start(t)
	c := openConsole(t, house, pb.Role_ROLE_CASHIER, "")
	c.run(`["pagehide", "pageshow"].forEach(name => dispatchEvent(new PageTransitionEvent(name, {persisted: true})))`)
	c.sees(".door", "Your token")
}

func TestAStaffTokenIsStoredNowhereAndMixesWithNoPlayers(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("t", "tiles", ""))
	mei := house.Guest("Mei")
	c := openConsole(t, house, pb.Role_ROLE_CASHIER, "#/accounts")
	c.sees(".grid", "Mei")
	if kept := read[string](c.page,
		`JSON.stringify([localStorage, sessionStorage, document.cookie, history.state])`); kept != `[{},{},"",null]` {
		t.Errorf("the browser keeps %s", kept)
	}

	// A player signs in from another tab.
	c.run(script(`localStorage.setItem("paigow.token", JSON.stringify(%s));
		dispatchEvent(new StorageEvent("storage", {key: "paigow.token"}))`, mei.Token))
	c.goTo("Transfers")
	c.sees(".grid", "Deposit")

	_, err := house.Operator.RevokeToken(t.Context(), &pb.RevokeTokenRequest{TokenId: c.token.GetToken().GetId()})
	dealertest.Must(t, err)
	c.sees(".door .notice", "The token has been revoked")
	c.looks("sign-in")
	c.signInWith(mei.Token)
	c.sees(".door .notice", "That is a player's token")
	if kept := read[string](c.page, `localStorage.getItem("paigow.token")`); !strings.Contains(kept, mei.Token) {
		t.Errorf("the player's token has become %s", kept)
	}
}
