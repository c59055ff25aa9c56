package wallet

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	secretPrefix = "whsec_"
	// shortestSecret is the least number of bytes that Standard Webhooks allows.
	shortestSecret = 24
	// Overlap is how long a secret that has been replaced goes on signing beside the new one.
	Overlap = 24 * time.Hour
)

// A Secret signs calls.
type Secret struct{ key []byte }

// ParseSecret reads a secret as Standard Webhooks writes one. Its error does not repeat the text.
func ParseSecret(text string) (Secret, error) {
	encoded, prefixed := strings.CutPrefix(text, secretPrefix)
	key, err := base64.StdEncoding.DecodeString(encoded)
	if !prefixed || err != nil || len(key) < shortestSecret {
		return Secret{}, fmt.Errorf("it is not %s and then %d or more random bytes in base64", secretPrefix, shortestSecret)
	}
	return Secret{key}, nil
}

// secrets are the one in use, and those that it has lately replaced.
type secrets struct {
	mu       sync.Mutex
	current  Secret
	replaced []replacedSecret
}

type replacedSecret struct {
	Secret
	until time.Time
}

// replace reports whether the secret is a new one.
func (s *secrets) replace(secret Secret, now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if bytes.Equal(secret.key, s.current.key) {
		return false
	}
	s.replaced = slices.DeleteFunc(s.replaced, func(old replacedSecret) bool { return bytes.Equal(old.key, secret.key) })
	s.replaced = append(s.replaced, replacedSecret{s.current, now.Add(Overlap)})
	s.current = secret
	return true
}

// signing returns those that sign at some time, the one in use first.
func (s *secrets) signing(now time.Time) []Secret {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replaced = slices.DeleteFunc(s.replaced, func(old replacedSecret) bool { return now.After(old.until) })
	all := []Secret{s.current}
	for _, old := range s.replaced {
		all = append(all, old.Secret)
	}
	return all
}

// sign returns a signature by each secret, with spaces between. A wallet needs only one of them to match.
func (s *secrets) sign(id string, now time.Time, body []byte) (string, error) {
	var signatures []string
	for _, secret := range s.signing(now) {
		signer, err := webhooks.NewWebhookRaw(secret.key)
		if err != nil {
			return "", err
		}
		signature, err := signer.Sign(id, now, body)
		if err != nil {
			return "", err
		}
		signatures = append(signatures, signature)
	}
	return strings.Join(signatures, " "), nil
}
