package counting

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// workersAgree has several goroutines ask one question at once, as a dealer's callers do.
// It is there for the race detector, which does not look inside the rules in the dealer's own tests.
func workersAgree(t *testing.T, ask func() []any) {
	t.Helper()
	var answers [3][]any
	var workers sync.WaitGroup
	for i := range answers {
		workers.Go(func() { answers[i] = ask() })
	}
	workers.Wait()
	for _, answer := range answers[1:] {
		if !reflect.DeepEqual(answer, answers[0]) {
			t.Errorf("one was told %v, and another %v", answers[0], answer)
		}
	}
}

func TestWorkersShareATileWayAndItsOpponent(t *testing.T) {
	holding := must(paigow.ParseHolding("6-6 4-5 2-6 5-6"))
	workersAgree(t, func() []any {
		return []any{houseway.Standard.Set(holding), houseway.Standard.RuleIndex(holding), holding.Class()}
	})
	house := Against(houseway.Standard, fivePercent)
	workersAgree(t, func() []any {
		return []any{house.Options(holding), must(house.OptionsGiven(holding, nil, nil)), house.Exact(house.BestReply())}
	})
}

func TestWorkersShareAPokerWayAndItsOpponent(t *testing.T) {
	holding := must(poker.ParseHolding("Kc Kd 9h 9s 5c 4d Ah"))
	workersAgree(t, func() []any {
		setting, rule := poker.Foxwoods.Set(holding, poker.Rules{})
		return []any{setting, rule, poker.Foxwoods.RuleIndex(holding)}
	})
	house := must(AgainstPoker(poker.Foxwoods, poker.Rules{}, fivePercent))
	workersAgree(t, func() []any { return []any{must(house.Options(holding, nil, nil))} })
}

func TestWorkersStopAPokerCountThatIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	house := must(AgainstPoker(poker.Foxwoods, poker.Rules{}, fivePercent))
	_, err := house.Exact(ctx, poker.Foxwoods, Work{Workers: 3, Progress: func(share float64) {
		if share > 0 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
