// Package counting works out Pai Gow exactly, tiles or poker, over all deals to a player and a banker: what one way earns
// against another, the best reply to a way, and the value of each setting. For tiles it also solves and improves ways.
// Package advice puts one face on both games.
//
// [Solve], [Improve] and the counts of all poker deals take seconds. Everything else takes under a second.
package counting

import (
	"math"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/odds"
)

// Deals is the number of ways to deal four tiles each to a player and a banker.
const Deals = paigow.HoldingCount * opposingHoldings

// opposingHoldings is the number of holdings in the 28 tiles that one holding leaves.
const opposingHoldings = 20475

// A Strategy sets holdings, as a house way or a [Reply] does. It must treat
// the two tiles of a pair alike, except that it may tell the Gee Joon tiles
// apart under [paigow.GeeByFace].
type Strategy interface {
	Set(paigow.Holding) paigow.Setting
}

// A Game is the terms on which a player meets one opponent.
type Game struct {
	// Rules give the ranking, and the commission or fee that the player pays.
	Rules paigow.Rules
	// Wager is what the commission is rounded on and the fee is weighed
	// against. With none, the rate applies exactly and there is no fee.
	Wager paigow.Cents
	// Banking has the player bank, and so take the copies.
	Banking bool
}

// Counts are deals, by the player's outcome.
type Counts = odds.Counts

func add(total *Counts, other Counts, times int64) {
	total.Wins += times * other.Wins
	total.Pushes += times * other.Pushes
	total.Losses += times * other.Losses
}

// WinPays is what a win pays on a wager of one.
func (g Game) WinPays() float64 {
	if g.Wager <= 0 {
		return 1 - g.Rules.Commission.Rate.Float64()
	}
	return 1 - float64(g.Rules.Commission.On(g.Wager))/float64(g.Wager)
}

// gain is the player's total over the deals, before fees. The conversion stops
// a processor from fusing the two operations, and so breaking a tie its own way.
func (g Game) gain(c Counts) float64 {
	return float64(g.WinPays()*float64(c.Wins)) - float64(c.Losses)
}

// HouseEdge is the player's mean loss over the deals, as a fraction of the wager.
func (g Game) HouseEdge(c Counts) float64 {
	edge := (0 - g.gain(c)) / float64(c.Deals()) // a plain minus would give -0 for a fair game
	if g.Wager > 0 {
		edge += float64(g.Rules.Fee) / float64(g.Wager)
	}
	return edge
}

// StandardDeviation is that of the player's result in one round, in wagers.
func (g Game) StandardDeviation(c Counts) float64 {
	deals, pays := float64(c.Deals()), g.WinPays()
	mean := g.gain(c) / deals
	return math.Sqrt(max(0, (pays*pays*float64(c.Wins)+float64(c.Losses))/deals-mean*mean))
}

// Exact counts all deals between a player and an opponent.
func Exact(player, opponent Strategy, game Game) Counts {
	return Against(opponent, game).Exact(player)
}

// A sample stands for all the holdings that play exactly like it.
type sample struct {
	holding paigow.Holding
	weight  int64
}

// samplesOf returns one holding of a class, or two where the ranking tells
// apart the Gee Joon tiles and the class has just one of them.
func samplesOf(class paigow.Class, ranking paigow.Ranking, samples []sample) []sample {
	holding, size := class.Holding(), int64(class.Size())
	t, gee := holding.Tiles(), paigow.GeeJoon.Tiles()
	if ranking == paigow.GeeByFace && t[3] == gee[0] {
		other, _ := paigow.NewHolding(t[0], t[1], t[2], gee[1]) // four different tiles
		return append(samples, sample{holding, size / 2}, sample{other, size / 2})
	}
	return append(samples, sample{holding, size})
}
