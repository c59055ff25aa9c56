//go:build linux

package crashtest

import (
	"strings"
	"syscall"
	"testing"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestADealerThatWasFrozenGivesGrace(t *testing.T) {
	t.Parallel()
	config := dealer.Config{Data: t.TempDir(), Grace: 2 * time.Second}
	s := serve(t, config)
	s.openTable(t, dt.Table("t", "tiles", "set-timeout=2s alone-timeout=1ms"))
	guest, err := s.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{})
	dt.Must(t, err)
	mei := dt.Join(t, s.Client, guest.GetToken(), "").Sit("t")
	deadline := mei.Do(dt.Bet(25_00)).GetDeadline().AsTime()

	// The freeze outlasts the deadline, and the grace of starting.
	dt.Must(t, syscall.Kill(s.ID(), syscall.SIGSTOP))
	time.Sleep(time.Until(deadline.Add(time.Second)))
	thawed := time.Now()
	dt.Must(t, syscall.Kill(s.ID(), syscall.SIGCONT))

	mei.Await(func(view *pb.View) bool { return view.GetRound() > 1 })
	history, err := mei.Dealer.ListRounds(t.Context(), &pb.ListRoundsRequest{})
	dt.Must(t, err)
	if ended := history.GetRounds()[0].GetEndTime().AsTime(); ended.Before(thawed.Add(config.Grace)) ||
		!strings.Contains(s.Log(), "was frozen") {
		t.Errorf("thawed at %v, the dealer ended the round at %v, and logged %q", thawed, ended, s.Log())
	}
}
