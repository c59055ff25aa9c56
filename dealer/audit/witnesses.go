package audit

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/witness"
)

// A Witness cosigns the checkpoints of a house log, as c2sp.org/tlog-witness says.
type Witness struct {
	// URL is what "add-checkpoint" is added to.
	URL string `yaml:"url"`
	// Key is its public key, such as witness.example+1a2b3c4d+BAbC….
	Key string `yaml:"key"`
}

// A Testimony is what a witness said of a house log.
type Testimony struct {
	// witness is nil if the log names one that cannot be asked.
	witness *witness.Witness
	// asked is the checkpoint that it was shown. If it had that very one, err is nil.
	asked houselog.Checkpoint
	err   error
}

// cosigningTime is what a dealer is given to store a cosignature that its witness has just made.
const cosigningTime = time.Second

// AskWitnesses asks witnesses how far they have seen a store's house log, for [Options]. It changes nothing at any of them.
// It reads only the start of the records, so read them again afterwards for [Journal].
//
// With no witnesses given it asks those that the log itself names, though the holder of its key could have left one out.
// It asks none about a backup, which they have rightly seen past.
func AskWitnesses(ctx context.Context, records iter.Seq2[*pb.Record, error], witnesses []Witness) ([]Testimony, error) {
	var header *pb.RecordsHeader
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		header = record.GetHeader()
		break
	}
	named := len(witnesses) > 0
	if !named && header.GetIsBackup() {
		return nil, nil
	}
	if !named {
		witnesses = witnessesIn(header.GetWitnesses())
	}

	testimonies := make([]Testimony, len(witnesses))
	for i, given := range witnesses {
		// Plain HTTP goes to another machine only if the caller named the witness.
		w, err := witness.New(given.URL, given.Key, named)
		if err != nil && named {
			return nil, err
		}
		testimonies[i] = Testimony{witness: w, err: err}
	}
	var asking sync.WaitGroup
	for i := range testimonies {
		if testimonies[i].witness != nil {
			asking.Go(func() { testimonies[i].ask(ctx, header.GetHouseCheckpoint()) })
		}
	}
	asking.Wait()
	return testimonies, ctx.Err()
}

// witnessesIn reads the value that the log has for them: an address and a key on each line.
func witnessesIn(value string) (witnesses []Witness) {
	for line := range strings.Lines(value) {
		if words := strings.Fields(line); len(words) == 2 && len(witnesses) < witness.Most {
			witnesses = append(witnesses, Witness{URL: words[0], Key: words[1]})
		}
	}
	return witnesses
}

// ask offers a checkpoint as the one that the witness already has, so that it can only agree or give its own size.
func (t *Testimony) ask(ctx context.Context, signed string) {
	if t.asked, t.err = houselog.ReadCheckpoint(signed); t.err != nil {
		t.err = witness.ErrUnknown
		return
	}
	_, t.err = t.witness.Add(ctx, signed, t.asked.Size, nil)
	if _, differs := errors.AsType[witness.SizeError](t.err); differs {
		time.Sleep(cosigningTime)
	}
}

// saveCosigned notes the checkpoints that the witnesses have cosigned, which the log must hold.
func (h *houseAudit) saveCosigned() {
	for _, t := range h.Witnesses {
		if t.witness == nil {
			continue
		}
		if t.err == nil {
			h.saved = append(h.saved, savedCheckpoint{t.asked, t.source()})
		}
		if cosigned := h.cosignedBy(t); cosigned.Size > 0 {
			h.saved = append(h.saved, savedCheckpoint{cosigned, t.source()})
		}
	}
}

func (t Testimony) source() string {
	return "the checkpoint that the witness " + t.witness.Name() + " cosigned"
}

// cosignedBy is the checkpoint of this log that the store has with a witness's cosignature, or zero.
func (h *houseAudit) cosignedBy(t Testimony) houselog.Checkpoint {
	for _, signed := range h.header.GetCosigned() {
		if cosigned, ok := t.witness.Cosigned(signed); ok && cosigned.Origin == t.asked.Origin {
			return cosigned
		}
	}
	return houselog.Checkpoint{}
}

// endWitnesses holds the log to how far each witness has seen it.
func (h *houseAudit) endWitnesses() {
	if h.header.GetIsBackup() && h.header.GetWitnesses() != "" && len(h.Witnesses) == 0 {
		h.note("This store says that it is a backup, so no witness was asked.")
	}
	for _, t := range h.Witnesses {
		if t.witness == nil {
			h.note("A witness that the house log names was not asked: %v.", t.err)
			continue
		}
		name, cosigned := t.witness.Name(), h.cosignedBy(t)
		size, differs := errors.AsType[witness.SizeError](t.err)
		switch seen := int64(size); {
		case t.err == nil:
			h.note("The witness %s has cosigned %s.", name, h.share(t.asked.Size))
		case errors.Is(t.err, witness.ErrFork):
			h.fault(Rewritten, "", "the witness %s has cosigned another history of the house log", name)
		case errors.Is(t.err, witness.ErrUnknown):
			h.fault(Unwitnessed, "", "the witness %s does not know the log %s with this key. If the store is new or was restored, "+
				"or has a new key, have the witness add it", name, printable(t.asked.Origin))
		case !differs:
			h.note("The witness %s could not be asked (%v), so a store that was taken back would not show. "+
				"The store has its cosignature on %s.", name, t.err, h.share(cosigned.Size))
		case seen > h.tree.Size():
			h.fault(Rewritten, "", "the witness %s has cosigned %d changes, and the house log has only %d: "+
				"the store was taken back, or is an old copy", name, seen, h.tree.Size())
		case seen > cosigned.Size:
			h.fault(Rewritten, "", "the witness %s has cosigned %d changes, and the store has its cosignature on only %d. "+
				"Unless the dealer was killed just then, and has not been started since, the log was rewritten", name, seen, cosigned.Size)
		default:
			h.note("The witness %s has cosigned %s.", name, h.share(cosigned.Size))
		}
	}
}

func (h *houseAudit) share(size int64) string {
	return fmt.Sprintf("%d of the %d changes", size, h.report.Changes)
}
