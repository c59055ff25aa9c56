//go:build long

package e2e_test

import (
	"flag"
	"fmt"
	"testing"
)

var stores = flag.Int("stores", 20, "the honest stores in TestLongRigging, and ten times those of each rigging")

func TestLongRigging(t *testing.T) {
	t.Parallel()
	for name, r := range riggings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			named, failed := 0, 0
			for number := range *stores / 10 {
				s := r.suspect(t, number)
				if s.Player == "Eve" {
					named++
				}
				if s.FailsAudit {
					failed++
				}
			}
			t.Logf("of %d stores, the player is named in %d, and fails the audit in %d", *stores/10, named, failed)
			if named < *stores/10 {
				t.Fail()
			}
		})
	}
	t.Run("honest", func(t *testing.T) {
		t.Parallel()
		alarms := 0
		for number := range *stores {
			h := startLeaky(t, 1000+number)
			for i := range 6 {
				h.playHonestly(fmt.Sprint("Honest ", i), []string{"tiles", "poker"}[i%2], []int{5, 20, 60}[i%3])
			}
			h.Stop()
			report := h.audit(t)
			if len(report.Suspects) > 0 {
				alarms++
				t.Logf("store %d: %+v", number, report.Suspects)
			}
			if report.Failed() {
				t.Errorf("store %d fails", number)
			}
		}
		t.Logf("of %d stores, %d have a suspect", *stores, alarms)
		if alarms > max(1, *stores/100) {
			t.Fail()
		}
	})
}

func TestLongAPlayerWhoChoosesTheirDealsFailsTheAudit(t *testing.T) {
	t.Parallel()
	for name, r := range riggings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := r.suspect(t, 1)
			t.Log(s)
			if s.Player != "Eve" || !s.FailsAudit || s.Cents <= 0 {
				t.Fail()
			}
		})
	}
}
