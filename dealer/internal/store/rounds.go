package store

import (
	"context"
	"database/sql"
	"math"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/roundlog"
)

// A Seal is the record of a finished round.
type Seal struct {
	TableID string
	Round   int64
	// First and Last are the numbers of its opening and its last entry.
	First, Last int64
	End         time.Time
	Rules       []byte
	Players     []*pb.Occupant
	Hashes      []byte
	Checkpoint  string
	// LastEntry, which holds the result, is filled in on reading.
	LastEntry []byte
}

func (s *Script) seal(seal *Seal) error {
	players, err := proto.Marshal(&pb.Beside{Occupants: seal.Players})
	end := seal.End.UnixMicro()
	s.add(`INSERT INTO rounds (table_id, round, first_sequence, last_sequence, end_time, rules, players, hashes, checkpoint)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		seal.TableID, seal.Round, seal.First, seal.Last, end, seal.Rules, players, seal.Hashes, seal.Checkpoint)
	var rows [][]any
	for _, player := range seal.Players {
		if player.GetAccountId() != "" {
			rows = append(rows, []any{player.GetAccountId(), end, seal.TableID, seal.Round})
		}
	}
	s.insert(`history (account_id, end_time, table_id, round)`, rows)
	return err
}

const (
	sealColumns = `SELECT r.table_id, r.round, r.first_sequence, r.last_sequence, r.end_time, r.rules,
		r.players, r.hashes, r.checkpoint, e.body `
	withLastEntry = ` LEFT JOIN entries e ON e.table_id = r.table_id AND e.sequence = r.last_sequence `
	selectSeals   = sealColumns + `FROM rounds r` + withLastEntry
)

func scanSeal(rows *sql.Rows) (*Seal, error) {
	seal := &Seal{}
	end := int64(0)
	players := []byte(nil)
	err := rows.Scan(&seal.TableID, &seal.Round, &seal.First, &seal.Last, &end, &seal.Rules, &players, &seal.Hashes, &seal.Checkpoint,
		&seal.LastEntry)
	seal.End = time.UnixMicro(end)
	seal.Players = readBeside(players).GetOccupants()
	return seal, err
}

// readBeside decodes a Beside message, or gives an empty one if the bytes are damaged. An audit then reports the people as missing.
func readBeside(stored []byte) *pb.Beside {
	beside := &pb.Beside{}
	if len(stored) == 0 || proto.Unmarshal(stored, beside) != nil {
		return nil
	}
	return beside
}

// Seal returns a finished round.
func (s *Store) Seal(ctx context.Context, tableID string, round int64) (*Seal, error) {
	seal, err := readFirst(ctx, s, scanSeal, selectSeals+`WHERE r.table_id = $1 AND r.round = $2`, tableID, round)
	if err != nil || seal != nil {
		return seal, err
	}
	numbering, err := s.Numbering(ctx, tableID)
	if err != nil {
		return nil, err
	}
	if lost := numbering.Lost(round); lost != nil {
		return nil, refusal.NotFound.Errorf("round %d at table %s, if it was played, was lost in a restore from a backup: "+
			"the table has no record from round %d until round %d", round, tableID, lost.GetFirst(), lost.GetLast()+1)
	}
	return nil, refusal.NotFound.Errorf("table %s has no finished round %d", tableID, round)
}

// LatestSeal returns a table's last finished round, or nil.
func (s *Store) LatestSeal(ctx context.Context, tableID string) (*Seal, error) {
	return readFirst(ctx, s, scanSeal, selectSeals+`WHERE r.table_id = $1 ORDER BY r.round DESC LIMIT 1`, tableID)
}

// Numbering returns the round numbers that a table has lost, which its latest opening lists.
func (s *Store) Numbering(ctx context.Context, tableID string) (roundlog.Numbering, error) {
	body, err := readFirst(ctx, s, scanValue[[]byte],
		`SELECT body FROM tables t JOIN entries e ON e.table_id = t.id AND e.sequence = t.opened WHERE t.id = $1`, tableID)
	opening := &pb.Entry{}
	// An opening that cannot be read is for an audit to report, and must not keep the finished rounds from being shown.
	_ = proto.Unmarshal(body, opening)
	return opening.GetOpened().GetLost(), err
}

// PutCheckpoint replaces a round's checkpoint by the same one with another signature.
func (s *Store) PutCheckpoint(ctx context.Context, tableID string, round int64, checkpoint string) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error {
		return exec(ctx, q, `UPDATE rounds SET checkpoint = $1 WHERE table_id = $2 AND round = $3`, checkpoint, tableID, round)
	})
}

// Hashes returns the hashes that a round added to its table's log.
func (s *Store) Hashes(ctx context.Context, tableID string, round int64) ([]byte, error) {
	return readFirst(ctx, s, scanValue[[]byte], `SELECT hashes FROM rounds WHERE table_id = $1 AND round = $2`, tableID, round)
}

// EachSeal visits a table's rounds that ended in a period, in order, up to and including round last.
func (s *Store) EachSeal(ctx context.Context, tableID string, last int64, period Period, visit func(*Seal) error) error {
	const batch = 500
	from, to := period.bounds()
	for after := int64(0); ; {
		seals, err := readAll(ctx, s, scanSeal, selectSeals+
			`WHERE r.table_id = $1 AND r.round > $2 AND r.round <= $3 AND r.end_time >= $4 AND r.end_time < $5 ORDER BY r.round LIMIT $6`,
			tableID, after, last, from, to, batch)
		for _, seal := range seals {
			after = seal.Round
			if err == nil {
				err = visit(seal)
			}
		}
		if err != nil || len(seals) < batch {
			return err
		}
	}
}

// History lists the rounds that an account played, latest first.
func (s *Store) History(ctx context.Context, accountID string, page Page) ([]*Seal, string, error) {
	markOf := func(seal *Seal) mark { return mark{Time: seal.End.UnixMicro(), ID: seal.TableID, Number: seal.Round} }
	return paged(page, mark{Time: math.MaxInt64}, markOf, func(before mark, limit int) ([]*Seal, error) {
		return readAll(ctx, s, scanSeal,
			sealColumns+`FROM history h JOIN rounds r ON r.table_id = h.table_id AND r.round = h.round`+withLastEntry+
				`WHERE h.account_id = $1 AND (h.end_time, h.table_id, h.round) < ($2, $3, $4)
			ORDER BY h.end_time DESC, h.table_id DESC, h.round DESC LIMIT $5`, accountID, before.Time, before.ID, before.Number, limit)
	})
}
