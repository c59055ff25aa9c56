package games

import (
	"context"
	"strconv"
	"strings"

	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
)

// A Policy is what a store holds its tables' rules to. With a currency, every amount must be one that it
// can pay, and players must not have the edge unless the operator allows it.
type Policy struct {
	Currency ledger.Currency
	// Pace, if set, is called between the steps of a long count.
	Pace func()
}

// Approved are rules that a table may deal by.
type Approved struct {
	*table.Rules
	// Warnings are the edges that players have all the same: in play money, or by the operator's leave.
	Warnings []string
}

// Approve fills in an order's rules, or refuses them.
func (p Policy) Approve(ctx context.Context, order Order) (Approved, error) {
	rules, risk, err := p.study(ctx, order)
	if err != nil {
		return Approved{}, err
	}
	return p.judge(rules, risk)
}

// Suppose fills in an order's rules for a question, whoever has the edge. They are not for dealing by.
func (p Policy) Suppose(order Order) (*table.Rules, error) { return p.resolve(order, p.Defaults()) }

// WithUsualSeats is [Policy.Suppose] with the seats that [Policy.Approve] would give, which can take a long count.
func (p Policy) WithUsualSeats(ctx context.Context, order Order) (*table.Rules, error) {
	if p.Currency.IsPlayMoney() || order.hasSeats() {
		return p.Suppose(order)
	}
	rules, _, err := p.study(ctx, order)
	return rules, err
}

// Mend approves rules from before there was a policy. Options that give players the edge go back to their defaults.
func (p Policy) Mend(ctx context.Context, old *table.Rules) (Approved, error) {
	changes := map[string]string{}
	for {
		rules, risk, err := p.study(ctx, Revised(old, changes, nil, nil))
		if err != nil {
			return Approved{}, err
		}
		tried := len(changes)
		for _, key := range risk.Causes {
			changes[key] = ""
		}
		if !p.refuses(rules, risk) || len(changes) == tried {
			return p.judge(rules, risk)
		}
	}
}

func (p Policy) judge(rules *table.Rules, risk table.Risk) (Approved, error) {
	if p.refuses(rules, risk) {
		return Approved{}, refusal.Invalid.Errorf("%s To deal by these rules all the same, set the option %s=true",
			strings.Join(risk.Edges, " "), family.AllowPlayerEdgeKey)
	}
	return Approved{Rules: rules, Warnings: risk.Edges}, nil
}

func (p Policy) refuses(rules *table.Rules, risk table.Risk) bool {
	return len(risk.Edges) > 0 && !p.Currency.IsPlayMoney() && !allowsEdge(rules)
}

func allowsEdge(rules *table.Rules) bool { return rules.Options[family.AllowPlayerEdgeKey] == "true" }

// Defaults are the options that the currency implies.
func (p Policy) Defaults() map[string]string {
	if p.Currency.Unit() > 1 {
		return map[string]string{"whole-amounts": "true"}
	}
	return map[string]string{}
}

// study fills in rules with the defaults that follow from the currency and from the other rules, and finds their risk.
func (p Policy) study(ctx context.Context, order Order) (*table.Rules, table.Risk, error) {
	defaults := p.Defaults()
	rules, risk, err := p.studyWith(ctx, order, defaults)
	if err != nil {
		return nil, risk, err
	}
	if order.hasSeats() || risk.SafeSeats == 0 || risk.SafeSeats >= rules.Game.Terms().Seats {
		return rules, risk, nil
	}
	defaults["seats"] = strconv.Itoa(risk.SafeSeats)
	return p.studyWith(ctx, order, defaults)
}

func (p Policy) resolve(order Order, defaults map[string]string) (*table.Rules, error) {
	rules, err := order.resolve(defaults)
	if err == nil && rules.Game.Terms().Unit < int64(p.Currency.Unit()) {
		return nil, refusal.Invalid.Errorf("%s has no decimals, so the option whole-amounts cannot be false", p.Currency)
	}
	return rules, err
}

func (p Policy) studyWith(ctx context.Context, order Order, defaults map[string]string) (*table.Rules, table.Risk, error) {
	rules, err := p.resolve(order, defaults)
	if err != nil {
		return nil, table.Risk{}, err
	}
	study := table.Study{PlayMoney: p.Currency.IsPlayMoney()}
	risk, err := rules.Game.Risk(ctx, study)
	// A long count is made only if it could refuse the rules, or take seats from them.
	decided := study.PlayMoney || p.refuses(rules, risk) || allowsEdge(rules) && order.hasSeats()
	if err != nil || !risk.Uncounted || decided {
		return rules, risk, err
	}
	study.Pace = p.Pace
	if study.Pace == nil {
		study.Pace = func() {}
	}
	risk, err = rules.Game.Risk(ctx, study)
	return rules, risk, err
}

func (o Order) hasSeats() bool {
	_, given := o.Options["seats"]
	return given
}
