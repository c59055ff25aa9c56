//go:build browser

package web_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/child"
	"github.com/paigow/paigow/dealer/internal/crowd"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/wallettest"
	"github.com/paigow/paigow/internal/reconcile"
)

// startExampleSite starts the manual's site and its dealer, and returns the site's address.
func startExampleSite(t *testing.T) string {
	folder := filepath.Join("..", "..", "..", "docs", "example-site")
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil && os.Getenv("CI") != "true" {
		t.Skip("run npm ci in docs/example-site first")
	}
	cmd := exec.Command(dealertest.NeedProgram(t, "node"), "start.js")
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "PORT=0", "GOFLAGS=-buildvcs=false")
	output, err := cmd.StdoutPipe()
	dealertest.Must(t, err)
	site, lines := child.Start(t, cmd, syscall.SIGTERM), bufio.NewScanner(output)
	if !lines.Scan() {
		t.Fatalf("the site did not start: %s", site.Log())
	}
	return strings.Fields(lines.Text())[1]
}

// playFrom presses one of the example site's buttons, and gives the page that its frame then loads.
func (p page) playFrom(button string) page {
	p.t.Helper()
	p.run(`document.querySelector("#messages").replaceChildren()`)
	p.press(button)
	p.sees("#messages", `"type":"seated"`)
	return p.frame("#table")
}

func TestTheExampleSiteHasTwoPlayersTwoCurrenciesAndADemo(t *testing.T) {
	t.Parallel()
	needChromium(t)
	address := startExampleSite(t)
	site := visit(t, address, desktop)
	table := site.playFrom("Try the demo")
	table.sees(".session-bar", "Demo")
	site.sees("#messages", `"demo":true`)
	site.press("Sign in as Mei")
	site.sees("#balance", "$1,000.00 and ¥100,000")

	table = site.playFrom("Play in dollars")
	table.sees(".own", "Mei")
	table.sees(".brand", "Example casino")
	table.sees(".purse", "1,000.00 USD")
	table.fill("Bet", "600")
	table.press("Bet")
	table.sees(".controls .notice", "That would pass your loss limit of 500 USD")
	site.sees("#messages", `"reason":"WALLET_REFUSED"`)
	table.fill("Bet", "100")
	table.press("Bet")
	site.sees("#balance", "$900.00 and ¥100,000")
	site.do(chromedp.Reload())
	site.sees("#messages", "roundStarted")
	table = site.frame("#table")
	table.press("House way")
	table.sees(".verdict", "Shuffle verified")
	headline := await[string](table, `document.querySelector(".headline")?.textContent.match(/You w|Push|You l/)[0]`)
	dollars := map[string]string{"You w": "1,095.00", "Push": "1,000.00", "You l": "900.00"}[headline]
	table.sees(".purse", dollars+" USD")
	site.sees("#balance", "$"+dollars+" and ¥100,000")
	site.sees("#messages", "roundEnded")
	site.shot("example-site")

	li := visit(t, address, desktop)
	li.press("Sign in as Li")
	inYen := li.playFrom("Play in yen")
	inYen.press("Bet 500")
	inYen.sees(".purse", "99,500 JPY")
	li.sees("#balance", "$1,000.00 and ¥99,500")
	li.press("Sign out")
	li.find("button", "Sign in as Mei")

	// Signing out has had the dealer finish the hand.
	var text string
	crowd.Eventually(t, "the hand is paid", func() bool {
		text = read[string](site, `fetch("/statement.csv").then((reply) => reply.text())`)
		return strings.Contains(text, `"credit","li","JPY"`)
	})
	_, err := reconcile.Read(t.Context(), strings.NewReader(text), reconcile.Format{})
	if err != nil || !strings.Contains(text, `"debit","mei","USD","100.00"`) {
		t.Errorf("the site's statement is %s: %v", text, err)
	}
	site.frame("#table").press("Exit")
	await[bool](site, `!!document.querySelector("#table:not([src])") && !location.hash`)
}

func TestALaunchedPlayerKeepsTheirHandWhileTheWalletIsDownAndAUsedLinkSignsNobodyIn(t *testing.T) {
	t.Parallel()
	needChromium(t)
	wallet := wallettest.Start(t)
	house := dealertest.Start(t, dealer.Config{Currency: "USD", Wallet: wallet.Config})
	launch, err := house.Operator.CreateLaunch(t.Context(),
		&pb.CreateLaunchRequest{ExternalId: "m-17", Name: "Mei", TableId: "tiles", ReturnUrl: "https://casino.test/"})
	dealertest.Must(t, err)
	p := visit(t, launch.GetUrl(), phone)
	p.press("Bet")
	p.sees(".balance", "9,995.00")
	p.fits()

	wallet.Fail(wallettest.Before, "balance", "debit")
	p.do(chromedp.Reload())
	p.sees(".balance", "—")
	p.press("House way")
	p.press("Repeat bet")
	p.sees(".controls .notice", "wallet is not answering")

	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(launch.GetUrl()))
	p.sees("h1", "This link has been used")
	p.find("button", "Back to the site")
}

func TestAPlayerIsShownWhatIsOwedAndIsKnownWithoutTheWallet(t *testing.T) {
	t.Parallel()
	needChromium(t)
	wallet := wallettest.Start(t)
	wallet.Config.Timeout = 20 * time.Second
	house := dealertest.Start(t, dealer.Config{Currency: "USD", Wallet: wallet.Config})
	mei := house.Launch("Mei").Sit("tiles")
	house.Launch("Li").Sit("tiles")
	wallet.Fail(wallettest.Before, "credit")
	mei.Do(dealertest.Bet(25_00))
	mei.Do(dealertest.Withdraw)
	launch := func() string {
		launched, err := house.Operator.CreateLaunch(t.Context(), &pb.CreateLaunchRequest{ExternalId: "Mei"})
		dealertest.Must(t, err)
		return launched.GetUrl()
	}
	p := visit(t, launch(), phone)
	p.sees(".balance", "9,975.00")
	p.sees(".purse", "+25.00 on its way")
	p.fits()
	p.shot("owed")

	// The wallet now answers nothing for as long as it is waited for.
	wallet.Fail(wallettest.Late, "balance", "credit")
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(launch()))
	p.sees(".balance", "—")
	p.do(chromedp.Reload())
	p.sees(".purse", "+25.00 on its way")
	p.sees("main", "You have a seat")
}
