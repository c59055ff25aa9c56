package store

import (
	"context"
	"strconv"
	"strings"
)

// A Script is a change at one table whose statements are all known beforehand,
// so that a backend can send them without waiting for each answer.
type Script struct {
	tableID string
	// after is the entry that the table must stand at.
	after int64
	// request and accounts are what it locks, besides the table.
	request    string
	accounts   []string
	statements []statement
}

// A statement is one of a script's.
type statement struct {
	query string
	args  []any
	// ifNone, if set, says that the statement must change a row, and gives the reason that it did not.
	ifNone Change
}

func (s *Script) add(query string, args ...any) { s.must(nil, query, args...) }

func (s *Script) must(ifNone Change, query string, args ...any) {
	s.statements = append(s.statements, statement{query, args, ifNone})
}

// failWith is a reason that is known beforehand.
func failWith(err error) Change { return func(context.Context, Querier) error { return err } }

// insert adds one statement for any number of rows.
func (s *Script) insert(into string, rows [][]any) {
	if len(rows) == 0 {
		return
	}
	var tuples []string
	var args []any
	for _, row := range rows {
		places := make([]string, len(row))
		for i := range row {
			places[i] = "$" + strconv.Itoa(len(args)+i+1)
		}
		tuples, args = append(tuples, strings.Join(places, ", ")), append(args, row...)
	}
	s.add("INSERT INTO "+into+" VALUES ("+strings.Join(tuples, "), (")+")", args...)
}

// Run is the script as a [Change], one statement at a time.
func (s *Script) Run(ctx context.Context, q Querier) error {
	for _, statement := range s.statements {
		changed, err := count(ctx, q, statement.query, statement.args...)
		if err == nil && changed == 0 && statement.ifNone != nil {
			err = statement.ifNone(ctx, q)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
