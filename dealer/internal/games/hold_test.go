package games_test

import (
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

const aGoodWhile = 15 * time.Minute

// A loneGame is one that seat 1 can have to itself, with the ordinary time for a move.
type loneGame struct {
	name, options string
	turn          time.Duration
}

func forLoneGames(t *testing.T, test func(*testing.T, *mockTable, loneGame)) {
	for _, game := range []loneGame{
		{"tiles", "", time.Minute}, {"poker", "", time.Minute},
		{"draw", "stake=10 deals=2", 45 * time.Second}, {"tien-gow", "stake=1", 45 * time.Second},
	} {
		t.Run(game.name, func(t *testing.T) {
			m := newTable(t, game.name, game.options, 1, 1)
			if m.view(1).GetBots() {
				m.must(m.apply(m.SeatBots("1", true, true, m.now)))
			}
			m.must(m.act(1, m.view(1).GetChoices()[0].GetMove()))
			for !m.Dealt() || !m.Awaited().Has(1) {
				m.chore()
			}
			test(t, m, game)
		})
	}
}

// isDue fails the test unless the dealer next acts at a time, which is the one shown, and a reload agrees.
func (m *mockTable) isDue(want time.Time) {
	m.t.Helper()
	loaded, err := m.replayed(m.Seed())
	m.must(err)
	shown := m.view(1).GetDeadline().AsTime()
	if !m.Chore().Due.Equal(want) || !shown.Equal(want) || !proto.Equal(loaded.View("1", phrase.English), m.view(1)) {
		m.t.Fatalf("the dealer acts in %v and shows %v; want %v", m.Chore().Due.Sub(m.now), shown.Sub(m.now), want.Sub(m.now))
	}
}

func TestAMatchIsHeldForAPlayerWhoIsAlone(t *testing.T) {
	forLoneGames(t, func(t *testing.T, m *mockTable, _ loneGame) {
		end := m.now.Add(aGoodWhile)
		m.isDue(end)
		m.now = m.now.Add(10 * time.Minute)
		m.must(m.leave(1))
		m.isDue(end)
		if until := m.view(1).GetHoldUntil().AsTime(); !until.Equal(end) || !m.Chore().Costly {
			t.Errorf("the hold is until %v, or does not wait out an outage", until)
		}

		m.now = m.now.Add(4 * time.Minute)
		m.must(m.sit(1))
		m.isDue(m.now.Add(aGoodWhile))
		m.must(m.act(1, m.view(1).GetChoices()[0].GetMove()))
	})
}

func TestAPlayerWhoVanishesIsWaitedForOnce(t *testing.T) {
	for _, leaves := range []bool{false, true} {
		forLoneGames(t, func(t *testing.T, m *mockTable, game loneGame) {
			began := m.now
			if leaves {
				m.must(m.leave(1))
			}
			for !m.AtRest() {
				m.chore()
			}
			if took := m.now.Sub(began); took < aGoodWhile || took > aGoodWhile+game.turn {
				t.Errorf("the match took %v", took)
			}
		})
	}
}

// comeToWait has somebody else sit down or, at a full table, ask to.
func (m *mockTable) comeToWait() {
	if m.sit(2) != nil {
		m.must(m.apply(m.AskForSeat("2", m.now)))
	}
}

func TestAHoldEndsWhenTheTableIsWanted(t *testing.T) {
	for cause, want := range map[string]func(*mockTable){
		"company": (*mockTable).comeToWait,
		"a change": func(m *mockTable) {
			m.must(m.apply(m.Change(&pb.Changed{Rules: m.Rules().Digest, Status: pb.TableStatus_TABLE_STATUS_PAUSED}, "boss", m.now), nil))
		},
		"unseating": func(m *mockTable) { m.must(m.apply(m.Unseat(1, "", "boss", m.now))) },
	} {
		t.Run(cause+" with the player there", func(t *testing.T) {
			forLoneGames(t, func(t *testing.T, m *mockTable, game loneGame) {
				m.now = m.now.Add(5 * time.Minute)
				want(m)
				m.isDue(m.now.Add(game.turn))
				if until := m.view(1).GetHoldUntil(); until != nil {
					t.Errorf("it is said to be held until %v", until)
				}
			})
		})
		t.Run(cause+" with the player gone", func(t *testing.T) {
			forLoneGames(t, func(t *testing.T, m *mockTable, _ loneGame) {
				m.must(m.leave(1))
				want(m)
				asked := m.now
				for !m.AtRest() {
					m.chore()
				}
				if !m.now.Equal(asked) {
					t.Errorf("the match went on for %v", m.now.Sub(asked))
				}
			})
		})
	}
}

func TestNobodyHoldsAMatchInWhichAnotherHasAStake(t *testing.T) {
	m := newTable(t, "draw", "stake=10", 2, 1)
	m.must(m.act(1, dt.Ready))
	m.must(m.act(2, dt.Ready))
	m.isDue(m.now.Add(45 * time.Second))
	waiting := 3 - m.Awaited().First()
	m.must(m.leave(waiting))
	m.isDue(m.now.Add(45 * time.Second))
}

// Releases that held nothing called time, and played for those who had left, sooner than this one would.
func TestEntriesMadeWithNoHoldStillReplay(t *testing.T) {
	forLoneGames(t, func(t *testing.T, m *mockTable, game loneGame) {
		m.now = m.now.Add(game.turn)
		step := m.Do(m.Chore(), nil, m.now)
		m.must(m.apply(step, nil))
		if !m.Chore().Due.Equal(m.now) {
			t.Errorf("after %v the dealer does not move at once", step.Entry)
		}
		m.chore()
		if steps := slices.Concat(m.steps, m.finished); !slices.ContainsFunc(steps, timedOut) {
			t.Error("time was never called")
		}
	})
}

func timedOut(step table.Step) bool { return step.Entry.GetTimedOut() != nil }
