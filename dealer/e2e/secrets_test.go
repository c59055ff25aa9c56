package e2e_test

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/fair"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

// storedBytes is every value in a store, and for SQLite the bytes of a backup as well.
func storedBytes(t *testing.T, config dealer.Config) (all []byte) {
	driver := "pgx"
	address := config.DB
	tables := `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	if address == "" {
		backup := t.TempDir()
		dt.Must(t, dealer.BackUp(t.Context(), config, backup))
		driver = "sqlite"
		address = filepath.Join(backup, "paigow.db")
		tables = `SELECT name FROM sqlite_schema WHERE type = 'table'`
		file, err := os.ReadFile(address)
		dt.Must(t, err)
		all = file
	}
	db, err := sql.Open(driver, address)
	dt.Must(t, err)
	defer func() { dt.Must(t, db.Close()) }()
	eachRow(t, db, tables, func(_ []string, name []any) {
		eachRow(t, db, fmt.Sprint(`SELECT * FROM `, name[0]), func(_ []string, row []any) { all = fmt.Appendf(all, "%s", row) })
	})
	return all
}

func encoded(t *testing.T, message proto.Message) []byte {
	raw, err := proto.MarshalOptions{Deterministic: true}.Marshal(message)
	dt.Must(t, err)
	return raw
}

// playToAHiddenMove plays until a move has been made whose pieces the others are not shown, with its round still going.
func playToAHiddenMove(t *testing.T, players ...*dt.Player) *pb.ActRequest {
	for {
		mover := players[players[0].View().GetAwaited()[0]-1]
		view := mover.View()
		move := view.GetChoices()[0].GetMove()
		hides := func(c *pb.Choice) bool {
			return c.GetMove().GetSetHands() != nil || c.GetMove().GetPutOut().GetFaceDown()
		}
		hidden := slices.IndexFunc(view.GetChoices(), hides)
		if hidden >= 0 {
			move = view.GetChoices()[hidden].GetMove()
		}
		request := api.NewAct(view, move)
		after, err := mover.Dealer.Act(t.Context(), request)
		dt.Must(t, err)
		if hidden >= 0 && after.GetView().GetRound() == view.GetRound() {
			return request
		}
	}
}

func TestNoCopyOfTheStoreGivesAwayASeedOrAHiddenPiece(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		for game, people := range map[string]int{"tiles": 2, "poker": 2, "tien-gow": 4} {
			var lock sync.Mutex
			var seeds []fair.Seed
			config := dt.WithSeeds(withTables(dt.Table("t", game, "")), func() fair.Seed {
				lock.Lock()
				defer lock.Unlock()
				seeds = append(seeds, fair.NewSeed())
				return seeds[len(seeds)-1]
			})

			config.DB = newDB(t)
			house := dt.Start(t, config)
			var players []*dt.Player
			for range people {
				players = append(players, house.Guest("Mei").Sit("t"))
			}
			request := playToAHiddenMove(t, players...)

			lock.Lock()
			seed := seeds[len(seeds)-1]
			lock.Unlock()
			// Anyone can try each setting against a plain hash of the request.
			hash := sha256.Sum256(append([]byte("paigow.v1.ActRequest"), encoded(t, request)...))
			move := encoded(t, request.GetMove())
			stored := storedBytes(t, house.Config)
			if config.DB == "" {
				log, err := os.ReadFile(filepath.Join(house.Data(), "paigow.db-wal"))
				dt.Must(t, err)
				stored = append(stored, log...)
			}
			for what, secret := range map[string][]byte{
				"seed": seed[:], "seed in hex": fmt.Appendf(nil, "%x", seed[:]), "move": move, "hash": hash[:16],
			} {
				if bytes.Contains(stored, secret) {
					t.Errorf("at %s the store has the %s", game, what)
				}
			}

			// Another start reads it all back, and the end of the round reveals it.
			house.Restart()
			dt.Play(players...)
			stored = storedBytes(t, house.Config)
			if !bytes.Contains(stored, move) || !bytes.Contains(stored, fmt.Appendf(nil, "%x", seed[:])) {
				t.Errorf("at %s the finished round is not in the clear", game)
			}
			dt.CheckBooks(t, house.Config)
		}
	})
}

func TestAnUpgradeLeavesNoOpenSeedInABackup(t *testing.T) {
	t.Parallel()
	config := noTables()
	config.Data, config.Grace = t.TempDir(), time.Hour
	dt.Must(t, os.CopyFS(config.Data, os.DirFS(filepath.Join("testdata", "format-2"))))
	db, err := sql.Open("sqlite", filepath.Join(config.Data, "paigow.db"))
	dt.Must(t, err)
	seeds := map[string][]byte{}
	eachRow(t, db, `SELECT id, seed FROM tables t JOIN entries e ON table_id = id AND e.sequence = opened`, func(_ []string, row []any) {
		seeds[row[0].(string)] = row[1].([]byte)
	})
	dt.Must(t, db.Close())

	house := dt.Start(t, config)
	stored := storedBytes(t, house.Config)
	for id, seed := range seeds {
		response, err := house.Client.Dealer.GetView(t.Context(), &pb.GetViewRequest{TableId: id})
		dt.Must(t, err)
		view := response.GetView()
		kept := view.GetCommitment() == fmt.Sprintf("%x", sha256.Sum256(seed))
		if kept != view.GetDealt() || kept && bytes.Contains(stored, seed) {
			t.Errorf("table %s: dealt %v, seed kept %v, and stored in the clear %v",
				id, view.GetDealt(), kept, bytes.Contains(stored, seed))
		}
	}
}

// everyGameHalfPlayed has two players finish a round at a table of each game, and get some way into the next.
func everyGameHalfPlayed(t *testing.T, house *dt.House) (mei, li *dt.Player) {
	mei, li = house.Guest("Mei"), house.Guest("Li")
	for _, game := range games.Names() {
		dt.Play(mei.Sit(game), li.Sit(game))
		if game == "tiles" {
			mei.Do(dt.TakeBank(100_00))
		}
		if game == "poker" {
			playToAHiddenMove(t, mei, li)
		} else {
			halfPlay(mei, li)
		}
	}
	return mei, li
}

func TestARestoreWithoutTheKeyKeepsEveryFinishedRoundAndBalance(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		ctx, config := t.Context(), withTables(dt.Table("tiles", "tiles", "banking=full-cover fee=0.50"), dt.Table("poker", "poker", ""))
		for _, game := range games.Names()[2:] {
			config.Tables = append(config.Tables, dt.Table(game, game, dt.StakedMatch(game, 2)))
		}
		config.DB = newDB(t)
		house := dt.Start(t, config)
		mei, li := everyGameHalfPlayed(t, house)
		worth := func(p *dt.Player) int64 {
			response, err := p.Dealer.GetBalance(ctx, &pb.GetBalanceRequest{})
			dt.Must(t, err)
			return response.GetAccount().GetBalanceCents() + response.GetAccount().GetInPlayCents()
		}
		had := []int64{worth(mei), worth(li)}
		before := map[string]*pb.View{}
		checkpoints := []string{}
		for _, game := range games.Names() {
			mei.Table = game
			before[game] = mei.View()
			checkpoint, err := house.Client.Dealer.GetCheckpoint(ctx, &pb.GetCheckpointRequest{TableId: game})
			dt.Must(t, err)
			checkpoints = append(checkpoints, checkpoint.GetCheckpoint())
		}
		oldKey, oldReceipt := house.PublicKey(), receiptOf(t, mei, "tiles")
		house.Stop()
		rounds := dt.CheckBooks(t, house.Config)

		restored, backup := config, ""
		restored.Data = t.TempDir()
		if config.DB == "" {
			backup = t.TempDir()
			dt.Must(t, dealer.BackUp(ctx, house.Config, backup))
		} else {
			_ = failsToStart(t, restored, "is missing")
			restored.DB = newDB(t)
			pgtest.Shared(t).Load(t, restored.DB, pgtest.Shared(t).Dump(t, config.DB))
		}
		dt.Must(t, errorOf(dealer.Restore(ctx, restored, backup)))
		house = dt.Start(t, restored)
		mei, li = mei.Via(house.Client), li.Via(house.Client)
		if now := []int64{worth(mei), worth(li)}; !slices.Equal(now, had) || dt.CheckBooks(t, restored) != rounds {
			t.Errorf("the players had %v, and have %v", had, now)
		}

		info, err := house.Client.Dealer.GetInfo(ctx, &pb.GetInfoRequest{})
		dt.Must(t, err)
		if info.GetPublicKey() == oldKey || !slices.Equal(info.GetEarlierPublicKeys(), []string{oldKey}) {
			t.Errorf("the key was %s, and the dealer says %v", oldKey, info)
		}
		for key, receipt := range map[string]*pb.Receipt{oldKey: oldReceipt, info.GetPublicKey(): receiptOf(t, mei, "tiles")} {
			verifier, err := audit.NewVerifier(key)
			dt.Must(t, err)
			if _, fault := verifier.Verify(receipt); fault != nil {
				t.Error(fault)
			}
		}

		for game, was := range before {
			mei.Table, li.Table = game, game
			now := mei.View()
			if now.GetRound() <= was.GetRound() || now.GetCommitment() == was.GetCommitment() || now.GetDealt() ||
				now.GetStakedCents() > 0 {
				t.Errorf("%s stood at %v, and stands at %v", game, was, now)
			}
			mei.Sit(game)
			li.Sit(game)
			dt.Play(mei, li)
		}
		report, err := house.Operator.Audit(ctx, &pb.AuditRequest{Checkpoints: checkpoints})
		dt.Must(t, err)
		if report.GetFindingCount() != 0 || report.GetRounds() != rounds+int64(len(before)) {
			t.Errorf("after playing on, the audit gives %v", report)
		}
	})
}

func receiptOf(t *testing.T, p *dt.Player, table string) *pb.Receipt {
	response, err := p.Dealer.GetReceipt(t.Context(), &pb.GetReceiptRequest{TableId: table, Round: 1})
	dt.Must(t, err)
	return response.GetReceipt()
}

func TestANewKeyDoesNotSignACheckpointThatTheOldOneDidNot(t *testing.T) {
	t.Parallel()
	house, backup := dt.Start(t, withTables(dt.Table("t", "tiles", ""))), t.TempDir()
	dt.Play(house.Guest("Mei").Sit("t"))
	house.Stop()
	execSQL(t, house.Config, `UPDATE rounds SET checkpoint = substr(checkpoint, 1, length(checkpoint) - 9) || 'AAAAAAA=' || char(10)`)
	dt.Must(t, dealer.BackUp(t.Context(), house.Config, backup))
	restored := dealer.Config{Data: t.TempDir()}
	dt.Must(t, errorOf(dealer.Restore(t.Context(), restored, backup)))
	report, err := dt.Start(t, restored).Operator.Audit(t.Context(), &pb.AuditRequest{})
	dt.Must(t, err)
	if report.GetFindingCount() != 1 || report.GetFindings()[0].GetKind() != audit.Signature {
		t.Errorf("the audit gives %v", report)
	}
}
