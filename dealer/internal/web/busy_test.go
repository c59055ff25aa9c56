//go:build browser

package web_test

import (
	"testing"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestThePageWaitsOutTheLimitOnCalls(t *testing.T) {
	t.Parallel()
	needChromium(t)
	// One call for the history uses up a second of this.
	house := dealertest.Start(t, dealer.Config{
		Currency: "USD", Limits: dealer.Limits{CallsPerSecond: 8}, Tables: []dealer.TableConfig{dealertest.Table("t", "tiles", "")},
	})
	mei := house.Customer("Mei").Sit("t")
	p := visit(t, house.URL()+"/#/table/t", phone)
	p.fill("Your token", mei.Token)
	p.press("Sign in")
	p.press("History")
	p.sees(".statement-line", "+10,000")
	for range 3 {
		p.download("Download as CSV")
	}
}
