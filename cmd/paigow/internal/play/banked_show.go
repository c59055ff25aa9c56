package play

import (
	"fmt"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func (t *bankedTable) narrate(before, view *pb.View) {
	newRound := before.GetRound() != view.GetRound()
	if newRound {
		t.sayf("\n%s", t.bold(fmt.Sprintf("Round %d", view.GetRound())))
	}
	for _, play := range newPlays(before, view) {
		t.narratePlay(view, play)
	}
	banked := view.GetBanked()
	if view.GetDealt() && (newRound || !before.GetDealt()) {
		t.notef("Dice %s: the first hand goes to position %d.", strings.Trim(fmt.Sprint(banked.GetDice()), "[]"), banked.GetFirstPosition())
		if shown := banked.GetBankerSetting(); shown != nil {
			t.sayf("The house shows\n%s", t.setting(shown))
		}
		if len(banked.GetHolding()) > 0 && !t.Auto {
			t.sayf("%s", t.pieces(banked.GetHolding()))
		}
	}
}

func (t *bankedTable) narratePlay(view *pb.View, play *pb.Play) {
	name := nameAt(view, play.GetPosition())
	mine := play.GetPosition() == view.GetPosition()
	switch move := play.GetMove(); {
	case mine && move.GetBet() != nil:
		t.lastBet = move.GetBet()
	case mine:
	case move.GetBet() != nil:
		t.notef("%s bets %s.", name, t.describeBet(move.GetBet()))
	case move.GetTakeBank() != nil:
		t.notef("%s takes the bank with %s, delivery %s.",
			name, t.money(move.GetTakeBank().GetStakeCents()), move.GetTakeBank().GetDelivery())
	case move.GetWithdraw() != nil:
		t.notef("%s withdraws.", name)
	case move.GetSitOut() != nil:
		t.notef("%s sits out.", name)
	}
}

func betAt(result *pb.BankedResult, position int32) *pb.BetResult {
	for _, bet := range result.GetBets() {
		if bet.GetPosition() == position {
			return bet
		}
	}
	return nil
}

func (t *bankedTable) showResult(view *pb.View, whole *pb.Result) {
	result := whole.GetBanked()
	mine := betAt(result, view.GetPosition())
	if mine != nil {
		t.sayf("You\n%s", t.setting(mine.GetSetting()))
	}
	t.sayf("%s, banking\n%s", cli.Printable(nameAt(view, result.GetBank().GetPosition())), t.setting(result.GetBankerSetting()))
	for _, bet := range result.GetBets() {
		if bet != mine {
			t.notef("%s: %s, %s %s",
				nameAt(view, bet.GetPosition()), inWords(bet.GetSetting()), outcomeWords[bet.GetOutcome()], t.money(bet.GetNetCents()))
		}
	}
	if mine == nil {
		t.sayf("%s %s%s", t.bold("Your bank:"), t.gain(result.GetBankerNetCents()), t.after(result.GetBankerCommissionCents()))
		return
	}

	t.sayf("Front %s: %s.", verdicts[mine.GetFront().GetWinner()], mine.GetFront().GetReason())
	t.sayf("Rear %s: %s.", verdicts[mine.GetRear().GetWinner()], mine.GetRear().GetReason())
	if mine.GetNote() != "" {
		t.sayf("But %s.", mine.GetNote())
	}
	if mine.GetActionCents() < mine.GetWagerCents() {
		t.sayf("The bank covered %s of your %s.", t.money(mine.GetActionCents()), t.money(mine.GetWagerCents()))
	}
	t.sayf("%s %s%s", t.bold("You "+outcomeWords[mine.GetOutcome()]+":"), t.gain(mine.GetNetCents()), t.after(mine.GetCommissionCents()))
	for _, side := range mine.GetSideBets() {
		gain := t.gain(side.GetNetCents() - side.GetEnvyCents())
		t.sayf("Side bet %s: %s %s", side.GetPayTable(), gain, strings.TrimSpace(side.GetLine()+" "+side.GetPays()))
		for _, hand := range side.GetEnvied() {
			holder := cli.Printable(nameAt(view, hand.GetPosition()))
			t.sayf("Envy: %s, since %s made %s", t.gain(hand.GetEnvyCents()), holder, hand.GetLine())
		}
	}
}

var (
	outcomeWords = map[pb.Outcome]string{pb.Outcome_OUTCOME_WIN: "win", pb.Outcome_OUTCOME_PUSH: "push", pb.Outcome_OUTCOME_LOSE: "lose"}
	verdicts     = map[pb.Winner]string{
		pb.Winner_WINNER_FIRST: "wins", pb.Winner_WINNER_SECOND: "loses", pb.Winner_WINNER_COPY: "goes to the banker",
	}
)
