package floor

import (
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/secret"
	"github.com/paigow/paigow/dealer/internal/store"
)

// The store gets a round's secrets only encrypted: its seed, and each move of which the other players are
// shown less. The round's end reveals them all in the clear, so a finished round can be read with no key.

func (f *Floor) encryptSeed(seed, opening []byte) []byte { return f.Secrets.Encrypt(seed, opening, 0) }

// decryptSeed gives nil during a restore, which has no use for a seed and may have lost the key.
func (l *live) decryptSeed(opening store.Entry) (*fair.Seed, error) {
	if l.restoring {
		return nil, nil
	}
	seed, err := l.floor.Secrets.Decrypt(opening.Encrypted, opening.Body)
	if err != nil || len(seed) != len(fair.Seed{}) {
		return nil, secret.ErrOtherKey
	}
	return (*fair.Seed)(seed), nil
}

// roomForPieces is more than the pieces of any move take, so that an entry's length says nothing of them.
const roomForPieces = 64

// encryptMove stores what is shown of an entry in its place, with the entry encrypted beside it.
// If shown is nil, the entry hides nothing.
func (f *Floor) encryptMove(stored store.Entry, shown *pb.Entry) (store.Entry, error) {
	if shown == nil {
		return stored, nil
	}
	public, err := proto.Marshal(shown)
	stored.Encrypted = f.Secrets.Encrypt(stored.Body, public, len(public)+roomForPieces)
	stored.Body = public
	return stored, err
}

// decryptMove returns a stored entry's true body, and reads that into the entry. Without the seed there is no need of it.
func (l *live) decryptMove(stored store.Entry, entry *pb.Entry) ([]byte, error) {
	if len(stored.Encrypted) == 0 || l.seed == nil {
		return stored.Body, nil
	}
	body, err := l.floor.Secrets.Decrypt(stored.Encrypted, stored.Body)
	if err != nil {
		return nil, err
	}
	return body, proto.Unmarshal(body, entry)
}
