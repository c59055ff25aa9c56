//go:build browser

package web_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
)

// patience is how long anything may take on a slow machine. Nothing waits it out unless it is failing.
const patience = 3 * time.Minute

// plainHost and the names under it lead to loopback, but the browser does not take one for a secure context.
const plainHost = "casino.test"

var closeChromium = func() {}

func TestMain(m *testing.M) {
	defer func() { closeChromium() }()
	// The tests spend most of their time waiting for controls to come to rest. -parallel still overrides this.
	_ = flag.Set("test.parallel", strconv.Itoa(3*runtime.GOMAXPROCS(0)))
	m.Run()
}

// findChromium prefers the headless shell, which draws no window around each page and so takes far less time.
func findChromium() string {
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// chromium is started once, for all the tests.
var chromium = sync.OnceValues(func() (ctx context.Context, err error) {
	ctx, closeChromium, err = startChromium(findChromium())
	return ctx, err
})

func startChromium(path string, more ...chromedp.ExecAllocatorOption) (_ context.Context, stop func(), _ error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("ignore-certificate-errors", true), // it can reach only the tests' own dealers
		chromedp.Flag("allow-pre-commit-input", true),    // or input is dropped until a page is first painted
		chromedp.Flag("host-resolver-rules", "MAP *"+plainHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	ctx, _ := chromedp.NewContext(allocator)
	stop = func() {
		_ = chromedp.Cancel(ctx)
		release()
	}
	return ctx, stop, chromedp.Do(ctx)
}

func needChromium(t *testing.T) {
	t.Helper()
	if findChromium() == "" && os.Getenv("CI") == "true" {
		t.Fatal("chromium is not on PATH, and CI must run the browser tests")
	} else if findChromium() == "" {
		t.Skip("chromium is not on PATH, so the browser tests do not run")
	}
}

// start starts a dealer for a test that needs Chromium. Timers that a table does not set outlast any test.
func start(t *testing.T, tables ...dealer.TableConfig) *dealertest.House {
	t.Helper()
	needChromium(t)
	for _, table := range tables {
		game, err := games.Named(table.Game)
		dealertest.Must(t, err)
		for _, o := range game.Sheet.Options {
			if strings.HasSuffix(o.Key, "-timeout") && table.Options[o.Key] == "" {
				table.Options[o.Key] = "10m"
			}
		}
	}
	return dealertest.Start(t, dealer.Config{Tables: tables, Hosts: []string{plainHost}})
}

// A page is one person's browser, with storage of its own. Its methods end the test on an error.
type page struct {
	t   *testing.T
	ctx context.Context
	// A page in a frame has the frame, and the place of its corner.
	within    *chromedp.Node
	left, top float64
}

// frame is the page in a frame of this one, once it has one. It can do all but [read].
func (p page) frame(selector string) page {
	p.t.Helper()
	corner := await[[2]float64](p,
		script(`(e => !e.contentDocument && (box => [box.x, box.y])(e.getBoundingClientRect()))(document.querySelector(%s))`, selector))
	nodes, err := chromedp.Run(p.ctx, chromedp.Nodes(chromedp.CSS(selector)))
	dealertest.Must(p.t, err)
	return page{p.t, p.ctx, nodes[0], corner[0], corner[1]}
}

// visit opens an address in a window of some width. An exception or a breach of the policy fails the test.
func visit(t *testing.T, address string, width int64) page {
	t.Helper()
	browser, err := chromium()
	dealertest.Must(t, err)
	return open(browser, t, address, width, chromedp.WithNewBrowserContext())
}

// newTab opens an address beside a page, with the same storage.
func (p page) newTab(address string) page {
	p.t.Helper()
	return open(p.ctx, p.t, address, desktop)
}

func open(parent context.Context, t *testing.T, address string, width int64, options ...chromedp.ContextOption) page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	dealertest.Must(t, chromedp.Do(ctx))

	var listening sync.WaitGroup
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleException || strings.Contains(message.Text, "Content Security Policy") {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	p := page{t: t, ctx: ctx}
	p.do(chromedp.EmulateViewport(width, heightAt(width)), chromedp.Navigate(address))
	return p
}

func heightAt(width int64) int64 {
	if width == phone {
		return 667
	}
	return 800
}

var shots = flag.String("shots", "", "a folder for screenshots, at both widths")

// shot saves the screen for a person to look at, if that was asked for.
func (p page) shot(name string) {
	p.t.Helper()
	if *shots == "" {
		return
	}
	was := read[int64](p, `innerWidth`)
	for _, width := range []int64{phone + desktop - was, was} {
		p.do(chromedp.EmulateViewport(width, heightAt(width)))
		p.run(`scrollTo(0, 0), new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))`)
		await[bool](p, `!document.getAnimations().some(a => a.playState === "running")`)
		p.snap(fmt.Sprint(width, "-", name))
	}
}

// snap saves the screen as it is, if that was asked for.
func (p page) snap(name string) {
	p.t.Helper()
	if *shots == "" {
		return
	}
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	dealertest.Must(p.t, err)
	dealertest.Must(p.t, os.WriteFile(filepath.Join(*shots, name+".png"), picture, 0o600))
}

// emulate changes one of the browser's settings, by a command of its protocol.
func emulate[Settings any](p page, command cdp.Command[Settings, cdp.Empty], settings Settings) {
	p.t.Helper()
	_, err := cdp.Call(p.ctx, chromedp.FromContext(p.ctx).Target, command, settings)
	dealertest.Must(p.t, err)
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	dealertest.Must(p.t, chromedp.Do(ctx, steps...))
}

// script fills a format with its arguments as JavaScript values.
func script(format string, args ...any) string {
	values := make([]any, len(args))
	for i, arg := range args {
		values[i], _ = json.Marshal(arg)
	}
	return fmt.Sprintf(format, values...)
}

// await waits for an expression to be truthy, and returns its value.
func await[T any](p page, expression string) T {
	p.t.Helper()
	// What it reaches for may not be on the page yet.
	patient := `(() => { try { return (` + expression + `) } catch (error) { if (!(error instanceof TypeError)) throw error } })()`
	poll := chromedp.Poll[T](patient,
		chromedp.WithPollingInFrame(p.within), chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(patience))
	// Poll names the last page that chromedp has heard of, which just after a navigation may be the one before.
	if p.within == nil {
		poll = chromedp.Evaluate[T](`(async () => {
			for (;; await new Promise(resolve => setTimeout(resolve, 20))) {
				const value = await `+patient+`;
				if (value) return value;
			}
		})()`, chromedp.EvalAwaitPromise)
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, poll)
	if err != nil {
		shown, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.body.innerText`))
		p.t.Fatalf("waiting for %s: %v\nthe page says: %s", expression, err, strings.Join(strings.Fields(shown), " "))
	}
	return value
}

// arrives waits for an expression to be true on the page that this one is about to be replaced by.
func (p page) arrives(expression string) {
	p.t.Helper()
	crowd.Eventually(p.t, expression, func() bool {
		// It fails while there is no page.
		arrived, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](expression))
		return arrived
	})
}

// read is the value of an expression or a promise, now.
func read[T any](p page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	dealertest.Must(p.t, err)
	return value
}

func (p page) run(statements string) {
	p.t.Helper()
	read[chromedp.Void](p, statements)
}

// sees waits until something that a selector matches has some text.
func (p page) sees(selector, text string) {
	p.t.Helper()
	await[bool](p, script(`[...document.querySelectorAll(%s)].some(e => e.textContent.includes(%s))`, selector, text))
}

// labels is what a screen reader calls each thing that a selector matches, once there is one.
func (p page) labels(selector string) []string {
	p.t.Helper()
	p.sees(selector, "")
	return read[[]string](p, script(`[...document.querySelectorAll(%s)].map(e => e.ariaLabel)`, selector))
}

// aimAt gives the middle of a control once it is enabled, uncovered and, by the page's own last survey, at rest.
const aimAt = `(() => {
	const e = [...document.querySelectorAll(%s)].find(e => (e.ariaLabel ?? e.textContent).trim().startsWith(%s));
	if (!e || e.ariaDisabled === "true" || e.closest("[aria-busy=true]") || document.fonts.status !== "loaded") return;
	if (document.getAnimations().some(a => a.playState === "running")) return;
	e.scrollIntoView({block: "nearest"});
	const box = e.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
	if (window.aim?.e !== e || aim.at !== at.join()) {
		const fresh = window.aim = {e, at: at.join()};
		setTimeout(() => fresh.surveyed = true, 110); // the page surveys every 100 ms
	}
	if (!aim.surveyed || e.closest(":is(#app, #console) :is(button, label.tick)")?.hasAttribute("data-steady") === false) return;
	return e.contains(document.elementFromPoint(...at)) && at;
})()`

// find waits for a control whose label or text starts so to be ready for a tap, and returns its middle.
func (p page) find(selector, name string) (x, y float64) {
	p.t.Helper()
	at := await[[2]float64](p, script(aimAt, selector, name))
	return p.left + at[0], p.top + at[1]
}

// click clicks once. If the page has moved meanwhile, so that the click lands elsewhere or is ignored, the test fails.
func (p page) click(selector, name string) {
	p.t.Helper()
	x, y := p.find(selector, name)
	await[bool](p, `(window.fault = "never arrived", addEventListener("click", event => {
		window.fault = !event.composedPath().includes(aim.e) ? "landed on " + event.target.outerHTML.slice(0, 200)
			: event.defaultPrevented ? "was ignored" : "";
	}, {capture: true, once: true}), true)`)
	p.do(chromedp.MouseClickXY(x, y))
	// An error means that the click has led to another page.
	fault, _ := chromedp.Run(p.ctx, chromedp.Poll[[1]string](`[window.fault ?? ""]`, chromedp.WithPollingInFrame(p.within)))
	if fault[0] != "" {
		p.t.Fatalf("a click on %s %q %s", selector, name, fault[0])
	}
}

func (p page) press(name string) {
	p.t.Helper()
	p.click("button, a, summary", name)
}

// fill types over what a field holds.
func (p page) fill(label, text string) {
	p.t.Helper()
	p.click("label", label)
	await[bool](p, `(document.activeElement.select(), true)`)
	p.do(chromedp.KeyEvent(text))
}

// pick taps pieces of the holding, counting from 1.
func (p page) pick(places ...int) {
	p.t.Helper()
	for _, place := range places {
		p.click(fmt.Sprintf(".holding button:nth-child(%d)", place), "")
	}
}

// tabTo presses Tab until a control whose label or text starts so has the focus.
func (p page) tabTo(name string) {
	p.t.Helper()
	p.find("button, a", name)
	for range 60 {
		if read[bool](p,
			script(`(e => e.matches("button, a") && (e.ariaLabel ?? e.textContent).startsWith(%s))(document.activeElement)`, name)) {
			return
		}
		p.do(chromedp.KeyEvent("\t"))
	}
	p.t.Fatalf("Tab never reaches %q", name)
}

// fits fails the test if the page scrolls sideways.
func (p page) fits() {
	p.t.Helper()
	if over := read[int](p, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); over > 0 {
		p.t.Errorf("the page is %d px wider than its window", over)
	}
}

// arrive signs a guest up in the lobby, and sits them at a table.
func arrive(t *testing.T, house *dealertest.House, name, table string, width int64) page {
	t.Helper()
	p := visit(t, house.URL(), width)
	p.fill("Your name", name)
	p.press("Sit down: " + table)
	p.sees(".own", name)
	return p
}

// signIn opens the page with a player's token.
func signIn(t *testing.T, house *dealertest.House, player *dealertest.Player, route string, width int64) page {
	t.Helper()
	p := visit(t, house.URL()+route, width)
	p.press("I have a token")
	p.fill("Your token", player.Token)
	p.press("Sign in")
	p.sees(".balance", "")
	return p
}
