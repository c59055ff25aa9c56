package money

import (
	"math"
	"testing"
)

func TestAnAmountIsWrittenInItsCurrency(t *testing.T) {
	for _, c := range []struct {
		cents      int64
		code, want string
	}{
		{5, "", "0.05"},
		{-1_234_567_89, "", "-1,234,567.89"},
		{100_00, "USD", "US$100.00"},
		{-1000_00, "HKD", "-HK$1,000.00"},
		{999_50, "MOP", "MOP 999.50"},
		{1250_00, "JPY", "JP¥1,250"},
		{1250_50, "JPY", "JP¥1,250.50"},
		{25_00, "$", "$25.00"},
		{25_00, "CHIPS", "CHIPS 25.00"},
		{math.MinInt64, "", "-92,233,720,368,547,758.08"},
	} {
		if got := Format(c.cents, c.code); got != c.want {
			t.Errorf("%d in %q is %s, want %s", c.cents, c.code, got, c.want)
		}
	}
}
