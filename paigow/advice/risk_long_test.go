//go:build long

package advice_test

import (
	"testing"

	"github.com/paigow/paigow/paigow/advice"
)

func TestLongThePokerRoundsDealtAgreeWithTheExactMean(t *testing.T) {
	table := tableOf(t, advice.Poker, "variant=ez", shippedPayTable("fortune-with-envy"), shippedPayTable("ace-high-bonus"))
	dealtMeanAgrees(t, table, advice.Player{}, 2_000_000)
}
