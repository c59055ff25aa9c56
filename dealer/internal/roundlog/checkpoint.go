package roundlog

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

const checkpointText = "paigow/tables/%s\n%d\n%s\n"

// A Checkpoint commits the dealer to a table's first Size rounds.
type Checkpoint struct {
	TableID string
	Size    int64
	Root    tlog.Hash
}

// Text is the part of a checkpoint that is signed.
func (c Checkpoint) Text() string { return fmt.Sprintf(checkpointText, c.TableID, c.Size, c.Root) }

// A Key signs checkpoints.
type Key struct {
	signer  note.Signer
	private []byte
	// Public is the key that checks them.
	Public string
}

// Private is the secret that the key is made from.
func (k Key) Private() []byte { return k.private }

// NewKeyText draws a signing key, as the text of its file.
func NewKeyText() (string, error) {
	private, _, err := note.GenerateKey(rand.Reader, "paigow")
	return private + "\n", err
}

// ParseKey reads a signing key from the text of its file.
func ParseKey(text string) (Key, error) {
	text = strings.TrimSpace(text)
	signer, err := note.NewSigner(text)
	if err != nil {
		return Key{}, errors.New("this is not a signing key")
	}
	// The signer does not give its public half, but the text ends with a type byte and the seed.
	raw, err := base64.StdEncoding.DecodeString(strings.SplitN(text, "+", 5)[4])
	if err != nil {
		return Key{}, err
	}
	public, _ := ed25519.NewKeyFromSeed(raw[1:]).Public().(ed25519.PublicKey)
	verifier, err := note.NewEd25519VerifierKey(signer.Name(), public)
	return Key{signer: signer, private: raw[1:], Public: verifier}, err
}

// Sign returns the checkpoint as a signed note.
func (k Key) Sign(c Checkpoint) (string, error) { return k.SignText(c.Text()) }

// SignText returns some lines of text as a signed note.
func (k Key) SignText(text string) (string, error) {
	signed, err := note.Sign(&note.Note{Text: text}, k.signer)
	return string(signed), err
}

// Cosign adds this key's signature to a checkpoint, if one of the verifier's keys has signed it.
func (k Key) Cosign(signed string, earlier Verifier) (string, error) {
	opened, err := earlier.open(signed)
	if err != nil {
		return "", err
	}
	cosigned, err := note.Sign(opened, k.signer)
	return string(cosigned), err
}

// A Verifier checks checkpoints.
type Verifier struct{ known note.Verifiers }

var errNotAKey = errors.New("this is not a dealer's public key, which looks like paigow+1a2b3c4d+AbC…")

// NewVerifier reads a public key, or several with spaces between them, of which any will do.
func NewVerifier(publicKeys string) (Verifier, error) {
	var verifiers []note.Verifier
	// The library takes a key that is listed twice for two keys that clash.
	for _, key := range slices.Compact(slices.Sorted(strings.FieldsSeq(publicKeys))) {
		verifier, err := note.NewVerifier(key)
		if err != nil {
			return Verifier{}, errNotAKey
		}
		verifiers = append(verifiers, verifier)
	}
	if verifiers == nil {
		return Verifier{}, errNotAKey
	}
	return Verifier{note.VerifierList(verifiers...)}, nil
}

func (v Verifier) open(signed string) (*note.Note, error) {
	// Editors and shells pad lines, change their ends and drop the last one.
	var tidy []byte
	for line := range strings.Lines(strings.TrimSpace(signed)) {
		tidy = append(append(tidy, strings.TrimSpace(line)...), '\n')
	}
	opened, err := note.Open(tidy, v.known)
	if err != nil {
		return nil, errors.New("the checkpoint is not signed by the dealer's key")
	}
	return opened, nil
}

// OpenText checks a note's signature, and returns the text that was signed.
func (v Verifier) OpenText(signed string) (string, error) {
	opened, err := v.open(signed)
	if err != nil {
		return "", err
	}
	return opened.Text, nil
}

// Open checks a checkpoint's signature and reads it.
func (v Verifier) Open(signed string) (Checkpoint, error) {
	opened, err := v.open(signed)
	if err != nil {
		return Checkpoint{}, err
	}
	var c Checkpoint
	var root string
	if _, err = fmt.Sscanf(opened.Text, checkpointText, &c.TableID, &c.Size, &root); err == nil {
		c.Root, err = tlog.ParseHash(root)
	}
	if err != nil {
		return Checkpoint{}, errors.New("the signed text is not a checkpoint")
	}
	return c, nil
}
