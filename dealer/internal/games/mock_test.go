package games_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

// A mockTable is a table with no store, on a clock of its own. Account "N" sits in seat N.
type mockTable struct {
	*table.State
	t       *testing.T
	now     time.Time
	seeds   int
	balance map[string]int64
	// plain has the dealer make plain moves, as it does when a bot fails.
	plain bool
	// steps are those since the opening, as they would be stored.
	steps []table.Step
	// last and finished are the result and the steps of the last round.
	last     *pb.Result
	finished []table.Step
}

func resolve(game, options string) (*table.Rules, error) {
	given := map[string]string{}
	for _, option := range strings.Fields(options) {
		key, value, _ := strings.Cut(option, "=")
		given[key] = value
	}
	return games.Resolve(game, given, nil, family.ShippedWays)
}

func revise(old *table.Rules, changes map[string]string, payTables []*pb.PayTable, ways family.Ways) (*table.Rules, error) {
	order := games.Revised(old, changes, payTables, ways)
	return games.Resolve(order.Game, order.Options, order.PayTables, order.Ways)
}

// newTable opens a table and seats players. Each seed gives other deals.
func newTable(t *testing.T, game, options string, players, seed int) *mockTable {
	t.Helper()
	rules, err := resolve(game, options)
	if err != nil {
		t.Fatal(err)
	}
	return tableWith(t, rules, players, seed)
}

func tableWith(t *testing.T, rules *table.Rules, players, seed int) *mockTable {
	t.Helper()
	m := &mockTable{t: t, now: time.Unix(1_800_000_000, 0), seeds: seed << 20, balance: map[string]int64{}}
	first := m.nextSeed()
	m.open(table.First(table.Plan{ID: "t", Rules: rules}, 1, first, m.now), rules, first)
	for seat := 1; seat <= players; seat++ {
		m.must(m.sit(seat))
	}
	return m
}

func (m *mockTable) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *mockTable) nextSeed() fair.Seed {
	m.seeds++
	return sha256.Sum256(fmt.Append(nil, m.seeds))
}

func (m *mockTable) open(step table.Step, rules *table.Rules, seed fair.Seed) {
	m.State, m.steps = table.Open(step, rules, seed), []table.Step{step}
}

func (m *mockTable) apply(step table.Step, err error) error {
	m.t.Helper()
	if err == nil {
		step.Entry, err = m.Apply(step)
	}
	if err != nil {
		return err
	}
	m.steps = append(m.steps, table.Step{Entry: proto.CloneOf(step.Entry), Beside: step.Beside})
	postings, err := ledger.OfMovements("t", step.Entry.GetMovements(), m.Account)
	m.must(err)
	for _, posting := range postings {
		m.balance[posting.Account] += posting.Cents
	}
	if result := step.Entry.GetResult(); result != nil {
		m.Rules().Game.Explain(result, phrase.English)
		m.last, m.finished = result, m.steps
	}
	if m.MustOpen() {
		seed := m.Seed()
		if m.NeedsSeed() {
			seed = m.nextSeed()
		}
		commitment := seed.Commitment()
		m.open(m.Opening(commitment[:]), m.Rules(), seed)
	}
	return nil
}

func (m *mockTable) view(seat int) *pb.View { return m.View(fmt.Sprint(seat), phrase.English) }
func (m *mockTable) net(seat int) int64     { return m.balance[fmt.Sprint(seat)] }

func (m *mockTable) sit(seat int) error {
	return m.apply(m.Sit(fmt.Sprint(seat), "Player", seat, m.now))
}

func (m *mockTable) leave(seat int) error { return m.apply(m.Leave(fmt.Sprint(seat), m.now)) }

func (m *mockTable) act(seat int, move *pb.Move) error {
	m.now = m.now.Add(time.Millisecond)
	request := &pb.ActRequest{Round: m.Round(), Turn: m.view(seat).GetTurn(), Move: move}
	return m.apply(m.Act(fmt.Sprint(seat), request, m.now))
}

// chore waits for the dealer's next chore, and does it.
func (m *mockTable) chore() {
	m.t.Helper()
	chore := m.Chore()
	if chore.Due.IsZero() {
		m.t.Fatal("the dealer has nothing to do")
	}
	if chore.Due.After(m.now) {
		m.now = chore.Due
	}
	move := m.PlainMove(chore)
	if !m.plain {
		move = m.Prepare(chore)()
	}
	m.must(m.apply(m.Do(chore, move, m.now), nil))
}

// finish has the dealer play the round out for everyone.
func (m *mockTable) finish() *pb.Result {
	m.t.Helper()
	for round := m.Round(); m.Round() == round; {
		m.chore()
	}
	return m.last
}

// replayed is the table as loading its entries gives it, with a seed that may be another.
func (m *mockTable) replayed(seed fair.Seed) (*table.State, error) {
	state := table.Open(m.steps[0], m.Rules(), seed)
	for _, step := range m.steps[1:] {
		if redone, err := state.Apply(step); err != nil || !proto.Equal(redone, step.Entry) {
			return nil, fmt.Errorf("entry %v replays as %v, %w", step.Entry, redone, err)
		}
	}
	return state, nil
}
