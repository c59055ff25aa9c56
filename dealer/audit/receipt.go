package audit

import (
	"bytes"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/mod/sumdb/tlog"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/roundlog"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
)

// A Verifier checks the receipts of one dealer. It is safe for concurrent use.
type Verifier struct {
	key roundlog.Verifier
	// Receipts in a row mostly have the same rules, which are slow to read.
	lastRules atomic.Pointer[table.Rules]
}

// NewVerifier returns a verifier for the dealer that has this public key. For one
// that has had several, give them all, with spaces between them.
func NewVerifier(publicKey string) (*Verifier, error) {
	key, err := roundlog.NewVerifier(publicKey)
	if err != nil {
		return nil, err
	}
	return &Verifier{key: key}, nil
}

// Verify checks the signature on a receipt's checkpoint, that the log holds
// the round, and that the commitment, the deal, every move and every payout
// are what the seeds and the rules give.
// It returns the round's result, or else the first fault.
func (v *Verifier) Verify(receipt *pb.Receipt) (*pb.Result, *Finding) {
	result, fault := v.verify(receipt)
	if fault != nil {
		fault.Table, fault.Round = receipt.GetTableId(), receipt.GetRound()
	}
	return result, fault
}

func (v *Verifier) verify(receipt *pb.Receipt) (*pb.Result, *Finding) {
	if fault := v.checkInclusion(receipt); fault != nil {
		return nil, fault
	}
	return v.replayReceipt(receipt)
}

// ReplayReceipt checks all that [Verifier.Verify] does but the signature and the log, and returns the first
// fault or nil. Anyone can make up a receipt that passes.
func ReplayReceipt(receipt *pb.Receipt) *Finding {
	_, fault := new(Verifier).replayReceipt(receipt)
	return fault
}

func (v *Verifier) replayReceipt(receipt *pb.Receipt) (*pb.Result, *Finding) {
	if len(receipt.GetEntries()) == 0 {
		return nil, findingf(Unreadable, "the receipt has no entries")
	}
	var steps []table.Step
	for _, body := range receipt.GetEntries() {
		entry, fault := readEntry(body)
		if fault != nil {
			return nil, fault
		}
		steps = append(steps, table.Step{Entry: entry})
	}
	opening := steps[0].Entry
	result := steps[len(steps)-1].Entry.GetResult()
	isWhole := opening.GetOpened() != nil && result != nil && len(steps) >= 2
	if !isWhole || opening.GetTableId() != receipt.GetTableId() || opening.GetRound() != receipt.GetRound() {
		return nil, findingf(Replay, "the entries are not this round from its opening to its result")
	}

	rules := v.lastRules.Load()
	if rules == nil || !bytes.Equal(rules.Stored, receipt.GetRules()) {
		var err error
		if rules, err = games.Load(receipt.GetRules()); err != nil {
			return nil, findingf(Unreadable, "the rules cannot be read: %v", err)
		}
		v.lastRules.Store(rules)
	}
	if !bytes.Equal(rules.Digest, opening.GetOpened().GetRules()) {
		return nil, findingf(Altered, "the rules are not those that the round was opened with")
	}
	if _, fault := replay(steps, receipt.GetEntries(), rules); fault != nil {
		return nil, fault
	}
	rules.Game.Explain(result, phrase.English)
	return result, nil
}

func (v *Verifier) checkInclusion(receipt *pb.Receipt) *Finding {
	if len(receipt.GetEntries()) == 0 {
		return findingf(Unreadable, "the receipt has no entries")
	}
	checkpoint, err := v.key.Open(receipt.GetCheckpoint())
	if err != nil {
		return findingf(Signature, "%v", err)
	}
	if checkpoint.TableID != receipt.GetTableId() {
		return findingf(Altered, "the checkpoint is that of table %s", checkpoint.TableID)
	}
	proof := make(tlog.RecordProof, len(receipt.GetProof()))
	for i, hash := range receipt.GetProof() {
		if len(hash) != tlog.HashSize {
			return findingf(Altered, "the proof holds something other than a hash")
		}
		proof[i] = tlog.Hash(hash)
	}
	// An opening that cannot be read lists no lost rounds, and is reported by the replay if the log does hold it.
	opening, _ := readEntry(receipt.GetEntries()[0])
	record := roundlog.Numbering(opening.GetOpened().GetLost()).Place(receipt.GetRound()) - 1
	if tlog.CheckRecord(proof, checkpoint.Size, checkpoint.Root, record, roundlog.Leaf(receipt.GetEntries())) != nil {
		return findingf(Altered, "the signed log does not hold this round")
	}
	return nil
}

// Seen is what a player knew before the deal. A receipt alone shows that a
// round is consistent; this shows that it is the round that they played.
type Seen struct {
	// Commitment is the one in the view that they bet on.
	Commitment string
	Position   int
	// ClientSeed is the one that they sent with their last move before the deal.
	ClientSeed string
}

// Check compares a verified result with what the player saw and sent. It returns the fault, or nil.
func (s Seen) Check(result *pb.Result) *Finding {
	var fault *Finding
	switch {
	case !strings.EqualFold(result.GetCommitment(), s.Commitment):
		fault = findingf(Commitment, "the round's commitment is %s, and the one shown before the bet was %s",
			result.GetCommitment(), s.Commitment)
	case !slices.Contains(result.GetClientSeeds(), fair.Field(s.Position, s.ClientSeed)):
		fault = findingf(Deal, "the shuffle did not use the seed that was sent, %q", s.ClientSeed)
	default:
		return nil
	}
	fault.Round, fault.Seat = result.GetRound(), s.Position
	return fault
}
