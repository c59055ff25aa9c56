package e2e_test

import (
	"context"
	"encoding/csv"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// flakyProxy passes connections on to an address, and cuts each after a random
// number of bytes one way or the other, losing requests, replies and streams.
func flakyProxy(t *testing.T, to string, random *rand.Rand) (address string, cuts func() int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	dt.Must(t, err)
	count := make(chan int, 1)
	go func() {
		accepted := 0
		for ; ; accepted++ {
			near, err := listener.Accept()
			if err != nil {
				count <- accepted - 1
				return
			}
			far, err := net.Dial("tcp", to)
			if err != nil {
				_ = near.Close()
				continue
			}
			pass := func(to, from net.Conn, bytes int64) {
				_, _ = io.CopyN(to, from, bytes)
				_, _ = near.Close(), far.Close()
			}
			go pass(far, near, 1_000+random.Int64N(40_000))
			go pass(near, far, 10_000+random.Int64N(400_000))
		}
	}()
	return listener.Addr().String(), func() int {
		_ = listener.Close()
		return <-count
	}
}

// A model pays a bet from the published level of each hand, with none of the dealer's code.
type model map[string]int

func readModel(t *testing.T) model {
	file, err := os.Open("../../paigow/testdata/tile-hands.csv")
	dt.Must(t, err)
	defer func() { _ = file.Close() }()
	rows, err := csv.NewReader(file).ReadAll()
	dt.Must(t, err)
	m := model{}
	for _, row := range rows[1:] {
		m[handKey(strings.Fields(row[0]))], err = strconv.Atoi(row[2])
		dt.Must(t, err)
	}
	return m
}

func handKey(tiles []string) string { return strings.Join(slices.Sorted(slices.Values(tiles)), " ") }

func (m model) gain(wager int64, player, banker *pb.Setting) int64 {
	level := func(hand *pb.Hand) int { return m[handKey(hand.GetPieces())] }
	front, rear := level(player.GetFront()) > level(banker.GetFront()), level(player.GetRear()) > level(banker.GetRear())
	switch {
	case front && rear:
		return wager - (wager+19)/20
	case front || rear:
		return 0
	default:
		return -wager
	}
}

func TestSevenClientsOnBadConnectionsMatchASimpleModel(t *testing.T) {
	t.Parallel()
	const rounds, bankroll = 200, 1_000_000_00
	config := withTables(dt.Table("t", "tiles", "bet-timeout=1h set-timeout=1h"))
	config.GuestBalance = "1000000"
	house, model := dt.Start(t, config), readModel(t)

	var players []*dt.Player
	for range 7 {
		players = append(players, house.Guest("").Sit("t"))
	}
	group, ctx := errgroup.WithContext(t.Context())
	for i, player := range players {
		address, cuts := flakyProxy(t, house.GRPCAddress(), rand.New(rand.NewPCG(uint64(i), 0)))
		client, err := api.Dial(address, api.Options{Token: player.Token})
		dt.Must(t, err)
		group.Go(func() error {
			gain, err := playByModel(ctx, client, model, rounds, rand.New(rand.NewPCG(uint64(i), 1)))
			_ = client.Close()
			if cuts() == 0 {
				t.Errorf("client %d was never cut off", i)
			}
			if got := house.Balance(player.Account); err == nil && got != bankroll+gain {
				t.Errorf("client %d has %d, and the model says %d", i, got, bankroll+gain)
			}
			return err
		})
	}
	dt.Must(t, group.Wait())
	if played := dt.CheckBooks(t, house.Config); played != rounds {
		t.Errorf("%d rounds were played", played)
	}
}

// playByModel bets and sets at random, and returns the gain that the model expects.
func playByModel(ctx context.Context, client *api.Client, model model, rounds int64, random *rand.Rand) (gain int64, _ error) {
	var wager, round, sequence int64
	var setting *pb.Setting
	for view, err := range client.Watch(ctx, "t") {
		if err != nil {
			return 0, err
		}
		if view.GetSequence() < sequence {
			continue
		}
		if round > 0 && view.GetRound() > round {
			gain += model.gain(wager, setting, view.GetLastResult().GetBanked().GetBankerSetting())
		}
		round = view.GetRound()
		if round > rounds {
			break
		}
		if !slices.Contains(view.GetAwaited(), view.GetPosition()) {
			continue
		}
		choice := view.GetChoices()[random.IntN(len(view.GetChoices()))]
		move := choice.GetMove()
		setting = choice.GetSetting()
		if !view.GetDealt() {
			wager = 5_00 + random.Int64N(200_00)
			move = dt.Bet(wager)
		}
		request := api.NewAct(view, move)
		for range 1 + random.IntN(10)/9 {
			response, err := client.Dealer.Act(ctx, request)
			if err != nil {
				return 0, err
			}
			sequence = response.GetView().GetSequence()
		}
	}
	return gain, nil
}
