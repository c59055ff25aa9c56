package store

import (
	"context"
	"crypto/hmac"
	"database/sql"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/secret"
)

// The dealer acts on some rows long before any audit sees them: it lets a token in, pays a credit, deals by a way.
// Each of those has a mac column, which only a holder of the key can fill. The dealer works it out from the values
// that it means to store, never from what it reads back, and does not act on a row whose mac is wrong.

// Keys are what the dealer's signing key gives.
type Keys struct {
	Signing roundlog.Key
	Secrets secret.Key
}

// UseKeys gives a store the keys that it needs for writing, before it is used. One without them trusts what it reads.
func (s *Store) UseKeys(keys Keys) (err error) {
	s.keys = &keys
	s.houseLog.signers, err = roundlog.NewVerifier(keys.Signing.Public)
	return err
}

// A vouched is one kind of row that has a mac.
type vouched struct {
	table string
	// key is the columns of its primary key, and rest the other values that the mac covers, all as SQL.
	key, rest []string
	// where says which rows have one.
	where string
}

var (
	vouchedAccounts = vouched{"accounts", []string{"id"}, []string{"external_id", "suspended"}, `kind = 1`}
	vouchedTokens   = vouched{
		"tokens", []string{"id"}, []string{"hash", "role", "account_id", "label", "COALESCE(expire_time, 0)"}, `NOT revoked`,
	}
	vouchedLaunches = vouched{
		"launches", []string{"hash"},
		[]string{"account_id", "table_id", "return_url", "language", "reality_check_minutes", "author", "expire_time"}, `spent = ''`,
	}
	vouchedEndings   = vouched{"endings", []string{"account_id", "request_id"}, []string{"reference", "author"}, `transfer_id IS NULL`}
	vouchedTransfers = vouched{"transfers", []string{"id"}, []string{"account_id", "kind", "amount", "create_time", "request_id"}, `TRUE`}
	vouchedWays      = vouched{"ways", []string{"name"}, []string{"compiled"}, `TRUE`}
	vouchedTables    = vouched{"tables", []string{"id"}, []string{"mark"}, `mark IS NOT NULL`}
)

// allVouched is what an upgrade and a new key go through.
var allVouched = []vouched{
	vouchedAccounts, vouchedTokens, vouchedLaunches, vouchedEndings, vouchedTransfers, vouchedWays, vouchedTables, vouchedDebits,
}

// message is what a row's mac is of. The values are those of its key and then the rest.
func (v vouched) message(values []any) []byte {
	message := append(make([]byte, 0, 256), v.table...)
	for _, value := range values {
		var text string
		switch value := value.(type) {
		case nil:
		case string:
			text = value
		case []byte:
			text = string(value)
		case bool: // which SQLite gives back as a number
			text = "0"
			if value {
				text = "1"
			}
		default:
			text = fmt.Sprintf("%d", value)
		}
		message = binary.BigEndian.AppendUint32(message, uint32(len(text)))
		message = append(message, text...)
	}
	return message
}

// mac vouches for a row.
func (s *Store) mac(v vouched, values ...any) []byte { return s.keys.Secrets.MAC(v.message(values)) }

// vouches reports whether a row's mac is right.
func (s *Store) vouches(v vouched, mac []byte, values ...any) bool {
	return s.keys == nil || hmac.Equal(mac, s.mac(v, values...))
}

// macColumn is the column to read. A store without keys may be of a format that has none.
func (s *Store) macColumn() string {
	if s.keys == nil {
		return "NULL"
	}
	return "mac"
}

// vouchAll gives the store's own mac to each row that an earlier key vouched for, or if that is nil, to every row.
// Each batch is written only if allowed says so.
func (s *Store) vouchAll(ctx context.Context, earlier *secret.Key, allowed Change) error {
	for _, v := range allVouched {
		err := s.eachBatch(ctx, v, func(rows []vouchedRow) error {
			var script Script
			for _, row := range rows {
				if earlier == nil || hmac.Equal(row.mac, earlier.MAC(v.message(row.values))) {
					script.revouch(v, row, s.mac(v, row.values...))
				}
			}
			return s.write(ctx, inOrder(allowed, script.Run))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// AlteredMoney names the accounts, transfers and open debits whose mac is wrong.
// Other rows, such as tokens, are left out since they can be issued again.
func (s *Store) AlteredMoney(ctx context.Context) (names []string, _ error) {
	for _, v := range []vouched{vouchedAccounts, vouchedTransfers, vouchedDebits} {
		err := s.eachBatch(ctx, v, func(rows []vouchedRow) error {
			for _, row := range rows {
				if !s.vouches(v, row.mac, row.values...) {
					names = append(names, fmt.Sprint(row.values[0], " in ", v.table))
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (s *Store) eachBatch(ctx context.Context, v vouched, visit func([]vouchedRow) error) error {
	for after := []any(nil); ; {
		rows, err := s.vouchedRows(ctx, v, after)
		if err != nil || len(rows) == 0 {
			return err
		}
		if err := visit(rows); err != nil {
			return err
		}
		after = rows[len(rows)-1].values[:len(v.key)]
	}
}

type vouchedRow struct {
	values []any
	mac    []byte
}

// vouchedRows reads the next batch after a primary key, or with nil the first.
func (s *Store) vouchedRows(ctx context.Context, v vouched, after []any) ([]vouchedRow, error) {
	key, where := strings.Join(v.key, ", "), "("+v.where+")"
	if after != nil {
		where += fmt.Sprintf(` AND (%s) > (%s)`, key, places(1, len(after)))
	}
	query := fmt.Sprintf(`SELECT %s, %s, mac FROM %s WHERE %s ORDER BY %[1]s LIMIT 200`, key, strings.Join(v.rest, ", "), v.table, where)
	return readAll(ctx, s, func(rows *sql.Rows) (vouchedRow, error) {
		row := vouchedRow{values: make([]any, len(v.key)+len(v.rest))}
		var into []any
		for i := range row.values {
			into = append(into, &row.values[i])
		}
		err := rows.Scan(append(into, &row.mac)...)
		return row, err
	}, query, after...)
}

// revouch replaces a row's mac, unless it has changed since it was read.
func (s *Script) revouch(v vouched, row vouchedRow, mac []byte) {
	query := fmt.Sprintf(`UPDATE %s SET mac = $1 WHERE (mac IS NULL OR mac = $2) AND (%s) = (%s) AND (%s)`,
		v.table, strings.Join(v.key, ", "), places(3, len(v.key)), v.where)
	s.add(query, append([]any{mac, row.mac}, row.values[:len(v.key)]...)...)
}

// places lists some parameters, such as "$3, $4".
func places(from, count int) string {
	list := make([]string, count)
	for i := range list {
		list[i] = fmt.Sprint("$", from+i)
	}
	return strings.Join(list, ", ")
}

// inOrder makes one change of several.
func inOrder(changes ...Change) Change {
	return func(ctx context.Context, q Querier) error {
		for _, change := range changes {
			if err := change(ctx, q); err != nil {
				return err
			}
		}
		return nil
	}
}
