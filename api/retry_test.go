package api_test

import (
	"context"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// A failingDealer answers each call with the next of its codes, and notes the request ids.
type failingDealer struct {
	pb.UnimplementedDealerServiceServer
	mu    sync.Mutex
	codes []codes.Code
	ids   []string
	// wait, if set, is what a refusal for a limit asks for.
	wait time.Duration
}

func (d *failingDealer) next(id string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ids = append(d.ids, id)
	answer := status.New(d.codes[min(len(d.ids), len(d.codes))-1], "as planned")
	if answer.Code() == codes.ResourceExhausted {
		answer = must(answer.WithDetails(&errdetails.ErrorInfo{Reason: "LIMIT_REACHED"}))
		if d.wait > 0 {
			answer = must(answer.WithDetails(&errdetails.RetryInfo{RetryDelay: durationpb.New(d.wait)}))
		}
	}
	return answer.Err()
}

func (d *failingDealer) calls() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.ids)
}

func (d *failingDealer) Sit(_ context.Context, request *pb.SitRequest) (*pb.SitResponse, error) {
	return &pb.SitResponse{}, d.next(request.GetRequestId())
}

func (d *failingDealer) CreateGuest(context.Context, *pb.CreateGuestRequest) (*pb.CreateGuestResponse, error) {
	return &pb.CreateGuestResponse{}, d.next("")
}

func (d *failingDealer) Watch(_ *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	_ = stream.Send(&pb.WatchResponse{View: &pb.View{}})
	return d.next("")
}

func failing(t *testing.T, patience time.Duration, answers ...codes.Code) (*api.Client, *failingDealer) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	server, dealer := grpc.NewServer(), &failingDealer{codes: answers}
	pb.RegisterDealerServiceServer(server, dealer)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	client := must(api.Dial(listener.Addr().String(), api.Options{Patience: patience}))
	t.Cleanup(func() { _ = client.Close() })
	return client, dealer
}

func TestACallIsSentAgainWithTheSameID(t *testing.T) {
	client, dealer := failing(t, 0, codes.Unavailable, codes.Unavailable, codes.OK)
	request := &pb.SitRequest{}
	_, err := client.Dealer.Sit(t.Context(), request)
	if id := request.GetRequestId(); err != nil || id == "" || !slices.Equal(dealer.calls(), []string{id, id, id}) {
		t.Errorf("the dealer got %q, and the client %v", dealer.calls(), err)
	}
}

func TestWhatIsNotSentAgain(t *testing.T) {
	client, dealer := failing(t, 0, codes.Unavailable, codes.FailedPrecondition, codes.OK)
	_, guestErr := client.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{})
	_, sitErr := client.Dealer.Sit(t.Context(), &pb.SitRequest{})
	if status.Code(guestErr) != codes.Unavailable || status.Code(sitErr) != codes.FailedPrecondition || len(dealer.calls()) != 2 {
		t.Errorf("got %v and %v, in %d calls", guestErr, sitErr, len(dealer.calls()))
	}
}

func TestPatienceRunsOut(t *testing.T) {
	client, dealer := failing(t, 50*time.Millisecond, codes.Unavailable)
	if _, err := client.Dealer.Sit(t.Context(), &pb.SitRequest{}); status.Code(err) != codes.Unavailable || len(dealer.calls()) < 2 {
		t.Errorf("got %v after %d calls", err, len(dealer.calls()))
	}
}

func limiting(t *testing.T, patience, wait time.Duration) (*api.Client, *failingDealer) {
	client, dealer := failing(t, patience, codes.ResourceExhausted, codes.OK)
	dealer.mu.Lock()
	defer dealer.mu.Unlock()
	dealer.wait = wait
	return client, dealer
}

func TestALimitThatSoonPassesIsWaitedOut(t *testing.T) {
	const wait = 50 * time.Millisecond
	client, dealer := limiting(t, 0, wait)
	began := time.Now()
	_, err := client.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{})
	if took := time.Since(began); err != nil || len(dealer.calls()) != 2 || took < wait {
		t.Errorf("got %v after %d calls and %v", err, len(dealer.calls()), took)
	}
}

func TestALimitThatWillNotPassInTimeComesBackAtOnce(t *testing.T) {
	for name, c := range map[string]struct{ patience, deadline, wait time.Duration }{
		"no wait is given":           {time.Hour, time.Hour, 0},
		"it outlasts the patience":   {time.Minute, time.Hour, 2 * time.Minute},
		"it outlasts the time limit": {time.Hour, time.Minute, 2 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), c.deadline)
			defer cancel()
			client, dealer := limiting(t, c.patience, c.wait)
			_, err := client.Dealer.Sit(ctx, &pb.SitRequest{})
			if api.ReasonOf(err) != pb.Reason_REASON_LIMIT_REACHED || len(dealer.calls()) != 1 || ctx.Err() != nil {
				t.Errorf("a call gave %v after %d tries", err, len(dealer.calls()))
			}

			client, dealer = limiting(t, c.patience, c.wait)
			for _, err = range client.Watch(ctx, "tiles") {
				if len(dealer.calls()) > 1 {
					break
				}
			}
			if api.ReasonOf(err) != pb.Reason_REASON_LIMIT_REACHED || ctx.Err() != nil {
				t.Errorf("a watch gave %v after %d tries", err, len(dealer.calls()))
			}
		})
	}
}

func TestAWatchComesBackUntilItIsRefused(t *testing.T) {
	client, _ := failing(t, 0, codes.Unavailable, codes.OK, codes.Unauthenticated)
	var got []codes.Code
	for _, err := range client.Watch(t.Context(), "tiles") {
		got = append(got, status.Code(err))
	}
	if !slices.Equal(got, []codes.Code{codes.OK, codes.OK, codes.OK, codes.Unauthenticated}) {
		t.Errorf("the watch yielded %v", got)
	}
}
