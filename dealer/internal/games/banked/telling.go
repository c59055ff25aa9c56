package banked

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
)

type teller[H, S any] struct {
	family.Record
	*game[H, S]
	result *pb.BankedResult
	// settings are the moves by which hands were set. The house makes none.
	settings map[int32]*pb.Play
}

func tell[H, S any](record family.Record) family.Teller {
	return &teller[H, S]{record, record.Game.(*game[H, S]), record.Result.GetBanked(), map[int32]*pb.Play{}}
}

func (t *teller[H, S]) Move(play *pb.Play, _ *pb.Move) string {
	switch move := play.GetMove().GetKind().(type) {
	case *pb.Move_Bet:
		words := fmt.Sprintf("bet %v", t.Amount(move.Bet.GetWagerCents()))
		for _, side := range move.Bet.GetSideBets() {
			words += fmt.Sprintf(", and %v on %s", t.Amount(side.GetWagerCents()), side.GetPayTable())
		}
		return words
	case *pb.Move_TakeBank:
		return "took the bank " + t.bankInWords(move.TakeBank.GetStakeCents(), move.TakeBank.GetCoBank())
	case *pb.Move_PassBank:
		return "passed the bank"
	case *pb.Move_SitOut:
		return "sat the round out"
	case *pb.Move_Withdraw:
		return "withdrew their stake"
	case *pb.Move_SetHands:
		t.settings[play.GetPosition()] = play
		return fmt.Sprintf("set the hands %s / %s", strings.Join(move.SetHands.GetFront(), " "), strings.Join(move.SetHands.GetRear(), " "))
	case *pb.Move_HouseWay:
		t.settings[play.GetPosition()] = play
		if play.GetMover() == pb.Mover_MOVER_PLAYER {
			return "asked for the house way: " + describeSetting(t.settingAt(play.GetPosition()))
		}
		return "set the hands the house way: " + describeSetting(t.settingAt(play.GetPosition()))
	}
	return "made a move that this game does not have"
}

func (t *teller[H, S]) bankInWords(stake int64, coBank bool) string {
	if coBank {
		return fmt.Sprintf("with %v, which the house matched as co-banker", t.Amount(stake))
	}
	return fmt.Sprintf("with %v", t.Amount(stake))
}

func (t *teller[H, S]) settingAt(position int32) *pb.Setting {
	for _, bet := range t.result.GetBets() {
		if bet.GetPosition() == position {
			return bet.GetSetting()
		}
	}
	return t.result.GetBankerSetting()
}

func (t *teller[H, S]) Ending() (summary []string, scenes []*pb.Scene) {
	bank := t.result.GetBank()
	banker := t.hands(t.Name(bank.GetPosition())+", banking", bank.GetPosition())
	summary = []string{t.Name(bank.GetPosition()) + " banked."}
	scenes = []*pb.Scene{banker}
	if bank.GetPosition() != paigow.House {
		summary[0] = fmt.Sprintf("%s banked %s, and %s.", t.Name(bank.GetPosition()), t.bankInWords(bank.GetStakeCents(), bank.GetCoBank()),
			t.gainInWords(t.result.GetBankerNetCents(), t.result.GetBankerCommissionCents()))
	}
	for _, bet := range t.result.GetBets() {
		scene := t.hands(t.Name(bet.GetPosition()), bet.GetPosition())
		paid := t.paid(bet)
		scene.Sentences = slices.Concat(scene.Sentences, t.compared(bet), paid)
		summary, scenes = append(summary, paid...), append(scenes, scene)
	}
	return summary, append(scenes, t.deal())
}

// hands shows a position's setting, and says who chose it.
func (t *teller[H, S]) hands(title string, position int32) *pb.Scene {
	front, rear := t.settingAt(position).GetFront(), t.settingAt(position).GetRear()
	how := "The player set these hands."
	switch play := t.settings[position]; {
	case play == nil:
		how = "These hands were set the house way" + t.rule(front, rear)
	case play.GetMover() != pb.Mover_MOVER_PLAYER:
		how = "The dealer set these hands for the player, the house way" + t.rule(front, rear)
	case play.GetMove().GetHouseWay() != nil:
		how = "The player asked for the house way" + t.rule(front, rear)
	}
	return &pb.Scene{Title: title, Sentences: []string{how}, Pieces: []*pb.Pieces{
		{Label: "Front: " + front.GetName(), Kind: t.kit.PieceKind(), Faces: front.GetPieces()},
		{Label: "Rear: " + rear.GetName(), Kind: t.kit.PieceKind(), Faces: rear.GetPieces()},
	}}
}

// rule ends a sentence with the rule of the house way that decides a holding.
func (t *teller[H, S]) rule(front, rear *pb.Hand) string {
	holding, err := t.kit.Holding(slices.Concat(front.GetPieces(), rear.GetPieces()))
	if err != nil {
		return "."
	}
	_, rule := t.kit.HouseWay(holding)
	return fmt.Sprintf(" (%s: %s).", t.way, rule)
}

func (t *teller[H, S]) compared(bet *pb.BetResult) []string {
	verbs := map[pb.Winner]string{
		pb.Winner_WINNER_FIRST: "beat the banker's", pb.Winner_WINNER_SECOND: "lost to the banker's",
		pb.Winner_WINNER_COPY: "copied, and so lost to, the banker's",
	}
	against := func(place string, c *pb.Comparison, banker *pb.Hand) string {
		return fmt.Sprintf("The %s %s %s: %s.", place, verbs[c.GetWinner()], strings.Join(banker.GetPieces(), " "), c.GetReason())
	}
	banker := t.result.GetBankerSetting()
	sentences := []string{against("front", bet.GetFront(), banker.GetFront()), against("rear", bet.GetRear(), banker.GetRear())}
	if bet.GetNote() != "" {
		sentences = append(sentences, "But "+bet.GetNote()+".")
	}
	return sentences
}

func (t *teller[H, S]) paid(bet *pb.BetResult) []string {
	name, wager := t.Name(bet.GetPosition()), t.Amount(bet.GetWagerCents())
	if bet.GetActionCents() < bet.GetWagerCents() {
		wager += fmt.Sprintf(", of which the bank covered %v,", t.Amount(bet.GetActionCents()))
	}
	outcome := map[pb.Outcome]string{pb.Outcome_OUTCOME_WIN: "won", pb.Outcome_OUTCOME_PUSH: "pushed",
		pb.Outcome_OUTCOME_LOSE: "lost"}[bet.GetOutcome()]
	sentences := []string{fmt.Sprintf("%s bet %s and %s, and so %s.", name, wager, outcome,
		t.gainInWords(bet.GetNetCents(), bet.GetCommissionCents()))}
	for _, side := range bet.GetSideBets() {
		made := "nothing"
		if side.GetLine() != "" {
			made = side.GetLine() + t.whoseHand(side)
		}
		sentences = append(sentences, fmt.Sprintf("%s bet %v on %s and made %s, and so %s.",
			name, t.Amount(side.GetWagerCents()), side.GetPayTable(), made, t.gainInWords(side.GetNetCents()-side.GetEnvyCents(), 0)))
		for _, hand := range side.GetEnvied() {
			sentences = append(sentences, fmt.Sprintf("%s was also paid %v in envy on %s, since %s made %s.",
				name, t.Amount(hand.GetEnvyCents()), side.GetPayTable(), t.Name(hand.GetPosition()), hand.GetLine()))
		}
	}
	return sentences
}

// whoseHand follows the name of a line that asks about the banker's holding.
func (t *teller[H, S]) whoseHand(side *pb.SideBetResult) string {
	offered, _ := t.payTable(side.GetPayTable())
	for _, line := range offered.PayLines {
		switch {
		case line.Name != side.GetLine() || len(line.Banker) == 0:
		case len(line.When) == 0:
			return " on the banker's hand"
		default:
			return " on their own hand and the banker's"
		}
	}
	return ""
}

func (t *teller[H, S]) gainInWords(net, charged int64) string {
	words := "is even"
	if net > 0 {
		words = fmt.Sprintf("is up %v", t.Amount(net))
	} else if net < 0 {
		words = fmt.Sprintf("is down %v", t.Amount(-net))
	}
	if charged != 0 {
		words += fmt.Sprintf(" after %v to the house", t.Amount(charged))
	}
	return words
}

func (t *teller[H, S]) deal() *pb.Scene {
	dice, total := &pb.Pieces{Label: "Dice", Kind: pb.PieceKind_PIECE_KIND_DIE}, int32(0)
	for _, die := range t.result.GetDice() {
		dice.Faces, total = append(dice.Faces, fmt.Sprint(die)), total+die
	}
	how := fmt.Sprintf("The dice made %d. Counting from the banker, the first hand went to position %d", total, t.result.GetFirstPosition())
	if t.result.GetFirstPosition() == paigow.House {
		how += ", the house's"
	}
	if delivery := t.result.GetBank().GetDelivery(); delivery != t.kit.Deliveries()[0] {
		how += ", by the banker's choice of delivery, " + delivery
	}
	return &pb.Scene{Title: "The deal", Sentences: []string{how + "."}, Pieces: []*pb.Pieces{
		dice, {Label: "As shuffled", Kind: t.kit.PieceKind(), Faces: strings.Fields(t.result.GetWoodpile())},
	}}
}
