package floor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// A live table is one in memory.
type live struct {
	floor *Floor
	id    string

	// Guarded by the floor's mutex.
	users     int
	keepUntil time.Time

	// lock is held from before a command until after its commit, so nobody sees an entry that is not durable.
	lock    chan struct{}
	stopped bool
	// restoring has a round loaded without its seed, so that it can be given up.
	restoring bool
	// trusting has it loaded whatever its mark says.
	trusting bool
	// erasures is the store's count of them when the table was loaded.
	erasures int64
	state    *table.State // nil until loaded
	past

	// heard is the latest entry that any dealer is known to have stored.
	heard    atomic.Int64
	watchMu  sync.Mutex
	watchers map[*watcher]struct{}
}

// past is what a table's state was made from.
type past struct {
	// The steps since the opening, and their entries as stored.
	steps  []table.Step
	bodies [][]byte
	// hidden are those that name hidden pieces, as they are stored once the round is over.
	hidden []store.Entry
	rules  *table.Rules
	// seed is nil during a restore.
	seed *fair.Seed
	// These go in the table's mark: a digest of the steps as stored, and the size and the root of its log.
	digest []byte
	rounds int64
	root   []byte
	// These are read when needed, if they are not of the round before this one.
	tree roundlog.Tree
	last lastRound
}

// opened is the table as the opening left it.
func (l *live) opened() *table.State {
	currency := string(l.floor.Store.Currency())
	if l.seed == nil {
		return table.OpenWithoutSeed(l.steps[0], l.rules).InStoreOf(currency)
	}
	return table.Open(l.steps[0], l.rules, *l.seed).InStoreOf(currency)
}

func newLive(f *Floor, id string) *live {
	return &live{floor: f, id: id, lock: make(chan struct{}, 1)}
}

func (l *live) forget() { l.state, l.past = nil, past{} }

// rewind takes back a step that was applied and then not stored.
func (l *live) rewind(to past) error {
	l.past = to
	l.state = l.opened()
	for _, step := range to.steps[1:] {
		if _, err := l.state.Apply(step); err != nil {
			l.forget()
			return errors.New("a table does not replay as it was played")
		}
	}
	return nil
}

// keep adds a step that has been applied to the past. If it ends a round, it returns the hashes that it adds to the log.
func (l *live) keep(step table.Step, body []byte) (hashes []byte) {
	l.steps = append(l.steps, step)
	l.bodies = append(l.bodies, body)
	if l.state.Shown(step.Entry) != nil {
		l.hidden = append(l.hidden, store.Entry{Sequence: step.Entry.GetSequence(), Body: body})
	}
	result := step.Entry.GetResult()
	if result == nil {
		return nil
	}
	if l.tree.Size() == l.state.Place()-1 {
		hashes = l.tree.Append(roundlog.Leaf(l.bodies))
	}
	l.last = newLastRound(l.rules.Game, result, l.state.Players(), l.state.News())
	return hashes
}

// load reads the store if memory is known to be behind it.
func (l *live) load(ctx context.Context) error {
	if l.state != nil && l.state.Sequence() >= l.heard.Load() && l.erasures == l.floor.Store.Erasures() {
		return nil
	}
	return l.read(ctx)
}

// catchUp reads the store if memory could be behind it.
func (l *live) catchUp(ctx context.Context) error {
	if l.floor.Store.Shared() {
		return l.read(ctx)
	}
	return l.load(ctx)
}

func (l *live) read(ctx context.Context) error {
	if erasures := l.floor.Store.Erasures(); erasures != l.erasures {
		l.forget()
		l.erasures = erasures
	}
	var after int64
	if l.state != nil {
		after = l.state.Sequence()
	}
	entries, err := l.floor.Store.Recent(ctx, l.id, after)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := l.replay(ctx, entry); err != nil {
			l.forget()
			return fmt.Errorf("table %s, entry %d: %w", l.id, entry.Sequence, err)
		}
	}
	if l.state == nil {
		return store.NoTable(l.id)
	}
	if len(entries) > 0 {
		if err := l.checkMark(ctx, entries[len(entries)-1].Mark); err != nil {
			l.forget()
			return fmt.Errorf("table %s: %w", l.id, err)
		}
		l.hear(l.state.Sequence(), true)
		if l.ahead() {
			l.floor.schedule.urge(l.id)
		}
	}
	return nil
}

// ahead reports whether the table's journal was written by a clock that was fast.
func (l *live) ahead() bool { return l.state.Time().Sub(l.floor.clock.now()) > leastJump }

func (l *live) replay(ctx context.Context, stored store.Entry) error {
	step := table.Step{Entry: &pb.Entry{}, Beside: &pb.Beside{}}
	if err := proto.Unmarshal(stored.Body, step.Entry); err != nil {
		return err
	}
	if err := proto.Unmarshal(stored.Beside, step.Beside); err != nil {
		return err
	}
	if format := step.Entry.GetFormat(); format > table.Format {
		return fmt.Errorf("it has format %d, from a newer paigow", format)
	}
	l.cover(stored, step)
	if step.Entry.GetOpened() != nil {
		seed, err := l.decryptSeed(stored)
		if err != nil {
			return err
		}
		return l.open(ctx, step, stored.Body, seed)
	}
	if l.state == nil {
		return errors.New("it should open a round")
	}
	body, err := l.decryptMove(stored, step.Entry)
	if err != nil {
		return err
	}
	// The reason is left out because it could name a hidden piece.
	if redone, err := l.state.Apply(step); err != nil || !proto.Equal(redone, step.Entry) {
		return errors.New("it does not replay as it was stored; run an audit")
	}
	l.keep(step, body)
	return nil
}

// rulesOf gives the rules that an opening names. A table in play keeps its own, however many others the archive has to remember.
func (l *live) rulesOf(ctx context.Context, opening table.Step) (*table.Rules, error) {
	digest := opening.Entry.GetOpened().GetRules()
	if l.rules != nil && bytes.Equal(l.rules.Digest, digest) {
		return l.rules, nil
	}
	return l.floor.Archive.Rules(ctx, digest)
}

func (l *live) open(ctx context.Context, step table.Step, body []byte, seed *fair.Seed) error {
	rules, err := l.rulesOf(ctx, step)
	if err != nil {
		return err
	}
	l.steps = []table.Step{step}
	l.bodies = [][]byte{body}
	l.hidden = nil
	l.rules, l.seed = rules, seed
	l.state = l.opened()
	return nil
}
