// Package houselog describes the one signed log of all that happens outside the rounds: what staff and the
// config file change, who is let in, who sits where, and how far each table has got.
//
// The store writes a [Change] in the transaction that makes it, and an audit holds the store to the changes.
package houselog

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"maps"
	"regexp"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// The authors that are not a token's label.
const (
	ByConfigFile  = "config file"
	ByPlayer      = "player"
	ByDealer      = "dealer"
	ByUpgrade     = "upgrade"
	ByCommandLine = "command line"
)

// Values are what something was or became, by name.
type Values = map[string]string

// A Change is one record of the log.
type Change struct {
	*pb.Change
	// Personal has the values that could tell who a player is. The log holds only their salted hash.
	Personal *pb.Personal
	Marks    []*pb.TableMark
	// Nonce is drawn when the change is encoded, unless it is set.
	Nonce []byte
}

// New starts a change. The author is written as [Author] gives it.
func New(action, subject, author string, at time.Time) *Change {
	c := &pb.Change{Action: action, Subject: subject, Author: author, Time: timestamppb.New(at)}
	if parts := authorForm.FindStringSubmatch(author); parts != nil {
		c.Author, c.TokenId = parts[1], parts[2]
	}
	if c.GetAuthor() == "" {
		c.Author = c.GetTokenId()
	}
	return &Change{Change: c}
}

var authorForm = regexp.MustCompile(`(?s)^(?:(.*) )?\((t-[a-z0-9]+)\)$`)

var tokenIDForm = regexp.MustCompile(`^t-[a-z2-7]{16}$`)

// IsTokenID reports whether text has the form of a token's id.
func IsTokenID(text string) bool { return tokenIDForm.MatchString(text) }

// Author is how the journal and the ledger name the bearer of a token.
func Author(label, tokenID string) string {
	switch {
	case tokenID == "":
		return label
	case label == "" || label == tokenID:
		return "(" + tokenID + ")"
	default:
		return label + " (" + tokenID + ")"
	}
}

// AuthorOf is a change's author as [Author] gives it.
func AuthorOf(c *pb.Change) string { return Author(c.GetAuthor(), c.GetTokenId()) }

// Encode gives the record that the log hashes, and the personal values that are stored apart from it.
func (c *Change) Encode() (body, personal []byte, err error) {
	if c.Nonce == nil {
		// It begins with the time, so that an index of nonces grows at one end.
		c.Nonce = append(binary.BigEndian.AppendUint64(nil, uint64(c.GetTime().AsTime().UnixMicro())), random(8)...)
	}
	record := &pb.ChangeBody{Nonce: c.Nonce, Change: c.Change, Marks: c.Marks}
	if len(c.Personal.GetBefore())+len(c.Personal.GetAfter()) > 0 {
		c.Personal.Salt = random(16)
		if personal, err = proto.Marshal(c.Personal); err != nil {
			return nil, nil, err
		}
		hash := sha256.Sum256(personal)
		record.PersonalHash = hash[:]
	}
	body, err = proto.Marshal(record)
	return body, personal, err
}

func random(size int) []byte {
	drawn := make([]byte, size)
	_, _ = rand.Read(drawn) // it never fails
	return drawn
}

// Decode undoes [Change.Encode]. If the personal values are gone, the change says that they are erased.
func Decode(body, personal []byte) (*Change, error) {
	record := &pb.ChangeBody{}
	if err := proto.Unmarshal(body, record); err != nil || record.GetChange() == nil {
		return nil, errors.New("it cannot be read")
	}
	c := &Change{Change: record.GetChange(), Personal: &pb.Personal{}, Marks: record.GetMarks(), Nonce: record.GetNonce()}
	if len(personal) == 0 {
		c.Erased = len(record.GetPersonalHash()) > 0
		return c, nil
	}
	if hash := sha256.Sum256(personal); string(hash[:]) != string(record.GetPersonalHash()) {
		return nil, errors.New("its personal values are not those that were hashed")
	}
	return c, proto.Unmarshal(personal, c.Personal)
}

// Shown is the change as a reader gets it, with the personal values and the tables' checkpoints among the rest.
func (c *Change) Shown() *pb.Change {
	shown := proto.CloneOf(c.Change)
	shown.Before = joined(c.GetBefore(), c.Personal.GetBefore())
	shown.After = joined(c.GetAfter(), c.Personal.GetAfter())
	if c.GetAction() == TablesCheckpoint {
		for _, mark := range c.Marks {
			shown.After[mark.GetTableId()] = describeMark(mark)
		}
	}
	return shown
}

func joined(public, personal Values) Values {
	all := Values{}
	maps.Copy(all, public)
	maps.Copy(all, personal)
	return all
}

// Differences keeps of two sets of values only those that differ. One that is missing counts as empty.
func Differences(old, next Values) (before, after Values) {
	before, after = Values{}, Values{}
	for name := range joined(old, next) {
		if old[name] != next[name] {
			before[name], after[name] = old[name], next[name]
		}
	}
	return before, after
}
