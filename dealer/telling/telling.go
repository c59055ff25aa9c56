// Package telling tells one finished round of any game, for a dispute.
//
// [Tell] makes a message that needs no rules to show, and [WriteHTML] draws it as a page.
// What is particular to a game is told by its family.
package telling

import (
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/fair"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

// Tell checks a round, and tells it as it was recorded even if it fails. The error is for a
// key that is none, or a receipt with no game or no entries to tell.
func Tell(evidence *pb.Evidence) (*pb.Telling, error) {
	receipt := evidence.GetReceipt()
	if len(receipt.GetEntries()) == 0 {
		return nil, errors.New("the receipt has no entries")
	}
	rules, err := games.Load(receipt.GetRules())
	if err != nil {
		return nil, fmt.Errorf("the round's rules cannot be read: %w", err)
	}
	game, _ := games.Named(rules.Message.GetGame()) // its rules have just been loaded

	steps := readSteps(evidence)
	last := steps[len(steps)-1].Entry
	result := last.GetResult()
	told := &pb.Telling{
		TableId: receipt.GetTableId(), Round: receipt.GetRound(), Game: game.Name,
		Title: game.Sheet.Title.String(), Rules: phrase.English.All(rules.Words),
		EndTime: last.GetTime(), Currency: evidence.GetCurrency(), UnitCents: rules.Game.Terms().Unit,
		Commitment: result.GetCommitment(), ServerSeed: result.GetServerSeed(), ClientSeeds: result.GetClientSeeds(),
	}
	replays, err := judge(told, evidence)
	if err != nil {
		return nil, err
	}

	n := &narrator{seats: map[int32]*seat{}, purses: map[pb.Purse]int64{}, unit: paigow.Cents(told.GetUnitCents())}
	if replays {
		seed, _ := fair.ParseSeed(result.GetServerSeed()) // the replay read it
		n.state = table.Open(steps[0], rules, seed)
	}
	rules.Game.Explain(result, phrase.English)
	n.teller = game.Tell(family.Record{Game: rules.Game, Result: result, Name: n.name})
	for _, step := range steps {
		n.follow(step)
	}
	if result != nil {
		told.Summary, told.Scenes = n.teller.Ending()
	}
	told.Summary = append(told.Summary, n.dealersMoves()...)
	told.Moments = n.moments
	told.Parties = n.parties(func(position int32) int64 { return rules.Game.Charged(result, int(position)) })
	return told, nil
}

// readSteps gives an empty entry for one that cannot be read.
func readSteps(evidence *pb.Evidence) (steps []table.Step) {
	for i, body := range evidence.GetReceipt().GetEntries() {
		step := table.Step{Entry: &pb.Entry{}}
		if proto.Unmarshal(body, step.Entry) != nil {
			step.Entry.Reset()
		}
		if i < len(evidence.GetBesides()) {
			step.Beside = evidence.GetBesides()[i]
		}
		steps = append(steps, step)
	}
	return steps
}

// judge gives the verdict, and reports whether the entries follow the rules, whoever signed them.
func judge(told *pb.Telling, evidence *pb.Evidence) (replays bool, _ error) {
	const sound = "The commitment, the shuffle, every move and every payout are what the seeds and the rules give."
	told.Verdict = pb.Verdict_VERDICT_REPLAYED
	told.VerdictWords = sound + " With no public key, nothing shows that the dealer signed it."

	var faults []string
	if key := evidence.GetPublicKey(); key != "" {
		verifier, err := audit.NewVerifier(key)
		if err != nil {
			return false, err
		}
		_, fault := verifier.Verify(evidence.GetReceipt())
		if fault == nil {
			told.Verdict = pb.Verdict_VERDICT_VERIFIED
			told.VerdictWords = sound + " The round is in the log that was signed with the key " + key + "."
			return true, nil
		}
		faults = append(faults, inWords(fault))
	}
	// A round that was altered fails its signature first, and the replay then says what was altered.
	fault := audit.ReplayReceipt(evidence.GetReceipt())
	if fault != nil && (faults == nil || faults[0] != inWords(fault)) {
		faults = append(faults, inWords(fault))
	}
	if faults != nil {
		told.Verdict = pb.Verdict_VERDICT_FAILED
		told.VerdictWords = "It is told as it was recorded, but " + strings.Join(faults, "; and ") + "."
	}
	return fault == nil, nil
}

func inWords(fault *audit.Finding) string {
	words := strings.ToValidUTF8(fault.Message, "?")
	if fault.Seat != 0 {
		words = fmt.Sprintf("at seat %d, %s", fault.Seat, words)
	}
	return words
}

// Headline is a verdict in a few words.
func Headline(verdict pb.Verdict) string {
	switch verdict {
	case pb.Verdict_VERDICT_VERIFIED:
		return "The round verifies."
	case pb.Verdict_VERDICT_REPLAYED:
		return "The round replays, but its signature was not checked."
	}
	return "The round does not verify."
}
