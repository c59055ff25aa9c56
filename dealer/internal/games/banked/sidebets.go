package banked

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/sidebet"
)

// A showdown is the holdings that side bets are paid on. Neither an empty seat's nor the house's is a player's.
type showdown[H any] struct {
	banker H
	// bettors are the positions of the players who bet against the bank, rising. Holdings has theirs.
	bettors  []int
	holdings [paigow.Positions]H
}

func (r *round[H, S]) showdown() *showdown[H] {
	shown := &showdown[H]{banker: r.holdings[r.bank.Position]}
	for position := range r.bettors().All() {
		shown.bettors = append(shown.bettors, position)
		shown.holdings[position] = r.holdings[position]
	}
	return shown
}

// showdownOf reads the holdings back from a result.
func (g *game[H, S]) showdownOf(result *pb.BankedResult) (shown *showdown[H], err error) {
	holdingOf := func(s *pb.Setting) (H, error) {
		return g.kit.Holding(slices.Concat(s.GetFront().GetPieces(), s.GetRear().GetPieces()))
	}
	shown = new(showdown[H])
	if shown.banker, err = holdingOf(result.GetBankerSetting()); err != nil {
		return nil, err
	}
	for _, bet := range result.GetBets() {
		position := int(bet.GetPosition())
		if position <= paigow.House || position >= len(shown.holdings) {
			continue
		}
		shown.bettors = append(shown.bettors, position)
		if shown.holdings[position], err = holdingOf(bet.GetSetting()); err != nil {
			return nil, err
		}
	}
	return shown, nil
}

// settleSideBets adds a position's side bets to its result, and returns their gain.
func (r *round[H, S]) settleSideBets(position int, result *pb.BetResult) (gain int64) {
	for _, placed := range r.sideBets[position] {
		shown := r.showdown()
		payTable, _ := r.payTable(placed.GetPayTable())
		wager := paigow.Cents(placed.GetWagerCents())
		side := &pb.SideBetResult{PayTable: placed.GetPayTable(), WagerCents: int64(wager), NetCents: -int64(wager)}
		if line, made := r.kit.SideBet(payTable.bet, shown.holdings[position], shown.banker); made {
			side.Line = line.Name
			side.NetCents = int64(line.Pays.On(wager).Truncate(r.Unit()))
		}
		for _, hand := range r.envied(payTable.bet, wager, position, shown) {
			side.EnvyCents += hand.GetEnvyCents()
		}
		side.NetCents += side.EnvyCents
		result.SideBets = append(result.SideBets, side)
		gain += side.NetCents
	}
	return gain
}

// envied lists the other players' hands for which a position's side bet is paid envy.
func (g *game[H, S]) envied(bet *sidebet.Bet, wager paigow.Cents, position int, shown *showdown[H]) (hands []*pb.EnviedHand) {
	if !bet.EarnsEnvy(wager) {
		return nil
	}
	for _, other := range shown.bettors {
		if line, _ := g.kit.SideBet(bet, shown.holdings[other], shown.banker); other != position && line.Envy > 0 {
			hands = append(hands, &pb.EnviedHand{Position: int32(other), Line: line.Name, EnvyCents: int64(line.Envy)})
		}
	}
	return hands
}

// explainSideBet adds what a side bet's line pays, and the hands that its envy was for.
func (g *game[H, S]) explainSideBet(side *pb.SideBetResult, position int, result *pb.BankedResult) {
	payTable, offered := g.payTable(side.GetPayTable())
	if !offered {
		return
	}
	for _, line := range payTable.bet.Lines() {
		if line.Name == side.GetLine() {
			side.Pays = line.Pays.String()
		}
	}
	if side.GetEnvyCents() == 0 {
		return
	}
	if shown, err := g.showdownOf(result); err == nil {
		side.Envied = g.envied(payTable.bet, paigow.Cents(side.GetWagerCents()), position, shown)
	}
}

// describeSideBets has a paragraph for each way in which a side bet looks beyond the player's own hand.
func (h *house) describeSideBets() (paragraphs []phrase.Phrase) {
	for _, offered := range h.payTables {
		name := phrase.Term("pay table", offered.Name)
		if offered.bet.OnBanker() {
			paragraphs = append(paragraphs, phrase.Of("The side bet %s looks at the banker's whole hand, however it is set. "+
				"Bets close before anyone sees that hand, and a player who banks makes no side bet.", name))
		}
		if offered.bet.HasEnvy() {
			paragraphs = append(paragraphs, phrase.Of("A side bet of %s or more on %s earns envy, whether or not it wins: "+
				"a fixed sum for each other player in the round whose hand is on its envy list. The banker's hand never counts.",
				h.amount(h.envyFrom(offered)), name))
		}
	}
	return paragraphs
}

// envyFrom is the smallest side bet that the table takes and that earns envy.
func (h *house) envyFrom(offered payTable) paigow.Cents { return max(h.minSideBet, offered.Envy.From) }
