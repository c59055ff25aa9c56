package history

import (
	"fmt"

	"github.com/paigow/paigow/internal/cell"
)

var moneyColumns = [...]column{colWager, colNet, colReturned, colAction, colCommission}

// checkCurrencies holds a row's amounts to one currency. An amount that names none has its header's.
func (l *loader) checkCurrencies(cells []string) error {
	var signs [len(moneyColumns)]string
	for i, c := range moneyColumns {
		if signs[i] = cell.CurrencyOf(l.cell(cells, c)); signs[i] == "" && l.cell(cells, c) != "" {
			signs[i] = l.header.currencies[l.header.at[c]]
		}
		for j, earlier := range signs[:i] {
			if earlier != "" && signs[i] != "" && !cell.SameCurrency(earlier, signs[i]) {
				return fmt.Errorf("the row has two currencies: %v is in %s, and %v in %s", moneyColumns[j], earlier, c, signs[i])
			}
		}
	}
	return nil
}

// mixesCurrencies reports whether the headers of the amounts name two.
func (h *header) mixesCurrencies() bool {
	first := ""
	for _, c := range moneyColumns {
		if !h.has(c) || h.currencies[h.at[c]] == "" {
			continue
		}
		if sign := h.currencies[h.at[c]]; first == "" {
			first = sign
		} else if !cell.SameCurrency(first, sign) {
			return true
		}
	}
	return false
}
