package floor

import (
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/dealer/internal/table"
)

// A command turns where a table stands into a step, or refuses.
// It may be asked again if the table turns out to have moved on.
type command func(state *table.State, now time.Time) (table.Step, error)

// A request is what a player's command comes with.
type request struct {
	*store.Request
	player Player
	// debit is the stake, if it is from the wallet and has been taken.
	debit *store.Debit
	// isMove is false for taking or leaving a seat, and for asking for bots.
	isMove bool
}

func (r *request) id() *store.Request {
	if r == nil {
		return nil
	}
	return r.Request
}

// author is the player who sent a command, as the house log names them.
func (r *request) author() string {
	if r == nil {
		return houselog.ByPlayer
	}
	return houselog.Author(houselog.ByPlayer, r.player.TokenID)
}

// submit runs a command once, however often its request is sent.
//
// A request id is not looked up first, which would cost every call a read.
// Storing it fails if it is there, and every failure is checked against it,
// which comes to the same.
func (l *live) submit(ctx context.Context, request *request, command command) error {
	err := l.setClock(ctx)
	if err == nil {
		err = l.run(ctx, request, command)
	}
	if err == nil {
		return nil
	}
	switch sequence, doneErr := l.floor.Store.Done(ctx, request.id()); {
	case doneErr != nil:
		return doneErr
	case sequence != 0:
		return l.catchUp(ctx)
	case errors.Is(err, table.ErrNothing):
		return nil
	default:
		return err
	}
}

// setClock brings back a journal that is ahead, whose deadlines would otherwise wait for the clock to catch up.
func (l *live) setClock(ctx context.Context) error {
	if err := l.load(ctx); err != nil || !l.ahead() {
		return err
	}
	// It may be this dealer that is behind, if its machine has slept.
	if err := l.floor.Store.CheckTime(ctx); err != nil || !l.ahead() {
		return err
	}
	l.floor.Log.Warn("a table's journal is ahead of the clock, so its time is set back", "table", l.id,
		"by", l.state.Time().Sub(l.floor.clock.now()).Round(time.Second))
	err := l.run(ctx, nil, func(state *table.State, now time.Time) (table.Step, error) {
		if !l.ahead() {
			return table.Step{}, table.ErrNothing
		}
		return state.SetClock(now), nil
	})
	if errors.Is(err, table.ErrNothing) {
		return nil
	}
	return err
}

func (l *live) run(ctx context.Context, request *request, command command) error {
	for {
		if err := l.load(ctx); err != nil {
			return err
		}
		state := l.state
		sequence := l.state.Sequence()
		was := standingOf(l.state)
		before := l.past
		step, err := command(state, l.floor.clock.now())
		var change *houselog.Change
		if err == nil && step.Beside != nil {
			if change, err = l.changeOf(ctx, step, request); err != nil {
				return err
			}
		}
		if err == nil {
			step.Entry, err = state.Apply(step)
		}
		if refusal.Is(err) || errors.Is(err, table.ErrNothing) {
			// Another dealer may have stored what would make the command right.
			if err := l.catchUp(ctx); err != nil {
				return err
			}
			if l.state.Sequence() == sequence {
				return err
			}
			continue
		}

		if err == nil {
			err = l.commit(ctx, step, change, request, was)
		}
		switch {
		case err == nil:
			return nil
		case refusal.Unavailable.Matches(err):
			// It may be stored all the same.
			l.forget()
			l.wakeWatchers(true)
			l.floor.schedule.expect(l.id, time.Now())
			return err
		case !errors.Is(err, store.ErrBehind):
			if rewindErr := l.rewind(before); rewindErr != nil {
				return rewindErr
			}
			return err
		}
		if err := l.overtaken(ctx, before); err != nil {
			return err
		}
	}
}

// overtaken takes back a step that another dealer's got ahead of, and reads theirs.
func (l *live) overtaken(ctx context.Context, before past) error {
	if err := l.rewind(before); err != nil {
		return err
	}
	sequence := l.state.Sequence()
	err := l.read(ctx)
	if err == nil && l.state.Sequence() == sequence {
		// It is memory that is ahead: the database has failed over to a copy that was behind.
		l.forget()
		l.heard.Store(0)
	}
	return err
}

// commit stores a step that has been applied, with its money, its change, its seal and the opening that follows it.
func (l *live) commit(ctx context.Context, step table.Step, change *houselog.Change, request *request, was standing) error {
	state, entry := l.state, step.Entry
	stored, err := encode(step)
	if err != nil {
		return err
	}
	a := &store.Append{
		TableID: l.id, Entries: []store.Entry{stored}, Round: entry.GetRound(), Time: entry.GetTime().AsTime(), Request: request.id(),
	}
	if a.Transaction, err = ledger.OfMovements(l.id, entry.GetMovements(), state.Account); err != nil {
		return err
	}
	a.Notices = state.Asides()
	if err := was.bookWallet(a, state, request); err != nil {
		return err
	}
	if entry.GetResult() != nil {
		a.Revealed = l.hidden
		a.Seal, err = l.seal(ctx, step, stored.Body)
	} else {
		l.keep(step, stored.Body)
	}
	if err != nil {
		return err
	}
	if a.Entries[0], err = l.floor.encryptMove(stored, state.Shown(entry)); err != nil {
		return err
	}
	l.cover(a.Entries[0], step)
	if state.MustOpen() {
		if err := l.openNext(ctx, a); err != nil {
			return err
		}
	}
	if l.state.Listing() != was.listing {
		seated := l.state.Accounts()
		a.Head = headOf(l.state)
		a.Sat = without(seated[:], was.accounts[:])
		a.Left = without(was.accounts[:], seated[:])
		a.MostSeats = l.floor.MostSeats
	}
	if change != nil {
		a.Changes = append(a.Changes, change)
	}
	a.Changes = append(a.Changes, seatsLeft(step, request, was, a.Left)...)
	a.Mark = l.mark()
	a.Due = l.state.Chore().Due
	a.Urgent = a.Head != nil || l.state.Turned()

	if err := l.floor.Store.Append(ctx, a); err != nil {
		return err
	}
	l.floor.Stored(was.listing, state.Rules(), entry)
	l.floor.schedule.expect(l.id, l.floor.clock.when(a.Due))
	l.hear(l.state.Sequence(), a.Urgent)
	return nil
}

// seal keeps the step that ends a round, and signs the table's log with that round in it.
func (l *live) seal(ctx context.Context, step table.Step, body []byte) (_ *store.Seal, err error) {
	state := l.state
	if err := l.loadTree(ctx); err != nil {
		return nil, err
	}
	if err := l.checkTree(); err != nil {
		return nil, err
	}
	seal := &store.Seal{
		TableID: l.id, Round: state.Round(), First: state.Opened(), Last: state.Sequence(), End: step.Entry.GetTime().AsTime(),
		Rules: state.Rules().Digest, Players: state.Players(),
	}
	seal.Hashes = l.keep(step, body)
	seal.Checkpoint, err = l.floor.Key.Sign(roundlog.Checkpoint{TableID: l.id, Size: l.tree.Size(), Root: l.noteTree()})
	return seal, err
}

func (l *live) openNext(ctx context.Context, a *store.Append) error {
	seed := l.state.Seed()
	if l.state.NeedsSeed() {
		seed = l.floor.NewSeed()
	}
	commitment := seed.Commitment()
	step := l.state.Opening(commitment[:])
	rules, err := l.rulesOf(ctx, step)
	if err != nil {
		return err
	}
	l.state.Announce(step, rules)
	stored, err := encode(step)
	if err != nil {
		return err
	}
	stored.Encrypted = l.floor.encryptSeed(seed[:], stored.Body)
	a.Entries = append(a.Entries, stored)
	l.cover(stored, step)
	return l.open(ctx, step, stored.Body, &seed)
}

func encode(step table.Step) (stored store.Entry, err error) {
	stored.Sequence = step.Entry.GetSequence()
	if stored.Body, err = proto.Marshal(step.Entry); err == nil && step.Beside != nil {
		stored.Beside, err = proto.Marshal(step.Beside)
	}
	return stored, err
}

func headOf(state *table.State) *store.Head {
	return &store.Head{
		Round: state.Round(), Opened: state.Opened(), Rules: state.Rules().Digest, Listing: state.Listing(), Intended: state.Intended(),
	}
}
