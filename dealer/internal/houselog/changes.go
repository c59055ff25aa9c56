package houselog

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

// The actions. docs/auditor/house-log.md says what each holds.
const (
	LogBegin     = "log.begin"
	LogCutShort  = "log.cut-short"
	StoreRestore = "store.restore"
	KeyReplace   = "key.replace"
	ConfigChange = "config.change"

	AccountOpen   = "account.open"
	AccountChange = "account.change"
	AccountErase  = "account.erase"
	TokenIssue    = "token.issue"
	TokenRevoke   = "token.revoke"
	LaunchCreate  = "launch.create"
	RoundLink     = "round.link"
	SessionEnd    = "session.end"
	TransferMake  = "transfer.make"

	WayInstall   = "way.install"
	WayConfigure = "way.configure"

	TableOpen        = "table.open"
	TableChange      = "table.change"
	TableUnseat      = "table.unseat"
	SeatTake         = "seat.take"
	SeatLeave        = "seat.leave"
	TablesCheckpoint = "tables.checkpoint"
)

// Actions are all that a change can have.
var Actions = []string{
	AccountChange, AccountErase, AccountOpen, ConfigChange, KeyReplace, LaunchCreate, LogBegin, LogCutShort, RoundLink, SeatLeave,
	SeatTake, SessionEnd, StoreRestore, TableChange, TableOpen, TableUnseat, TablesCheckpoint, TokenIssue, TokenRevoke, TransferMake,
	WalletDoubt, WalletPaidTwice, WalletReconcile, WalletRollback, WalletSettle, WayConfigure, WayInstall,
}

// ErasedName is the name of every player who has been erased.
const ErasedName = "Erased player"

// TimeValue writes a time as the log's values have it, or nothing for none.
func TimeValue(t *timestamppb.Timestamp) string {
	if t == nil {
		return ""
	}
	return t.AsTime().Truncate(time.Microsecond).Format(time.RFC3339Nano)
}

// enumValue is the last word of a constant's name, such as "cashier" for ROLE_CASHIER.
func enumValue(constant fmt.Stringer) string {
	name := constant.String()
	return strings.ToLower(name[strings.LastIndex(name, "_")+1:])
}

// OfAccount starts a change to a player's account.
func OfAccount(action, accountID, author string, at time.Time) *Change {
	c := New(action, accountID, author, at)
	c.AccountId, c.Personal = accountID, &pb.Personal{}
	return c
}

// AccountValues are what the log holds of a player's account.
func AccountValues(a *pb.Account) (public, personal Values) {
	public = Values{"opened": TimeValue(a.GetCreateTime()), "suspended": strconv.FormatBool(a.GetSuspended())}
	return public, Values{"name": a.GetName(), "external_id": a.GetExternalId()}
}

// AccountOpened is the opening of a player's account.
func AccountOpened(a *pb.Account, author string) *Change {
	c := OfAccount(AccountOpen, a.GetId(), author, a.GetCreateTime().AsTime())
	c.After, c.Personal.After = AccountValues(a)
	return c
}

// AccountChanged is a change of a player's name or suspension.
func AccountChanged(old, next *pb.Account, author string, at time.Time) *Change {
	c := OfAccount(AccountChange, old.GetId(), author, at)
	oldPublic, oldPersonal := AccountValues(old)
	nextPublic, nextPersonal := AccountValues(next)
	c.Before, c.After = Differences(oldPublic, nextPublic)
	c.Personal.Before, c.Personal.After = Differences(oldPersonal, nextPersonal)
	return c
}

// TokenValues are what the log holds of a token. The label of a player's is personal.
func TokenValues(t *pb.Token) Values {
	return Values{
		"role": enumValue(t.GetRole()), "label": t.GetLabel(),
		"issued": TimeValue(t.GetCreateTime()), "expires": TimeValue(t.GetExpireTime()),
	}
}

// TokenIssued is the issue of a token.
func TokenIssued(t *pb.Token, author string) *Change {
	c := New(TokenIssue, t.GetId(), author, t.GetCreateTime().AsTime())
	c.AccountId, c.After = t.GetAccountId(), TokenValues(t)
	if t.GetAccountId() != "" {
		c.Personal = &pb.Personal{After: Values{"label": t.GetLabel()}}
		delete(c.After, "label")
	}
	return c
}

// TokenRevoked is the revocation of a token.
func TokenRevoked(tokenID, accountID, author string, at time.Time) *Change {
	c := New(TokenRevoke, tokenID, author, at)
	c.AccountId = accountID
	c.Before, c.After = Values{"revoked": "false"}, Values{"revoked": "true"}
	return c
}

// TransferMade is a transfer, with the id of the request that made it, if one did.
func TransferMade(t *pb.Transfer, requestID string) *Change {
	author := t.GetAuthor()
	if author == "" {
		author = ByDealer
	}
	c := New(TransferMake, strconv.FormatInt(t.GetId(), 10), author, t.GetCreateTime().AsTime().Truncate(time.Microsecond))
	c.AccountId = t.GetAccountId()
	c.After = Values{"kind": enumValue(t.GetKind()), "amount": paigow.Cents(t.GetAmountCents()).String()}
	// Staff and sites often write a player's name or external id in these.
	c.Personal = &pb.Personal{After: Values{"reference": t.GetReference(), "reason": t.GetReason()}}
	if requestID != "" {
		c.Personal.After["request_id"] = requestID
	}
	return c
}

// WayDigest covers all that is stored of an installed way.
func WayDigest(description string, source, compiled []byte) []byte {
	digest := sha256.Sum256(appendParts(nil, []byte(description), source, compiled))
	return digest[:]
}

// WayValues are what the log holds of a way: its digest, and the text of its file.
func WayValues(digest []byte, text string) Values {
	return Values{"digest": hex.EncodeToString(digest), "text": text}
}

// OfEntry starts a change that is stored with an entry of a table's journal.
func OfEntry(action string, entry *pb.Entry, author string) *Change {
	c := New(action, entry.GetTableId(), author, entry.GetTime().AsTime())
	c.TableId, c.Sequence = entry.GetTableId(), entry.GetSequence()
	return c
}

func seatTaken(entry *pb.Entry, player *pb.Occupant, author string) *Change {
	c := OfEntry(SeatTake, entry, author)
	c.AccountId = player.GetAccountId()
	c.After = SeatValue(player.GetPosition())
	c.Personal = &pb.Personal{After: Values{"name": player.GetName()}}
	return c
}

// JournalAuthor is the author beside an entry, as the log names them. The journal has its own word for the config file.
func JournalAuthor(beside *pb.Beside) string {
	if beside.GetAuthor() == "configuration" {
		return ByConfigFile
	}
	return beside.GetAuthor()
}

// OfStep is the change that names the people beside an entry, or nil if it needs none. Sitter is the author of a sitting.
// Those beside a later opening, and the bots' names, follow from the entries before.
func OfStep(entry *pb.Entry, beside *pb.Beside, sitter string) *Change {
	author, occupants := JournalAuthor(beside), beside.GetOccupants()
	switch {
	case entry.GetSat() != nil && len(occupants) == 1 && occupants[0].GetAccountId() != "":
		return seatTaken(entry, occupants[0], sitter)
	case author == "" || len(occupants) > 0:
		return nil
	case entry.GetOpened() != nil:
		return OfEntry(TableOpen, entry, author)
	case entry.GetLeft() != nil || entry.GetUnseated() != nil:
		c := OfEntry(TableUnseat, entry, author)
		c.Before = SeatValue(max(entry.GetLeft().GetPosition(), entry.GetUnseated().GetPosition()))
		return c
	default:
		return OfEntry(TableChange, entry, author)
	}
}

// SeatValue names a position.
func SeatValue[N int | int32](position N) Values { return Values{"seat": strconv.Itoa(int(position))} }

// StatusValue names a table's status.
func StatusValue(status pb.TableStatus) string { return enumValue(status) }
