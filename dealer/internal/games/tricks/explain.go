package tricks

import (
	"fmt"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/tiengow"
)

// Explain tells the deal, each trick and each payment in words.
func (*game) Explain(whole *pb.Result) {
	result := whole.GetTienGow()
	if result == nil {
		return
	}
	namePlays(result.Tricks)
	for _, trick := range result.Tricks {
		trick.Words = trickInWords(trick)
	}
	for _, payment := range result.Payments {
		payment.Words = paymentInWords(result, payment)
	}
	result.Words = dealInWords(result)
}

func namePlays(tricks []*pb.Trick) {
	for _, trick := range tricks {
		for _, play := range trick.GetPlays() {
			if !play.GetFaceDown() {
				tiles, _ := paigow.ParseTiles(strings.Join(play.GetTiles(), " "))
				combination, _ := tiengow.Combine(tiles...) // what is no combination has no name
				play.Name = combination.String()
			}
		}
	}
}

func trickInWords(trick *pb.Trick) string {
	var clauses []string
	size := 0
	for i, play := range trick.GetPlays() {
		tiles := strings.Join(play.GetTiles(), " ")
		size = len(play.GetTiles())
		switch {
		case i == 0:
			clauses = append(clauses, fmt.Sprintf("Seat %d led %s (%s)", play.GetPosition(), tiles, play.GetName()))
		case play.GetFaceDown():
			clauses = append(clauses, fmt.Sprintf("seat %d discarded %s", play.GetPosition(), tiles))
		default:
			clauses = append(clauses, fmt.Sprintf("seat %d beat that with %s (%s)", play.GetPosition(), tiles, play.GetName()))
		}
	}
	return fmt.Sprintf("%s. Seat %d took %s.", strings.Join(clauses, "; "), trick.GetBest(), family.Counted(size, "stack"))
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

func paymentInWords(result *pb.TienGowResult, p *pb.TienGowPayment) string {
	stacks := family.SeatAt(result.GetSeats(), int(p.GetLoser())).GetStacks()
	cause := family.Counted(stacks, "stack")
	switch {
	case p.GetTrick() != 0:
		cause = fmt.Sprintf("Bonus for %s in trick %d", bestOf(result, int(p.GetTrick())).GetName(), p.GetTrick())
	case p.GetBase() == 0:
		return cause + ", which is par: nothing"
	case p.GetPayee() == p.GetLoser():
		cause += ", which is over par"
	case p.GetPayer() != p.GetLoser():
		cause = fmt.Sprintf("Captured, so paying for seat %d with %s", p.GetLoser(), cause)
	}

	units, sum := p.GetBase(), ""
	times := func(factor int32, name string) {
		if factor != 1 {
			units *= factor
			sum += fmt.Sprintf(" × %d (%s)", factor, name)
		}
	}
	times(p.GetFinishFactor(), finishes[tiengow.Finish(result.GetFinish())].name)
	times(p.GetSweepFactor(), "sweep")
	times(p.GetBankFactor(), "banker")
	if sum != "" {
		sum = fmt.Sprint(p.GetBase(), sum, " = ")
	}
	return cause + ": " + sum + family.Counted(int(units), "unit")
}

var finishes = map[tiengow.Finish]struct{ name, words string }{
	tiengow.SupremeFinish: {"finish", "A supreme pair in the last trick is a finish (包尊)."},
	tiengow.LowestFinish:  {"finish", "Winning the last trick by leading the lowest tile of a suit is a finish (么結)."},
	tiengow.QuartetFinish: {"finish", "A quartet in the last trick is a finish (四大包)."},
	tiengow.Capture:       {"capture", "That is a capture (擒), so the trick's leader pays for every loser under par."},
}

var sweeps = map[tiengow.Sweep]string{
	tiengow.HalfSweep: "All eight stacks are a sweep, which counts 2 (七支) since the last tile might have been beaten.",
	tiengow.FullSweep: "All eight stacks are a sweep, which counts 4 (八支) since the last play was several tiles, the lowest, " +
		"or sure to win.",
	tiengow.OneRedPip:     "A hand with just one red pip is a sweep that counts 2.",
	tiengow.SevenMilitary: "A hand with seven military tiles is a sweep that counts 2.",
	tiengow.NoRedPip:      "A hand with no red pip is a sweep that counts 4.",
	tiengow.EightMilitary: "A hand of eight military tiles is a sweep that counts 4.",
}

func dealInWords(result *pb.TienGowResult) []string {
	drawn := ""
	if result.GetByLot() {
		drawn = ", by lot,"
	}
	words := []string{fmt.Sprintf("Seat %d banked (莊)%s at a factor of %d.", result.GetBanker(), drawn, result.GetBankFactor())}
	if last := bestOf(result, len(result.GetTricks())); last != nil {
		words = append(words, fmt.Sprintf("Seat %d won by taking the last trick (結) with %s (%s).",
			result.GetWinner(), strings.Join(last.GetTiles(), " "), last.GetName()))
	} else {
		words = append(words, fmt.Sprintf("Seat %d won with the hand as it was dealt (例牌).", result.GetWinner()))
	}
	for _, reason := range []string{finishes[tiengow.Finish(result.GetFinish())].words, sweeps[tiengow.Sweep(result.GetSweep())]} {
		if reason != "" {
			words = append(words, reason)
		}
	}
	return append(words,
		fmt.Sprintf("Seat %d banks next, at %d, unless anyone comes or goes.", result.GetWinner(), result.GetNextBankFactor()))
}
