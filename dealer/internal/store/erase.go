package store

import (
	"context"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// erasedNews is a whole message, sent when names have been taken out of the journals.
const erasedNews = "erased"

// Erasures is a number that rises whenever a table in memory may hold a name that has been erased.
func (s *Store) Erasures() int64 { return s.erasures.Load() }

// Erase takes a person's names and external id out of the store. One transaction closes their accounts and clears all but
// the journals, which follow in batches. If that is cut short, the same call finishes it. Pace is called between batches.
func (s *Store) Erase(ctx context.Context, id, author string, pace func() error) error {
	err := s.changeAccess(ctx, func(ctx context.Context, q Querier) error { return s.erasePerson(ctx, q, id, author) })
	if err != nil {
		return err
	}
	// The external id is gone, so only the house log knows which other accounts were theirs.
	erasure, err := readFirst(ctx, s, scanChange, selectChanges+`WHERE account_id = $1 AND account_id <> '' AND action = $2`,
		id, houselog.AccountErase)
	if err != nil {
		return err
	}
	ids := []string{id}
	if erasure != nil {
		ids = append(ids, strings.Fields(erasure.GetAfter()[otherAccounts])...)
	}
	for _, id := range ids {
		if err := s.eraseFromJournals(ctx, id, pace); err != nil {
			return err
		}
	}
	s.erasures.Add(1)
	return s.write(ctx, func(ctx context.Context, q Querier) error { return s.backend.Announce(ctx, q, erasedNews) })
}

// otherAccounts is the value of an erasure that lists the accounts which were erased with it.
const otherAccounts = "other_accounts"

func (s *Store) erasePerson(ctx context.Context, q Querier, id, author string) error {
	person, err := s.lockPersonOf(ctx, q, id)
	if err != nil {
		return err
	}
	if person[0].GetErased() {
		return errUnchanged
	}
	// This keeps the house log from being signed meanwhile, which would lock the same changes in another order.
	if err := exec(ctx, q, `UPDATE signed_notes SET note = note WHERE name = $1`, checkpointNote); err != nil {
		return err
	}
	var names []string
	for _, account := range person {
		had, err := namesOf(ctx, q, account)
		if err != nil {
			return err
		}
		names = append(names, had...)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	for _, account := range person {
		if err := s.eraseFreeText(ctx, q, account.GetId(), names); err != nil {
			return err
		}
		if err := s.eraseAccount(ctx, q, account.GetId(), person, author); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) eraseAccount(ctx context.Context, q Querier, id string, person []*pb.Account, author string) error {
	if err := checkErasable(ctx, q, id); err != nil {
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
	for _, other := range person {
		if other.GetId() != id {
			c.After[otherAccounts] = strings.TrimSpace(c.After[otherAccounts] + " " + other.GetId())
		}
	}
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

// namesOf lists every name that an account has had, and its external id.
func namesOf(ctx context.Context, q Querier, account *pb.Account) ([]string, error) {
	// A name that was changed before the house log began is only in the sittings.
	changes, err := collect(ctx, q, scanChange, selectChanges+`WHERE account_id = $1 AND account_id <> '' AND action IN ($2, $3, $4)`,
		account.GetId(), houselog.AccountOpen, houselog.AccountChange, houselog.SeatTake)
	names := []string{account.GetName(), account.GetExternalId()}
	for _, c := range changes {
		names = append(names, c.Personal.GetAfter()["name"])
	}
	return names, err
}

// eraseFreeText clears each of an account's references and reasons that holds one of some names.
func (s *Store) eraseFreeText(ctx context.Context, q Querier, id string, names []string) error {
	without := func(text string) string {
		if slices.ContainsFunc(names, func(name string) bool { return holdsName(text, name) }) {
			return erasedText
		}
		return text
	}

	transfers, err := collect(ctx, q, s.scanTransfer, selectTransfers+`WHERE account_id = $1`, id)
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
	settled, err := collect(ctx, q, scanDebit, selectDebits+`WHERE account_id = $1 AND h.debit_id IS NOT NULL`, id)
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
