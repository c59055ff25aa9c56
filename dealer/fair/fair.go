// Package fair is the shuffle that anyone can redo from a finished round.
//
// The dealer draws a [Seed] and publishes its commitment before bets open.
// Each player adds a seed of their own. All of them key a [Stream] that
// shuffles the set and throws the dice, and the dealer's seed is revealed when
// the round ends. docs/auditor/shuffle.md gives the method.
package fair

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash"
	"regexp"
	"strconv"

	"github.com/paigow/paigow/internal/chance"
)

// A Seed is the dealer's secret for one round.
type Seed [32]byte

// NewSeed draws a seed from the operating system.
func NewSeed() Seed {
	var seed Seed
	_, _ = rand.Read(seed[:]) // never fails
	return seed
}

// ParseSeed reads a revealed seed, in hex.
func ParseSeed(text string) (Seed, error) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) != len(Seed{}) {
		return Seed{}, errors.New("a server seed is 64 hex digits")
	}
	return Seed(raw), nil
}

// Commitment is what the dealer publishes before the round: the seed's SHA-256.
func (s Seed) Commitment() [32]byte { return sha256.Sum256(s[:]) }

var clientSeedForm = regexp.MustCompile(`^[A-Za-z0-9_-]*$`)

// CheckClientSeed says why a player's seed cannot be used. An empty one can.
func CheckClientSeed(seed string) error {
	if len(seed) > 64 || !clientSeedForm.MatchString(seed) {
		return errors.New("a client seed is up to 64 of A-Z, a-z, 0-9, _ and -")
	}
	return nil
}

// Field is a player's seed as the shuffle takes it: "POSITION:SEED".
func Field(position int, clientSeed string) string {
	return strconv.Itoa(position) + ":" + clientSeed
}

// A Stream is all the chance of one round.
type Stream struct {
	mac    hash.Hash
	blocks uint32
	block  [sha256.Size]byte
	unread []byte
}

// Stream returns the chance of one round at one table. There is one [Field]
// for each player in the round, by rising position.
func (s Seed) Stream(tableID string, round int64, fields []string) *Stream {
	var message []byte
	for _, field := range append([]string{"paigow-shuffle-v1", tableID, strconv.FormatInt(round, 10)}, fields...) {
		message = binary.BigEndian.AppendUint32(message, uint32(len(field)))
		message = append(message, field...)
	}
	key := hmac.New(sha256.New, s[:])
	key.Write(message)
	return &Stream{mac: hmac.New(sha256.New, key.Sum(nil))}
}

// Below returns a number from 0 to n-1, each equally likely.
// It panics unless n is from 1 to 2³².
func (s *Stream) Below(n int) int {
	const words = 1 << 32
	if n < 1 || uint64(n) > words {
		panic("fair: Below needs n from 1 to 2³²")
	}
	// The words past the last whole multiple of n would favour small results.
	limit := words - words%uint64(n)
	for {
		if word := uint64(s.word()); word < limit {
			return int(word % uint64(n))
		}
	}
}

// Shuffle shuffles n things from their start order.
func (s *Stream) Shuffle(n int, swap func(i, j int)) { chance.Source(s.Below).Shuffle(n, swap) }

func (s *Stream) word() uint32 {
	if len(s.unread) == 0 {
		s.mac.Reset()
		s.mac.Write(binary.BigEndian.AppendUint32(s.block[:0], s.blocks))
		s.unread = s.mac.Sum(s.block[:0])
		s.blocks++
	}
	word := binary.BigEndian.Uint32(s.unread)
	s.unread = s.unread[4:]
	return word
}
