//go:build browser

package web_test

import (
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestAnAuditorFindsWhoChangedWhat(t *testing.T) {
	house := start(t, dealertest.Table("pit", "tiles", ""))
	ctx, mei := t.Context(), house.Customer(hostile).Sit("pit")
	for _, source := range []string{"extends: best-rear\n", "extends: standard\n"} {
		_, err := house.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: "ours", Source: []byte(source)})
		dealertest.Must(t, err)
	}
	_, err := house.Operator.UpdateTable(ctx,
		&pb.UpdateTableRequest{TableId: "pit", Options: map[string]string{"commission": "25%", "way": "ours"}})
	dealertest.Must(t, err)

	c := openConsole(t, house, pb.Role_ROLE_AUDITOR, "#/floor/pit")
	c.click("a", "Its log")
	c.sees("tbody tr", "commission 5% → 25%")
	c.sees("tbody tr", hostile)
	c.looks("log")

	c.click("tbody a", "Way ours")
	c.sees("tbody tr", "Installed a way")
	c.click("summary", "The text before")
	c.sees("details[open] pre", "extends: best-rear")

	c.goTo("Log")
	c.fill("Account id", mei.Account+"\r")
	c.sees("tbody tr", "amount 10000.00")
	c.fill("Author", "nobody\r")
	c.sees("main", "The log has no such change")
}
