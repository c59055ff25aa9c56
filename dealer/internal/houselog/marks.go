package houselog

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"fmt"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A table's signed log holds only its finished rounds. A mark says where the table stands, the round in progress
// included, so that nobody can change a bet after the deal, or take the table back to before it.

const digestSize = 16

// EntryDigest covers an entry as it is stored while its round is in progress. It leaves out names, which may be erased.
func EntryDigest(body, encrypted []byte, beside *pb.Beside) []byte {
	covered := appendParts(make([]byte, 0, 512), body, encrypted)
	for _, occupant := range beside.GetOccupants() {
		covered = binary.AppendVarint(covered, int64(occupant.GetPosition()))
		covered = appendParts(covered, []byte(occupant.GetAccountId()))
	}
	digest := sha256.Sum256(covered)
	return digest[:digestSize]
}

// Chain is a mark's digest after one more entry. Before an opening it is nil.
func Chain(earlier, entryDigest []byte) []byte {
	digest := sha256.Sum256(appendParts(make([]byte, 0, 64), earlier, entryDigest))
	return digest[:digestSize]
}

// appendParts adds each part after its length, so that no two lists of parts come out the same.
func appendParts(to []byte, parts ...[]byte) []byte {
	for _, part := range parts {
		to = binary.AppendUvarint(to, uint64(len(part)))
		to = append(to, part...)
	}
	return to
}

func describeMark(mark *pb.TableMark) string {
	return fmt.Sprintf("entry %d, %d rounds, root %s", mark.GetSequence(), mark.GetRounds(),
		base64.StdEncoding.EncodeToString(mark.GetRoot()))
}
