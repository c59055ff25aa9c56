package audit_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/roundlog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t testing.TB, tables ...dealer.TableConfig) *dealertest.House {
	return dealertest.Start(t, dealer.Config{HTTP: "off", Tables: tables})
}

func receiptOf(t *testing.T, p *dealertest.Player, round int64) *pb.Receipt {
	return must(p.Dealer.GetReceipt(t.Context(), &pb.GetReceiptRequest{TableId: p.Table, Round: round})).GetReceipt()
}

func TestEveryGameVerifiesAndAudits(t *testing.T) {
	house := start(t)
	verifier := must(audit.NewVerifier(house.PublicKey()))
	for _, game := range games.Names() {
		player := house.Guest("Ada").Sit(game)
		played := dealertest.Play(player)
		result, fault := verifier.Verify(receiptOf(t, player, 1))
		if fault != nil || !proto.Equal(result, played) {
			t.Errorf("%s: the receipt gave %v, %v; the table showed %v", game, result, fault, played)
		}
	}
	if rounds := dealertest.CheckBooks(t, house.Config); rounds < int64(len(games.Names())) {
		t.Errorf("%d rounds were replayed", rounds)
	}
}

// edit changes one entry of a receipt, counting from the end if i is negative.
func edit(r *pb.Receipt, i int, change func(*pb.Entry)) {
	i = (i + len(r.GetEntries())) % len(r.GetEntries())
	r.Entries[i] = edited(r.GetEntries()[i], change)
}

func edited(body []byte, change func(*pb.Entry)) []byte {
	entry := &pb.Entry{}
	must(0, proto.Unmarshal(body, entry))
	change(entry)
	return must(proto.Marshal(entry))
}

// pay moves cents from a purse to the player in seat 1, so that the entry still sums to zero.
func pay(entry *pb.Entry, from pb.Purse, cents int64) {
	entry.GetResult().GetBanked().GetBets()[0].NetCents += cents
	entry.Movements = append(entry.Movements,
		&pb.Movement{Purse: pb.Purse_PURSE_PLAYER, Position: 1, Cents: cents}, &pb.Movement{Purse: from, Cents: -cents})
}

// signAgain is a dishonest dealer, who puts the receipt's round in a log of its own and signs that.
func signAgain(r *pb.Receipt, key roundlog.Key) {
	var tree roundlog.Tree
	stored := map[int64][]byte{}
	for round := int64(1); round <= r.GetRound(); round++ {
		stored[round] = tree.Append(roundlog.Leaf(r.GetEntries()))
	}
	r.Proof = nil
	r.Checkpoint = must(key.Sign(roundlog.Checkpoint{TableID: r.GetTableId(), Size: tree.Size(), Root: tree.Root()}))
	sealed := roundlog.Sealed(func(round int64) ([]byte, error) { return stored[round], nil })
	for _, hash := range must(tlog.ProveRecord(tree.Size(), r.GetRound()-1, sealed)) {
		r.Proof = append(r.Proof, hash[:])
	}
}

func TestTamperedReceipts(t *testing.T) {
	house := start(t, dealertest.Table("pit", "tiles", ""))
	player := house.Guest("Ada").Sit("pit")
	dealertest.Play(player)
	won := dealertest.Play(player)
	for won.GetBanked().GetBets()[0].GetOutcome() != pb.Outcome_OUTCOME_WIN {
		won = dealertest.Play(player)
	}
	honest := receiptOf(t, player, won.GetRound())
	verifier := must(audit.NewVerifier(house.PublicKey()))
	key := must(roundlog.ParseKey(string(must(os.ReadFile(filepath.Join(house.Data(), "signing.key"))))))
	expect := func(name string, r *pb.Receipt, kind string) {
		t.Helper()
		if result, fault := verifier.Verify(r); fault == nil || fault.Kind != kind || fault.Round != r.GetRound() || result != nil {
			t.Errorf("%s: got %v, want %s", name, fault, kind)
		}
	}

	stranger := must(roundlog.ParseKey(must(roundlog.NewKeyText())))
	for name, c := range map[string]struct {
		kind   string
		change func(*pb.Receipt)
	}{
		"another key":       {audit.Signature, func(r *pb.Receipt) { signAgain(r, stranger) }},
		"no checkpoint":     {audit.Signature, func(r *pb.Receipt) { r.Checkpoint = "" }},
		"a longer log":      {audit.Signature, func(r *pb.Receipt) { r.Checkpoint = strings.Replace(r.Checkpoint, "\n", "\n1", 1) }},
		"another round":     {audit.Altered, func(r *pb.Receipt) { r.Round-- }},
		"a round below one": {audit.Altered, func(r *pb.Receipt) { r.Round = -5 }},
		"another table":     {audit.Altered, func(r *pb.Receipt) { r.TableId = "other" }},
		"a proof changed":   {audit.Altered, func(r *pb.Receipt) { r.Proof[0][0]++ }},
		"a proof padded":    {audit.Altered, func(r *pb.Receipt) { r.Proof[0] = append(r.Proof[0], 0) }},
		"no proof":          {audit.Altered, func(r *pb.Receipt) { r.Proof = nil }},
		"an entry dropped":  {audit.Altered, func(r *pb.Receipt) { r.Entries = slices.Delete(r.Entries, 1, 2) }},
		"no entries":        {audit.Unreadable, func(r *pb.Receipt) { r.Entries = nil }},
		"other rules": {audit.Altered, func(r *pb.Receipt) {
			r.Rules = []byte(strings.Replace(string(r.Rules), "5%", "4%", 1))
		}},
	} {
		forged := proto.CloneOf(honest)
		c.change(forged)
		expect(name, forged, c.kind)
	}

	last := func(change func(*pb.Entry, *pb.BankedResult)) func(*pb.Receipt) {
		return func(r *pb.Receipt) { edit(r, -1, func(e *pb.Entry) { change(e, e.GetResult().GetBanked()) }) }
	}
	for name, c := range map[string]struct {
		kind   string
		change func(*pb.Receipt)
	}{
		"seed": {audit.Commitment, last(func(e *pb.Entry, _ *pb.BankedResult) { e.Result.ServerSeed = strings.Repeat("ab", 32) })},
		"commitment": {audit.Commitment, func(r *pb.Receipt) {
			edit(r, 0, func(e *pb.Entry) { e.GetOpened().Commitment[0]++ })
		}},
		"client seed": {audit.Deal, func(r *pb.Receipt) { edit(r, 1, func(e *pb.Entry) { e.GetPlayed().ClientSeed = "other" }) }},
		"shuffle": {audit.Deal, last(func(_ *pb.Entry, b *pb.BankedResult) {
			b.Woodpile = b.Woodpile[4:] + " " + b.Woodpile[:3]
		})},
		"dice":     {audit.Deal, last(func(_ *pb.Entry, b *pb.BankedResult) { b.Dice[0] = b.Dice[0]%6 + 1 })},
		"delivery": {audit.Deal, last(func(_ *pb.Entry, b *pb.BankedResult) { b.Bank.Delivery = "cup-say" })},
		"banker's tiles": {audit.Deal, last(func(_ *pb.Entry, b *pb.BankedResult) {
			b.BankerSetting.Front.Pieces = []string{"1-2", "1-2"}
		})},
		"house setting": {audit.HouseWay, last(func(_ *pb.Entry, b *pb.BankedResult) {
			front := b.BankerSetting.Front.Pieces
			rear := b.BankerSetting.Rear.Pieces
			i := slices.IndexFunc(rear, func(tile string) bool { return tile != front[0] })
			front[0], rear[i] = rear[i], front[0]
		})},
		"outcome": {audit.Replay, last(func(_ *pb.Entry, b *pb.BankedResult) { b.Bets[0].Outcome = pb.Outcome_OUTCOME_PUSH })},
		"commission": {audit.Underpaid, last(func(e *pb.Entry, b *pb.BankedResult) {
			b.Bets[0].CommissionCents++
			pay(e, pb.Purse_PURSE_COMMISSION, -1)
		})},
		"payout":    {audit.Overpaid, last(func(e *pb.Entry, _ *pb.BankedResult) { pay(e, pb.Purse_PURSE_BANK, 5_00) })},
		"no result": {audit.Replay, last(func(e *pb.Entry, _ *pb.BankedResult) { e.Result = nil })},
		"nonsense":  {audit.Unreadable, func(r *pb.Receipt) { r.Entries[1] = []byte("nonsense") }},
	} {
		forged := proto.CloneOf(honest)
		c.change(forged)
		expect(name+" altered", forged, audit.Altered)
		signAgain(forged, key)
		expect(name+" signed", forged, c.kind)
	}

	signAgain(honest, key)
	if _, fault := verifier.Verify(honest); fault != nil {
		t.Errorf("signing again is itself a fault, so the cases above show nothing: %v", fault)
	}
}

func TestAPlayerChecksWhatTheySaw(t *testing.T) {
	house := start(t, dealertest.Table("pit", "tiles", ""))
	player := house.Guest("Ada").Sit("pit")
	view := player.View()
	must(player.Dealer.Act(t.Context(), &pb.ActRequest{
		TableId: "pit", Round: 1, Turn: view.GetTurn(), Commitment: view.GetCommitment(), ClientSeed: "mine", Move: dealertest.Bet(25_00),
	}))
	result := dealertest.Play(player)
	for want, seen := range map[string]audit.Seen{
		"":               {Commitment: view.GetCommitment(), Position: 1, ClientSeed: "mine"},
		audit.Commitment: {Commitment: player.View().GetCommitment(), Position: 1, ClientSeed: "mine"},
		audit.Deal:       {Commitment: view.GetCommitment(), Position: 1, ClientSeed: "other"},
	} {
		if fault := seen.Check(result); (fault == nil) != (want == "") || fault != nil && fault.Kind != want {
			t.Errorf("%+v: got %v, want %q", seen, fault, want)
		}
	}
}

func TestASignedCountOfShufflesIsNotBelieved(t *testing.T) {
	house := start(t, dealertest.Table("t", "matador", ""))
	player := house.Guest("Ada").Sit("t")
	dealertest.Play(player)
	honest := receiptOf(t, player, 1)
	verifier := must(audit.NewVerifier(house.PublicKey()))
	key := must(roundlog.ParseKey(string(must(os.ReadFile(filepath.Join(house.Data(), "signing.key"))))))
	for shuffles, right := range map[int32]bool{1: false, 2: true, 3: false, 576: false} {
		receipt := proto.CloneOf(honest)
		edit(receipt, -1, func(e *pb.Entry) { e.GetResult().GetWestern().Shuffles = shuffles })
		signAgain(receipt, key)
		if _, fault := verifier.Verify(receipt); (fault == nil) != right {
			t.Errorf("a lot and a deal, recorded as %d shuffles: got %v", shuffles, fault)
		}
	}
}

func TestAWrongDominoResultIsNamed(t *testing.T) {
	house := start(t, dealertest.Table("t", "all-fives", ""))
	player := house.Guest("Ada").Sit("t")
	dealertest.Play(player)
	honest := receiptOf(t, player, 1)
	verifier := must(audit.NewVerifier(house.PublicKey()))
	key := must(roundlog.ParseKey(string(must(os.ReadFile(filepath.Join(house.Data(), "signing.key"))))))
	for kind, change := range map[string]func(*pb.WesternSeatResult){
		audit.Deal:   func(seat *pb.WesternSeatResult) { seat.Dealt = "0-0" },
		audit.Replay: func(seat *pb.WesternSeatResult) { seat.Points += 5 },
	} {
		receipt := proto.CloneOf(honest)
		edit(receipt, -1, func(e *pb.Entry) { change(e.GetResult().GetWestern().GetSeats()[1]) })
		signAgain(receipt, key)
		if _, fault := verifier.Verify(receipt); fault == nil || fault.Kind != kind || fault.Seat != 2 {
			t.Errorf("got %v, want %s at seat 2", fault, kind)
		}
	}
}
