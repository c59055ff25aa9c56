package history

import (
	"encoding/csv"
	"io"
	"iter"
	"strconv"

	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

// findingsHeader begins with a byte-order mark, without which Excel misreads a name that is not ASCII.
var findingsHeader = []string{
	"\ufeffnumber", "kind", "amount", "currency", "file", "sheet", "line",
	"table", "round", "seat", "time", "dealer", "player", "account", "message", "cause",
}

func writeFindings(w io.Writer, findings iter.Seq[audit.Finding], causes []Cause) error {
	out := csv.NewWriter(w)
	if err := out.Write(findingsHeader); err != nil {
		return err
	}
	number := 0
	for f := range findings {
		number++
		var amount, cause string
		if f.DifferenceCents != 0 {
			amount = paigow.Cents(f.DifferenceCents).In(money.Unit(f.Currency))
		}
		if f.Cause > 0 {
			cause = causes[f.Cause-1].Message
		}
		row := []string{
			strconv.Itoa(number), f.Kind, amount, f.Currency, f.File, f.Sheet, unlessZero(int64(f.Line)),
			f.Table, unlessZero(f.Round), unlessZero(int64(f.Seat)), f.Time, f.Dealer, f.Player, f.Account, f.Message, cause,
		}
		for i, text := range row {
			row[i] = cell.Inert(text)
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func unlessZero(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}
