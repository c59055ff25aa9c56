package store

import (
	"context"
	"maps"
	"slices"
	"sync"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
)

// waitingMarks are where this dealer has taken the tables since it last told the house log.
// They come from memory, so an entry that is taken out of the database meanwhile is still told of.
type waitingMarks struct {
	mu     sync.Mutex
	latest map[string]*pb.TableMark
	// undone are those that a later mark did not follow, since the database had gone back.
	undone []*pb.TableMark
}

func (w *waitingMarks) add(mark *pb.TableMark) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.latest == nil {
		w.latest = map[string]*pb.TableMark{}
	}
	if earlier := w.latest[mark.GetTableId()]; earlier.GetSequence() >= mark.GetSequence() {
		w.undone = append(w.undone, earlier)
	}
	w.latest[mark.GetTableId()] = mark
}

func (w *waitingMarks) take() []*pb.TableMark {
	w.mu.Lock()
	defer w.mu.Unlock()
	marks := slices.AppendSeq(w.undone, maps.Values(w.latest))
	w.latest, w.undone = nil, nil
	return marks
}

func (w *waitingMarks) putBack(marks []*pb.TableMark) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.undone = append(w.undone, marks...)
}

// marksInChange keeps one change to about 200 KB.
const marksInChange = 2000

// RecordMarks tells the house log where the tables stand that this dealer has moved on.
//
// Marks that a crash loses are made up for: a table where somebody sits has more entries to come,
// and the change that frees a seat has the table's mark in it.
func (s *Store) RecordMarks(ctx context.Context) error {
	marks := s.houseLog.marks.take()
	if len(marks) == 0 {
		return nil
	}
	var changes []*houselog.Change
	for batch := range slices.Chunk(marks, marksInChange) {
		changes = append(changes, s.changeOfMarks(batch...))
	}
	err := s.write(ctx, func(ctx context.Context, q Querier) error { return s.record(ctx, q, changes...) })
	if err != nil {
		s.houseLog.marks.putBack(marks)
	}
	return err
}

func (s *Store) changeOfMarks(marks ...*pb.TableMark) *houselog.Change {
	c := houselog.New(houselog.TablesCheckpoint, "tables", houselog.ByDealer, s.Now())
	c.Marks = marks
	return c
}

// encodeMark gives a table's mark and mac columns.
func (s *Store) encodeMark(tableID string, mark *pb.TableMark) (stored, mac []byte, err error) {
	stored, err = proto.Marshal(mark)
	return stored, s.mac(vouchedTables, tableID, stored), err
}

// decodeMark gives nil for a mark that the key does not vouch for.
func (s *Store) decodeMark(tableID string, stored, mac []byte) *pb.TableMark {
	mark := &pb.TableMark{}
	if len(stored) == 0 || !s.vouches(vouchedTables, mac, tableID, stored) || proto.Unmarshal(stored, mark) != nil {
		return nil
	}
	return mark
}

// MarkAgain stores again some entries of a table's round in progress, encrypted anew, with the mark that then covers them.
// Their true bodies never change. The table must stand at the mark.
func (s *Store) MarkAgain(ctx context.Context, mark *pb.TableMark, entries []Entry) error {
	return s.putMark(ctx, mark, entries, `TRUE`)
}

// MarkFirst is [Store.MarkAgain] for a table that has no mark yet.
func (s *Store) MarkFirst(ctx context.Context, mark *pb.TableMark, entries []Entry) error {
	return s.putMark(ctx, mark, entries, `mark IS NULL`)
}

func (s *Store) putMark(ctx context.Context, mark *pb.TableMark, entries []Entry, where string) error {
	stored, mac, err := s.encodeMark(mark.GetTableId(), mark)
	if err != nil {
		return err
	}
	var script Script
	script.must(failWith(ErrBehind), `UPDATE tables SET mark = $1, mac = $2 WHERE id = $3 AND sequence = $4 AND `+where,
		stored, mac, mark.GetTableId(), mark.GetSequence())
	script.rewrite(mark.GetTableId(), entries)
	if err := s.addChanges(&script, s.changeOfMarks(mark)); err != nil {
		return err
	}
	return s.write(ctx, script.Run)
}
