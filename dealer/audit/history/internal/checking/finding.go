package checking

import (
	"fmt"
	"strings"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/paigow"
)

// Finding puts a fault into words.
func (r *Result) Finding(f *Fault) audit.Finding {
	line := r.Where(f.Row)
	found := audit.Finding{
		Kind:     f.Kind(),
		Message:  r.messages.Text(f.message),
		Table:    f.Table.Name,
		Round:    f.round,
		File:     line.File,
		Sheet:    line.Sheet,
		Line:     line.Number,
		Currency: r.CurrencyOf(f.Row),
		Dealer:   r.Dealers.List[f.Row.Dealer],
		Time:     r.Calendar.Written(f.Row.Time),
		Cause:    int(f.Cause),
	}
	if !f.IsOfRound() {
		found.Seat = int(f.Row.Seat)
		found.Player = r.PlayerNames[f.Row.Player]
	}
	switch {
	case f.IsPayout():
		found.DifferenceCents = int64(f.Cost())
		found.Message = fmt.Sprintf("%s nets %s, and the player got %s",
			r.betInWords(f), r.Amount(f.Row, f.cents), r.Amount(f.Row, f.Row.Net))
	case f.Mistake == WrongSetting:
		found.Message = r.settingInWords(f)
	}
	return found
}

var outcomeWords = map[paigow.Outcome]string{paigow.Win: "a win", paigow.Push: "a push", paigow.Lose: "a loss"}

func (r *Result) betInWords(f *Fault) string {
	row := f.Row
	switch f.Mistake {
	case voidPaid:
		return "a void bet"
	case wrongBank:
		return "the bank, by the bets against it,"
	case envyWithoutBet:
		return "envy, with no side bet that earns it,"
	case bankersOwnBet:
		return "a bet on the banker's hand, which the banker may not make,"
	case WrongSideBet, wrongEnvy:
		return r.sideBetInWords(f)
	}
	outcome := outcomeWords[row.Outcome]
	if player, _ := f.Table.Setting(row.Hands); row.Outcome == paigow.Lose && player.IsFoul() {
		outcome = "a foul"
	}
	words := fmt.Sprintf("%s on %v", outcome, r.Amount(row, row.Action))
	if charge := row.Action*paigow.Cents(row.Outcome) - f.cents; charge > 0 {
		words += fmt.Sprintf(", less %v,", r.Amount(row, charge))
	}
	return words
}

func (r *Result) sideBetInWords(f *Fault) string {
	row := f.Row
	name := r.SideBet(f.Table, row.Kind).Name()
	line, made := r.LineOf(f.Table, row)
	words := fmt.Sprintf("a loss of %v on %s", r.Amount(row, row.Wager), name)
	if made {
		words = fmt.Sprintf("%v on %s, with %s at %v,", r.Amount(row, row.Wager), name, line.Name, line.Pays)
	}
	switch envy := f.cents - lineNet(f.Table, row, line, made); {
	case envy > 0:
		return fmt.Sprintf("%s, plus %v of envy,", strings.TrimSuffix(words, ","), r.Amount(row, envy))
	case f.Mistake == wrongEnvy:
		return strings.TrimSuffix(words, ",") + ", with no envy due,"
	}
	return words
}

func (r *Result) settingInWords(f *Fault) string {
	effect := "it changed no payout"
	if f.cents > 0 {
		effect = "it cost the house " + r.Amount(f.Row, f.Cost())
	} else if f.cents < 0 {
		effect = "it cost the players " + r.Amount(f.Row, f.Cost())
	}
	right, _ := f.RightSetting()
	return fmt.Sprintf("the banker set %v, and the house way is %v; %s", f.Table.Show(f.Other.BankerHands), f.Table.Show(right), effect)
}

// RightSetting gives, for a wrong setting, the house way's hands and the rule that decides them.
func (f *Fault) RightSetting() (right game.Pieces, rule string) {
	banker, _ := f.Table.Setting(f.Other.BankerHands)
	return f.Table.WayOf(banker)
}
