package games_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
)

// dealt is a domino table at which everyone has got ready.
func dealt(t *testing.T, game, options string, seats, seed int) *mockTable {
	m := newTable(t, game, options, seats, seed)
	for seat := 1; seat <= seats; seat++ {
		m.must(m.act(seat, dt.Ready))
	}
	return m
}

// playOn makes the first move of whoever is awaited, and reports whether the round goes on.
func (m *mockTable) playOn() bool {
	round, seat := m.Round(), int(m.view(0).GetAwaited()[0])
	m.must(m.act(seat, m.view(seat).GetChoices()[0].GetMove()))
	return m.Round() == round
}

func TestPointsShowAsTheyAreScoredUntilAPlayReachesTheTarget(t *testing.T) {
	t.Parallel()
	endings := map[bool]int{}
	for seed := range 30 {
		m := dealt(t, "all-fives", "seats=4 partners=true target=30", 4, seed)
		for m.playOn() {
			view, scored := m.view(0), [2]int32{}
			for _, play := range view.GetPlays() {
				scored[play.GetPosition()%2] += play.GetMove().GetLay().GetPoints()
			}
			for _, seat := range view.GetWestern().GetSeats() {
				if at := seat.GetPosition(); seat.GetPoints() != scored[at%2] || !slices.Equal(seat.GetPartners(), []int32{(at+1)%4 + 1}) {
					t.Fatalf("the plays scored %v, and the view has %v", scored, seat)
				}
			}
			if note := view.GetWestern().GetNote(); !strings.HasPrefix(note, "The ends count") {
				t.Fatalf("the note is %q", note)
			}
		}
		result := m.last.GetWestern()
		endings[result.GetTargetReached()]++
		if result.GetTargetReached() && (result.GetOut() != 0 || result.GetSeats()[result.GetMatchWinners()[0]-1].GetScore() < 30) {
			t.Errorf("the target was reached in %v", result)
		}
	}
	if len(endings) != 2 {
		t.Errorf("by whether the target was reached, the deals were %v", endings)
	}
}

func TestArmsGrowFromTheirSpinnerAndHaveNames(t *testing.T) {
	t.Parallel()
	m := dealt(t, "sebastopol", "", 4, 0)
	m.playOn()
	inPlay := m.view(0).GetWestern().GetLayout()
	for m.playOn() {
		continue
	}
	for _, layout := range []*pb.Layout{inPlay, m.last.GetWestern().GetLayout()} {
		var names []string
		for i, train := range layout.GetTrains() {
			for _, end := range train.GetEnds() {
				names = append(names, end.GetName())
			}
			from := train.GetBranch()
			if i > 0 {
				spinner := layout.GetTrains()[from.GetTrain()].GetTiles()[from.GetTile()]
				if !spinner.GetSpinner() || spinner.GetLeft() != 6 || from.GetAngle() != int32(180*i-90) {
					t.Errorf("arm %d grows from %v: %v", i, from, spinner)
				}
			}
		}
		if want := []string{"the left end", "the right end", "the top arm of 6-6", "the bottom arm of 6-6"}; !slices.Equal(names, want) {
			t.Errorf("the ends are %q", names)
		}
	}
}

func TestARowTellsNothingUntilItIsTurnedUp(t *testing.T) {
	t.Parallel()
	m := dealt(t, "blind", "", 2, 0)
	seat := int(m.view(0).GetAwaited()[0])
	if view := m.view(seat).GetWestern(); view.GetHand() != nil || !slices.Equal(view.GetSeats()[seat-1].GetRow(), make([]string, 14)) {
		t.Fatalf("the player sees %v", view)
	}
	// Half of these are in the row, and the answer is the same for all.
	for _, tile := range allPieces(m) {
		m.refuses(m.act(seat, &pb.Move{Kind: &pb.Move_Lay{Lay: &pb.Lay{Tile: tile}}}), refusal.PieceNotHeld,
			tile+" is not face up in your row")
	}
	m.must(m.act(seat, turnUp(0)))
	first, misses := m.view(seat).GetWestern().GetSeats()[seat-1].GetRow()[0], 0
	for m.playOn() {
		view := m.view(0)
		if last := view.GetPlays()[len(view.GetPlays())-1]; last.GetMove().GetTurnUp() != nil {
			turned, row := last.GetMove().GetTurnUp(), view.GetWestern().GetSeats()[last.GetPosition()-1].GetRow()
			if turned.GetTile() == "" || turned.GetMissed() == (view.GetAwaited()[0] == last.GetPosition()) ||
				!turned.GetMissed() && row[0] != turned.GetTile() {
				t.Fatalf("%v left the row %q", turned, row)
			} else if turned.GetMissed() {
				misses++
			}
		}
	}
	if row := m.last.GetWestern().GetSeats()[seat-1].GetDealt(); misses == 0 || !strings.HasPrefix(row, first+" ") {
		t.Errorf("%s was turned up first from %s, and %d tiles missed", first, row, misses)
	}
}

func TestNewEntriesHaveTheLatestFormatAndAReplayKeepsTheStoredOne(t *testing.T) {
	t.Parallel()
	m := dealt(t, "blind", "", 2, 0)
	m.playOn()
	for _, step := range m.steps {
		if step.Entry.GetFormat() != table.Format {
			t.Errorf("a new entry is %v", step.Entry)
		}
		step.Entry.Format = 1
	}
	_, err := m.replayed(m.Seed())
	m.must(err)
}

func TestEveryEntryShufflesItsOwnPieces(t *testing.T) {
	t.Parallel()
	for _, game := range games.All() {
		random := rand.New(rand.NewPCG(1, 1))
		one, dice := game.Shuffle(random.IntN)
		other, _ := game.Shuffle(random.IntN)
		all := allPieces(newTable(t, game.Name, "", 0, 0))
		if !sameFaces(one, all) || slices.Equal(one, other) || (len(dice) == 3) != (game.Family == "banked") {
			t.Errorf("%s: %v, %v and then %v", game.Name, one, dice, other)
		}
	}
}
