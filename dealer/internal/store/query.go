package store

import (
	"context"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

// collect runs a query and scans every row.
func collect[T any](ctx context.Context, q Querier, scan func(*sql.Rows) (T, error), query string, args ...any) (found []T, err error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, scanFailure(ctx, rows, err)
		}
		found = append(found, item)
	}
	return found, rows.Err()
}

// scanFailure blames the row only if the query was not cut off.
func scanFailure(ctx context.Context, rows *sql.Rows, cause error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return fmt.Errorf("%w: %w", errDamaged, cause)
}

// first is the first row of a query, or the zero value.
func first[T any](ctx context.Context, q Querier, scan func(*sql.Rows) (T, error), query string, args ...any) (item T, err error) {
	found, err := collect(ctx, q, scan, query, args...)
	if len(found) > 0 {
		item = found[0]
	}
	return item, err
}

// readAll and readFirst are collect and first outside a transaction.
func readAll[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any) (found []T, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		found, err = collect(ctx, q, scan, query, args...)
		return err
	})
	return found, err
}

func readFirst[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any) (item T, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) error {
		item, err = first(ctx, q, scan, query, args...)
		return err
	})
	return item, err
}

func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// touch runs a statement, and returns ifNone when it changes no row.
func touch(ctx context.Context, q Querier, ifNone error, query string, args ...any) error {
	changed, err := count(ctx, q, query, args...)
	if err == nil && changed == 0 {
		return ifNone
	}
	return err
}

// count runs a statement, and returns the number of rows that it changed.
func count(ctx context.Context, q Querier, query string, args ...any) (int64, error) {
	result, err := q.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func exec(ctx context.Context, q Querier, query string, args ...any) error {
	_, err := q.ExecContext(ctx, query, args...)
	return err
}

func micros(t *timestamppb.Timestamp) int64 { return t.AsTime().UnixMicro() }

func stamp(micros int64) *timestamppb.Timestamp { return timestamppb.New(time.UnixMicro(micros)) }

// A Page asks for part of a list.
type Page struct {
	Size  int
	Token string
	// LatestFirst turns round a list of transfers or of postings, and puts one of accounts or of tokens in that order.
	LatestFirst bool
}

// A mark is the sort key of the last row of a page. Each list uses the fields that it needs.
type mark struct {
	Time   int64  `json:"t,omitempty"`
	ID     string `json:"i,omitempty"`
	Number int64  `json:"n,omitempty"`
	Cents  int64  `json:"c,omitempty"`
}

func (m mark) token() string {
	raw, _ := json.Marshal(m) // numbers and a string always can be
	return base64.RawURLEncoding.EncodeToString(raw)
}

// start is the mark that a page comes after: its token's, or for the first page the one given.
func (p Page) start(first mark) (start mark, _ error) {
	if p.Token == "" {
		return first, nil
	}
	raw, err := base64.RawURLEncoding.DecodeString(p.Token)
	if err != nil || json.Unmarshal(raw, &start) != nil || !IsText(start.ID) {
		return start, refusal.Invalid.Errorf("the page token is not one that this dealer gave")
	}
	return start, nil
}

// byIDOrAge is the end of a query for a page of rows that have an id and a create_time. It adds its arguments to those before it.
func (p Page) byIDOrAge(after mark, limit int, args ...any) (string, []any) {
	n := len(args)
	if p.LatestFirst {
		return fmt.Sprintf(`(create_time, id) < ($%d, $%d) ORDER BY create_time DESC, id DESC LIMIT $%d`, n+1, n+2, n+3),
			append(args, after.Time, after.ID, limit)
	}
	return fmt.Sprintf(`id > $%d ORDER BY id LIMIT $%d`, n+1, n+2), append(args, after.ID, limit)
}

// paged reads one page of a list. The query is given the mark to start after,
// and a limit of one more than the page, which tells whether there is another.
func paged[T any](page Page, start mark, markOf func(T) mark, query func(after mark, limit int) ([]T, error)) ([]T, string, error) {
	start, err := page.start(start)
	if err != nil {
		return nil, "", err
	}
	found, err := query(start, page.Size+1)
	if err != nil || len(found) <= page.Size {
		return found, "", err
	}
	return found[:page.Size], markOf(found[page.Size-1]).token(), nil
}

// IsText reports whether every database can hold the string. PostgreSQL takes no NUL.
func IsText(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }
