package rpc

import (
	"testing"

	"github.com/paigow/paigow/dealer/audit/history"
)

// An honest dealer has no suspect to show, so this one is made up.
func TestAnExplanationKeepsItsSuspects(t *testing.T) {
	e, err := explanation(&history.JournalReport{
		Suspects: []history.Suspect{{Kind: history.Winnings, Message: "Mei wins", PValue: 0.0004, Cents: 900}},
	})
	if err != nil {
		t.Fatal(err)
	}
	s := e.GetSuspects()[0]
	if s.GetKind() != "winnings" || s.GetMessage() != "Mei wins" || s.GetOdds() != "1 in 2,500" || s.GetCents() != 900 {
		t.Errorf("the suspect is %v", s)
	}
}
