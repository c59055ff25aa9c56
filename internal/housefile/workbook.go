package housefile

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/paigow/paigow/internal/workbook"
)

// longestSheet is the way's table, beside any covers and notes. Its lines are the sheet's rows.
func (f Files) longestSheet(path string, file io.Reader, limit int64) (longest []byte, err error) {
	// As XML, and beside its covers and notes, a table is many times its size as CSV.
	book, err := workbook.Open(context.Background(), file, min(16*limit, workbook.MaxBytes))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	var chosen string
	var uncalculated error
	for _, name := range book.Sheets() {
		var table sheetAsCSV
		if err := book.Read(name, func(s *workbook.Sheet) error { return table.write(s, limit) }); err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		if bytes.Count(table.Bytes(), []byte("\n")) > bytes.Count(longest, []byte("\n")) {
			longest = table.Bytes()
			chosen = name
			uncalculated = table.uncalculated
		}
	}
	if uncalculated != nil {
		return nil, fmt.Errorf("sheet %q: %w", chosen, uncalculated)
	}
	if len(book.Sheets()) > 1 {
		f.note(path, fmt.Sprintf("Only the longest sheet, %q, was read.", chosen))
	}
	return longest, nil
}

type sheetAsCSV struct {
	bytes.Buffer
	// uncalculated names the first cell that has a formula in place of a value, if any does.
	uncalculated error
}

func (table *sheetAsCSV) write(s *workbook.Sheet, limit int64) error {
	rows := csv.NewWriter(table)
	defer rows.Flush()
	for int64(table.Len()) <= limit {
		cells, _, err := s.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ")
			if table.uncalculated == nil {
				table.uncalculated = s.CheckCalculated(i)
			}
		}
		if err := rows.Write(cells); err != nil {
			return err
		}
	}
	return nil
}
