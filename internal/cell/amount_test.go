package cell

import (
	"errors"
	"testing"

	"github.com/paigow/paigow/paigow"
)

var amounts = map[string]paigow.Cents{
	"25": 25_00, "-3.5": -3_50, "+.50": 50, "25.": 25_00, "$1,250.00": 1250_00, "(25.00)": -25_00, "($ 1,250.00)": -1250_00,
	"25.00-": -25_00, "−25,00 €": -25_00, "-$25": -25_00, "$-25": -25_00, "1.250,50": 1250_50, "1\u202f250,5": 1250_50,
	"1'250.50": 1250_50, "HK$1,000,000": 1_000_000_00, "USD 5": 5_00, "1,25,000.00": 125_000_00, "$ -": 0, "1250.000": 1250_00,
	"0.250": 25, "23.749999999999996": 23_75, "1.25E+03": 1250_00, "-3.5527136788005009E-15": 0,
}

func TestAmounts(t *testing.T) {
	t.Parallel()
	for text, want := range amounts {
		if got, _, err := Amount(text, 0); got != want || err != nil {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	for want, texts := range map[error][]string{
		errNotAmount: {
			"", "abc", "--5", "(-5)", "(5", "5k", "25 CR", "1,2,3", "12,50.00", "1.2.50", "2 5", "5%", "NaN", "4-5", "1.250,000.00",
		},
		errNotCents:  {"0.125", "1250.505", "1E-3"},
		errTooLarge:  {"99999999999999999999", "9e99"},
		ErrAmbiguous: {"1,250", "$1.250"},
	} {
		for _, text := range texts {
			if got, _, err := Amount(text, 0); !errors.Is(err, want) {
				t.Errorf("%q is %v, %v; want %v", text, got, err, want)
			}
		}
	}
}

func FuzzAmount(f *testing.F) {
	for text := range amounts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, _, err := Amount(text, 0)
		if err != nil {
			return
		}
		if amount > MaxAmount || amount < -MaxAmount {
			t.Fatalf("%q is %v", text, amount)
		}
		for _, mark := range []byte(".,") {
			if again, _, err := FormattedAmount(text, mark); again != amount || err != nil {
				t.Fatalf("%q is %v, but %v, %v by the slow route with the mark %c", text, amount, again, err, mark)
			}
		}
		if again, _, err := Amount(amount.String(), 0); again != amount || err != nil {
			t.Fatalf("%v reads back as %v, %v", amount, again, err)
		}
	})
}
