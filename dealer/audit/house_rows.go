package audit

import (
	"encoding/hex"
	"maps"
	"strconv"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// The accounts, tokens, transfers and ways must be just as the house log's changes leave them.

type loggedAccount struct {
	values houselog.Values
	erased bool
	// blanked says that one of its changes has lost its personal values.
	blanked bool
	// named says that a journal still has its name, though it is erased.
	named bool
	found bool
	// suspended is when staff suspended it, if they have not let it back since.
	suspended time.Time
}

type loggedToken struct {
	account       string
	public, label uint64
	revoked       time.Time
	found         bool
}

type loggedTransfer struct{ public, personal uint64 }

func (h *houseAudit) account(id string) *loggedAccount {
	if h.accounts[id] == nil {
		h.accounts[id] = &loggedAccount{values: houselog.Values{}}
	}
	return h.accounts[id]
}

func (h *houseAudit) isErased(account string) bool {
	return h.accounts[account] != nil && h.accounts[account].erased
}

func (h *houseAudit) followRows(c *houselog.Change) {
	if c.GetErased() {
		h.account(c.GetAccountId()).blanked = true
	}
	subject := c.GetSubject()
	switch c.GetAction() {
	case houselog.AccountOpen, houselog.AccountChange:
		h.followAccount(c)
	case houselog.SeatTake:
		h.checkSitter(c)
	case houselog.AccountErase:
		account := h.account(subject)
		account.erased = true
		maps.Copy(account.values, houselog.Values{"name": houselog.ErasedName, "external_id": "", "suspended": "true"})
	case houselog.TokenIssue:
		values := c.Shown().GetAfter()
		token := &loggedToken{account: c.GetAccountId()}
		token.public, token.label = h.hashToken(values)
		h.tokens[subject] = token
	case houselog.TokenRevoke:
		if token := h.tokens[subject]; token != nil && token.revoked.IsZero() {
			token.revoked = c.GetTime().AsTime()
		}
	case houselog.TransferMake:
		h.transfers[subject] = h.hashTransfer(c)
		if id := c.Personal.GetAfter()["request_id"]; id != "" && c.GetTokenId() != "" && !h.isNew("request", c.GetAccountId(), id) {
			h.fault(Duplicate, c.GetAccountId(), "transfer %s repeats the request %q, which should have been carried out once", subject, id)
		}
	case houselog.WalletRollback, houselog.WalletDoubt, houselog.WalletReconcile, houselog.WalletSettle, houselog.WalletPaidTwice:
		h.followDebit(c)
	case houselog.WayInstall:
		h.ways[subject] = c.GetAfter()["digest"]
	}
}

func (h *houseAudit) followAccount(c *houselog.Change) {
	account, shown := h.account(c.GetSubject()), c.Shown()
	for name, before := range shown.GetBefore() {
		if account.values[name] != before && !account.blanked {
			h.fault(Altered, c.GetAccountId(), "change %d found its %s to be %q, and the house log had left it as %q",
				c.GetNumber(), name, before, account.values[name])
		}
	}
	maps.Copy(account.values, shown.GetAfter())
	// An upgrade's opening of a suspended account does not say since when.
	if c.GetAction() == houselog.AccountChange && c.GetAfter()["suspended"] == "true" {
		account.suspended = c.GetTime().AsTime()
	} else if c.GetAfter()["suspended"] == "false" {
		account.suspended = time.Time{}
	}
}

// checkSitter finds a suspension that was lifted for a while, by putting back the account's earlier row.
func (h *houseAudit) checkSitter(c *houselog.Change) {
	account := h.accounts[c.GetAccountId()]
	if account != nil && !account.suspended.IsZero() && c.GetTime().AsTime().Sub(account.suspended) > lateUse {
		h.fault(Altered, c.GetAccountId(), "change %d seats the account at table %s while it was suspended", c.GetNumber(), c.GetTableId())
	}
}

// lateUse is how long a revoked token or a suspended account can still act, by a call that was under way or a clock that is wrong.
const lateUse = time.Hour

func (h *houseAudit) checkAuthor(c *houselog.Change) {
	id := c.GetTokenId()
	// A session is paid out when its last match is over, however long after it was ended.
	paysOut := c.GetAction() == houselog.TransferMake && c.Personal.GetAfter()["request_id"] == ""
	switch token := h.tokens[id]; {
	case id == "":
	case token == nil:
		h.fault(Unlogged, c.GetAccountId(), "change %d (%s) was made with the token %s, which was never issued",
			c.GetNumber(), c.GetAction(), id)
	case !token.revoked.IsZero() && c.GetTime().AsTime().Sub(token.revoked) > lateUse && !paysOut:
		h.fault(Altered, c.GetAccountId(), "change %d (%s) was made with the token %s, which had been revoked",
			c.GetNumber(), c.GetAction(), id)
	}
}

func (h *houseAudit) hashToken(values houselog.Values) (public, label uint64) {
	return h.hash(values["role"], values["issued"], values["expires"]), h.hash(values["label"])
}

func (h *houseAudit) checkToken(stored *pb.StoredToken) {
	if !h.hasLog() {
		return
	}
	id, account := stored.GetId(), stored.GetAccountId()
	logged := h.tokens[id]
	if logged == nil {
		h.fault(Unlogged, account, "the token %s (%s) was not issued by the dealer", printable(id), stored.GetValues()["role"])
		return
	}
	logged.found = true
	switch public, label := h.hashToken(stored.GetValues()); {
	case account != logged.account || public != logged.public || label != logged.label && !h.isErased(account):
		h.fault(Altered, logged.account, "the token %s is not as it was issued", id)
	case stored.GetRevoked() && logged.revoked.IsZero():
		h.fault(Altered, account, "the token %s is revoked, and the house log does not say by whom", id)
	case !stored.GetRevoked() && !logged.revoked.IsZero():
		h.fault(Altered, account, "the token %s was revoked, and no longer says so", id)
	}
}

func (h *houseAudit) hashTransfer(c *houselog.Change) loggedTransfer {
	public, personal := c.GetAfter(), c.Personal.GetAfter()
	at := houselog.TimeValue(c.GetTime())
	return loggedTransfer{
		public:   h.hash(c.GetAccountId(), public["kind"], public["amount"], c.GetAuthor(), c.GetTokenId(), at),
		personal: h.hash(personal["reference"], personal["reason"]),
	}
}

func (h *houseAudit) checkTransfer(transfer *pb.Transfer) {
	if !h.hasLog() || transfer.GetCreateTime() == nil {
		return
	}
	id := strconv.FormatInt(transfer.GetId(), 10)
	account := transfer.GetAccountId()
	logged, isLogged := h.transfers[id]
	delete(h.transfers, id)
	switch stored := h.hashTransfer(houselog.TransferMade(transfer, "")); {
	case !isLogged:
		fault := findingf(Unlogged, "transfer %s was not made by the dealer", id)
		fault.Account = account
		fault.DifferenceCents = max(transfer.GetAmountCents(), -transfer.GetAmountCents())
		h.add(fault, "", 0)
	case stored.public != logged.public || stored.personal != logged.personal && !h.isErased(account):
		h.fault(Altered, account, "transfer %s is not as the house log has it", id)
	}
}

func (h *houseAudit) checkAccount(stored *pb.Account) {
	id := stored.GetId()
	if stored.GetKind() != ledger.KindOf(id) {
		h.fault(Altered, id, "the account is not of the kind that its id says")
	}
	if !ledger.IsPlayer(id) {
		h.checkHouseAccount(stored)
		return
	}
	if !h.hasLog() {
		return
	}
	logged := h.accounts[id]
	if logged == nil {
		h.fault(Unlogged, id, "the account was not opened by the dealer")
		return
	}
	logged.found = true
	values, personal := houselog.AccountValues(stored)
	maps.Copy(values, personal)
	values["erased"], logged.values["erased"] = strconv.FormatBool(stored.GetErased()), strconv.FormatBool(logged.erased)
	if logged.blanked && !logged.erased {
		h.fault(Altered, id, "the house log has lost personal values of this account, which was never erased")
	} else if differences := describeDifferences(logged.values, values); differences != "" {
		h.fault(Altered, id, "the account is not as the house log has it: %s", differences)
	}
}

func (h *houseAudit) checkHouseAccount(stored *pb.Account) {
	id := stored.GetId()
	if id == ledger.Cashier {
		h.created = houselog.TimeValue(stored.GetCreateTime())
	}
	switch book, isKnown := h.bookOfAccount(id); {
	case !isKnown:
		h.fault(Altered, id, "the account is of no table")
	case stored.GetCurrency() != h.currencyOf(book) || stored.GetDemo() != book.Demo:
		h.fault(Altered, id, "the account is not in its table's currency")
	}
	if stored.GetName() != "" || stored.GetExternalId() != "" || stored.GetSuspended() || stored.GetErased() {
		h.fault(Altered, id, "one of the house's accounts has a name, an external id or a suspension")
	}
}

// bookOfTable is that of a table whose journal has been reached, or of one that stands in for lost rounds.
func (h *houseAudit) bookOfTable(id string) (_ ledger.Book, isKnown bool) {
	if book, isRestored := ledger.BookRestored(id); isRestored {
		return book, true
	}
	book, isKnown := h.books[id]
	return book, isKnown
}

func (h *houseAudit) bookOfAccount(id string) (_ ledger.Book, isKnown bool) {
	if _, table, isOfTable := strings.Cut(id, "."); isOfTable {
		return h.bookOfTable(table)
	}
	return ledger.BookOf(id), true
}

func (h *houseAudit) checkWay(stored *pb.StoredWay) {
	name := stored.GetName()
	switch digest, isLogged := h.ways[name]; {
	case !h.hasLog():
	case !isLogged:
		h.fault(Unlogged, "", "the way %s was not installed by the dealer", printable(name))
	case digest != hex.EncodeToString(stored.GetDigest()):
		h.fault(Altered, "", "the way %s is not as it was installed", name)
	}
	delete(h.ways, name)
}

func (h *houseAudit) endRows() {
	for _, id := range sortedKeys(h.accounts) {
		if account := h.accounts[id]; !account.found {
			h.fault(Altered, id, "the house log has this account, and the store does not")
		} else if account.named {
			h.note("The erasure of account %s has not finished. If it is not running now, erase the account again.", id)
		}
	}
	for _, id := range sortedKeys(h.tokens) {
		if token := h.tokens[id]; !token.found {
			h.fault(Altered, token.account, "the house log has the token %s, and the store does not", id)
		}
	}
	for _, id := range sortedKeys(h.transfers) {
		h.fault(Altered, "", "the house log has transfer %s, and the store does not", id)
	}
	for _, name := range sortedKeys(h.ways) {
		h.fault(Altered, "", "the house log has the way %s, and the store does not", name)
	}
}
