package suspecting

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
)

// A club is players of some skills, as logarithms of odds. One may lose every match to another.
type club struct {
	skills  map[string]float64
	seats   int
	matches int
	// dumps says that Ann throws each match with Bob.
	dumps bool
}

var members = []string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo"}

func (c club) play(seed uint64, players int) *Matches {
	random := rand.New(rand.NewPCG(seed, 1))
	var all Matches
	for n := range c.matches {
		match := record.Match{Game: "dominoes", Table: "t", Round: int64(n + 1), End: time.Date(2026, 3, 1, n, 0, 0, 0, time.UTC)}
		match.Currency = "USD"
		winner, best := 0, math.Inf(-1)
		places := map[string]int{}
		for i, member := range random.Perm(players)[:c.seats] {
			name := members[member]
			places[name] = i + 1
			person := record.Person{Name: name, Account: "a-" + name}
			match.Seats = append(match.Seats, record.MatchSeat{Person: person, Position: i + 1, Cents: -10_00})
			if form := c.skills[name] - math.Log(random.ExpFloat64()); form > best {
				winner, best = i, form
			}
		}
		if c.dumps && places["Ann"] > 0 && places["Bob"] > 0 {
			winner = places["Bob"] - 1
		}
		match.Seats[winner].Cents += int64(c.seats) * 10_00
		all.Add(match)
	}
	return &all
}

func dumpers(m *Matches, only checking.Filter) []Suspect { return Rank(m.Suspects(only), only) }

func TestSkillIsNoDumping(t *testing.T) {
	t.Parallel()
	for _, skills := range []map[string]float64{{}, {"Ann": -4}, {"Bob": 4}, {"Ann": -2, "Bob": 2}, {"Ann": -4, "Bob": 4}} {
		for _, size := range [][2]int{{2, 6}, {2, 3}, {4, 6}, {4, 4}} {
			for seed := range uint64(5) {
				matches := club{skills: skills, seats: size[0], matches: 1000}.play(seed, size[1])
				if got := dumpers(matches, checking.Filter{}); len(got) > 0 {
					t.Errorf("%v in %v: %s", skills, size, got[0].Message)
				}
			}
		}
	}
}

func TestAPlayerWhoLosesToOneOtherIsNamedWithThem(t *testing.T) {
	t.Parallel()
	for _, seats := range []int{2, 4} {
		matches := club{seats: seats, matches: 2000, dumps: true}.play(1, 6)
		got := dumpers(matches, checking.Filter{Player: "bob"})
		if len(got) != 1 || len(dumpers(matches, checking.Filter{})) != 1 {
			t.Fatalf("at %d seats, got %+v", seats, got)
		}
		s := got[0]
		if s.Player != "Ann" || s.Partner != "Bob" || len(s.Rounds) != 20 || s.Currency != "USD" || s.Cents <= 0 || !s.FailsAudit {
			t.Errorf("at %d seats, got %+v", seats, s)
		}
		if others := len(dumpers(matches, checking.Filter{Player: "Cy"})) + len(dumpers(matches, checking.Filter{Table: "u"})); others > 0 {
			t.Errorf("another player or table has %d suspects", others)
		}
	}
}

func TestTwoWhoPlayNobodyElseAreNamedAndFailNoAudit(t *testing.T) {
	t.Parallel()
	for matches, want := range map[int]int{37: 0, 38: 1, 500: 1} {
		got := dumpers(club{seats: 2, matches: matches, dumps: true}.play(1, 2), checking.Filter{})
		if len(got) != want {
			t.Fatalf("%d matches gave %+v", matches, got)
		}
		for _, s := range got {
			if s.FailsAudit || s.Cents != int64(matches)*10_00 || !strings.Contains(s.Message, "difference in skill") {
				t.Errorf("got %+v", s)
			}
		}
	}
}
