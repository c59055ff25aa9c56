//go:build linux

package crashtest

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

const (
	idleTables  = 10_000
	shortRounds = 5_000
)

// BenchmarkIdleTables measures a dealer with 10,000 tables, each with a player who sits and does nothing.
// It is one long measurement, so run it with -benchtime 1x.
func BenchmarkIdleTables(b *testing.B) {
	short, long := dealer.Config{Data: b.TempDir()}, dealer.Config{Data: b.TempDir()}
	s := serve(b, short)
	tokens := make([]string, idleTables)
	eachOf(b, idleTables, func(i int) error {
		guest, err := s.Dealer.CreateGuest(b.Context(), &pb.CreateGuestRequest{})
		if tokens[i] = guest.GetToken(); err == nil {
			_, err = s.Operator.CreateTable(b.Context(),
				&pb.CreateTableRequest{TableId: tableID(i), Options: map[string]string{"idle-timeout": "1h"}})
		}
		if err == nil {
			_, err = s.As(tokens[i]).Dealer.Sit(b.Context(), &pb.SitRequest{TableId: tableID(i)})
		}
		return err
	})
	s.playRounds(b, tokens, shortRounds)
	b.ReportMetric(s.megabytes(b, "VmHWM"), "MB-peak-while-seating")
	time.Sleep(35 * time.Second) // until the tables are dropped from memory
	b.ReportMetric(s.busyPercent(b), "%CPU-idle")
	b.ReportMetric(s.megabytes(b, "VmRSS"), "MB-idle")
	s.stop(b)

	dt.Must(b, os.CopyFS(long.Data, os.DirFS(short.Data)))
	s = serve(b, long)
	s.playRounds(b, tokens, 9*shortRounds)
	s.stop(b)

	// Starts alternate, so that both stores meet the same weather.
	var starts, sizes [2][]float64
	for n := range 2 * 15 {
		began := time.Now()
		s = serve(b, []dealer.Config{short, long}[n%2])
		_, err := s.Dealer.GetView(b.Context(), &pb.GetViewRequest{TableId: tableID(0)})
		dt.Must(b, err)
		starts[n%2] = append(starts[n%2], time.Since(began).Seconds()*1000)
		sizes[n%2] = append(sizes[n%2], s.megabytes(b, "VmHWM"))
		s.stop(b)
	}
	b.ReportMetric(median(starts[0]), "ms-to-start")
	b.ReportMetric(median(starts[1])/median(starts[0]), "x-start-with-10x-history")
	b.ReportMetric(median(sizes[0]), "MB-at-start")
	b.ReportMetric(median(sizes[1])/median(sizes[0]), "x-memory-with-10x-history")
	b.ReportMetric(0, "ns/op")
}

func tableID(i int) string { return fmt.Sprint("t", i) }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func eachOf(b *testing.B, n int, work func(i int) error) {
	var group errgroup.Group
	group.SetLimit(100)
	for i := range n {
		group.Go(func() error { return work(i) })
	}
	dt.Must(b, group.Wait())
}

// playRounds spreads rounds over the first thousand tables.
func (s *server) playRounds(b *testing.B, tokens []string, rounds int) {
	const tables = 1000
	eachOf(b, tables, func(i int) error {
		player := s.As(tokens[i]).Dealer
		first, err := player.GetView(b.Context(), &pb.GetViewRequest{TableId: tableID(i)})
		for n, view := 0, first.GetView(); n < 2*rounds/tables && err == nil; n++ {
			var reply *pb.ActResponse
			reply, err = player.Act(b.Context(), api.NewAct(view, []*pb.Move{dt.Bet(5_00), dt.HouseWay}[n%2]))
			view = reply.GetView()
		}
		return err
	})
}

func (s *server) stop(b *testing.B) {
	dt.Must(b, s.Close())
	s.End(syscall.SIGTERM)
}

// figures are the words after a label in one of the kernel's files on the dealer.
func (s *server) figures(b *testing.B, file, label string) []string {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", s.ID(), file))
	dt.Must(b, err)
	_, rest, _ := strings.Cut(string(text), label)
	return strings.Fields(rest)
}

func number(b *testing.B, text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	dt.Must(b, err)
	return value
}

func (s *server) megabytes(b *testing.B, kind string) float64 {
	return number(b, s.figures(b, "status", kind+":")[0]) * 1024 / 1e6
}

// busyPercent is how much of one core the dealer uses over ten seconds. The kernel counts in hundredths of a second.
func (s *server) busyPercent(b *testing.B) float64 {
	ticks := func() float64 {
		stat := s.figures(b, "stat", ")")
		return number(b, stat[11]) + number(b, stat[12])
	}
	before := ticks()
	time.Sleep(10 * time.Second)
	return (ticks() - before) / 10
}
