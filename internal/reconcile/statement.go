// Package reconcile compares an operator's wallet's own statement with a dealer's books, and settles what a restore has lost.
//
// [Read] reads the statement, [Compare] finds the differences, and [Result.Apply] settles those that can be.
// docs/operator/reconciling.md has the rules.
package reconcile

import (
	"fmt"
	"strings"

	"github.com/paigow/paigow/internal/walletcall"
	"github.com/paigow/paigow/paigow"
)

// maxRows is the most transactions that a statement may have.
const maxRows = 20_000_000

// A Statement is what a wallet says that it has done.
type Statement struct {
	// Notes say what was passed over.
	Notes []string

	rows   int
	sha256 string
	// stakes are by the number in their debit's id.
	stakes map[int64]*stake
	// foreign are those whose debits have ids that no dealer makes.
	foreign map[string]*stake
	// texts keeps one copy of each name, and of each stake's signs.
	texts  map[string]string
	sheets []string
	// signs has the first place at which each sign or code of a currency is named.
	signs map[string]place
	// currency is [Format].Currency.
	currency string
}

// A place is a line, which is 0 for none, and the index of its sheet.
type place struct {
	line  int32
	sheet uint8
}

// A move is one row of the statement.
type move struct {
	place
	cents paigow.Cents
}

func (m move) made() bool { return m.line != 0 }

// A stake is the rows that have one debit.
type stake struct {
	player                  string
	debit, credit, rollback move
	// signs are those that its rows give its currency, with [signBreak] between.
	signs string
	// clash is set if the rows contradict each other.
	clash *clash
}

type clash struct {
	place
	what string
}

// first is where the stake is first met, for a message.
func (s *stake) first() place {
	for _, m := range []move{s.debit, s.credit, s.rollback} {
		if m.made() {
			return m.place
		}
	}
	return place{}
}

// add files a row under its stake, and returns where its amount belongs.
func (s *Statement) add(one *stake, call walletcall.Call, player string, at place) *paigow.Cents {
	s.rows++
	if one.first().line == 0 {
		one.player = s.shared(player)
	} else if one.player != player {
		one.clash = &clash{at, fmt.Sprintf("its rows name two players, %q and %q", one.player, player)}
	}
	m := &one.debit
	switch call {
	case walletcall.Credit:
		m = &one.credit
	case walletcall.Rollback:
		m = &one.rollback
	}
	if m.made() {
		one.clash = &clash{at, fmt.Sprintf("its %s comes twice, here and on line %d", call, m.line)}
		return new(paigow.Cents)
	}
	m.place = at
	return &m.cents
}

func (s *Statement) shared(text string) string {
	if s.texts[text] == "" {
		text = strings.Clone(text) // or it would keep its whole row in memory
		s.texts[text] = text
	}
	return s.texts[text]
}

func (s *Statement) stakeOf(debitID string) *stake {
	if call, number, _ := walletcall.ParseID(debitID); call == walletcall.Debit {
		return lookUp(s.stakes, number)
	}
	return lookUp(s.foreign, debitID)
}

func lookUp[K comparable](stakes map[K]*stake, key K) *stake {
	if stakes[key] == nil {
		stakes[key] = &stake{}
	}
	return stakes[key]
}

// contradiction says how a stake's rows are at odds with each other, if they are.
// A rollback needs no amount, and one with none beside a credit is one that the wallet passed over.
func (s *stake) contradiction(amount func(paigow.Cents) string) *clash {
	switch returned := s.rollback.cents; {
	case s.clash != nil:
		return s.clash
	case s.credit.made() && returned != 0:
		return &clash{s.rollback.place, fmt.Sprintf("it was closed twice, by this rollback and by the credit on line %d", s.credit.line)}
	case s.debit.made() && returned != 0 && returned != s.debit.cents:
		return &clash{s.rollback.place, fmt.Sprintf("its rollback returns %s of %s", amount(returned), amount(s.debit.cents))}
	default:
		return nil
	}
}
