package paigow_test

import (
	"math"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
)

func TestParseCents(t *testing.T) {
	for text, want := range map[string]paigow.Cents{
		"25": 2500, "25.5": 2550, "25.50": 2550, ".05": 5, "-3.5": -350, " 7 ": 700,
		"92233720368547758.07": math.MaxInt64,
	} {
		if got, err := paigow.ParseCents(text); got != want || err != nil {
			t.Errorf("ParseCents(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{
		"": "not an amount", ".": "not an amount", "1e3": "not an amount", "--1": "not an amount",
		"1.2.3": "not an amount", "1.005": "whole number of cents", "92233720368547758.08": "too large",
	} {
		if _, err := paigow.ParseCents(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("ParseCents(%q): %v; want %q", text, err, cause)
		}
	}
}

func FuzzParseCents(f *testing.F) {
	for _, seed := range []string{"25", "-0.05", "1.", "92233720368547758.07"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, err := paigow.ParseCents(text)
		if err != nil {
			return
		}
		if again, err := paigow.ParseCents(amount.String()); again != amount || err != nil {
			t.Errorf("%q reads as %s, which reads as %s, %v", text, amount, again, err)
		}
	})
}

func TestParseRate(t *testing.T) {
	for text, want := range map[string]string{
		"5%": "5%", "1/20": "5%", "4.75 %": "4.75%", "1/21": "1/21", "0": "0%", "100%": "100%",
	} {
		if got, err := paigow.ParseRate(text); err != nil || got.String() != want {
			t.Errorf("ParseRate(%q) = %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "5", "0.05", "101%", "-1%", "1/0", "3/2", "1/9999999", "%"} {
		if got, err := paigow.ParseRate(text); err == nil {
			t.Errorf("ParseRate(%q) = %s; want an error", text, got)
		}
	}
}
