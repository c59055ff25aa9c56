// Package stored reads a dealer's own finished rounds: as a list of bets, and into a history.
package stored

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/paigow"
)

// A Bet is a player's bet in a stored round of tiles or poker, or the result of a player who banked.
type Bet struct {
	Position int32
	Player   *pb.Occupant
	// Kind is [record.MainBet], [record.OwnBank] or [record.CoBank], unless SideBet names a pay table.
	Kind    record.Kind
	SideBet string
	// For a bank, Wager is its stake and Action adds up the other players' bets against it.
	Wager, Action, Commission, Net paigow.Cents
	// Envy is the part of a side bet's Net that was paid for the other players' hands.
	Envy paigow.Cents
	// HouseNet is what the house's own bet won or lost against a bank, or nil if it had none.
	HouseNet *paigow.Cents
	Setting  *pb.Setting
	// Outcome is [record.Unrecorded] for a bank.
	Outcome paigow.Outcome
}

// Bets lists a round's. The house's own bet against a player's bank is a part of that bank's result.
func Bets(round *pb.Round) (bets []Bet) {
	banked := round.GetResult().GetBanked()
	bank := Bet{
		Position:   banked.GetBank().GetPosition(),
		Kind:       record.OwnBank,
		Wager:      paigow.Cents(banked.GetBank().GetStakeCents()),
		Commission: paigow.Cents(banked.GetBankerCommissionCents()),
		Net:        paigow.Cents(banked.GetBankerNetCents()),
		Setting:    banked.GetBankerSetting(),
		Outcome:    record.Unrecorded,
	}
	if banked.GetBank().GetCoBank() {
		bank.Kind = record.CoBank
	}
	for _, bet := range banked.GetBets() {
		if bet.GetPosition() == paigow.House {
			bank.HouseNet = new(paigow.Cents(bet.GetNetCents()))
			continue
		}
		main := Bet{
			Position:   bet.GetPosition(),
			Wager:      paigow.Cents(bet.GetWagerCents()),
			Action:     paigow.Cents(bet.GetActionCents()),
			Commission: paigow.Cents(bet.GetCommissionCents()),
			Net:        paigow.Cents(bet.GetNetCents()),
			Setting:    bet.GetSetting(),
			Outcome:    outcomeOf(bet.GetOutcome()),
		}
		bank.Action += main.Action
		bets = append(bets, main)
		for _, side := range bet.GetSideBets() {
			wager, net := paigow.Cents(side.GetWagerCents()), paigow.Cents(side.GetNetCents())
			envy := paigow.Cents(side.GetEnvyCents())
			bets = append(bets, Bet{
				Position: main.Position, SideBet: side.GetPayTable(), Wager: wager, Action: wager, Net: net,
				Setting: main.Setting, Outcome: sideOutcome(side.GetLine(), net-envy), Envy: envy,
			})
		}
	}
	if bank.Position != paigow.House {
		bets = append(bets, bank)
	}
	for i := range bets {
		bets[i].Player = playerAt(round, bets[i].Position)
	}
	return bets
}

// Players counts those who bet against the bank, without the house.
func Players(result *pb.Result) (players int) {
	for _, bet := range result.GetBanked().GetBets() {
		if bet.GetPosition() != paigow.House {
			players++
		}
	}
	return players
}

func outcomeOf(outcome pb.Outcome) paigow.Outcome {
	switch outcome {
	case pb.Outcome_OUTCOME_WIN:
		return paigow.Win
	case pb.Outcome_OUTCOME_PUSH:
		return paigow.Push
	case pb.Outcome_OUTCOME_LOSE:
		return paigow.Lose
	default:
		return record.Unrecorded
	}
}

func sideOutcome(line string, net paigow.Cents) paigow.Outcome {
	switch {
	case line == "":
		return paigow.Lose
	case net == 0:
		return paigow.Push
	default:
		return paigow.Win
	}
}

func playerAt(round *pb.Round, position int32) *pb.Occupant {
	for _, player := range slices.Backward(round.GetPlayers()) {
		if player.GetPosition() == position {
			return player
		}
	}
	return nil
}

// Person is who sat at a position.
func Person(o *pb.Occupant) record.Person {
	return record.Person{Name: words.Printable(o.GetName()), Account: o.GetAccountId()}
}

// Played reports whether a player, by name or by account, took part in a round.
func Played(round *pb.Round, player string) bool {
	return slices.ContainsFunc(round.GetPlayers(), func(o *pb.Occupant) bool { return Person(o).Is(player) })
}
