package suspecting

import (
	"fmt"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// roughly writes an expected count.
func roughly(count float64) string {
	switch {
	case count < 0.01:
		return "under 0.01"
	case count < 10:
		return fmt.Sprintf("%.2g", count)
	default:
		return words.Grouped(whole(count))
	}
}

// againstChance is such as: 640 of 1,500 rounds, where chance gives 500.
func againstChance(hits, rounds int, chance float64) string {
	return fmt.Sprintf("%s of %s, where chance gives %s",
		words.Grouped(hits), words.CountOf(rounds, "round"), roughly(chance*float64(rounds)))
}

// standing is such as: better than 97 in 100 holdings.
func standing(grades *game.Grades, grade uint8) string {
	below := grades.Below(grade)
	if grades.IsGood(grade) {
		return fmt.Sprintf("better than %d in 100 holdings", min(int(100*below), 99))
	}
	return fmt.Sprintf("worse than %d in 100 holdings", min(int(100*(1-below-grades.Shares[grade])), 99))
}
