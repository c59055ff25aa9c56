package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"iter"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// NewAct makes the request for a move in answer to a view. Before the deal it
// carries a random client seed: keep that, and the commitment, to check the round.
func NewAct(view *pb.View, move *pb.Move) *pb.ActRequest {
	request := &pb.ActRequest{
		RequestId: newRequestID(), TableId: view.GetTable().GetId(), Round: view.GetRound(), Turn: view.GetTurn(), Move: move,
	}
	if !view.GetDealt() {
		request.Commitment = view.GetCommitment()
		request.ClientSeed = rand.Text()
	}
	return request
}

// Watch yields the caller's view of a table, and the latest one whenever it
// changes. When the stream drops it watches again, which yields the latest view
// once more. It ends after yielding an error: a refusal, the end of ctx, or a
// dealer that stayed away too long. The views of a round share one LastResult.
func (c *Client) Watch(ctx context.Context, tableID string) iter.Seq2[*pb.View, error] {
	return func(yield func(*pb.View, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		for pause := c.channel.pauses(); ; {
			stream, err := c.Dealer.Watch(ctx, &pb.WatchRequest{TableId: tableID, Brief: true})
			var last *pb.Result
			for sequence := int64(-1); err == nil; {
				var response *pb.WatchResponse
				response, err = stream.Recv()
				view := response.GetView()
				if view == nil || view.GetSequence() == sequence {
					continue // a heartbeat
				}
				sequence = view.GetSequence()
				last = cmp.Or(view.GetLastResult(), last)
				pause = c.channel.pauses()
				view.LastResult = last
				if !yield(view, nil) {
					return
				}
			}
			wait, busy := retryDelay(err)
			again := busy || errors.Is(err, io.EOF) || cutOff(err)
			if !again || !pause(ctx, wait) {
				yield(nil, err)
				return
			}
		}
	}
}
