package poker

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
)

// ParseRules reads a table's options: those of the cards, as [Rules.Set] takes
// them, and those of the money, as [paigow.ParseRules] does. A variant drops the
// usual commission, and refuses one that is asked for, or player banking.
func ParseRules(options map[string]string) (cards Rules, money paigow.Rules, err error) {
	ofCards, ofMoney := cards.Options(), money.Options()
	delete(ofMoney, "gee-by-face")
	known := slices.Concat(slices.Sorted(maps.Keys(ofCards)), []string{"preset"}, slices.Sorted(maps.Keys(ofMoney)))

	rest := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if _, ok := ofCards[key]; ok {
			err = cmp.Or(err, cards.Set(key, options[key]))
		} else if rest[key] = options[key]; !slices.Contains(known, key) {
			err = cmp.Or(err, fmt.Errorf("option %s: there is no such option; use %s", key, strings.Join(known, ", ")))
		}
	}
	if err == nil {
		money, err = paigow.ParseRules(rest)
	}
	if err != nil || cards.Variant == Standard {
		return cards, money, err
	}

	if _, given := options["commission"]; !given {
		money.Commission.Rate = paigow.Rate{}
	}
	if money.Commission.Rate != (paigow.Rate{}) || money.Banking != paigow.HouseBanks {
		err = fmt.Errorf("the variant %s takes no commission and has no player banking", cards.Variant)
	}
	return cards, money, err
}
