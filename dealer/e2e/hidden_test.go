package e2e_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/fair"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow"
)

// twinSeeds finds two client seeds for seat 2 that give seat 1 the same tiles
// and dice, and other tiles to seat 2 and the house.
func twinSeeds(seed fair.Seed) (a, b string) {
	found := map[string]string{}
	for n := 0; ; n++ {
		stream := seed.Stream("t", 1, []string{"1:mine", fair.Field(2, fmt.Sprint(n))})
		woodpile := paigow.ShuffleWoodpile(stream.Shuffle)
		dice := paigow.Dice{stream.Below(6) + 1, stream.Below(6) + 1, stream.Below(6) + 1}
		seen := fmt.Sprint(dice, woodpile.Deal(paigow.Plain, dice.First(0, paigow.Positions))[1])
		if earlier, ok := found[seen]; ok {
			return earlier, fmt.Sprint(n)
		}
		found[seen] = fmt.Sprint(n)
	}
}

func TestNothingReceivedBeforeTheEndDependsOnHiddenTiles(t *testing.T) {
	t.Parallel()
	seed := fair.Seed{1}
	// deal returns all that seat 1 and the house's staff receive up to the last move, and then the result.
	deal := func(otherSeed string) (received []string, result *pb.BankedResult) {
		house := dt.Start(t, dt.WithSeeds(withTables(dt.Table("t", "tiles", "")), func() fair.Seed { return seed }))
		ctx := t.Context()
		mei, li := house.Guest("Mei").Sit("t"), house.Guest("Li").Sit("t")
		note := func(view *pb.View, err error) {
			if view != nil {
				view.Deadline = nil // which is the clock's
			}
			wire, _ := proto.MarshalOptions{Deterministic: true}.Marshal(view)
			received = append(received, fmt.Sprintf("%q %v", wire, err))
		}
		move := func(player *dt.Player, move *pb.Move, clientSeed string) {
			request := api.NewAct(player.View(), move)
			request.Commitment, request.ClientSeed = player.View().GetCommitment(), clientSeed
			reply, err := player.Dealer.Act(ctx, request)
			dt.Must(t, err)
			if player == mei {
				note(reply.GetView(), nil)
			}
			note(mei.Await(func(*pb.View) bool { return true }), nil)
			staff, err := house.Client.Dealer.GetView(ctx, &pb.GetViewRequest{TableId: "t"})
			note(staff.GetView(), err)
		}

		move(mei, dt.Bet(10_00), "mine")
		move(li, dt.Bet(20_00), otherSeed)
		move(li, li.View().GetChoices()[1].GetMove(), "")
		// Naming tiles must not tell where they are.
		for tile := range paigow.Tile(paigow.TileCount) {
			if !slices.Contains(mei.View().GetBanked().GetHolding(), tile.String()) {
				note(mei.Try(setHands(mei.View().GetBanked().GetHolding()[0]+" "+tile.String(), "")))
			}
		}
		note(nil, errorOf(mei.Dealer.GetReceipt(ctx, &pb.GetReceiptRequest{TableId: "t", Round: 1})))
		note(nil, errorOf(house.Client.Dealer.GetReceipt(ctx, &pb.GetReceiptRequest{TableId: "t", Round: 1})))
		history, err := mei.Dealer.ListRounds(ctx, &pb.ListRoundsRequest{})
		received = append(received, fmt.Sprint(len(history.GetRounds()), err))

		records, err := house.Operator.ReadRecords(ctx, &pb.ReadRecordsRequest{})
		dt.Must(t, err)
		batch, err := records.Recv()
		dt.Must(t, err)
		for _, record := range batch.GetRecords() {
			if entry := record.GetEntry(); entry.GetSequence() > 1 {
				received = append(received, fmt.Sprintf("%x %v", entry.GetEntry(), entry.GetMovements()))
			}
		}
		return received, mei.Do(dt.HouseWay).GetLastResult().GetBanked()
	}

	a, b := twinSeeds(seed)
	first, firstResult := deal(a)
	second, secondResult := deal(b)
	if proto.Equal(firstResult.GetBankerSetting(), secondResult.GetBankerSetting()) ||
		proto.Equal(firstResult.GetBets()[1].GetSetting(), secondResult.GetBets()[1].GetSetting()) {
		t.Fatal("the two deals hid the same tiles")
	}
	if len(first) < 30 || !slices.Equal(first, second) {
		t.Errorf("one deal showed\n%s\nand the other\n%s", strings.Join(first, "\n"), strings.Join(second, "\n"))
	}
}

// A lockedBuffer is a log that a test can read while a dealer writes it.
type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func (b *lockedBuffer) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(b, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

func TestAPanicStopsOneTableAndLogsNoSecret(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	var seeds []fair.Seed
	var broken sync.Mutex
	config := dt.WithSeeds(withTables(dt.Table("bad", "tiles", ""), dt.Table("good", "tiles", "")), func() fair.Seed {
		if !broken.TryLock() {
			panic(fmt.Sprintf("%x", seeds))
		}
		defer broken.Unlock()
		seeds = append(seeds, fair.NewSeed())
		return seeds[len(seeds)-1]
	})

	config.Log = log.logger()
	house := dt.Start(t, config)
	mei, li := house.Guest("Mei").Sit("bad"), house.Guest("Li").Sit("good")
	held := mei.Do(dt.Bet(25_00)).GetBanked().GetHolding()

	broken.Lock()
	_, err := mei.Try(dt.HouseWay)
	broken.Unlock()
	refused(t, err, codes.Internal, "TABLE_STOPPED", "bad")
	refused(t, errorOf(mei.Dealer.GetView(t.Context(), &pb.GetViewRequest{TableId: "bad"})), codes.Internal, "TABLE_STOPPED", "escrow")
	dt.Play(li)
	_, _ = mei.As(mei.Token+"x").Dealer.GetBalance(t.Context(), &pb.GetBalanceRequest{})

	metrics := scrape(t, house).body
	if !strings.Contains(log.String(), "a table has stopped") || !strings.Contains(metrics, "paigow_tables_stopped 1") {
		t.Errorf("the stop went unreported: %s", log.String())
	}
	operator, err := dealer.OperatorToken(house.Data())
	dt.Must(t, err)
	secrets := []string{mei.Token, li.Token, operator}
	for _, seed := range seeds {
		secrets = append(secrets, fmt.Sprintf("%x", seed[:8]))
	}
	for _, secret := range secrets {
		if strings.Contains(log.String()+metrics, secret) {
			t.Errorf("%s is in the log or the metrics", secret)
		}
	}

	house.Restart()
	if got := mei.View().GetBanked().GetHolding(); !slices.Equal(got, held) {
		t.Errorf("the hand was %v, and after a restart is %v", held, got)
	}
	mei.Do(dt.HouseWay)
	dt.CheckBooks(t, house.Config)
}
