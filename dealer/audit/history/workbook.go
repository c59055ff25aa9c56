package history

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/paigow/paigow/internal/workbook"
)

// loadWorkbook reads every sheet that has a header.
func (l *loader) loadWorkbook(file io.Reader) (err error) {
	book, err := workbook.Open(context.Background(), file, workbook.MaxBytes)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, book.Close()) }()

	best := headerError{known: -1}
	for _, name := range book.Sheets() {
		err := book.Read(name, func(s *workbook.Sheet) error {
			h, err := l.findHeader(s)
			if err != nil {
				return err
			}
			l.worksheet = s
			return l.loadSheet(s, h, name)
		})
		if missing, ok := errors.AsType[headerError](err); ok {
			l.notes = append(l.notes, fmt.Sprintf("Sheet %q was not read: %v.", name, err))
			if missing.known > best.known {
				best = headerError{fmt.Errorf("sheet %q: %w", name, err), missing.known}
			}
		} else if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
	}
	// A sheet that nearly has the columns holds bets, and must not be passed over.
	if len(l.sheets) == 0 || best.known >= len(required) {
		return best
	}
	return nil
}
