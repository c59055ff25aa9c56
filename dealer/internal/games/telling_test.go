package games_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/telling"
)

// gap is a word that is missing from a sentence, or a fault of its format.
var gap = regexp.MustCompile(`^$|^ |  | [.,]|\(\)|%!|does not have|cannot be read|empty boneyard`)

// checkTelling tells the round just finished, and then tells it with an entry lost.
func checkTelling(m *mockTable, random *rand.Rand) {
	evidence := &pb.Evidence{Receipt: &pb.Receipt{TableId: "t", Round: m.last.GetRound(), Rules: m.Rules().Stored}}
	moves, nets := 0, map[int32]int64{}
	for _, step := range m.finished {
		body, err := proto.Marshal(step.Entry)
		m.must(err)
		evidence.Receipt.Entries = append(evidence.Receipt.Entries, body)
		evidence.Besides = append(evidence.Besides, step.Beside)
		if step.Entry.GetPlayed() != nil {
			moves++
		}
		for _, movement := range step.Entry.GetMovements() {
			nets[movement.GetPosition()] += movement.GetCents()
		}
	}
	told, err := telling.Tell(evidence)
	m.must(err)
	if told.GetVerdict() != pb.Verdict_VERDICT_REPLAYED || len(told.GetSummary()) == 0 || len(told.GetScenes()) == 0 {
		m.t.Fatalf("the round is told as %v", told)
	}
	for _, party := range told.GetParties() {
		nets[party.GetPosition()] -= party.GetNetCents()
	}
	sentences := told.GetSummary()
	for _, scene := range told.GetScenes() {
		sentences = append(append(sentences, scene.GetTitle()), scene.GetSentences()...)
	}
	for _, moment := range told.GetMoments() {
		sentences = append(sentences, moment.GetWords())
		if moment.GetMover() != pb.Mover_MOVER_UNSPECIFIED {
			moves--
		}
	}
	for position, net := range nets {
		if net != 0 {
			m.t.Errorf("position %d has %d that is not told", position, net)
		}
	}
	if i := slices.IndexFunc(sentences, gap.MatchString); i >= 0 || moves != 0 {
		m.t.Fatalf("%d moves are not told, or sentence %d has a gap: %q", moves, i, sentences)
	}
	checkDraws(m, told)
	checkNames(m, told)

	lost := random.IntN(len(m.finished))
	evidence.Receipt.Entries = slices.Delete(evidence.Receipt.Entries, lost, lost+1)
	if told, err = telling.Tell(evidence); err != nil || told.GetVerdict() != pb.Verdict_VERDICT_FAILED {
		m.t.Fatalf("without entry %d, the round is told as %v, %v", lost, told, err)
	}
}

// checkNames wants Tien Gow's tiles called what its players call them. All 32 are dealt, so each is seen.
func checkNames(m *mockTable, told *pb.Telling) {
	if m.last.GetTienGow() == nil {
		return
	}
	called := map[string]string{}
	for _, hand := range told.GetScenes()[0].GetPieces() {
		for i, face := range hand.GetFaces() {
			called[face] = hand.GetNames()[i]
		}
	}
	if called["6-6"] != "Heaven 天" || called["2-4"] != "Six 六" || slices.Contains(slices.Collect(maps.Values(called)), "") {
		m.t.Fatalf("the tiles are called %v", called)
	}
}

var tileMoved = regexp.MustCompile(`(drew|led|played) (\d+-\d+)`)

// checkDraws holds the dominoes that a seat is said to have drawn to those that it laid and was left with.
func checkDraws(m *mockTable, told *pb.Telling) {
	for _, seat := range m.last.GetWestern().GetSeats() {
		had, used := strings.Fields(seat.GetDealt()), slices.Clone(seat.GetLeft())
		for _, moment := range told.GetMoments() {
			switch move := tileMoved.FindStringSubmatch(moment.GetWords()); {
			case move == nil || moment.GetPosition() != seat.GetPosition():
			case move[1] == "drew":
				had = append(had, move[2])
			default:
				used = append(used, move[2])
			}
		}
		if !sameFaces(had, used) {
			m.t.Fatalf("seat %d had %v, and used %v", seat.GetPosition(), had, used)
		}
	}
}
