package audit

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
)

// readEntry reads a stored entry.
func readEntry(body []byte) (*pb.Entry, *Finding) {
	entry := &pb.Entry{}
	if err := proto.Unmarshal(body, entry); err != nil || entry.GetEvent() == nil {
		return nil, findingf(Unreadable, "an entry cannot be read")
	}
	if entry.GetFormat() > table.Format {
		return nil, findingf(Unreadable, "entry %d has format %d, from a newer paigow", entry.GetSequence(), entry.GetFormat())
	}
	return entry, nil
}

// replay runs steps, of which the first is an opening, and compares each with
// what was stored. It returns the state that they leave, or the first fault.
func replay(steps []table.Step, bodies [][]byte, rules *table.Rules) (state *table.State, fault *Finding) {
	// Entries from a stranger may describe what no table can reach.
	defer func() {
		if recover() != nil {
			state, fault = nil, findingf(Replay, "the entries describe a round that cannot be played")
		}
	}()
	var seed fair.Seed
	result := steps[len(steps)-1].Entry.GetResult()
	if result != nil {
		var err error
		seed, err = fair.ParseSeed(result.GetServerSeed())
		if commitment, published := seed.Commitment(), steps[0].Entry.GetOpened().GetCommitment(); err != nil || !bytes.Equal(commitment[:], published) {
			return nil, findingf(Commitment, "the revealed seed is not the one behind the commitment %s", hex.EncodeToString(published))
		}
	}

	state = table.Open(steps[0], rules, seed)
	for i, step := range steps[1:] {
		redone, err := state.Apply(step)
		switch {
		case result == nil && state.Dealt():
			return nil, findingf(MissingRound, "the round was dealt, and its result is gone")
		case err != nil:
			return nil, findingf(Replay, "entry %d could not have happened: %v", step.Entry.GetSequence(), err)
		case !isStored(redone, step.Entry, bodies[i+1]):
			return nil, difference(step.Entry, redone)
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

// difference names the first thing in a stored entry that is not as the rules give it.
func difference(stored, right *pb.Entry) *Finding {
	if stored.GetSequence() != right.GetSequence() {
		return findingf(MissingRound, "entry %d stands where entry %d should", stored.GetSequence(), right.GetSequence())
	}
	got, want := stored.GetResult().GetBanked(), right.GetResult().GetBanked()
	switch {
	case (stored.GetResult() == nil) != (right.GetResult() == nil):
		return findingf(Replay, "the round did not end where the rules end it, at entry %d", stored.GetSequence())
	case !slices.Equal(stored.GetResult().GetClientSeeds(), right.GetResult().GetClientSeeds()):
		return findingf(Deal, "the client seeds recorded are not those that the players sent")
	case got.GetWoodpile() != want.GetWoodpile() || stored.GetResult().GetWestern().GetBoneyard() != right.GetResult().GetWestern().GetBoneyard():
		return findingf(Deal, "the shuffle recorded is not the one that the seeds give")
	case !slices.Equal(got.GetDice(), want.GetDice()) || got.GetFirstPosition() != want.GetFirstPosition():
		return findingf(Deal, "the dice are recorded as %v, first hand to position %d; the seeds give %v and position %d",
			got.GetDice(), got.GetFirstPosition(), want.GetDice(), want.GetFirstPosition())
	case got.GetBank().GetDelivery() != want.GetBank().GetDelivery():
		return findingf(Deal, "the delivery is recorded as %q, and was %q", got.GetBank().GetDelivery(), want.GetBank().GetDelivery())
	case !proto.Equal(got.GetBankerSetting(), want.GetBankerSetting()):
		return wrongSetting(HouseWay, got.GetBankerSetting(), want.GetBankerSetting(), want.GetBank().GetPosition())
	}
	for i, bet := range got.GetBets()[:min(len(got.GetBets()), len(want.GetBets()))] {
		if right := want.GetBets()[i]; !proto.Equal(bet.GetSetting(), right.GetSetting()) {
			return wrongSetting(Replay, bet.GetSetting(), right.GetSetting(), right.GetPosition())
		}
	}

	for position := 1; position <= table.MaxSeats; position++ {
		if paid, due := paidTo(position, stored), paidTo(position, right); paid != due {
			return wrongPayout(position, paid, due)
		}
	}
	for i, bet := range got.GetBets()[:min(len(got.GetBets()), len(want.GetBets()))] {
		if right := want.GetBets()[i]; !proto.Equal(bet, right) {
			fault := findingf(Replay, "the bet is recorded as %s; the rules give %s", describeBet(bet), describeBet(right))
			fault.Seat = int(right.GetPosition())
			return fault
		}
	}
	return findingf(Replay, "entry %d is not what the rules give", stored.GetSequence())
}

// wrongSetting is of the given kind if the pieces are right and only their setting is wrong.
func wrongSetting(kind string, got, want *pb.Setting, position int32) *Finding {
	pieces := func(s *pb.Setting) []string {
		return slices.Sorted(slices.Values(slices.Concat(s.GetFront().GetPieces(), s.GetRear().GetPieces())))
	}
	if !slices.Equal(pieces(got), pieces(want)) {
		kind = Deal
	}
	fault := findingf(kind, "position %d's hands are recorded as %s, and should be %s", position, describeSetting(got), describeSetting(want))
	fault.Seat = int(position)
	return fault
}

func wrongPayout(position int, paid, due int64) *Finding {
	fault := findingf(Overpaid, "the player got %s, and the rules give %s", paigow.Cents(paid), paigow.Cents(due))
	if fault.Seat, fault.DifferenceCents = position, paid-due; paid < due {
		fault.Kind, fault.DifferenceCents = Underpaid, due-paid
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

func describeSetting(s *pb.Setting) string {
	return strings.Join(s.GetFront().GetPieces(), " ") + " / " + strings.Join(s.GetRear().GetPieces(), " ")
}

func describeBet(bet *pb.BetResult) string {
	outcome := strings.ToLower(strings.TrimPrefix(bet.GetOutcome().String(), "OUTCOME_"))
	return outcome + ", commission " + paigow.Cents(bet.GetCommissionCents()).String() + ", net " + paigow.Cents(bet.GetNetCents()).String()
}
