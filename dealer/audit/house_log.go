package audit

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/internal/tableid"
)

// A houseAudit rebuilds the house log's tree, and keeps what its changes say of the rest of the store.
type houseAudit struct {
	*auditor
	tree roundlog.Tree
	// broken says that the tree has parted from the stored one, so that every later root must differ too.
	broken bool
	last   int64 // the number of the last change in the tree
	// latest is the store's own checkpoint. Its origin is empty if the key did not sign it.
	latest houselog.Checkpoint
	saved  []savedCheckpoint
	// restores has the number of changes that each earlier origin was left with.
	restores map[string]int64
	// identity is the store's currency and keys, as the log has them.
	identity houselog.Values
	// created is when the cashier's account says that the store was made. Numbers after a restore go by that.
	created string
	// books has that of each table that the journal has.
	books map[string]ledger.Book

	// A store may have millions of changes, so of most only a hash is kept.
	seed      maphash.Seed
	seen      map[uint64]struct{}
	accounts  map[string]*loggedAccount
	tokens    map[string]*loggedToken
	transfers map[string]loggedTransfer
	ways      map[string]string
	debits    map[string]loggedDebit
	tables    map[string]*loggedTable
}

// A savedCheckpoint is one from outside the database, which the log must hold.
type savedCheckpoint struct {
	houselog.Checkpoint
	source string
}

func newHouseAudit(a *auditor) *houseAudit {
	return &houseAudit{
		auditor: a, restores: map[string]int64{}, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{},
		accounts: map[string]*loggedAccount{}, tokens: map[string]*loggedToken{}, transfers: map[string]loggedTransfer{},
		ways: map[string]string{}, debits: map[string]loggedDebit{}, tables: map[string]*loggedTable{},
		identity: houselog.Values{}, books: map[string]ledger.Book{},
	}
}

// hasLog reports whether the store has a house log to be held to.
func (h *houseAudit) hasLog() bool { return h.header.GetHasHouseLog() }

func (h *houseAudit) fault(kind, account, format string, args ...any) {
	fault := findingf(kind, format, args...)
	fault.Account = account
	h.add(fault, "", 0)
}

func (h *houseAudit) hash(parts ...any) uint64 {
	return maphash.String(h.seed, fmt.Sprintf("%q", parts))
}

// isNew reports whether this is the first time that some values are seen together.
func (h *houseAudit) isNew(parts ...any) bool {
	hash := h.hash(parts...)
	_, seen := h.seen[hash]
	h.seen[hash] = struct{}{}
	return !seen
}

func (h *houseAudit) begin(anyKey roundlog.Verifier) {
	if !h.hasLog() {
		h.note("This store has no house log yet, so its accounts, tokens, transfers and seats are held to nothing. " +
			"A dealer begins one when it starts.")
	} else if latest, err := houselog.OpenCheckpoint(h.key, h.header.GetHouseCheckpoint()); err != nil {
		h.fault(Signature, "", "the house log: %v%s", err, h.laterKey())
	} else {
		h.latest = latest
	}
	// A kept checkpoint from before a restore is of an earlier log, which the restore has accounted for.
	if kept, err := houselog.OpenCheckpoint(anyKey, h.header.GetKeptCheckpoint()); err == nil && kept.Origin >= h.latest.Origin {
		h.saved = append(h.saved, savedCheckpoint{kept, "the checkpoint that the dealer keeps outside the database"})
	}
	h.saveCosigned()
}

// laterKey is advice for an auditor whose key the store says it has replaced.
func (h *houseAudit) laterKey() string {
	if !slices.Contains(h.header.GetEarlierPublicKeys(), strings.TrimSpace(h.PublicKey)) {
		return ""
	}
	return ". The store says that the key was replaced; if its operator confirms that, get the new one from them"
}

func (h *houseAudit) read(stored *pb.StoredChange) {
	if !h.hasLog() {
		return
	}
	h.report.Changes++
	filed := stored.GetFiled()
	name := fmt.Sprint("change ", filed.GetNumber())
	if filed.GetNumber() == 0 {
		name = "a change that waits to be added"
		if !houselog.IsSigned(h.key, stored.GetBody(), stored.GetSignature()) {
			h.fault(Signature, filed.GetAccountId(), "the house log has a change (%s) that the dealer's key did not sign",
				printable(filed.GetAction()))
			return
		}
	} else {
		h.addToTree(stored)
	}

	c, err := houselog.Decode(stored.GetBody(), stored.GetPersonal())
	if err != nil {
		h.fault(Altered, filed.GetAccountId(), "%s in the house log: %v", name, err)
		return
	}
	c.Number = filed.GetNumber()
	if filing(c.Change, tableid.Original(c.GetTableId())) != filing(filed, filed.GetTableId()) {
		h.fault(Altered, c.GetAccountId(), "%s in the house log is filed as another, which hides it from a search", name)
	}
	if !h.isNew("nonce", c.Nonce) {
		h.fault(Duplicate, c.GetAccountId(), "%s in the house log is a copy of an earlier one", name)
		return
	}
	h.follow(c)
}

// filing is what a change is found by. A copy's are filed under its table.
func filing(c *pb.Change, tableID string) [6]string {
	return [6]string{c.GetAuthor(), c.GetTokenId(), c.GetAction(), tableID, c.GetAccountId(), c.GetWay()}
}

func printable(text string) string { return strings.Trim(fmt.Sprintf("%.60q", text), `"`) }

// addToTree adds a change, and holds the tree to the checkpoints.
func (h *houseAudit) addToTree(stored *pb.StoredChange) {
	number := stored.GetFiled().GetNumber()
	if number != h.last+1 {
		h.fault(Altered, "", "the house log goes from change %d to change %d", h.last, number)
		h.broken = true
	}
	h.last = number
	hashes := h.tree.Append(tlog.RecordHash(stored.GetBody()))
	if !bytes.HasPrefix(stored.GetHashes(), hashes[:tlog.HashSize]) || !h.broken && !bytes.Equal(stored.GetHashes(), hashes) {
		h.fault(Altered, stored.GetFiled().GetAccountId(), "change %d in the house log is not the one that was signed", number)
		h.broken = true
	}
	h.saved = slices.DeleteFunc(h.saved, func(saved savedCheckpoint) bool {
		return saved.Size == h.tree.Size() && saved.Root == h.tree.Root()
	})
}

// follow notes what a change says of the store.
func (h *houseAudit) follow(c *houselog.Change) {
	h.checkAuthor(c)
	h.followRows(c)
	h.followTables(c)
	at := c.GetTime().AsTime().Format(time.RFC3339)
	switch c.GetAction() {
	case houselog.LogBegin:
		maps.Copy(h.identity, c.GetAfter())
	case houselog.KeyReplace:
		// The log of a store that was upgraded as it was restored begins with the new key.
		if h.identity["key"] != c.GetAfter()["key"] {
			earlier := strings.TrimSpace(h.identity["earlier_keys"] + " " + c.GetBefore()["key"])
			h.identity["key"] = c.GetAfter()["key"]
			h.identity["earlier_keys"] = earlier
		}
		h.note("The signing key was replaced at %s, since %s.", at, c.GetAfter()["reason"])
	case houselog.StoreRestore:
		if left, err := houselog.ReadCheckpoint(c.GetBefore()["checkpoint"]); err == nil {
			h.restores[left.Origin] = left.Size
		}
		h.note("The store was restored at %s from a backup of %s. Whatever happened between the two is not in it.",
			at, c.GetAfter()["backup_time"])
	case houselog.LogCutShort:
		h.fault(Rewritten, "", "at %s the dealer found that the store had gone back: its house log had had %s changes, and had %s",
			at, c.GetBefore()["changes"], c.GetAfter()["changes"])
	}
}

// end reports what the log has and the store does not, and checks the checkpoints.
func (h *houseAudit) end() {
	for _, saved := range h.saved {
		h.checkSaved(saved)
	}
	h.endWitnesses()
	if !h.hasLog() {
		return
	}
	switch latest := h.latest; {
	case latest.Origin == "" || h.broken:
	case latest.Size != h.tree.Size():
		h.fault(Altered, "", "the house log's checkpoint is of %d changes, and the log has %d", latest.Size, h.tree.Size())
	case latest.Root != h.tree.Root():
		h.fault(Altered, "", "the house log's checkpoint is not of these changes")
	}
	stored := houselog.Values{
		"currency": h.header.GetCurrency(), "created": h.created,
		"key": h.header.GetPublicKey(), "earlier_keys": strings.Join(h.header.GetEarlierPublicKeys(), " "),
	}
	if differences := describeDifferences(h.identity, stored); differences != "" {
		h.fault(Altered, "", "the store's settings are not as the house log has them: %s", differences)
	}
	h.endRows()
	h.endDebits()
	for _, id := range sortedKeys(h.tables) {
		h.add(findingf(MissingRound, "the house log has this table, and the journal does not"), id, 0)
	}
}

// checkSaved reports a checkpoint that the tree never came to.
func (h *houseAudit) checkSaved(saved savedCheckpoint) {
	left, restored := h.restores[saved.Origin]
	switch {
	case !h.hasLog():
		h.fault(Rewritten, "", "%s has %d changes, and the store now has no house log", saved.source, saved.Size)
	case saved.Size == 0 && (restored || saved.Origin == h.latest.Origin):
	case restored && saved.Size > left:
		h.fault(Rewritten, "", "%s has %d changes, and a restore kept only the first %d", saved.source, saved.Size, left)
	case !restored && h.latest.Origin != "" && saved.Origin != h.latest.Origin:
		h.fault(Rewritten, "", "%s is of the log %s, which is not this store's", saved.source, printable(saved.Origin))
	case saved.Size > h.tree.Size():
		h.fault(Rewritten, "", "%s has %d changes, and the house log now has %d", saved.source, saved.Size, h.tree.Size())
	default:
		h.fault(Rewritten, "", "the first %d changes in the house log are not those of %s", saved.Size, saved.source)
	}
}

// describeDifferences is empty if the log's values and the store's are the same.
func describeDifferences(logged, stored houselog.Values) string {
	should, is := houselog.Differences(logged, stored)
	var parts []string
	for _, name := range sortedKeys(should) {
		parts = append(parts, fmt.Sprintf("%s is %q, and should be %q", name, is[name], should[name]))
	}
	return strings.Join(parts, "; ")
}
