//go:build linux

package crashtest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/metadata"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

const rush = 1000

// A site is the real binary, on a store of some kind, with a table of one seat and a table of five.
type site struct {
	dealers []*api.Client
}

func openSite(b *testing.B, dealers int, db, limits string) site {
	const settings = `
currency: USD
grpc: 127.0.0.1:0
http: "off"
behind-proxy: true
limits: {%s}
tables: [{id: private, options: {seats: 1, idle-timeout: 1h}}, {id: shared, options: {seats: 5, idle-timeout: 1h}}]
`
	folder := b.TempDir()
	file := filepath.Join(folder, "dealer.yaml")
	dt.Must(b, os.WriteFile(file, fmt.Appendf(nil, settings, limits), 0o600))
	var s site
	for range dealers {
		data := b.TempDir()
		served := launchWith(b, "--config", file, "--data", data, "--db", db, "--signing-key", filepath.Join(folder, "signing.key"))
		token, err := served.await(b, data).Operator.CreateToken(b.Context(), &pb.CreateTokenRequest{Role: pb.Role_ROLE_CASHIER})
		dt.Must(b, err)
		client, err := api.Dial(served.address, api.Options{Token: token.GetSecret()})
		dt.Must(b, err)
		b.Cleanup(func() { _ = client.Close() })
		s.dealers = append(s.dealers, client)
	}
	return s
}

// A seated player is one of the rush.
type seated struct {
	*api.Client
	account, table string
}

// launchAll launches the whole rush at once, each from an address of their own, and has them join a table.
func (s site) launchAll(b *testing.B, table string) []seated {
	players := make([]seated, rush)
	var launching errgroup.Group
	for i := range players {
		launching.Go(func() error {
			client := s.dealers[i%len(s.dealers)]
			launch, err := client.Operator.CreateLaunch(b.Context(),
				&pb.CreateLaunchRequest{ExternalId: fmt.Sprint(table, i), TableId: table})
			if err != nil {
				return err
			}
			ctx := metadata.AppendToOutgoingContext(b.Context(), "x-forwarded-for", fmt.Sprintf("198.18.%d.%d", i/250, i%250))
			session, err := client.As("").Dealer.RedeemLaunch(ctx, &pb.RedeemLaunchRequest{Code: launch.GetCode()})
			if err != nil {
				return err
			}
			player := client.As(session.GetToken())
			joined, err := player.Dealer.Join(ctx, &pb.JoinRequest{TableId: session.GetTableId()})
			players[i] = seated{player, session.GetAccount().GetId(), joined.GetView().GetTableId()}
			return err
		})
	}
	dt.Must(b, launching.Wait())
	return players
}

var siteStores = []struct {
	name    string
	dealers int
	db      func(*testing.B) string
}{
	{"SQLite", 1, func(*testing.B) string { return "" }},
	{"PostgreSQL", 1, func(b *testing.B) string { return pgtest.Start(b).Database(b) }},
	{"two-dealers", 2, func(b *testing.B) string { return pgtest.Start(b).Database(b) }},
}

// BenchmarkJoiningAtOnce gives the time until the last of the rush is seated, under the usual limits, and the tables that they take.
func BenchmarkJoiningAtOnce(b *testing.B) {
	for _, store := range siteStores {
		for _, table := range []string{"shared", "private"} {
			b.Run(store.name+"/"+table, func(b *testing.B) {
				for b.Loop() {
					s := openSite(b, store.dealers, store.db(b), "")
					began := time.Now()
					players := s.launchAll(b, table)
					b.ReportMetric(time.Since(began).Seconds(), "s-until-seated")
					tables := map[string]bool{}
					for _, p := range players {
						tables[p.table] = true
					}
					b.ReportMetric(float64(len(tables)), "tables")
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// playRounds has each player follow their table and play some rounds, as a client would, and gives the time that they all took.
func playRounds(b *testing.B, players []seated, rounds int64) time.Duration {
	began := time.Now()
	playing, ctx := errgroup.WithContext(b.Context())
	for _, p := range players {
		playing.Go(func() error { return p.play(ctx, rounds) })
	}
	dt.Must(b, playing.Wait())
	return time.Since(began)
}

func (p seated) play(ctx context.Context, rounds int64) error {
	var latest *pb.View
	var last int64
	for view, err := range p.Watch(ctx, p.table) {
		if err != nil {
			return err
		}
		last = cmp.Or(last, view.GetRound()+rounds-1)
		if view.GetSequence() > latest.GetSequence() {
			latest = view
		}
		for latest.GetRound() <= last && dt.Awaited(latest) {
			move := dt.Bet(5_00)
			if latest.GetDealt() {
				move = dt.HouseWay
			}
			reply, err := p.Dealer.Act(ctx, api.NewAct(latest, move))
			if err != nil {
				return err
			}
			latest = reply.GetView()
		}
		if latest.GetRound() > last {
			break
		}
	}
	return nil
}

// BenchmarkPrivateTables has a rush at tables of their own take turns with a rush at shared ones,
// and gives the median ratio of their rates.
func BenchmarkPrivateTables(b *testing.B) {
	const turns, rounds = 7, 5
	for _, store := range siteStores[:2] {
		b.Run(store.name, func(b *testing.B) {
			s := openSite(b, store.dealers, store.db(b), "calls-per-second: 1000000")
			both := [][]seated{s.launchAll(b, "shared"), s.launchAll(b, "private")}
			var paying errgroup.Group
			paying.SetLimit(100)
			for _, p := range slices.Concat(both...) {
				paying.Go(func() error {
					_, err := s.dealers[0].Operator.CreateTransfer(b.Context(),
						&pb.CreateTransferRequest{AccountId: p.account, Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: 10000_00})
					return err
				})
			}
			dt.Must(b, paying.Wait())

			var ratios, rates []float64
			for b.Loop() {
				for turn := range turns {
					var took [2]time.Duration
					for _, i := range []int{turn % 2, 1 - turn%2} {
						took[i] = playRounds(b, both[i], rounds)
					}
					ratios = append(ratios, float64(took[0])/float64(took[1]))
					rates = append(rates, 2*rounds*rush/took[0].Seconds())
				}
			}
			slices.Sort(ratios)
			slices.Sort(rates)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(rates[len(rates)/2], "shared-moves/s")
			b.ReportMetric(ratios[len(ratios)/2], "private/shared")
			b.ReportMetric(ratios[0], "least")
			b.ReportMetric(ratios[len(ratios)-1], "most")
		})
	}
}
