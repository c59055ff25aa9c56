package sidebet

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// An EnvyError is the fault of a pay table's envy.
type EnvyError struct {
	// Line is the name that it was to be paid on, if the fault lies there.
	Line string
	Err  error
}

func (e *EnvyError) Error() string { return e.Err.Error() }
func (e *EnvyError) Unwrap() error { return e.Err }

func (b *Bet) readEnvy(envy paigow.Envy) error {
	if envy.From < 0 || envy.From > paigow.MaxWager {
		return &EnvyError{Err: fmt.Errorf("envy is paid from a wager of at most %v, not from %v", paigow.MaxWager, envy.From)}
	}
	if envy.From > 0 && len(envy.Pays) == 0 {
		return &EnvyError{Err: errors.New("it does not say what envy pays")}
	}
	b.envyFrom = envy.From
	for _, name := range slices.Sorted(maps.Keys(envy.Pays)) {
		if err := b.addEnvy(name, envy.Pays[name]); err != nil {
			return &EnvyError{name, err}
		}
	}
	return nil
}

func (b *Bet) addEnvy(name string, sum paigow.Cents) error {
	var names []string
	for _, line := range b.lines {
		names = append(names, line.Name)
	}
	i := slices.Index(names, name)
	switch {
	case i < 0:
		return fmt.Errorf("there is no line %.40q to pay envy on; the lines are %s", name, strings.Join(names, ", "))
	case !b.conditions[i][player].asks():
		return fmt.Errorf("envy is paid on another player's hand, and %q asks only about the banker's", name)
	case sum < 1 || sum > paigow.MaxWager:
		return fmt.Errorf("envy on %s is a sum from 0.01 to %v, not %v", name, paigow.MaxWager, sum)
	}
	b.lines[i].Envy = sum
	return nil
}

// HasEnvy reports whether any line pays envy.
func (b *Bet) HasEnvy() bool {
	return slices.ContainsFunc(b.lines, func(line Line) bool { return line.Envy > 0 })
}

// EnvyFrom is the least wager that is paid envy.
func (b *Bet) EnvyFrom() paigow.Cents { return b.envyFrom }

// EarnsEnvy reports whether a wager is paid the [Line.Envy] of each line that another player makes.
func (b *Bet) EarnsEnvy(wager paigow.Cents) bool { return wager >= b.envyFrom && b.HasEnvy() }
