package crowd

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A Tally says how much a run did.
type Tally struct {
	// These count requests: acknowledged at tables, and at the cashier's; sent
	// again for want of an answer; and sent again after one.
	Deeds, Transfers, Retries, Repeats int
	// Debits are those that the wallet made, and Events those that the feed gave.
	Debits, Events int
	// Restores are those that the crowd came back after, and Reconciled the lost rounds that the feed gave.
	Restores, Reconciled int
	// These are counted in the journal.
	Rounds, PlayerBanked, SideBets, Timeouts, BotMoves int
	// AtCopies and AtDemos are among those rounds.
	AtCopies, AtDemos int
	// Games has the rounds of each table, with its copies.
	Games map[string]int
}

// A purse is a player's money in one currency, as the wallet names it.
type purse struct{ player, currency string }

// An actor is an account at a table.
type actor struct{ table, account string }

type roundID struct {
	table  string
	number int64
}

// A sighting is what players were shown of one round.
type sighting struct {
	commitment string
	dealt      bool
	holdings   map[int32]string
	serverSeed string
}

// A record is all that the dealers have told the crowd.
type record struct {
	mu        sync.Mutex
	deeds     map[actor][]string
	transfers map[string]int // by reference
	balances  map[string]int64
	rounds    map[roundID]*sighting
	// wallets has the purse of each account that plays from the wallet, and walletGains what the wallet says that it won.
	wallets     map[string]purse
	walletGains map[string]int64
	// One reader at a time follows the feed.
	pages []*pb.ListEventsResponse
	// named has every event that was ever given, by id.
	named map[string]*pb.Event
	// walletSums are what all the wallet's players won, by its own books.
	walletSums map[string]int64
	tally      Tally
	faults     []string
}

func newRecord() record {
	return record{
		deeds: map[actor][]string{}, transfers: map[string]int{}, balances: map[string]int64{}, rounds: map[roundID]*sighting{},
		wallets: map[string]purse{}, walletGains: map[string]int64{}, named: map[string]*pb.Event{},
		tally: Tally{Games: map[string]int{}},
	}
}

// A deed is a request in words that can also be read off its entry.
const sat, left = "sat", "left"

func played(round int64, move *pb.Move, clientSeed string) string {
	detail := fmt.Sprint(move.GetBet().GetWagerCents()+move.GetTakeBank().GetStakeCents(), len(move.GetBet().GetSideBets()))
	return fmt.Sprintf("round %d: %T %s %s%s %s", round, move.GetKind(), detail,
		pieces(move.GetSetHands().GetFront(), move.GetPutOut().GetTiles()), move.GetLay().GetTile(), clientSeed)
}

func pieces(hands ...[]string) string {
	return strings.Join(slices.Sorted(slices.Values(slices.Concat(hands...))), " ")
}

func (r *record) fault(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.faults = append(r.faults, fmt.Sprintf(format, args...))
}

func (r *record) count(counter *int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*counter++
}

func (r *record) answered() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tally.Deeds
}

func (r *record) did(who actor, deed string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.deeds[who] = append(r.deeds[who], deed)
	r.tally.Deeds++
}

func (r *record) transferred(reference, account string, gain int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.transfers[reference]++
	r.balances[account] += gain
	r.tally.Transfers++
}

// saw notes what a view shows. None of it may ever change.
func (r *record) saw(view *pb.View) {
	if !r.agrees(view) {
		r.fault("void: round %d at %s, or the one before, was shown in two ways", view.GetRound(), view.GetTable().GetId())
	}
}

func (r *record) agrees(view *pb.View) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	same := true
	keep := func(known, shown string) string {
		same = same && (known == "" || known == shown)
		return shown
	}
	round := r.sighting(view.GetTable().GetId(), view.GetRound())
	round.commitment = keep(round.commitment, view.GetCommitment())
	round.dealt = round.dealt || view.GetDealt()
	if holding := view.GetBanked().GetHolding(); len(holding) > 0 {
		round.holdings[view.GetPosition()] = keep(round.holdings[view.GetPosition()], pieces(holding))
	}
	if result := view.GetLastResult(); result != nil {
		last := r.sighting(view.GetTable().GetId(), result.GetRound())
		last.serverSeed = keep(last.serverSeed, result.GetServerSeed())
		last.dealt = true
	}
	return same
}

func (r *record) sighting(table string, number int64) *sighting {
	id := roundID{table, number}
	if r.rounds[id] == nil {
		r.rounds[id] = &sighting{holdings: map[int32]string{}}
	}
	return r.rounds[id]
}
