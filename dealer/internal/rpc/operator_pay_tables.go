package rpc

import (
	"bytes"
	"context"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/sidebet"
)

// maxPayTableFile is far above the 24 lines that a bet may have.
const maxPayTableFile = 64 << 10

func (s operatorService) PricePayTable(ctx context.Context, request *pb.PricePayTableRequest) (*pb.PricePayTableResponse, error) {
	if len(request.GetFile()) > maxPayTableFile {
		return nil, refusal.Invalid.Errorf("the file is over %d KiB, which no pay table needs", maxPayTableFile>>10)
	}
	end, err := takePlace(ctx, s.reading, "reading a way or another pay table")
	if err != nil {
		return nil, err
	}
	defer end()
	pace := s.Budget.PaceLongSteps(ctx)
	response := &pb.PricePayTableResponse{}
	files, err := uploaded(request.GetEncoding(), &response.Warnings)
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	table, err := files.ReadPayTable(bytes.NewReader(request.GetFile()))
	if err != nil {
		return nil, refusal.Invalid.Errorf("the pay table: %v", err)
	}
	bet, err := advice.Price(table, advice.SideBetTerms{
		Seats: int(request.GetSeats()), Wager: paigow.Cents(request.GetWagerCents()), Meter: paigow.Cents(request.GetMeterCents()),
	})
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	response.PayTable = messages.FromPayTable(table)
	response.HouseEdge = bet.HouseEdge
	response.HouseEdgeBySeats = bet.EdgeBySeats
	response.Seats = int32(bet.Terms.Seats)
	response.WagerCents = int64(bet.Terms.Wager)
	response.Warnings = append(response.Warnings, bet.Remarks...)
	if bet.Bet.IsProgressive() {
		response.BreakEvenMeterCents = new(int64(bet.BreakEvenMeter))
	}
	for _, line := range bet.Lines {
		response.Lines = append(response.Lines, &pb.PricedLine{
			Name: line.Name, Pays: line.Pays.String(), Frequency: line.Chance, EnvyCents: int64(line.Envy),
		})
	}
	return response, pace()
}

// checkLines refuses a line that could never pay, in pay tables that have just been sent.
func checkLines(sent []*pb.PayTable) error {
	for _, payTable := range sent {
		bet, err := sidebet.New(messages.ToPayTable(payTable))
		if err != nil {
			return err
		}
		if err := bet.CheckLines(); err != nil {
			return err
		}
	}
	return nil
}
