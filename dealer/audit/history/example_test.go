package history_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/paigow"
)

func Example() {
	file := strings.NewReader(`round,seat,wager,front,rear,banker_front,banker_rear,net
1,6,55.00,6-6 1-4,4-4 4-4,1-6 3-5,5-5 3-4,55.00`)
	report, err := history.Audit(file, history.Options{House: history.House{Rules: paigow.DefaultRules()}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0])
	// Output: line 2, round 1, seat 6: overpaid: a win on 55.00, less 2.75, nets 52.25, and the player got 55.00
}
