package store

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"io"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/waylang"
)

type storedWay struct {
	description      string
	source, compiled []byte
}

const selectStoredWay = `SELECT description, source, compiled FROM ways WHERE name = $1`

func scanStoredWay(rows *sql.Rows) (*storedWay, error) {
	w := &storedWay{}
	return w, rows.Scan(&w.description, &w.source, &w.compiled)
}

func (w *storedWay) digest() []byte { return houselog.WayDigest(w.description, w.source, w.compiled) }

// values are what the house log keeps of a way. One that was installed already compiled has no text.
func (w *storedWay) values() houselog.Values {
	if w == nil {
		return nil
	}
	var text []byte
	if !bytes.HasPrefix(w.source, []byte(waylang.CompiledPokerPrefix)) {
		var err error
		text, err = io.ReadAll(textfile.Decode(bytes.NewReader(w.source), textfile.Encoding{}))
		if err != nil {
			// An earlier release installed ways in other encodings too.
			text = bytes.ReplaceAll(w.source, []byte{0}, nil)
		}
	}
	return houselog.WayValues(w.digest(), strings.ToValidUTF8(string(text), "?"))
}

func wayInstalled(name string, old, next *storedWay, author string, at time.Time) *houselog.Change {
	c := houselog.New(houselog.WayInstall, name, author, at)
	c.Way = name
	c.Before = old.values()
	c.After = next.values()
	return c
}

// PutWay installs a house way, in place of any of the same name.
func (s *Store) PutWay(ctx context.Context, way *pb.Way, source, compiled []byte, author string) error {
	if !IsText(way.GetDescription()) {
		return refusal.Invalid.Errorf("the way's description holds a NUL, or is not UTF-8")
	}
	name := way.GetName()
	next := &storedWay{way.GetDescription(), source, compiled}
	mac := s.mac(vouchedWays, name, compiled)
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		added, err := count(ctx, q,
			`INSERT INTO ways (name, description, source, compiled, mac) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
			name, next.description, source, compiled, mac)
		if err != nil {
			return err
		}
		if added > 0 {
			return s.record(ctx, q, wayInstalled(name, nil, next, author, s.Now()))
		}
		old, err := first(ctx, q, scanStoredWay,
			`UPDATE ways SET mac = $2 WHERE name = $1 RETURNING description, source, compiled`, name, mac)
		if err != nil || old != nil && bytes.Equal(old.digest(), next.digest()) {
			return err
		}
		err = exec(ctx, q, `UPDATE ways SET description = $2, source = $3, compiled = $4 WHERE name = $1`,
			name, next.description, source, compiled)
		if err != nil {
			return err
		}
		return s.record(ctx, q, wayInstalled(name, old, next, author, s.Now()))
	})
}

// ErrWayAltered says that an installed way is not as the dealer stored it.
var ErrWayAltered = refusal.NotAllowed.Errorf("the way has been altered in the dealer's database; run an audit, and install it again")

// Way returns an installed way's compiled table, or nil.
func (s *Store) Way(ctx context.Context, name string) ([]byte, error) {
	var mac []byte
	compiled, err := readFirst(ctx, s, func(rows *sql.Rows) (compiled []byte, err error) {
		err = rows.Scan(&compiled, &mac)
		return compiled, err
	}, `SELECT compiled, `+s.macColumn()+` FROM ways WHERE name = $1`, name)
	if err == nil && compiled != nil && !s.vouches(vouchedWays, mac, name, compiled) {
		return nil, fmt.Errorf("%s: %w", name, ErrWayAltered)
	}
	return compiled, err
}

// WaySource returns the file that a way was installed from, or nil.
func (s *Store) WaySource(ctx context.Context, name string) ([]byte, error) {
	return readFirst(ctx, s, scanValue[[]byte], `SELECT source FROM ways WHERE name = $1`, name)
}

// Ways lists the installed ways.
func (s *Store) Ways(ctx context.Context) ([]*pb.Way, error) {
	return readAll(ctx, s, func(rows *sql.Rows) (*pb.Way, error) {
		way := &pb.Way{Installed: true}
		return way, rows.Scan(&way.Name, &way.Description)
	}, `SELECT name, description FROM ways ORDER BY name`)
}
