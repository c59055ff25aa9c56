package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"math"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// erasedNews is a whole message, sent when names have been taken out of the journals.
const erasedNews = "erased"

// Erasures is a number that rises whenever a table in memory may hold a name that has been erased.
func (s *Store) Erasures() int64 { return s.erasures.Load() }

// Erase takes a player's names and external id out of the store. One transaction closes the account and clears all but
// the journals, which follow in batches. If that is cut short, the same call finishes it. Pace is called between batches.
func (s *Store) Erase(ctx context.Context, id, author string, pace func() error) error {
	err := s.changeAccess(ctx, func(ctx context.Context, q Querier) error { return s.eraseAccount(ctx, q, id, author) })
	if err != nil {
		return err
	}
	stays, err := s.staysOf(ctx, id)
	if err != nil {
		return err
	}
	for _, stay := range stays {
		if err := s.eraseStay(ctx, id, stay, pace); err != nil {
			return err
		}
	}
	s.erasures.Add(1)
	return s.write(ctx, func(ctx context.Context, q Querier) error { return s.backend.Announce(ctx, q, erasedNews) })
}

func (s *Store) eraseAccount(ctx context.Context, q Querier, id, author string) error {
	if err := exec(ctx, q, lockAccount, id); err != nil {
		return err
	}
	account, err := s.findPlayer(ctx, q, id)
	if err != nil {
		return err
	}
	if account.GetErased() {
		return errUnchanged
	}
	// This keeps the house log from being signed meanwhile, which would lock the same changes in another order.
	if err := exec(ctx, q, `UPDATE signed_notes SET note = note WHERE name = $1`, checkpointNote); err != nil {
		return err
	}
	if err := checkErasable(ctx, q, id); err != nil {
		return err
	}
	if err := eraseFreeText(ctx, q, account); err != nil {
		return err
	}
	if _, err := s.revokeTokens(ctx, q, author, `account_id = $1`, id); err != nil {
		return err
	}

	var script Script
	script.add(`UPDATE accounts SET name = $1, external_id = NULL, suspended = TRUE, erased = TRUE, mac = $2 WHERE id = $3`,
		houselog.ErasedName, s.accountMAC(&pb.Account{Id: id, Suspended: true}), id)
	script.add(`UPDATE changes SET personal = NULL WHERE account_id = $1 AND account_id <> '' AND personal IS NOT NULL`, id)
	script.add(`UPDATE tokens SET label = '' WHERE account_id = $1`, id)
	script.add(`UPDATE debits SET player = '', last_error = '' WHERE account_id = $1`, id)
	script.add(`DELETE FROM launches WHERE account_id = $1`, id)
	script.add(`DELETE FROM endings WHERE account_id = $1`, id)
	c := houselog.OfAccount(houselog.AccountErase, id, author, s.Now())
	c.Before = houselog.Values{"erased": "false"}
	c.After = houselog.Values{"erased": "true", "suspended": "true"}
	if err := s.addChanges(&script, c); err != nil {
		return err
	}
	return script.Run(ctx, q)
}

// checkErasable refuses an account whose name or external id the dealer still needs.
func checkErasable(ctx context.Context, q Querier, id string) error {
	for _, need := range []struct{ query, cause string }{
		{selectSeats, "has a seat at table %s; unseat them, or wait until they have left"},
		{
			`SELECT table_id FROM debits WHERE account_id = $1 AND ` + isOpen,
			"has a stake at table %s that is not yet settled with the wallet; see `paigow admin wallet owed`",
		},
		{
			`SELECT request_id FROM endings WHERE account_id = $1 AND transfer_id IS NULL`,
			"has a session (request %s) that is still being paid out",
		},
	} {
		found, err := first(ctx, q, scanValue[string], need.query+` LIMIT 1`, id)
		if err != nil {
			return err
		}
		if found != "" {
			return refusal.NotAllowed.Errorf("account %s cannot be erased yet: it "+need.cause, id, found)
		}
	}
	return nil
}

// erasedText takes the place of what staff or a site wrote, if that named the player.
const erasedText = "[erased]"

// eraseFreeText clears each reference and reason that holds a name that the player has had, or their external id.
func eraseFreeText(ctx context.Context, q Querier, account *pb.Account) error {
	// A name that was changed before the house log began is only in the sittings.
	changes, err := collect(ctx, q, scanChange, selectChanges+`WHERE account_id = $1 AND account_id <> '' AND action IN ($2, $3, $4)`,
		account.GetId(), houselog.AccountOpen, houselog.AccountChange, houselog.SeatTake)
	if err != nil {
		return err
	}
	names := []string{account.GetName(), account.GetExternalId()}
	for _, c := range changes {
		names = append(names, c.Personal.GetAfter()["name"])
	}
	slices.Sort(names)
	names = slices.Compact(names)
	without := func(text string) string {
		if slices.ContainsFunc(names, func(name string) bool { return holdsName(text, name) }) {
			return erasedText
		}
		return text
	}

	transfers, err := collect(ctx, q, scanTransfer, selectTransfers+`WHERE account_id = $1`, account.GetId())
	if err != nil {
		return err
	}
	var script Script
	for _, t := range transfers {
		reference := without(t.GetReference())
		reason := without(t.GetReason())
		if reference != t.GetReference() || reason != t.GetReason() {
			script.add(`UPDATE transfers SET reference = $1, reason = $2 WHERE id = $3`, reference, reason, t.GetId())
		}
	}
	settled, err := collect(ctx, q, scanDebit, selectDebits+`WHERE account_id = $1 AND h.debit_id IS NOT NULL`, account.GetId())
	if err != nil {
		return err
	}
	for _, d := range settled {
		script.add(`UPDATE hand_settlements SET reason = $1 WHERE debit_id = $2`, without(d.GetHandSettlement().GetReason()), d.id)
	}
	return script.Run(ctx, q)
}

// shortName is the most letters that a name can have and still turn up in other words by chance, as Li does in "slip".
const shortName = 3

// holdsName reports whether some text has a name, in any case. A short one must be a whole word.
func holdsName(text, name string) bool {
	text, name = strings.ToLower(text), strings.ToLower(name)
	isNoLetter := func(r rune) bool { return r < 'a' || r > 'z' }
	if len(name) > shortName || strings.ContainsFunc(name, isNoLetter) {
		return strings.Contains(text, name)
	}
	return slices.Contains(strings.FieldsFunc(text, isNoLetter), name)
}

// A stay is the entries of a table that may name a player.
type stay struct {
	tableID     string
	first, last int64
}

// staysOf reads from the house log where an account has sat.
func (s *Store) staysOf(ctx context.Context, id string) ([]stay, error) {
	changes, err := readAll(ctx, s, scanChange,
		selectChanges+`WHERE account_id = $1 AND account_id <> '' AND action IN ($2, $3) ORDER BY id`,
		id, houselog.SeatTake, houselog.SeatLeave)
	if err != nil {
		return nil, err
	}
	var stays []stay
	open := map[string]int{}
	for _, c := range changes {
		i, seated := open[c.GetTableId()]
		switch {
		case c.GetAction() == houselog.SeatTake && !seated:
			// Formats 1 and 2 did not say when a player left, so a stay may run to the journal's end.
			open[c.GetTableId()] = len(stays)
			stays = append(stays, stay{c.GetTableId(), c.GetSequence(), math.MaxInt64})
		case c.GetAction() == houselog.SeatLeave && seated:
			stays[i].last = c.GetSequence() + 1 // the opening that was stored with it
			delete(open, c.GetTableId())
		}
	}
	return stays, nil
}

// eraseBatch is how many entries are looked through at a time.
const eraseBatch = 2000

func (s *Store) eraseStay(ctx context.Context, id string, stay stay, pace func() error) error {
	scan := func(rows *sql.Rows) (e Entry, err error) {
		err = rows.Scan(&e.Sequence, &e.Body, &e.Beside)
		return e, err
	}
	for from := stay.first; ; {
		entries, err := readAll(ctx, s, scan, `SELECT sequence, body, beside FROM entries
			WHERE table_id = $1 AND sequence BETWEEN $2 AND $3 AND beside IS NOT NULL ORDER BY sequence LIMIT $4`,
			stay.tableID, from, stay.last, eraseBatch)
		if err != nil || len(entries) == 0 {
			return err
		}
		err = s.write(ctx, func(ctx context.Context, q Querier) error { return eraseFromEntries(ctx, q, id, stay.tableID, entries) })
		if err := errors.Join(err, pace()); err != nil {
			return err
		}
		from = entries[len(entries)-1].Sequence + 1
	}
}

// eraseFromEntries renames a player beside some entries, and among the players of those entries' rounds.
func eraseFromEntries(ctx context.Context, q Querier, id, tableID string, entries []Entry) error {
	for _, stored := range entries {
		entry := &pb.Entry{}
		if !bytes.Contains(stored.Beside, []byte(id)) || proto.Unmarshal(stored.Body, entry) != nil {
			continue
		}
		if err := rename(ctx, q, id, "entries", "beside", "sequence", tableID, stored.Sequence); err != nil {
			return err
		}
		if err := rename(ctx, q, id, "rounds", "players", "round", tableID, entry.GetRound()); err != nil {
			return err
		}
	}
	return nil
}

// rename erases a player's name in one row's Beside message. It reads the row under its lock, since another player in it
// may be being erased.
func rename(ctx context.Context, q Querier, id, table, column, key, tableID string, number int64) error {
	where := ` WHERE table_id = $1 AND ` + key + ` = $2`
	stored, err := first(ctx, q, scanValue[[]byte], `UPDATE `+table+` SET `+column+` = `+column+where+` RETURNING `+column, tableID, number)
	beside := readBeside(stored)
	if err != nil || beside == nil {
		return err
	}
	for _, occupant := range beside.GetOccupants() {
		if occupant.GetAccountId() == id {
			occupant.Name = houselog.ErasedName
		}
	}
	if stored, err = proto.Marshal(beside); err != nil {
		return err
	}
	return exec(ctx, q, `UPDATE `+table+` SET `+column+` = $3`+where, tableID, number, stored)
}
