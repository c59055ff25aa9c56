package page

import (
	"fmt"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/checking"
	"github.com/paigow/paigow/dealer/audit/history/internal/explaining"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/paigow"
)

// Details are what a page shows that no other form of the report has. They hold none of the history's rows.
type Details struct {
	Chart  *chart
	Groups []group
}

// OfHistory gathers the details of a history, with the faults that its report shows.
func OfHistory(checked *checking.Result, faults []*checking.Fault, causes []explaining.Cause) Details {
	d := Details{Chart: newChart(checked.Trend())}
	d.Groups = groupFindings(faultList{checked, faults}, causes)
	return d
}

// WithFindings has a journal's findings in place of the faults.
func (d Details) WithFindings(findings []audit.Finding, causes []explaining.Cause) Details {
	d.Groups = groupFindings(findingList(findings), causes)
	return d
}

type findingList []audit.Finding

func (l findingList) count() int { return len(l) }

func (l findingList) costAndCause(i int) (paigow.Cents, int) {
	return paigow.Cents(l[i].DifferenceCents), l[i].Cause
}

func (l findingList) show(i int) shownFinding { return shownFinding{Finding: l[i]} }

type faultList struct {
	checked *checking.Result
	faults  []*checking.Fault
}

func (l faultList) count() int { return len(l.faults) }

func (l faultList) costAndCause(i int) (paigow.Cents, int) {
	return l.faults[i].Cost(), int(l.faults[i].Cause)
}

func (l faultList) show(i int) shownFinding {
	return shownFinding{Finding: l.checked.Finding(l.faults[i]), Shown: handsOf(l.faults[i])}
}

// A shownFinding has the hands that explain it, if any do.
type shownFinding struct {
	audit.Finding
	Shown []labelledHands
}

type labelledHands struct {
	Label string
	Hands game.ShownHands
}

func handsOf(f *checking.Fault) []labelledHands {
	r, other, t := f.Row, f.Other, f.Table
	if r.Unreadable || !r.HasHands || !r.HasBankerHands || f.Mistake == checking.MissingRounds {
		return nil
	}
	if f.Mistake == checking.WrongSetting {
		right, _ := f.RightSetting()
		return []labelledHands{{"Banker, as set", t.Show(other.BankerHands)}, {"House way", t.Show(right)}}
	}
	shown := []labelledHands{{fmt.Sprintf("Seat %d", r.Seat), t.Show(r.Hands)}, {"Banker", t.Show(r.BankerHands)}}
	switch {
	case other == nil:
	case other.HasBankerHands && !t.Same(other.BankerHands, r.BankerHands):
		shown = append(shown, labelledHands{fmt.Sprintf("Banker, line %d", other.Line), t.Show(other.BankerHands)})
	case other.HasHands:
		shown = append(shown, labelledHands{fmt.Sprintf("Seat %d, line %d", other.Seat, other.Line), t.Show(other.Hands)})
	}
	return shown
}
