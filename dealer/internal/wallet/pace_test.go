package wallet

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"
)

const testTimeout = 3 * time.Second

// A model is a wallet on a made-up clock. It says when a call that comes at some time is answered, and how.
type model func(now time.Time) (time.Time, error)

// queueing serves calls in the order that they come, even those whose callers have given up.
func queueing(workers int, each time.Duration) model {
	free := make([]time.Time, workers)
	return func(now time.Time) (time.Time, error) {
		slices.SortFunc(free, time.Time.Compare)
		if free[0].Before(now) {
			free[0] = now
		}
		free[0] = free[0].Add(each)
		return free[0], nil
	}
}

// A drain is how sending a backlog went.
type drain struct {
	took, slowestBet time.Duration
	failed           int
}

// simulate has some dealers, which start five seconds apart, send a backlog while a bet comes each second.
func simulate(wallet model, dealers, owed int) (result drain) {
	type flight struct {
		end    time.Time
		finish func()
	}
	var flights []flight
	start := time.Unix(0, 0)
	now := start
	call := func(finish func(took time.Duration, err error)) {
		end, err := wallet(now)
		if end.Sub(now) > testTimeout {
			end, err = now.Add(testTimeout), errNoAnswer
		}
		took := end.Sub(now)
		flights = append(flights, flight{end, func() { finish(took, err) }})
	}

	var paces []*pace
	unsent := owed
	for ; owed > 0 && result.took < time.Hour; now = now.Add(10 * time.Millisecond) {
		result.took = now.Sub(start)
		if len(paces) < dealers && result.took%(5*time.Second) == 0 {
			paces = append(paces, newPace(testTimeout))
		}
		flights = slices.DeleteFunc(flights, func(f flight) bool {
			if f.end.After(now) {
				return false
			}
			f.finish()
			return true
		})
		if result.took%time.Second == 0 {
			b := paces[0].beginDebit()
			call(func(took time.Duration, err error) {
				paces[0].endDebit(b, now, err)
				result.slowestBet = max(result.slowestBet, took)
			})
		}
		for _, p := range paces {
			for range min(unsent, p.room(now)) {
				unsent--
				b := p.begin()
				call(func(took time.Duration, err error) {
					p.end(b, now, took, err)
					if err == nil {
						owed--
					} else {
						unsent++
						result.failed++
					}
				})
			}
		}
	}
	return result
}

func TestABacklogKeepsAWalletBusyAndLeavesBetsTime(t *testing.T) {
	t.Parallel()
	for _, dealers := range []int{1, 3} {
		for _, workers := range []int{1, 4, 16} {
			for _, owed := range []int{3000, 30_000} {
				got := simulate(queueing(workers, time.Duration(workers)*time.Second/66), dealers, owed)
				least := time.Duration(owed) * time.Second / 66
				if got.took > least*5/4 || got.failed > 0 || got.slowestBet > testTimeout*2/3 {
					t.Errorf("%d dealers sent %d to %d workers, which need %s: %v", dealers, owed, workers, least, got)
				}
			}
		}
	}
}

func TestAWalletThatHasNoQueueIsNotHeldBack(t *testing.T) {
	t.Parallel()
	var random *rand.Rand
	for name, wallet := range map[string]model{
		"always slow": func(now time.Time) (time.Time, error) { return now.Add(1500 * time.Millisecond), nil },
		"uneven": func(now time.Time) (time.Time, error) {
			return now.Add(time.Duration(random.Int64N(int64(2 * time.Second)))), nil
		},
		"loses a call in twenty": func(now time.Time) (time.Time, error) {
			if random.IntN(20) == 0 {
				return now.Add(time.Hour), nil
			}
			return now.Add(100 * time.Millisecond), nil
		},
		"fails a call in five": func(now time.Time) (time.Time, error) {
			if random.IntN(5) == 0 {
				return now, badStatus(http.StatusInternalServerError)
			}
			return now.Add(100 * time.Millisecond), nil
		},
	} {
		var times []time.Duration
		for seed := range uint64(9) {
			random = rand.New(rand.NewPCG(1, seed))
			times = append(times, simulate(wallet, 1, 10_000).took)
		}
		slices.Sort(times)
		if times[len(times)/2] > 2*time.Minute {
			t.Errorf("%s: the median is over two minutes: %v", name, times)
		}
		t.Log(name, times)
	}
}

func TestDebitsGoFirst(t *testing.T) {
	t.Parallel()
	p, now := newPace(testTimeout), time.Unix(0, 0)
	p.setLimit(40)
	var b *batch
	for debits := 1; debits < 50; debits++ {
		b = p.beginDebit()
		if p.room(now) != max(1, 40-debits) {
			t.Fatalf("beside %d debits there is room for %d", debits, p.room(now))
		}
	}
	for range 49 {
		p.endDebit(b, now, badStatus(http.StatusTooManyRequests))
	}
	if during, after := p.room(now), p.room(now.Add(busyPause)); during != 0 || after != 20 {
		t.Errorf("with the wallet busy there is room for %d, and then %d", during, after)
	}
	p.endDebit(p.beginDebit(), now, errNoAnswer)
	if room := p.room(now.Add(busyPause)); room != fewestSending {
		t.Errorf("after a debit timed out there is room for %d", room)
	}
}
