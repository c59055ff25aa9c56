package games_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

const tienGow = "tien-gow"

func putOut(tiles string, faceDown bool) *pb.Move {
	return &pb.Move{Kind: &pb.Move_PutOut{PutOut: &pb.PutOut{Tiles: strings.Fields(tiles), FaceDown: faceDown}}}
}

// playDeal has four people get ready, if they are not, and play their first choices.
func (m *mockTable) playDeal() *pb.TienGowResult {
	for m.playOn() {
		continue
	}
	return m.last.GetTienGow()
}

// playLongest is as playOn, but puts out as many tiles as it can face up, and lets bots move.
func (m *mockTable) playLongest() bool {
	round, seat := m.Round(), int(m.view(0).GetAwaited()[0])
	if choices := m.view(seat).GetChoices(); len(choices) == 0 {
		m.chore()
	} else {
		size := func(c *pb.Choice) int { return len(c.GetMove().GetPutOut().GetTiles()) }
		m.must(m.act(seat, slices.MaxFunc(choices, func(a, b *pb.Choice) int { return size(a) - size(b) }).GetMove()))
	}
	return m.Round() == round
}

func TestTienGowEscrowsByTheBankAndTakesCommissionOnTheNetWin(t *testing.T) {
	t.Parallel()
	m := newTable(t, tienGow, "stake=0.33 bank-cap=3 civil-supreme=true dealt-wins=true", 4, 0)
	banker := int32(0)
	factor := int32(2)
	seen := map[string]bool{}
	for range 600 {
		before, view := [5]int64{0, m.net(1), m.net(2), m.net(3), m.net(4)}, m.view(1)
		escrow := 84 * 33 * int64(factor)
		if v := view.GetTienGow(); v.GetBanker() != banker || v.GetBankFactor() != factor || v.GetEscrowCents() != escrow ||
			view.GetChoices()[0].GetLabel() != map[int32]string{
				2: "Put up 55.44, at 0.33 a unit", 3: "Put up 83.16, at 0.33 a unit",
			}[factor] {
			t.Fatalf("with seat %d banking at %d: %v", banker, factor, view)
		}
		for m.playLongest() {
			if m.Dealt() && m.balance["escrow.t"] != 4*escrow {
				t.Fatalf("in mid-deal the escrow holds %d", m.balance["escrow.t"])
			}
		}
		result, units := m.last.GetTienGow(), map[int32]int64{}
		for _, p := range result.GetPayments() {
			amount := int64(p.GetBase() * p.GetFinishFactor() * p.GetSweepFactor() * p.GetBankFactor())
			units[p.GetPayer()], units[p.GetPayee()] = units[p.GetPayer()]-amount, units[p.GetPayee()]+amount
			seen["bonus"] = seen["bonus"] || strings.HasPrefix(p.GetWords(), "Bonus for ")
		}
		for _, seat := range result.GetSeats() {
			at := seat.GetPosition()
			won := 33 * units[at]
			commission := (max(won, 0) + 19) / 20
			if seat.GetNetCents() != won-commission || m.net(int(at))-before[at] != won-commission ||
				m.Rules().Game.Charged(m.last, int(at)) != commission {
				t.Fatalf("seat %d was paid %d for %v", at, m.net(int(at))-before[at], result)
			}
		}
		if result.GetByLot() != (banker == 0) || m.balance["escrow.t"] != 0 {
			t.Fatalf("%d is left in escrow after %v", m.balance["escrow.t"], result)
		}
		seen["dealt win"] = seen["dealt win"] || len(result.GetTricks()) == 0
		seen["cap"] = seen["cap"] || factor == 3 && result.GetWinner() == banker
		banker, factor = result.GetWinner(), 2
		if banker == result.GetBanker() {
			factor = 3
		}
	}
	if !seen["bonus"] || !seen["dealt win"] || !seen["cap"] {
		t.Errorf("the deals had %v", seen)
	}
}

func TestTheTienGowBankIsDrawnAgainWhenAPersonComesOrGoes(t *testing.T) {
	t.Parallel()
	bank := func(m *mockTable) int32 { return m.view(0).GetTienGow().GetBanker() }
	m := newTable(t, tienGow, "stake=1", 4, 0)
	for m.playDeal().GetNextBankFactor() != 3 {
		continue
	}
	// Seat 1 has put up for the longer run by the time that it ends, and gets all of that back.
	before := m.net(1)
	m.must(m.act(1, dt.Ready))
	m.must(m.leave(4))
	m.must(m.sit(4))
	if bank(m) != 0 {
		t.Errorf("seat %d still banks", bank(m))
	}
	result := m.playDeal()
	seats := result.GetSeats()
	if !result.GetByLot() || result.GetBankFactor() != 2 || seats[0].GetEscrowCents() != 252_00 || seats[1].GetEscrowCents() != 168_00 ||
		m.net(1)-before != seats[0].GetNetCents() || m.balance["escrow.t"] != 0 {
		t.Errorf("seat 1 gained %d from %v", m.net(1)-before, result)
	}

	// One who leaves in mid-deal is played for and paid.
	for before = m.net(2); !m.Dealt(); {
		m.playOn()
	}
	m.must(m.leave(2))
	if net := dt.Gains(m.finish())[2]; m.net(2)-before != net || bank(m) != 0 || m.view(2).GetPosition() != 0 {
		t.Errorf("the leaver gained %d, not %d, and seat %d banks", m.net(2)-before, net, bank(m))
	}
}

func TestBotsDoNotEndATienGowBankAndAreNotStakedWithACurrency(t *testing.T) {
	t.Parallel()
	for _, playMoney := range []bool{true, false} {
		m := newTable(t, tienGow, "stake=1", 1, 0)
		for deal := range 3 {
			winner := m.last.GetTienGow().GetWinner()
			m.must(m.apply(m.SeatBots("1", true, playMoney, m.now)))
			for m.playLongest() {
				continue
			}
			result := m.last.GetTienGow()
			if result.GetByLot() != (deal == 0) || deal > 0 && result.GetBanker() != winner || (result.GetUnitCents() == 0) == playMoney {
				t.Errorf("after seat %d won: %v", winner, result)
			}
		}
		if !playMoney && len(m.balance) != 0 {
			t.Errorf("money moved: %v", m.balance)
		}
		// So a bank that was run up for nothing never meets another person's money.
		m.must(m.sit(2))
		if m.view(2).GetTienGow().GetBanker() != 0 {
			t.Errorf("a newcomer finds %v", m.view(2))
		}
	}
}

func TestTienGowRefusalsAndDiscards(t *testing.T) {
	t.Parallel()
	m := dealt(t, tienGow, "stake=1", 4, 0)
	leader := int(m.view(0).GetAwaited()[0])
	next := leader%4 + 1
	hand, theirs := dt.Hand(m.view(leader)), dt.Hand(m.view(next))
	lacking := theirs[slices.IndexFunc(theirs, func(tile string) bool { return !slices.Contains(hand, tile) })]
	m.refuses(m.act(leader, putOut(lacking, false)), refusal.PieceNotHeld, "you do not hold "+lacking)
	m.refuses(m.act(leader, putOut(strings.Join(hand[:5], " "), false)), refusal.IllegalMove, "one to four tiles")
	m.refuses(m.act(leader, putOut(strings.Repeat("1-2 ", 9), false)), refusal.Invalid, "9 tiles")
	m.refuses(m.act(leader, putOut("gee", false)), refusal.Invalid, "pips")
	m.refuses(m.act(leader, dt.Withdraw), refusal.IllegalMove, "dealt")
	m.refuses(m.act(next, putOut(theirs[0], true)), refusal.IllegalMove, "turn")
	m.must(m.act(leader, putOut(hand[0], false)))
	m.refuses(m.act(next, putOut(theirs[0]+" "+theirs[1], true)), refusal.IllegalMove, "1, not 2")
	m.must(m.act(next, putOut(theirs[7], true)))
	if format := m.steps[len(m.steps)-1].Entry.GetFormat(); format != table.Format {
		t.Errorf("a discard is in format %d", format)
	}
	for seat := range 5 {
		view := m.view(seat)
		inTrick, inPlays := view.GetTienGow().GetTricks()[0].GetPlays()[1].GetTiles(), view.GetPlays()[5].GetMove().GetPutOut()
		if (len(inTrick) == 1) != (seat == next) || !proto.Equal(inPlays, &pb.PutOut{FaceDown: true}) {
			t.Errorf("seat %d sees the discard as %v and %v", seat, inTrick, inPlays)
		}
	}
	if shown := m.playDeal().GetTricks()[0].GetPlays()[1].GetTiles(); !slices.Equal(shown, theirs[7:]) {
		t.Errorf("the result shows the discard as %v", shown)
	}
	if _, err := resolve(tienGow, "stake=200000"); err == nil || !strings.Contains(err.Error(), "lower stake or bank-cap") {
		t.Errorf("a stake that could pass the limit: %v", err)
	}
}

func TestATienGowResultIsToldInWords(t *testing.T) {
	t.Parallel()
	trick := func(best int32, plays ...*pb.TrickPlay) *pb.Trick { return &pb.Trick{Best: best, Plays: plays} }
	result := &pb.TienGowResult{
		Banker: 1, BankFactor: 3, Winner: 2, NextBankFactor: 2, Finish: "capture",
		Tricks: []*pb.Trick{
			trick(1, &pb.TrickPlay{Position: 1, Tiles: []string{"6-6", "6-6", "3-6", "4-5"}}),
			trick(2, &pb.TrickPlay{Position: 1, Tiles: []string{"1-2"}}, &pb.TrickPlay{Position: 2, Tiles: []string{"2-4"}},
				&pb.TrickPlay{Position: 3, Tiles: []string{"1-5"}, FaceDown: true}),
		},
		Seats: []*pb.TienGowSeatResult{{Position: 1, Stacks: 5}, {Position: 3}, {Position: 4, Stacks: 4}},
		Payments: []*pb.TienGowPayment{
			{Payer: 2, Payee: 1, Trick: 1, Base: 4, FinishFactor: 1, SweepFactor: 1, BankFactor: 3},
			{Payer: 2, Payee: 1, Loser: 1, Base: 1, FinishFactor: 1, SweepFactor: 1, BankFactor: 1},
			{Payer: 1, Payee: 2, Loser: 3, Base: 5, FinishFactor: 4, SweepFactor: 2, BankFactor: 1},
			{Payer: 4, Payee: 2, Loser: 4},
		},
	}
	newTable(t, tienGow, "", 0, 0).Rules().Game.Explain(&pb.Result{Family: &pb.Result_TienGow{TienGow: result}}, phrase.English)
	got := append(slices.Clone(result.GetWords()), result.GetTricks()[1].GetWords())
	for _, payment := range result.GetPayments() {
		got = append(got, payment.GetWords())
	}
	want := []string{
		"Seat 1 banked (莊) at a factor of 3.",
		"Seat 2 won by taking the last trick (結) with 2-4 (Six 六).",
		"That is a capture (擒), so the trick's leader pays for every loser under par.",
		"Seat 2 banks next, at 2, unless anyone comes or goes.",
		"Seat 1 led 1-2 (Three 三); seat 2 beat that with 2-4 (Six 六); seat 3 discarded 1-5. Seat 2 took 1 stack.",
		"Bonus for Heaven quartet 四文武天九 in trick 1: 4 × 3 (banker) = 12 units",
		"5 stacks, which is over par: 1 unit",
		"Captured, so paying for seat 3 with 0 stacks: 5 × 4 (capture) × 2 (sweep) = 40 units",
		"4 stacks, which is par: nothing",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestAWrongTienGowResultIsNamed(t *testing.T) {
	t.Parallel()
	m := newTable(t, tienGow, "stake=1", 4, 0)
	m.playDeal()
	entry, err := games.Named(tienGow)
	m.must(err)
	for _, c := range []struct {
		in     family.Part
		change func(*pb.TienGowResult)
	}{
		{family.Deal, func(r *pb.TienGowResult) { r.Seats[1].Dealt = r.Seats[0].Dealt }},
		{family.Deal, func(r *pb.TienGowResult) { r.Banker++ }},
		{family.Play, func(r *pb.TienGowResult) { r.Tricks = r.Tricks[:1] }},
		{family.Outcome, func(r *pb.TienGowResult) { r.Seats[2].Units++ }},
	} {
		stored := proto.CloneOf(m.last)
		c.change(stored.GetTienGow())
		if found := entry.Compare(stored, m.last); found == nil || found.In != c.in {
			t.Errorf("in part %d: %v", c.in, found)
		}
	}
}
