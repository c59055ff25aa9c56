// Package witness has the house log's checkpoints cosigned by others, as c2sp.org/tlog-witness says.
// A witness cosigns a checkpoint only if it follows from the last one that it cosigned, so
// not even the holder of the dealer's key can take a change out of the log unseen.
package witness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	cosignature "github.com/transparency-dev/formats/note"
	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/paigow/paigow/dealer/internal/houselog"
)

// Most is how many witnesses a dealer may have.
const Most = 16

// A Witness is one to ask.
type Witness struct {
	url      *url.URL
	verifier note.Verifier
}

// New reads a witness's address and its public key. Plaintext allows HTTP to another machine.
func New(address, key string, plaintext bool) (*Witness, error) {
	at, err := url.Parse(address)
	if err != nil || at.Host == "" || at.Scheme != "https" && at.Scheme != "http" || at.User != nil || at.RawQuery != "" {
		return nil, errors.New("a witness's url is of the form https://witness.example, with no password or query")
	}
	host, _ := netip.ParseAddr(at.Hostname())
	if at.Scheme == "http" && !host.IsLoopback() && at.Hostname() != "localhost" && !plaintext {
		return nil, fmt.Errorf("the witness at %s is on another machine: use https, or set plaintext", at.Host)
	}
	verifier, err := cosignature.NewVerifierForCosignatureV1(strings.TrimSpace(key))
	if err != nil {
		return nil, fmt.Errorf("the key of the witness at %s is not of the form witness.example+1a2b3c4d+BAbC…", at.Host)
	}
	at.Path = strings.TrimSuffix(strings.TrimSuffix(at.Path, "/"), "/"+route)
	return &Witness{url: at.JoinPath(route), verifier: verifier}, nil
}

const route = "add-checkpoint"

// Name tells the witness from any other: it is its key's name and id.
func (w *Witness) Name() string {
	return fmt.Sprintf("%s+%08x", w.verifier.Name(), w.verifier.KeyHash())
}

// Cosigned reads a checkpoint, if this witness has cosigned it.
func (w *Witness) Cosigned(signed string) (houselog.Checkpoint, bool) {
	opened, err := note.Open([]byte(signed), note.VerifierList(w.verifier))
	if err != nil {
		return houselog.Checkpoint{}, false
	}
	checkpoint, err := houselog.ReadCheckpoint(opened.Text)
	return checkpoint, err == nil
}

var (
	// ErrUnknown says that the witness has not been told of the log, or of its key.
	ErrUnknown = errors.New("it does not know this log's origin, or its key")
	// ErrFork says that the witness has cosigned changes that are not the log's.
	ErrFork = errors.New("it has cosigned another history of this log")
)

// A SizeError gives the size of the last checkpoint that the witness cosigned, when it was taken for another.
type SizeError int64

func (e SizeError) Error() string { return fmt.Sprintf("it last cosigned %d changes", int64(e)) }

const (
	patience     = 10 * time.Second
	longestReply = 16 << 10
)

var client = &http.Client{
	Timeout:       patience,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Add asks for a checkpoint to be cosigned, with the proof that it follows from the witness's last, of size old.
// It returns the checkpoint with the cosignature.
func (w *Witness) Add(ctx context.Context, signed string, old int64, proof tlog.TreeProof) (string, error) {
	body := fmt.Appendf(nil, "old %d\n", old)
	for _, hash := range proof {
		body = fmt.Appendln(body, hash)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url.String(), strings.NewReader(string(body)+"\n"+signed))
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(io.LimitReader(response.Body, longestReply))
	if err != nil {
		return "", err
	}

	switch response.StatusCode {
	case http.StatusOK:
		return w.join(signed, string(reply))
	case http.StatusForbidden, http.StatusNotFound:
		return "", ErrUnknown
	case http.StatusUnprocessableEntity:
		return "", ErrFork
	case http.StatusConflict:
		size, err := strconv.ParseInt(strings.TrimSpace(string(reply)), 10, 64)
		if err != nil || size < 0 || size == old {
			return "", ErrFork // which is what a conflict at the same size means
		}
		return "", SizeError(size)
	default:
		return "", fmt.Errorf("it answered %s", response.Status)
	}
}

// join adds to a checkpoint the one line of a reply that is this witness's cosignature of it.
func (w *Witness) join(signed, reply string) (string, error) {
	for line := range strings.Lines(reply) {
		if _, ok := w.Cosigned(signed + line); ok {
			return signed + line, nil
		}
	}
	return "", errors.New("its answer has no cosignature by the key in the config file")
}

// Merge adds to a checkpoint the signatures that other copies of the same one have.
func Merge(signed string, others []string) string {
	text, _, _ := strings.Cut(signed, "\n\n")
	for _, other := range others {
		signatures, same := strings.CutPrefix(other, text+"\n\n")
		for line := range strings.Lines(signatures) {
			if same && !strings.Contains(signed, line) {
				signed += line
			}
		}
	}
	return signed
}
