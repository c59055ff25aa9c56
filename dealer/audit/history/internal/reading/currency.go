package reading

import (
	"fmt"

	"github.com/paigow/paigow/internal/cell"
)

var moneyColumns = [...]column{colWager, colNet, colReturned, colAction, colCommission}

// currencySigns has a sign or a code for each of the money columns, or "" for one that names none.
type currencySigns [len(moneyColumns)]string

// checkCurrencies holds a line's amounts to one currency. An amount that names none has its header's.
func checkCurrencies(l *line) error {
	var signs currencySigns
	for i, c := range moneyColumns {
		text := l.text(c)
		signs[i] = cell.CurrencyOf(text)
		if signs[i] == "" && text != "" {
			signs[i] = l.header.currencies[l.header.at[c]]
		}
	}
	return signs.check()
}

// moneySigns are the currencies that the headers of the amounts name.
func (h *header) moneySigns() (signs currencySigns) {
	for i, c := range moneyColumns {
		if h.has(c) {
			signs[i] = h.currencies[h.at[c]]
		}
	}
	return signs
}

func (signs currencySigns) check() error {
	for i, sign := range signs {
		for j, earlier := range signs[:i] {
			if earlier != "" && sign != "" && !cell.SameCurrency(earlier, sign) {
				return fmt.Errorf("the row has two currencies: %v is in %s, and %v in %s", moneyColumns[j], earlier, moneyColumns[i], sign)
			}
		}
	}
	return nil
}
