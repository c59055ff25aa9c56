package tricks

import (
	"slices"
	"strconv"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/tiengow"
)

// Explain tells the deal, each trick and each payment in words.
func (*game) Explain(whole *pb.Result, language phrase.Language) {
	result := whole.GetTienGow()
	if result == nil {
		return
	}
	namePlays(result.Tricks, language)
	for _, trick := range result.Tricks {
		trick.Words = trickInWords(trick).In(language)
	}
	for _, payment := range result.Payments {
		payment.Words = paymentInWords(result, payment).In(language)
	}
	result.Words = language.All(dealInWords(result))
}

func namePlays(tricks []*pb.Trick, language phrase.Language) {
	for _, trick := range tricks {
		for _, play := range trick.GetPlays() {
			if !play.GetFaceDown() {
				play.Name = nameOf(play).In(language)
			}
		}
	}
}

func nameOf(play *pb.TrickPlay) phrase.Phrase {
	tiles, _ := paigow.ParseTiles(strings.Join(play.GetTiles(), " "))
	combination, _ := tiengow.Combine(tiles...) // what is no combination has no name
	return combination.Say()
}

func countStacks(n int) phrase.Phrase { return phrase.Count(n, "%d stack", "%d stacks") }

func trickInWords(trick *pb.Trick) phrase.Phrase {
	var clauses []phrase.Phrase
	size := 0
	for i, play := range trick.GetPlays() {
		tiles := strings.Join(play.GetTiles(), " ")
		size = len(play.GetTiles())
		switch {
		case i == 0:
			clauses = append(clauses, phrase.Of("Seat %d led %s (%s)", play.GetPosition(), tiles, nameOf(play)))
		case play.GetFaceDown():
			clauses = append(clauses, phrase.Of("seat %d discarded %s", play.GetPosition(), tiles))
		default:
			clauses = append(clauses, phrase.Of("seat %d beat that with %s (%s)", play.GetPosition(), tiles, nameOf(play)))
		}
	}
	return phrase.Of("%s. Seat %d took %s.", phrase.Join("%s; %s", clauses...), trick.GetBest(), countStacks(size))
}

// bestOf is the play that took a trick, counting from 1.
func bestOf(result *pb.TienGowResult, number int) *pb.TrickPlay {
	for i, trick := range result.GetTricks() {
		for _, play := range trick.GetPlays() {
			if i+1 == number && play.GetPosition() == trick.GetBest() {
				return play
			}
		}
	}
	return nil
}

func paymentInWords(result *pb.TienGowResult, p *pb.TienGowPayment) phrase.Phrase {
	cause := countStacks(int(family.SeatAt(result.GetSeats(), int(p.GetLoser())).GetStacks()))
	switch {
	case p.GetTrick() != 0:
		cause = phrase.Of("Bonus for %s in trick %d", nameOf(bestOf(result, int(p.GetTrick()))), p.GetTrick())
	case p.GetBase() == 0:
		return phrase.Of("%s, which is par: nothing", cause)
	case p.GetPayee() == p.GetLoser():
		cause = phrase.Of("%s, which is over par", cause)
	case p.GetPayer() != p.GetLoser():
		cause = phrase.Of("Captured, so paying for seat %d with %s", p.GetLoser(), cause)
	}

	units := p.GetBase()
	product := phrase.Text(strconv.Itoa(int(units)))
	times := func(factor int32, name phrase.Phrase) {
		if factor != 1 {
			units *= factor
			product = phrase.Of("%s × %d (%s)", product, factor, name)
		}
	}
	finish := phrase.Term("factor", "finish")
	if tiengow.Finish(result.GetFinish()) == tiengow.Capture {
		finish = phrase.Term("factor", "capture")
	}
	times(p.GetFinishFactor(), finish)
	times(p.GetSweepFactor(), phrase.Term("factor", "sweep"))
	times(p.GetBankFactor(), phrase.Term("factor", "banker"))
	total := phrase.Count(units, "%d unit", "%d units")
	if units == p.GetBase() {
		return phrase.Of("%s: %s", cause, total)
	}
	return phrase.Of("%s: %s = %s", cause, product, total)
}

var finishes = map[tiengow.Finish]phrase.Phrase{
	tiengow.SupremeFinish: phrase.Of("A supreme pair in the last trick is a finish (包尊)."),
	tiengow.LowestFinish:  phrase.Of("Winning the last trick by leading the lowest tile of a suit is a finish (么結)."),
	tiengow.QuartetFinish: phrase.Of("A quartet in the last trick is a finish (四大包)."),
	tiengow.Capture:       phrase.Of("That is a capture (擒), so the trick's leader pays for every loser under par."),
}

var sweeps = map[tiengow.Sweep]phrase.Phrase{
	tiengow.HalfSweep: phrase.Of("All eight stacks are a sweep, which counts 2 (七支) since the last tile might have been beaten."),
	tiengow.FullSweep: phrase.Of("All eight stacks are a sweep, which counts 4 (八支) since the last play was several tiles, " +
		"the lowest, or sure to win."),
	tiengow.OneRedPip:     phrase.Of("A hand with just one red pip is a sweep that counts 2."),
	tiengow.SevenMilitary: phrase.Of("A hand with seven military tiles is a sweep that counts 2."),
	tiengow.NoRedPip:      phrase.Of("A hand with no red pip is a sweep that counts 4."),
	tiengow.EightMilitary: phrase.Of("A hand of eight military tiles is a sweep that counts 4."),
}

func dealInWords(result *pb.TienGowResult) []phrase.Phrase {
	banked := phrase.Of("Seat %d banked (莊) at a factor of %d.", result.GetBanker(), result.GetBankFactor())
	if result.GetByLot() {
		banked = phrase.Of("Seat %d banked (莊), by lot, at a factor of %d.", result.GetBanker(), result.GetBankFactor())
	}
	won := phrase.Of("Seat %d won with the hand as it was dealt (例牌).", result.GetWinner())
	if last := bestOf(result, len(result.GetTricks())); last != nil {
		won = phrase.Of("Seat %d won by taking the last trick (結) with %s (%s).",
			result.GetWinner(), strings.Join(last.GetTiles(), " "), nameOf(last))
	}
	words := []phrase.Phrase{
		banked, won, finishes[tiengow.Finish(result.GetFinish())], sweeps[tiengow.Sweep(result.GetSweep())],
		phrase.Of("Seat %d banks next, at %d, unless anyone comes or goes.", result.GetWinner(), result.GetNextBankFactor()),
	}
	return slices.DeleteFunc(words, phrase.Phrase.IsZero)
}
