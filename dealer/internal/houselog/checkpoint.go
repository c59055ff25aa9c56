package houselog

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/paigow/paigow/dealer/internal/roundlog"
)

// OriginPrefix begins the name of every house log.
const OriginPrefix = "paigow/house/"

// NewOrigin names a log. A later name sorts after an earlier one.
func NewOrigin(now time.Time) string {
	return OriginPrefix + now.UTC().Format("20060102T150405.000Z") + "-" + strings.ToLower(rand.Text()[:12])
}

// A Checkpoint commits the dealer to the first Size changes. A restore gives the log a new origin, and its tree goes on.
type Checkpoint struct {
	Origin string
	Size   int64
	Root   tlog.Hash
}

const checkpointText = "%s\n%d\n%s\n"

// Text is the part of a checkpoint that is signed.
func (c Checkpoint) Text() string { return fmt.Sprintf(checkpointText, c.Origin, c.Size, c.Root) }

// IsCheckpoint tells a checkpoint of a house log from one of a table's.
func IsCheckpoint(signed string) bool {
	return strings.HasPrefix(strings.TrimSpace(signed), OriginPrefix)
}

// OpenCheckpoint checks a checkpoint's signature and reads it.
func OpenCheckpoint(key roundlog.Verifier, signed string) (Checkpoint, error) {
	text, err := key.OpenText(signed)
	if err != nil {
		return Checkpoint{}, err
	}
	return ReadCheckpoint(text)
}

// ReadCheckpoint reads a checkpoint, and checks no signature.
func ReadCheckpoint(text string) (Checkpoint, error) {
	var c Checkpoint
	var root string
	_, err := fmt.Sscanf(text, checkpointText, &c.Origin, &c.Size, &root)
	if err == nil {
		c.Root, err = tlog.ParseHash(root)
	}
	if err != nil || !IsCheckpoint(text) || c.Size < 0 {
		return Checkpoint{}, errors.New("the text is not a checkpoint of a house log")
	}
	return c, nil
}

// recordText is what is signed of a record that is not yet in the tree. It has two lines, so it is never a checkpoint.
func recordText(body []byte) string { return fmt.Sprintf("paigow/change\n%s\n", tlog.RecordHash(body)) }

// SignRecord vouches for one record, until a checkpoint does.
func SignRecord(key roundlog.Key, body []byte) (string, error) { return key.SignText(recordText(body)) }

// IsSigned reports whether a signature is a key's, and of this record.
func IsSigned(key roundlog.Verifier, body []byte, signature string) bool {
	text, err := key.OpenText(signature)
	return err == nil && text == recordText(body)
}
