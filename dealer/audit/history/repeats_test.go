package history

import (
	"fmt"
	"testing"
)

// pokerRounds has a winning bet of 100 in each round, dealt differently, and ends each row as given.
func pokerRounds(header string, rows ...string) string {
	file := "front,rear,banker_front,banker_rear,seat,wager," + header + "\n"
	for i, row := range rows {
		suit := func(card int) byte { return "shdc"[(i>>(2*card))%4] }
		file += fmt.Sprintf("4s 4h,8d 8c K%c J%c 6h,Q%c Td,A%c 7c 5h 3d 2c,1,100,%s\n", suit(0), suit(1), suit(0), suit(1), row)
	}
	return file
}

func TestARoundThatIsPostedAgainLaterIsADuplicate(t *testing.T) {
	t.Parallel()
	file := pokerRounds("round,net,time", "1,95,2026-03-01 20:00", "2,95,2026-03-01 20:01", "3,95,2026-03-01 20:02")
	again := "4s 4h,8d 8c Ks Js 6h,Qs Td,As 7c 5h 3d 2c,1,100,1,95,2026-03-02 04:00"
	if report := mustAudit(t, file+again, under(t)); brief(report) != "5,duplicate" {
		t.Errorf("got %v", report.Findings)
	}
}

func TestNumbersMayStartAgainWithinTheHour(t *testing.T) {
	t.Parallel()
	file := pokerRounds("round,net,date,time", "1,95,2026-03-01,20:01", "2,95,2026-03-01,20:02", "3,95,2026-03-01,20:03",
		"1,95,2026-03-01,20:31", "2,95,2026-03-01,20:32", "3,95,2026-03-01,20:33")
	if report := mustAudit(t, file, under(t)); report.Rounds != 6 || len(report.Findings) > 0 {
		t.Errorf("got %d rounds and %v", report.Rounds, report.Findings)
	}
}

func TestARoundsNumberMayFollowItsDate(t *testing.T) {
	t.Parallel()
	file := pokerRounds("round,net", "20260301-001,95", "20260301-003,95", "20260302-001,95")
	if report := mustAudit(t, file, under(t)); report.Rounds != 3 || brief(report) != "3,missing-round" {
		t.Errorf("got %d rounds and %v", report.Rounds, report.Findings)
	}
}
