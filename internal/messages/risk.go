package messages

import (
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow/advice"
)

// FromWorth is a player's worth as the API has it.
func FromWorth(w advice.Worth) *pb.PlayerWorth {
	shown := &pb.PlayerWorth{
		Player: w.Player, Terms: w.Terms, Seats: int32(w.Seats), MeanCents: int64(w.Mean),
		StandardDeviationCents: int64(w.StandardDeviation), StandardDeviationMarginCents: int64(w.Margin),
	}
	for _, bet := range w.Bets {
		shown.Bets = append(shown.Bets, &pb.BetWorth{
			Name: bet.Name, WagerCents: int64(bet.Wager), HouseEdge: bet.HouseEdge, MeanCents: int64(bet.Mean),
		})
	}
	return shown
}

// FromRisk is the house's result as the API has it.
func FromRisk(r advice.Risk) *pb.HouseRisk {
	shown := &pb.HouseRisk{
		Rounds: r.Rounds, MeanCents: int64(r.Mean), LosingShare: r.LosingShare,
		SimulatedMeanCents: int64(r.SimulatedMean), SimulatedMeanMarginCents: int64(r.SimulatedMeanMargin),
		StandardDeviationCents: int64(r.StandardDeviation), StandardDeviationMarginCents: int64(r.StandardDeviationMargin),
		ShareBelowHistogram: r.ShareBelow, ShareAboveHistogram: r.ShareAbove,
	}
	for _, t := range r.Tables {
		table := &pb.TableRisk{
			Id: t.ID, Game: string(t.Game), Way: t.Way, Player: t.Player, Seats: int32(t.Seats), SideBets: t.SideBets,
			MeanCents: int64(t.Mean),
		}
		for _, wager := range t.Wagers {
			table.WagersCents = append(table.WagersCents, int64(wager))
		}
		shown.Tables = append(shown.Tables, table)
	}
	for _, p := range r.Percentiles {
		shown.Percentiles = append(shown.Percentiles, &pb.RiskPercentile{Percent: p.Percent, GainCents: int64(p.Gain)})
	}
	for _, bin := range r.Histogram {
		shown.Histogram = append(shown.Histogram, &pb.RiskBin{FromCents: int64(bin.From), ToCents: int64(bin.To), Share: bin.Share})
	}
	return shown
}
