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

func TestTheExampleSiteFramesATableThatPlaysFromItsWallet(t *testing.T) {
	t.Parallel()
	needChromium(t)
	address := startExampleSite(t)
	site := visit(t, address, desktop)
	site.sees("#balance", "1000.00")
	site.press("Play Pai Gow")

	table := site.frame("#table")
	table.sees(".own", "Mei")
	table.sees(".balance", "1,000.00")
	table.fill("Bet", "600")
	table.press("Bet")
	table.sees(".controls .notice", "That would pass your loss limit of 500.00")
	table.fill("Bet", "100")
	table.press("Bet")
	site.sees("#balance", "900.00")
	table.press("House way")
	table.sees(".verdict", "Shuffle verified")
	after := map[string]string{"You w": "1,095.00", "Push": "1,000.00", "You l": "900.00"}
	for outcome, balance := range after {
		if strings.HasPrefix(await[string](table, `document.querySelector(".headline")?.textContent`), outcome) {
			table.sees(".balance", balance)
			site.sees("#balance", strings.ReplaceAll(balance, ",", ""))
			delete(after, outcome)
		}
	}
	if len(after) != 2 {
		t.Errorf("the outcome was none of %v", after)
	}
	site.run(`fetch("/statement.csv").then((reply) => reply.text()).then((text) => (window.statement = text))`)
	text := await[string](site, `window.statement`)
	_, err := reconcile.Read(t.Context(), strings.NewReader(text), reconcile.Format{})
	if err != nil || !strings.Contains(text, `"debit","mei","100.00"`) {
		t.Errorf("the site's statement is %s: %v", text, err)
	}
	site.run(`window.stayed = true`)
	table.press("Exit")
	site.arrives(`!window.stayed && !!document.querySelector("#table:not([src])")`)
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
	p.sees("h1", "This link")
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
