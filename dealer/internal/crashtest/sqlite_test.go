//go:build linux

package crashtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

const (
	serving    = grpc_health_v1.HealthCheckResponse_SERVING
	notServing = grpc_health_v1.HealthCheckResponse_NOT_SERVING
)

func (s *server) guest(t testing.TB, table string) *dt.Player {
	t.Helper()
	guest, err := s.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{})
	dt.Must(t, err)
	return dt.Join(t, s.Client, guest.GetToken(), table).Sit(table)
}

func (s *server) hasBalance(t *testing.T, player *dt.Player, wanted int64) {
	t.Helper()
	response, err := s.Operator.GetAccount(t.Context(), &pb.GetAccountRequest{AccountId: player.Account})
	if dt.Must(t, err); response.GetAccount().GetBalanceCents() != wanted {
		t.Errorf("the balance is %d, not %d", response.GetAccount().GetBalanceCents(), wanted)
	}
}

// finishesAsDealt has a player who bet 25.00 finish the round of a view at another dealer.
func (s *server) finishesAsDealt(t *testing.T, player *dt.Player, dealt *pb.View) {
	t.Helper()
	if player = player.Via(s.Client); !proto.Equal(player.View(), dealt) {
		t.Fatalf("the view was %v, and is %v", dealt, player.View())
	}
	result := player.Do(dt.HouseWay).GetLastResult()
	bet := result.GetBanked().GetBets()[0]
	tiles := slices.Concat(bet.GetSetting().GetFront().GetPieces(), bet.GetSetting().GetRear().GetPieces())
	if result.GetCommitment() != dealt.GetCommitment() ||
		!slices.Equal(slices.Sorted(slices.Values(tiles)), slices.Sorted(slices.Values(dealt.GetBanked().GetHolding()))) {
		t.Errorf("the round was dealt as %v, and ended as %v", dealt, result)
	}
	s.hasBalance(t, player, 10000_00+bet.GetNetCents())
}

func TestKilledAfterTheBetsItFinishesTheRoundWithTheSameTiles(t *testing.T) {
	t.Parallel()
	config := dealer.Config{Data: t.TempDir()}
	s := serve(t, config)
	s.openTable(t, dt.Table("t", "tiles", "set-timeout=1h"))
	mei := s.guest(t, "t")
	dealt := mei.Do(dt.Bet(25_00))
	s.kill(t)
	// The store can be audited as the crash left it.
	paigow(t, 0, "audit", "--data", config.Data)
	serve(t, config).finishesAsDealt(t, mei, dealt)
	dt.CheckBooks(t, config)
}

// limitFiles has the kernel refuse a dealer's writes past a size, in the middle of a page if need be.
func (s *server) limitFiles(t *testing.T, size uint64) {
	var limit unix.Rlimit
	dt.Must(t, unix.Prlimit(s.ID(), unix.RLIMIT_FSIZE, nil, &limit))
	limit.Cur = min(size, limit.Max)
	dt.Must(t, unix.Prlimit(s.ID(), unix.RLIMIT_FSIZE, &limit, nil))
}

func TestAFullDiskLosesNothingAndTheDealerComesBackByItself(t *testing.T) {
	t.Parallel()
	config := dealer.Config{Data: t.TempDir()}
	s := serve(t, config)
	players := crowd.Start(t, *seed, s.Client)
	fill := func() {
		players.Await(50)
		log, err := os.Stat(filepath.Join(config.Data, "paigow.db-wal"))
		dt.Must(t, err)
		s.limitFiles(t, uint64(log.Size())+12_345)
		s.awaitHealth(t, notServing)
	}
	fill()
	s.limitFiles(t, 1)
	if _, err := s.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{}); api.ReasonOf(err) != pb.Reason_REASON_UNAVAILABLE {
		t.Errorf("with the disk full, a write gave %v", err)
	}
	s.limitFiles(t, unix.RLIM_INFINITY)
	s.awaitHealth(t, serving)

	// This time it is killed with a torn write at the end of its log.
	fill()
	s.kill(t)
	s = serve(t, config)
	players.Use(s.Client)
	players.Await(50)
	players.Check(config)
}

func says(t *testing.T, output string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(output, word) {
			t.Errorf("%q is not in:\n%s", word, output)
		}
	}
}

func TestTheBackupAndRestoreCommands(t *testing.T) {
	t.Parallel()
	config, restored := dealer.Config{Data: t.TempDir()}, dealer.Config{Data: filepath.Join(t.TempDir(), "restored")}
	backup := filepath.Join(t.TempDir(), "monday")
	s := serve(t, config)
	s.openTable(t, dt.Table("dealt", "tiles", "set-timeout=1h"))
	s.openTable(t, dt.Table("open", "tiles", "bet-timeout=1h"))
	mei, li := s.guest(t, "dealt"), s.guest(t, "open")
	s.guest(t, "open")
	dealt, open := mei.Do(dt.Bet(25_00)), li.Do(dt.Bet(10_00))

	says(t, paigow(t, 0, "backup", "--data", config.Data, backup), "Backed up to "+backup)
	says(t, paigow(t, 2, "backup", "--data", config.Data, backup), "nothing is ever overwritten")
	says(t, paigow(t, 2, "restore", backup, "--data", config.Data), "nothing is ever overwritten")
	restored.SigningKey = filepath.Join(config.Data, "signing.key")
	restore := []string{"restore", backup, "--data", restored.Data, "--signing-key", restored.SigningKey}
	says(t, paigow(t, 0, restore...), "Restored the backup of 20", "2 open stakes", mei.Account, "25.00", "returned", "suspension")
	says(t, paigow(t, 0, append(restore, "--json")...), `"backup_time":`, `"cents":1000,"in_doubt":false`)

	s = serve(t, restored)
	s.hasBalance(t, mei, 10000_00)
	says(t, paigow(t, 2, restore...), "nothing is ever overwritten")
	lost := fmt.Sprint(dealt.GetRound())
	says(t, paigow(t, 2, "round", "dealt", lost, "--data", restored.Data), "lost in a restore")
	says(t, paigow(t, 2, "export", "--table", "dealt", "--round", lost, "--data", restored.Data), "lost in a restore")
	if s.hasBalance(t, li, 10000_00); li.Via(s.Client).View().GetCommitment() == open.GetCommitment() {
		t.Error("the open round kept its seed")
	}
	paigow(t, 0, "audit", "--data", restored.Data)
}
