package table_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

// Whatever anyone does, the escrow holds the stakes, a refusal changes nothing, and a replay gives the live table.
// The dealer of these tests also holds each entry's movements to a sum of zero.
func TestRandomPlayKeepsEveryPromise(t *testing.T) {
	var rounds int64
	var refusals int
	for seed := range uint64(16) {
		d := newDealer(t, 0)
		random := rand.New(rand.NewPCG(seed, 1))
		for range 250 {
			before := picture(d.State)
			if err := d.doAnything(random); err != nil {
				refusals++
				d.checkRefusal(err, before)
			}
			d.checkEscrow()
			if random.IntN(5) == 0 {
				d.checkReplay()
			}
		}
		d.checkItFallsQuiet()
		rounds += d.Round() - 1
	}
	if rounds < 50 || refusals < 500 {
		t.Errorf("only %d rounds were finished, and %d commands refused", rounds, refusals)
	}
}

func (d *dealer) doAnything(random *rand.Rand) error {
	d.now = d.now.Add(time.Duration(random.IntN(3000)) * time.Millisecond)
	account := people[random.IntN(len(people))]
	due := d.Chore().Due
	switch luck := random.IntN(100); {
	case luck < 20:
		return d.sit(account, random.IntN(seats+2))
	case luck < 22:
		return d.leave(account)
	case luck < 28:
		return d.apply(d.SeatBots(account, random.IntN(2) == 0, random.IntN(2) == 0, d.now))
	case luck < 30:
		return d.apply(d.Unseat(0, account, "operator", d.now))
	case luck < 32:
		return d.apply(d.AskForSeat(account, d.now))
	case luck < 33:
		return d.apply(d.RenewSeed(d.now))
	case luck < 35:
		d.change([]string{"100", "200"}[random.IntN(2)], []pb.TableStatus{open, open, open, open, open, paused}[random.IntN(6)])
	case luck < 36:
		d.now = d.Time().Add(-time.Hour)
		return d.apply(d.SetClock(d.now), nil)
	case !due.IsZero() && (luck < 38 || luck < 80 && !due.After(d.now)):
		d.chore()
	default:
		moves := []*pb.Move{ready, ready, ready, withdraw, putOut(0), putOut(1), putOut(2), putOut(3)}
		request := d.request(account, moves[random.IntN(len(moves))])
		choices := d.View(account, phrase.English).GetChoices()
		if len(choices) > 0 && d.Awaited().Has(d.PositionOf(account)) && luck < 90 {
			request.Move = choices[random.IntN(len(choices))].GetMove()
		}
		request.Commitment = d.View(account, phrase.English).GetCommitment()
		request.ClientSeed = fmt.Sprint(random.Uint32())
		return d.apply(d.Act(account, request, d.now))
	}
	return nil
}

// picture is all that can be seen of a table, with the entry that would open it again.
func picture(state *table.State) string {
	text := fmt.Sprint(state.Chore(), state.Opening(nil).Entry)
	for _, account := range people {
		text += fmt.Sprint(state.View(account, phrase.English), state.News().Fresh(account, nil, phrase.English))
	}
	return text
}

func (d *dealer) checkRefusal(err error, before string) {
	if !refusal.Is(err) && !errors.Is(err, table.ErrNothing) {
		d.t.Fatalf("%v is no refusal", err)
	}
	if after := picture(d.State); after != before {
		d.t.Fatalf("the refusal %q changed\n%s\nto\n%s", err, before, after)
	}
}

func (d *dealer) checkEscrow() {
	var staked int64
	for _, account := range people {
		staked += d.Staked(account)
	}
	held := d.balances[escrow]
	forBots := held - staked
	if forBots < 0 || forBots > 0 && !d.hasBots() || d.AtRest() && held != 0 {
		d.t.Fatalf("the escrow holds %d, and people have staked %d, at %v", held, staked, d.View("", phrase.English))
	}
}

func (d *dealer) hasBots() bool {
	for _, seat := range d.Listing().GetSeats() {
		if seat.GetBot() {
			return true
		}
	}
	return false
}

func (d *dealer) checkReplay() {
	replayed := table.Open(d.steps[0], d.Rules(), d.Seed())
	for _, step := range d.steps[1:] {
		entry, err := replayed.Apply(step)
		if err != nil || !proto.Equal(entry, step.Entry) {
			d.t.Fatalf("%v replays as %v, %v", step.Entry, entry, err)
		}
	}
	if live, again := picture(d.State), picture(replayed); live != again {
		d.t.Fatalf("the table is\n%s\nand replays as\n%s", live, again)
	}
}

// checkItFallsQuiet leaves the dealer alone. It must finish any match, free every seat and hold no money.
func (d *dealer) checkItFallsQuiet() {
	for chores := 0; !d.Chore().Due.IsZero(); chores++ {
		if chores > 100 {
			d.t.Fatal("the table never falls quiet")
		}
		d.chore()
	}
	d.expect("the seats of a quiet table", d.seating(), "- - -")
	d.expect("its escrow", d.balances[escrow], 0)
}
