package records

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/paigow"
)

// readingFlags say how a hand history is written.
type readingFlags struct {
	decimal, dates, dayStarts, currency string
	columns                             []string
	notation                            cli.NotationFlag
}

// readingFlagNames are of no use without a file.
var readingFlagNames = []string{"column", "currency", "dates", "day-starts", "decimal", "encoding", "notation"}

func (f *readingFlags) addReading(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.columns, "column", nil,
		"read a column from another header, as `NAME=HEADER`, such as wager=Einsatz (repeatable)")
	flags.StringVar(&f.dates, "dates", "",
		"the `order` of a date such as 3/4/26, if the files do not show it: month-first, day-first or year-first")
	cli.CompleteWords(cmd, "dates", "month-first", "day-first", "year-first")
	flags.StringVar(&f.dayStarts, "day-starts", "", "the `time` at which a gaming day starts, such as 06:00, if the rounds do not show it")
	flags.StringVar(&f.currency, "currency", "", "the `code` of the amounts that name no currency, or have only a sign such as $")
	cli.AddDecimal(cmd, &f.decimal)
	f.notation.Add(cmd)
	cli.AddEncoding(cmd)
}

var dateOrders = map[string]history.DateOrder{
	"":            0,
	"month-first": history.MonthFirst, "mdy": history.MonthFirst,
	"day-first": history.DayFirst, "dmy": history.DayFirst,
	"year-first": history.YearFirst, "ymd": history.YearFirst,
}

func (f *readingFlags) applyReading(cmd *cobra.Command, options *history.Options) (err error) {
	options.Encoding = cli.FilesOf(cmd).Encoding.String()
	options.Notation = paigow.Notation(f.notation)
	if options.Decimal, err = cli.ParseDecimal(f.decimal); err != nil {
		return err
	}
	var known bool
	if options.Dates, known = dateOrders[strings.ToLower(f.dates)]; !known {
		return fmt.Errorf("--dates %q is not month-first, day-first or year-first", f.dates)
	}
	options.DayStarts = f.dayStarts
	options.Currency = f.currency
	options.Columns, err = f.columnHeaders()
	return err
}

func (f *readingFlags) columnHeaders() (map[string]string, error) {
	columnNamed := func(text string) (string, bool) {
		name := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(text)))
		return name, history.IsColumn(name)
	}
	headers := map[string]string{}
	for _, mapping := range f.columns {
		left, header, both := strings.Cut(mapping, "=")
		name, known := columnNamed(left)
		if !known { // HEADER=NAME can mean only one thing too
			name, known = columnNamed(header)
			header = left
		}
		if !both || !known {
			return nil, fmt.Errorf("--column %q is not NAME=HEADER, with NAME a side bet's, such as fortune.wager, or one of %s",
				mapping, strings.Join(history.Columns(), ", "))
		}
		if _, twice := headers[name]; twice {
			return nil, fmt.Errorf("--column gives %s twice", name)
		}
		headers[name] = header
	}
	return headers, nil
}
