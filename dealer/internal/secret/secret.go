// Package secret encrypts what a copy of the database must not give away: seeds that are
// not yet revealed, and moves that name hidden pieces. It also vouches for rows that only the dealer may write.
package secret

import (
	"bytes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"

	"golang.org/x/crypto/chacha20poly1305"
)

// ErrOtherKey says that something was encrypted under another key or for another entry, or has been altered.
var ErrOtherKey = errors.New("it cannot be decrypted with this dealer's key")

// A Key encrypts with XChaCha20-Poly1305, whose nonces are long enough to be drawn at random without limit.
type Key struct {
	cipher   cipher.AEAD
	hashing  []byte
	vouching []byte
	tag      []byte
}

// Derive makes a key from the private half of a signing key, so that a dealer has only one file to guard.
func Derive(private []byte) (Key, error) {
	const size = chacha20poly1305.KeySize
	derived, err := hkdf.Key(sha256.New, private, nil, "paigow-secrets-v1", 3*size+tagSize)
	if err != nil {
		return Key{}, err
	}
	aead, err := chacha20poly1305.NewX(derived[:size])
	return Key{cipher: aead, hashing: derived[size : 2*size], vouching: derived[2*size : 3*size], tag: derived[3*size:]}, err
}

// Encrypt hides a secret that is stored beside some public bytes. It can be decrypted beside those bytes only.
// Secrets that are shorter than size all come out the same length.
func (k Key) Encrypt(secret, public []byte, size int) []byte {
	padded := make([]byte, max(size, len(secret)+1))
	padded[copy(padded, secret)] = endMark

	nonce := make([]byte, k.cipher.NonceSize())
	_, _ = rand.Read(nonce) // it never fails
	return k.cipher.Seal(nonce, nonce, padded, public)
}

// endMark stands between a secret and the zeros that pad it.
const endMark = 0x80

// Decrypt undoes [Key.Encrypt], or returns [ErrOtherKey].
func (k Key) Decrypt(encrypted, public []byte) ([]byte, error) {
	size := k.cipher.NonceSize()
	if len(encrypted) < size {
		return nil, ErrOtherKey
	}
	padded, err := k.cipher.Open(nil, encrypted[:size], encrypted[size:], public)
	if err != nil {
		return nil, ErrOtherKey
	}
	return padded[:bytes.LastIndexByte(padded, endMark)], nil
}

// Hash is for what has so few possible values that a plain hash would give it away.
func (k Key) Hash(secret []byte) []byte { return keyedHash(k.hashing, secret) }

// MAC is a code for a message that only a holder of the key can work out.
func (k Key) MAC(message []byte) []byte { return keyedHash(k.vouching, message)[:macSize] }

// Tag tells this key from another, and gives nothing of it away.
func (k Key) Tag() []byte { return k.tag }

const (
	macSize = 16
	tagSize = 2
)

func keyedHash(key, message []byte) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write(message)
	return mac.Sum(nil)
}
