package table

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"maps"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow/phrase"
)

// Rules are a table's rules, ready to play by.
type Rules struct {
	// Digest is the SHA-256 of Stored.
	Digest  []byte
	Stored  []byte
	Message *pb.Rules
	Game    Game
	// Options has every option in force, even those that were added after the rules were stored.
	Options map[string]string
	// Words are the rules as a player is told them, in paragraphs.
	Words []phrase.Phrase
	Sign  Sign
}

// A Sign is what a lobby says of a table, so that a player can choose one without reading its rules.
type Sign struct {
	// Variants are what sets it apart from other tables of its game.
	Variants []phrase.Phrase
	// Price is what the house charges, and Stakes what can be staked.
	Price, Stakes phrase.Phrase
}

// SameAs reports whether two rules were given alike and play alike. Their digests
// differ if one was stored before an option was added, and the other spells it out.
func (r *Rules) SameAs(other *Rules) bool {
	if bytes.Equal(r.Digest, other.Digest) {
		return true
	}
	return maps.Equal(r.Options, other.Options) && proto.Equal(r.withoutOptions(), other.withoutOptions())
}

// ChangesTo lists all that differs in other rules, for the operator: what players are told of, and what they are not.
func (r *Rules) ChangesTo(next *Rules) []*pb.TermChange {
	const key = "allow-player-edge"
	own := differences(map[string]string{key: r.Options[key]}, map[string]string{key: next.Options[key]})
	return append(own, changesBetween(r, next)...)
}

func (r *Rules) withoutOptions() *pb.Rules {
	message := proto.CloneOf(r.Message)
	message.Options = nil
	return message
}

// Values are all that the rules say, by name: each option, what each side bet pays, and a digest of the house way.
func (r *Rules) Values() map[string]string {
	values := maps.Clone(r.Options)
	for _, payTable := range r.Message.GetPayTables() {
		maps.Copy(values, payLines(payTable))
	}
	if way := r.Message.GetWay(); len(way) > 0 {
		digest := sha256.Sum256(way)
		values["way-digest"] = hex.EncodeToString(digest[:8])
	}
	return values
}
