package audit

import (
	"bytes"
	"encoding/hex"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
)

// readEntry reads a stored entry.
func readEntry(body []byte) (*pb.Entry, *Finding) {
	entry := &pb.Entry{}
	switch err := proto.Unmarshal(body, entry); {
	case err == nil && entry.GetFormat() > table.Format:
		return nil, findingf(Unreadable, "entry %d has format %d, from a newer paigow", entry.GetSequence(), entry.GetFormat())
	case err != nil || entry.GetEvent() == nil:
		return nil, findingf(Unreadable, "an entry cannot be read")
	default:
		return entry, nil
	}
}

// replay runs steps, of which the first is an opening, and compares each with
// what was stored. It returns the state that they leave, or the first fault.
func replay(steps []table.Step, bodies [][]byte, rules *table.Rules) (state *table.State, fault *Finding) {
	// Entries from a stranger may describe what no table can reach.
	defer func() {
		if recover() != nil {
			state = nil
			fault = findingf(Replay, "the entries describe a round that cannot be played")
		}
	}()
	var seed fair.Seed
	last := steps[len(steps)-1].Entry
	result, seedLost := last.GetResult(), table.GivesUp(last)
	if result != nil {
		var err error
		seed, err = fair.ParseSeed(result.GetServerSeed())
		commitment := seed.Commitment()
		published := steps[0].Entry.GetOpened().GetCommitment()
		if err != nil || !bytes.Equal(commitment[:], published) {
			return nil, findingf(Commitment, "the revealed seed is not the one behind the commitment %s", hex.EncodeToString(published))
		}
	}

	if seedLost {
		state = table.OpenWithoutSeed(steps[0], rules)
	} else {
		state = table.Open(steps[0], rules, seed)
	}
	for i, step := range steps[1:] {
		redone, err := state.Apply(step)
		switch {
		case result == nil && state.Dealt() && !seedLost:
			return nil, findingf(MissingRound, "the round was dealt, and its result is gone")
		case err != nil:
			return nil, findingf(Replay, "entry %d could not have happened: %v", step.Entry.GetSequence(), err)
		case !isStored(redone, step.Entry, bodies[i+1]):
			return nil, difference(rules.Message.GetGame(), step.Entry, redone)
		}
	}
	return state, nil
}

// isStored reports whether an entry is the stored one. Encoding it is several times quicker
// than proto.Equal, but equal messages may encode differently, so it can only say yes.
func isStored(entry, stored *pb.Entry, body []byte) bool {
	encoded, err := proto.Marshal(entry)
	return err == nil && bytes.Equal(encoded, body) || proto.Equal(entry, stored)
}

var kindOfPart = map[family.Part]string{family.Deal: Deal, family.HouseWay: HouseWay, family.Play: Replay, family.Outcome: Replay}

// difference names the first thing in a stored entry that is not as the rules give it.
func difference(game string, stored, right *pb.Entry) *Finding {
	entry, err := games.Named(game)
	switch {
	case err != nil:
		return findingf(Unreadable, "%v", err)
	case stored.GetSequence() != right.GetSequence():
		return findingf(MissingRound, "entry %d stands where entry %d should", stored.GetSequence(), right.GetSequence())
	case (stored.GetResult() == nil) != (right.GetResult() == nil):
		return findingf(Replay, "the round did not end where the rules end it, at entry %d", stored.GetSequence())
	case !slices.Equal(stored.GetResult().GetClientSeeds(), right.GetResult().GetClientSeeds()):
		return findingf(Deal, "the client seeds recorded are not those that the players sent")
	}
	found := entry.Compare(stored.GetResult(), right.GetResult())
	// A wrong payout says more than the wrong outcome behind it, and less than a wrong deal or play.
	for position := 1; position <= table.MaxSeats && (found == nil || found.In == family.Outcome); position++ {
		if paid, due := paidTo(position, stored), paidTo(position, right); paid != due {
			return wrongPayout(position, paid, due)
		}
	}
	if found == nil {
		return findingf(Replay, "entry %d is not what the rules give", stored.GetSequence())
	}
	return &Finding{Kind: kindOfPart[found.In], Seat: int(found.Seat), Message: found.Message}
}

func wrongPayout(position int, paid, due int64) *Finding {
	fault := findingf(Overpaid, "the player got %s, and the rules give %s", paigow.Cents(paid), paigow.Cents(due))
	fault.Seat = position
	fault.DifferenceCents = max(paid-due, due-paid)
	if paid < due {
		fault.Kind = Underpaid
	}
	return fault
}

func paidTo(position int, entry *pb.Entry) (cents int64) {
	for _, movement := range entry.GetMovements() {
		if movement.GetPurse() == pb.Purse_PURSE_PLAYER && int(movement.GetPosition()) == position {
			cents += movement.GetCents()
		}
	}
	return cents
}
