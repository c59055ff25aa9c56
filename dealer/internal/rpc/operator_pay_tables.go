package rpc

import (
	"context"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/odds"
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
	table, notes, err := s.PayTable(request.GetFile(), request.GetEncoding())
	if err != nil {
		return nil, refusal.Invalid.Errorf("%s", strings.Join(append([]string{err.Error()}, notes...), ". "))
	}
	bet, err := odds.Price(table)
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	response := &pb.PricePayTableResponse{PayTable: banked.PayTableMessage(table), HouseEdge: bet.HouseEdge, Warnings: notes}
	for i, line := range bet.Lines {
		response.Lines = append(response.Lines, &pb.PricedLine{
			Name: line.Name, Pays: bet.Payouts[i].String(), Frequency: float64(line.Holdings) / float64(bet.Holdings),
		})
	}
	return response, pace()
}
