package table_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

const stake = 100

func rulesFor(stake int64) *table.Rules {
	options := map[string]string{"stake": fmt.Sprint(stake)}
	return &table.Rules{
		Digest: fmt.Append(nil, stake), Message: &pb.Rules{Game: "fingers", Options: options}, Game: fingers{stake}, Options: options,
	}
}

// allRules are those that a table can be given, by digest.
var allRules = map[string]*table.Rules{"100": rulesFor(100), "200": rulesFor(200)}

// people are the accounts that come to the table. The first three take seats 1 to 3 when they sit in this order.
var people = []string{"ann", "bo", "cy", "di"}

// A dealer runs one table of fingers as a floor would, with a clock and a ledger of its own.
type dealer struct {
	*table.State
	t     *testing.T
	now   time.Time
	seeds int
	// steps are those since the opening, as they would be stored.
	steps []table.Step
	// last is the latest entry that was not an opening.
	last *pb.Entry
	// balances are by account, or by the name of a purse of the house's.
	balances map[string]int64
}

var (
	escrow = pb.Purse_PURSE_ESCROW.String()
	bank   = pb.Purse_PURSE_BANK.String()
)

// newDealer opens a table, and seats some of the people.
func newDealer(t *testing.T, seated int) *dealer {
	d := &dealer{t: t, now: time.Unix(1_800_000_000, 0), balances: map[string]int64{}}
	seed := d.newSeed()
	d.open(table.First(table.Plan{ID: "t", Rules: allRules["100"], Author: "operator"}, 1, seed, d.now), seed)
	for _, account := range people[:seated] {
		d.must(d.sit(account, 0))
	}
	return d
}

// dealt gives a table at which three people have just been dealt in.
func dealt(t *testing.T) *dealer {
	d := newDealer(t, seats)
	for _, account := range people[:seats] {
		d.must(d.act(account, ready))
	}
	return d
}

func (d *dealer) newSeed() fair.Seed {
	d.seeds++
	return sha256.Sum256(fmt.Append(nil, d.seeds))
}

func (d *dealer) open(step table.Step, seed fair.Seed) {
	d.State = table.Open(step, allRules[string(step.Entry.GetOpened().GetRules())], seed)
	d.steps = []table.Step{step}
}

// apply takes what one of the state's functions gave for a step.
func (d *dealer) apply(step table.Step, err error) error {
	if err != nil {
		return err
	}
	entry, err := d.Apply(step)
	if err != nil {
		return err
	}
	d.last = entry
	d.steps = append(d.steps, table.Step{Entry: proto.CloneOf(entry), Beside: step.Beside})
	d.post(entry)
	if d.MustOpen() {
		d.openNext()
	}
	return nil
}

func (d *dealer) post(entry *pb.Entry) {
	var sum int64
	for _, movement := range entry.GetMovements() {
		account := movement.GetPurse().String()
		if movement.GetPurse() == pb.Purse_PURSE_PLAYER {
			account = d.Account(int(movement.GetPosition()))
		}
		d.balances[account] += movement.GetCents()
		sum += movement.GetCents()
	}
	if sum != 0 || d.balances[""] != 0 {
		d.t.Fatalf("the movements of %v sum to %d, and %d has gone to nobody", entry, sum, d.balances[""])
	}
}

func (d *dealer) openNext() {
	seed := d.Seed()
	if d.NeedsSeed() {
		seed = d.newSeed()
	}
	commitment := seed.Commitment()
	step := d.Opening(commitment[:])
	d.Announce(step, allRules[string(step.Entry.GetOpened().GetRules())])
	d.open(step, seed)
}

func (d *dealer) sit(account string, position int) error {
	return d.apply(d.Sit(account, strings.ToUpper(account), position, d.now))
}

func (d *dealer) leave(account string) error { return d.apply(d.Leave(account, d.now)) }

func (d *dealer) request(account string, move *pb.Move) *pb.ActRequest {
	return &pb.ActRequest{Round: d.Round(), Turn: d.View(account, phrase.English).GetTurn(), Move: move}
}

func (d *dealer) act(account string, move *pb.Move) error {
	return d.apply(d.Act(account, d.request(account, move), d.now))
}

func (d *dealer) change(digest string, status pb.TableStatus) {
	d.must(d.apply(d.Change(&pb.Changed{Rules: []byte(digest), Status: status}, "operator", d.now), nil))
}

// chore waits for the dealer's next chore, does it, and returns how long the wait was.
func (d *dealer) chore() time.Duration {
	d.t.Helper()
	chore := d.Chore()
	if chore.Due.IsZero() {
		d.t.Fatal("the dealer has nothing to do")
	}
	wait := max(chore.Due.Sub(d.now), 0)
	d.now = d.now.Add(wait)
	d.must(d.apply(d.Do(chore, d.Prepare(chore)(), d.now), nil))
	return wait
}

// finish has the dealer play the round out.
func (d *dealer) finish() {
	d.t.Helper()
	for round := d.Round(); d.Round() == round; {
		d.chore()
	}
}

// seating gives the names in the seats, with "-" for one that is free.
func (d *dealer) seating() string {
	names := []string{"-", "-", "-"}
	for _, seat := range d.Listing().GetSeats() {
		names[seat.GetPosition()-1] = seat.GetName()
	}
	return strings.Join(names, " ")
}

// notices are the kinds of those that an account has yet to act on in this round.
func (d *dealer) notices(account string) (kinds []pb.NoticeKind) {
	for _, notice := range d.News().Fresh(account, nil, phrase.English) {
		kinds = append(kinds, notice.GetKind())
	}
	return kinds
}

func (d *dealer) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *dealer) refuses(err error, reason refusal.Reason, words string) {
	d.t.Helper()
	if !reason.Matches(err) || !strings.Contains(err.Error(), words) {
		d.t.Errorf("got %v, want a refusal that says %q", err, words)
	}
}

// expect compares two values as they print.
func (d *dealer) expect(what string, got, want any) {
	d.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		d.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
