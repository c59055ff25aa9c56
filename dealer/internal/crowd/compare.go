package crowd

import (
	"iter"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/internal/tableid"
)

// A comparison reads a store whose tables are all closed, and uses the record up.
type comparison struct {
	*record
	journal  map[actor][]string
	seats    map[int32]string
	away     map[int32]bool
	timedOut bool // the entry before was a deadline
	sums     dt.Sums
	posted   map[move]int
	// unsent is what the wallet's players have won, less what the ledger has sent to the wallet.
	unsent dt.Sums
}

// compare notes every way in which a store differs from the record, and what an audit finds.
func (r *record) compare(records iter.Seq2[*pb.Record, error]) error {
	c := &comparison{record: r, journal: map[actor][]string{}, seats: map[int32]string{}, away: map[int32]bool{}, posted: map[move]int{}}
	c.sums, c.unsent = dt.Sums{}, dt.Sums{}
	for currency, cents := range r.walletSums {
		c.unsent.Gain(currency, cents)
	}
	report, err := audit.Journal(func(yield func(*pb.Record, error) bool) {
		for record, err := range records {
			c.read(record)
			if !yield(record, err) {
				return
			}
		}
	}, audit.Options{})
	if err != nil {
		return err
	}
	for _, finding := range report.Findings {
		c.fault("audit: %s", finding)
	}
	if len(c.sums) > 0 {
		c.fault("money: the ledger sums to %v cents", c.sums)
	}
	if len(c.unsent) > 0 {
		c.fault("money: the wallet and the house together have gained %v cents", c.unsent)
	}
	c.compareFeed()
	if c.tally.Restores > 0 {
		return nil // which lose what was acknowledged
	}
	for who := range c.journal {
		c.compareDeeds(who)
	}
	for who := range c.deeds {
		c.compareDeeds(who)
	}
	for reference, missing := range c.transfers {
		if missing > 0 {
			c.fault("lost: transfer %s", reference)
		} else if missing < 0 {
			c.fault("unasked: transfer %s was made twice, or though it was refused", reference)
		}
	}
	for id, round := range c.rounds {
		if round.dealt {
			c.fault("void: round %d at %s was dealt and has no result", id.number, id.table)
		}
	}
	return nil
}

// compareDeeds wants exactly the requests that were acknowledged, in order.
func (c *comparison) compareDeeds(who actor) {
	told, stored := c.deeds[who], c.journal[who]
	delete(c.deeds, who)
	if slices.Equal(told, stored) {
		return
	}
	kind := "lost"
	if len(stored) > len(told) {
		kind = "unasked"
	}
	for len(told) > 0 && len(stored) > 0 && told[0] == stored[0] {
		told, stored = told[1:], stored[1:]
	}
	c.fault("%s: %v was acknowledged %q where the journal has %q", kind, who, told[:min(len(told), 2)], stored[:min(len(stored), 2)])
}

func (c *comparison) read(record *pb.Record) {
	switch item := record.GetItem().(type) {
	case *pb.Record_Entry:
		c.readEntry(item.Entry)
		c.notePostings(item.Entry.GetPostings())
	case *pb.Record_Transfer:
		c.notePostings(item.Transfer.GetPostings())
		if reference := item.Transfer.GetTransfer().GetReference(); reference != "" {
			c.transfers[reference]--
		}
	case *pb.Record_Account:
		id, balance := item.Account.GetId(), item.Account.GetBalanceCents()
		c.sums.Add(item.Account)
		if item.Account.GetKind() == pb.AccountKind_ACCOUNT_KIND_WALLET {
			c.unsent.Gain(item.Account.GetCurrency(), -balance)
		}
		balance += c.walletGains[id]
		expected, ours := c.balances[id]
		if (ours && c.tally.Restores == 0 || item.Account.GetKind() == pb.AccountKind_ACCOUNT_KIND_ESCROW) && balance != expected {
			c.fault("money: %s has %d cents, and its transfers and results come to %d", id, balance, expected)
		}
	}
}

// followAbsences reports whether an entry brings back a player who was away.
func (c *comparison) followAbsences(entry *pb.Entry) (cameBack bool) {
	if opened := entry.GetOpened(); opened != nil {
		maps.DeleteFunc(c.away, func(position int32, _ bool) bool {
			return !slices.ContainsFunc(opened.GetSeats(), func(seat *pb.SeatState) bool { return seat.GetPosition() == position })
		})
	}
	c.away[entry.GetLeft().GetPosition()] = entry.GetLeft().GetAway()
	for _, position := range entry.GetSat().GetPositions() {
		cameBack = c.away[position]
		c.away[position] = false
	}
	return cameBack
}

func (c *comparison) readEntry(stored *pb.StoredEntry) {
	entry := &pb.Entry{}
	if err := proto.Unmarshal(stored.GetEntry(), entry); err != nil {
		c.fault("entry %d: %v", stored.GetSequence(), err)
	}
	for _, occupant := range stored.GetBeside().GetOccupants() {
		c.seats[occupant.GetPosition()] = occupant.GetAccountId()
	}
	note := func(position int32, deed string) {
		who := actor{entry.GetTableId(), c.seats[position]}
		c.journal[who] = append(c.journal[who], deed)
	}
	switch play, cameBack := entry.GetPlayed().GetPlay(), c.followAbsences(entry); {
	case cameBack: // by a move, as the crowd always does
	case entry.GetSat() != nil:
		note(entry.GetSat().GetPositions()[0], sat)
	case entry.GetLeft() != nil && !entry.GetLeft().GetIdle():
		note(entry.GetLeft().GetPosition(), left)
	case play.GetMover() == pb.Mover_MOVER_PLAYER:
		note(play.GetPosition(), played(entry.GetRound(), play.GetMove(), entry.GetPlayed().GetClientSeed()))
	case play.GetMover() == pb.Mover_MOVER_BOT:
		c.tally.BotMoves++
	case entry.GetRestored() != nil && c.tally.Restores == 0:
		c.fault("void: round %d at %s was given up", entry.GetRound(), entry.GetTableId())
	case entry.GetTimedOut() != nil:
		c.tally.Timeouts++
		if c.timedOut {
			c.fault("unasked: a deadline fired twice in round %d at %s", entry.GetRound(), entry.GetTableId())
		}
	}
	c.timedOut = entry.GetTimedOut() != nil
	if entry.GetResult() != nil {
		c.readResult(entry.GetTableId(), entry.GetResult())
	}
}

// readResult pays the players by the result as it was announced, not by the money that the entry moved.
func (c *comparison) readResult(table string, result *pb.Result) {
	seen := c.sighting(table, result.GetRound())
	delete(c.rounds, roundID{table, result.GetRound()})
	same := true
	check := func(shown, stored string) { same = same && (shown == "" || shown == stored) }
	checkHolding := func(position int32, setting *pb.Setting) {
		check(seen.holdings[position], pieces(setting.GetFront().GetPieces(), setting.GetRear().GetPieces()))
	}
	for position, cents := range dt.Gains(result) {
		if account := c.seats[position]; account != "" {
			c.balances[account] += cents
		}
	}
	check(seen.commitment, result.GetCommitment())
	check(seen.serverSeed, result.GetServerSeed())

	banked := result.GetBanked()
	for _, bet := range banked.GetBets() {
		checkHolding(bet.GetPosition(), bet.GetSetting())
		c.tally.SideBets += len(bet.GetSideBets())
	}
	if banker := banked.GetBank().GetPosition(); banker != 0 {
		checkHolding(banker, banked.GetBankerSetting())
		c.tally.PlayerBanked++
	}
	if !same {
		c.fault("void: round %d at %s did not end with the seed and the hands that were shown", result.GetRound(), table)
	}
	c.tally.Rounds++
	c.tally.Games[tableid.Original(table)]++
	if tableid.IsDemo(table) {
		c.tally.AtDemos++
	} else if tableid.IsCopy(table) {
		c.tally.AtCopies++
	}
}
