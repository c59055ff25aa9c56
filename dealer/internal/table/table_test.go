package table_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

const (
	open   = pb.TableStatus_TABLE_STATUS_OPEN
	paused = pb.TableStatus_TABLE_STATUS_PAUSED
	closed = pb.TableStatus_TABLE_STATUS_CLOSED
)

func TestSitting(t *testing.T) {
	d := newDealer(t, 0)
	d.must(d.sit("bo", 2))
	d.must(d.sit("ann", 0))
	d.expect("seats", d.seating(), "ANN BO -")
	d.expect("sitting again", d.sit("bo", 0), table.ErrNothing)
	d.refuses(d.sit("bo", 3), refusal.IllegalMove, "already have seat 2")
	d.refuses(d.sit("cy", 1), refusal.SeatTaken, "seat 1 is taken")
	d.refuses(d.sit("cy", 4), refusal.Invalid, "seats 1 to 3")
	d.refuses(d.act("cy", ready), refusal.NotSeated, "no seat")
	d.must(d.sit("cy", 0))
	d.refuses(d.sit("di", 0), refusal.TableFull, "all 3 seats")
}

func TestLeavingBeforeTheDealFreesTheSeatAndReturnsTheStake(t *testing.T) {
	d := newDealer(t, 2)
	d.must(d.act("ann", ready))
	d.expect("the stake", []int64{d.Staked("ann"), d.balances["ann"], d.balances[escrow]}, []int64{stake, -stake, stake})
	d.must(d.leave("ann"))
	d.expect("seats", d.seating(), "- BO -")
	d.expect("the stake", []int64{d.balances["ann"], d.balances[escrow]}, []int64{0, 0})
}

func TestASeatInADealIsHeldAndPlayedOutForOneWhoLeaves(t *testing.T) {
	d := dealt(t)
	d.must(d.leave("ann"))
	d.refuses(d.sit("di", 1), refusal.SeatTaken, "taken")
	d.refuses(d.act("ann", putOut(0)), refusal.NotSeated, "sit again")
	d.expect("the wait", d.chore(), "0s")
	d.expect("the mover", d.last.GetPlayed().GetPlay().GetMover(), pb.Mover_MOVER_DEALER)
	d.must(d.act("bo", putOut(0)))
	d.must(d.act("cy", putOut(0)))
	d.expect("the next round's seats", d.seating(), "- BO CY")
}

func TestARoundPaysThePotAndRevealsItsSeed(t *testing.T) {
	d := dealt(t)
	commitment := d.View("", phrase.English).GetCommitment()
	for _, account := range people[:seats] {
		d.must(d.act(account, putOut(1)))
	}
	gains := slices.Sorted(slices.Values([]int64{d.balances["ann"], d.balances["bo"], d.balances["cy"]}))
	d.expect("the gains", gains, []int64{-stake, -stake, 2*stake - commission})
	d.expect("the escrow", d.balances[escrow], 0)
	result := d.last.GetResult()
	if result.GetRound() != 1 || result.GetCommitment() != commitment || len(result.GetServerSeed()) != 64 {
		t.Errorf("the result is %v", result)
	}
	if d.Round() != 2 || d.View("", phrase.English).GetCommitment() == commitment {
		t.Errorf("the next round is %v", d.View("", phrase.English))
	}
}

func TestAClientSeedChangesTheDeal(t *testing.T) {
	numberWith := func(clientSeed string) string {
		d := newDealer(t, seats)
		d.must(d.act("ann", ready))
		d.must(d.act("bo", ready))
		request := d.request("cy", ready)
		request.ClientSeed = clientSeed
		d.refuses(d.apply(d.Act("cy", request, d.now)), refusal.Invalid, "needs the commitment")
		request.Commitment = d.View("cy", phrase.English).GetCommitment()
		d.must(d.apply(d.Act("cy", request, d.now)))
		return d.View("ann", phrase.English).GetWestern().GetNote()
	}
	first := numberWith("one")
	again := numberWith("one")
	other := numberWith("two")
	if first != again || first == other {
		t.Errorf("one seed deals %s and %s, and another %s", first, again, other)
	}
}

func TestAMoveMustBeMeantForWhereTheTableStands(t *testing.T) {
	d := dealt(t)
	d.finish()
	for words, alter := range map[string]func(*pb.ActRequest){
		"round 1 is over":     func(r *pb.ActRequest) { r.Round-- },
		"this is round 2":     func(r *pb.ActRequest) { r.Round++ },
		"this is your turn 1": func(r *pb.ActRequest) { r.Turn++ },
		"commitment is stale": func(r *pb.ActRequest) { r.Commitment = "00" },
	} {
		request := d.request("ann", ready)
		alter(request)
		d.refuses(d.apply(d.Act("ann", request, d.now)), refusal.StaleMove, words)
	}
	twice := d.request("ann", ready)
	d.must(d.apply(d.Act("ann", twice, d.now)))
	d.must(d.act("ann", withdraw))
	d.refuses(d.apply(d.Act("ann", twice, d.now)), refusal.StaleMove, "you have moved since")
}

func TestAHiddenMoveIsShownOnlyFaceDownUntilTheRoundIsOver(t *testing.T) {
	d := dealt(t)
	if shown := d.Shown(d.last); shown != nil {
		t.Errorf("a move that hides nothing is shown as %v", shown)
	}
	d.must(d.act("ann", putOut(2)))
	if kept := d.last.GetPlayed().GetPlay().GetMove(); !proto.Equal(kept, putOut(2)) {
		t.Errorf("the journal has %v", kept)
	}
	if shown := d.Shown(d.last).GetPlayed().GetPlay().GetMove(); !proto.Equal(shown, faceDown) {
		t.Errorf("the entry is shown with %v", shown)
	}

	other := dealt(t)
	other.must(other.act("ann", putOut(0)))
	for _, account := range []string{"bo", "cy", ""} {
		if one, two := d.View(account, phrase.English), other.View(account, phrase.English); !proto.Equal(one, two) {
			t.Errorf("%q can tell the moves apart: %v and %v", account, one, two)
		}
	}
	if view := d.View("di", phrase.English); view.GetFamily() != nil || view.GetChoices() != nil {
		t.Errorf("a spectator sees %v", view)
	}
}

func TestAfterTheDeadlineTheDealerMovesForThoseAwaited(t *testing.T) {
	d := dealt(t)
	d.must(d.act("ann", putOut(0)))
	chore := d.Chore()
	if err := d.apply(d.Do(chore, nil, chore.Due.Add(-time.Nanosecond)), nil); err == nil || !chore.Costly {
		t.Errorf("time was called early, by %+v", chore)
	}
	d.expect("the wait", d.chore(), turnTime)
	d.refuses(d.act("bo", putOut(0)), refusal.StaleMove, "your time ran out")
	d.expect("the wait for the dealer's move", d.chore(), "0s")
	d.expect("bo's notices", d.notices("bo"), []pb.NoticeKind{pb.NoticeKind_NOTICE_KIND_TIMED_OUT})
	d.expect("ann's notices", d.notices("ann"), "[]")
}

func TestOneWhoActsBetweenTwoMissedDeadlinesKeepsTheSeat(t *testing.T) {
	d := dealt(t)
	d.finish()
	for _, account := range people[:seats] {
		d.must(d.act(account, ready))
	}
	d.finish()
	d.expect("seats", d.seating(), "ANN BO CY")
}

func TestIdlePlayersLoseTheirSeats(t *testing.T) {
	d := newDealer(t, 2)
	d.now = d.now.Add(time.Minute)
	d.must(d.act("bo", ready))
	d.expect("the wait for ann", d.chore(), idleTime-time.Minute)
	d.expect("seats", d.seating(), "- BO -")
	d.expect("the wait for bo", d.chore(), time.Minute)
	d.expect("the escrow", d.balances[escrow], 0)
	d.expect("there is nothing more to do", d.Chore().Due.IsZero(), true)
}

func TestOneWhoKeepsAFullTableWaitingLosesTheSeatSooner(t *testing.T) {
	d := newDealer(t, seats)
	d.must(d.act("ann", ready))
	d.must(d.act("bo", ready))
	d.expect("the wait", d.chore(), gatherTime)
	d.expect("seats", d.seating(), "ANN BO -")
	d.expect("the escrow", d.balances[escrow], 2*stake)
}

// againstBots gives a deal in which only ann has yet to move.
func againstBots(t *testing.T, playMoney bool) *dealer {
	d := newDealer(t, 1)
	d.must(d.apply(d.SeatBots("ann", true, playMoney, d.now)))
	d.must(d.act("ann", ready))
	for !d.Dealt() || d.Awaited() != table.Only(1) {
		d.chore()
	}
	return d
}

func TestTheHouseStakesBotsOnlyInPlayMoneyAndTheyLeaveAfterTheMatch(t *testing.T) {
	for playMoney, staked := range map[bool]int64{true: stake, false: 0} {
		d := againstBots(t, playMoney)
		d.expect("the stakes", []int64{d.balances["ann"], d.balances[bank]}, []int64{-staked, -2 * staked})
		d.must(d.act("ann", putOut(0)))
		d.expect("seats", d.seating(), "ANN - -")
	}
}

func TestAMatchIsHeldForALonePlayerUntilSomebodyWantsASeat(t *testing.T) {
	d := againstBots(t, true)
	d.expect("the hold", d.Chore().Due.Sub(d.now), aloneTime)
	d.now = d.now.Add(2 * turnTime)
	d.must(d.apply(d.AskForSeat("di", d.now)))
	d.expect("the time that is left", d.chore(), turnTime)
}

func TestABotsBadMoveIsRefusedAndThePlainOneIsNot(t *testing.T) {
	d := newDealer(t, 1)
	d.must(d.apply(d.SeatBots("ann", true, true, d.now)))
	chore := d.Chore()
	for _, move := range []*pb.Move{nil, {}, putOut(0)} {
		if err := d.apply(d.Do(chore, move, d.now), nil); !errors.As(err, new(table.BadMove)) {
			t.Errorf("the move %v gave %v", move, err)
		}
	}
	d.must(d.apply(d.Do(chore, d.PlainMove(chore), d.now), nil))
}

func TestAChangeBeforeTheDealReturnsTheStakesAndIsAnnounced(t *testing.T) {
	d := newDealer(t, 2)
	d.must(d.act("ann", ready))
	onOldTerms := d.request("bo", ready)
	d.change("200", open)
	d.expect("the escrow", d.balances[escrow], 0)
	d.expect("the round and its stake", []int64{d.Round(), d.Listing().GetMinWagerCents()}, []int64{1, 200})
	d.expect("ann's notices", d.notices("ann"),
		[]pb.NoticeKind{pb.NoticeKind_NOTICE_KIND_RETURNED, pb.NoticeKind_NOTICE_KIND_TERMS_CHANGED})
	d.refuses(d.apply(d.Act("bo", onOldTerms, d.now)), refusal.StaleMove, "terms have changed")
}

func TestAChangeWaitsForADealToEnd(t *testing.T) {
	d := dealt(t)
	d.change("200", paused)
	if listing := d.Listing(); !listing.GetChangePending() || listing.GetStatus() != open || d.balances[escrow] != seats*stake {
		t.Errorf("in the deal the table is %v, with %d in escrow", listing, d.balances[escrow])
	}
	d.finish()
	d.refuses(d.act("ann", ready), refusal.TableNotOpen, "paused")
	d.change("200", closed)
	d.expect("seats", d.seating(), "- - -")
	d.refuses(d.sit("ann", 0), refusal.TableNotOpen, "closed")
}

func TestAClockThatIsSetBackTakesNoTimeFromATurn(t *testing.T) {
	d := dealt(t)
	d.now = d.now.Add(-time.Hour)
	d.must(d.apply(d.SetClock(d.now), nil))
	d.expect("the wait", d.chore(), turnTime)
}

func TestOnlyARoundNotYetDealtIsGivenANewSeed(t *testing.T) {
	d := newDealer(t, 1)
	d.must(d.act("ann", ready))
	seed := d.Seed()
	d.must(d.apply(d.RenewSeed(d.now)))
	if d.Seed() == seed || d.Round() != 1 || d.balances[escrow] != 0 || d.seating() != "ANN - -" {
		t.Errorf("with a new seed the table is %v", d.View("ann", phrase.English))
	}
	d = dealt(t)
	d.expect("a new seed for a deal", d.apply(d.RenewSeed(d.now)), table.ErrNothing)
}

func TestARoundThatIsGivenUpReturnsEveryStake(t *testing.T) {
	d := dealt(t)
	d.must(d.act("ann", putOut(0)))
	d.State = table.OpenWithoutSeed(d.steps[0], d.Rules())
	for _, step := range d.steps[1:] {
		_, err := d.Apply(step)
		d.must(err)
	}
	d.must(d.apply(d.GiveUp(50, d.now), nil))
	d.expect("the balances", []int64{d.balances["ann"], d.balances["bo"], d.balances["cy"], d.balances[escrow]}, []int64{0, 0, 0, 0})
	d.expect("the next round, and its place in the log", []int64{d.Round(), d.Place()}, []int64{50, 1})
	d.expect("seats", d.seating(), "- - -")
}

func TestOneWhoOnlyComesAndGoesIsStoppedAndStopsNobodyElse(t *testing.T) {
	d := newDealer(t, 1)
	d.must(d.act("ann", ready))
	for range 100 {
		d.must(d.sit("bo", 0))
		d.must(d.leave("bo"))
	}
	d.refuses(d.sit("bo", 0), refusal.LimitReached, "100 times")
	d.must(d.sit("cy", 0))
}
