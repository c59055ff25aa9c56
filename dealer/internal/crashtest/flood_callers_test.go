//go:build linux && long

package crashtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// A caller has a loopback address of its own. It sends bytes that were made beforehand, and never waits as it is told to.
type caller struct {
	grpc *grpc.ClientConn
	http *http.Client
	url  string
}

// A send makes one call, and reads all of its answer.
type send func(context.Context) error

func (s *server) caller(t testing.TB, n int) *caller {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(2+n))}}
	conn, err := grpc.NewClient(s.address, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
			return dialer.DialContext(ctx, "tcp", address)
		}))
	dt.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return &caller{conn, &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext, MaxIdleConnsPerHost: 8}}, s.url}
}

// rawCodec sends bytes as they are, and drops what comes back.
type rawCodec struct{}

func (rawCodec) Name() string { return "proto" }
func (rawCodec) Marshal(v any) (mem.BufferSlice, error) {
	return mem.BufferSlice{mem.SliceBuffer(v.([]byte))}, nil
}
func (rawCodec) Unmarshal(mem.BufferSlice, any) error { return nil }

func (c *caller) overGRPC(method protoreflect.MethodDescriptor, token string, request []byte) send {
	path := fmt.Sprintf("/%s/%s", method.Parent().FullName(), method.Name())
	return func(ctx context.Context) error {
		if token != "" {
			ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
		}
		stream, err := c.grpc.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, path, grpc.ForceCodecV2(rawCodec{}))
		if err != nil {
			return err
		}
		_ = stream.SendMsg(request) // a refusal shows in RecvMsg
		for err == nil {
			err = stream.RecvMsg(nil)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	}
}

// playing makes the first move that it may at a table, so that each call is a write.
func (c *caller) playing(table, token string) send {
	client := pb.NewDealerServiceClient(c.grpc)
	var view *pb.View
	return func(ctx context.Context) error {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
		if len(view.GetChoices()) == 0 {
			reply, err := client.GetView(ctx, &pb.GetViewRequest{TableId: table})
			view = reply.GetView()
			return err
		}
		reply, err := client.Act(ctx, api.NewAct(view, view.GetChoices()[0].GetMove()))
		view = reply.GetView()
		return err
	}
}

type route struct{ verb, path string }

// routes are by the name of their call.
func (s *server) routes(t testing.TB) map[string]route {
	response, err := http.Get(s.url + "/openapi.json")
	dt.Must(t, err)
	var description struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	dt.Must(t, errors.Join(json.NewDecoder(response.Body).Decode(&description), response.Body.Close()))
	routes := map[string]route{}
	for path, operations := range description.Paths {
		for verb, operation := range operations {
			routes[operation.OperationID] = route{strings.ToUpper(verb), path}
		}
	}
	return routes
}

// place puts a request's fields in a route's path, and the rest in its query or its body.
func (r route) place(t testing.TB, request proto.Message) (target string, body []byte) {
	body, err := protojson.Marshal(request)
	var fields map[string]any
	dt.Must(t, errors.Join(err, json.Unmarshal(body, &fields)))
	target, query := r.path, url.Values{}
	for name, value := range fields {
		if strings.Contains(target, "{"+name+"}") {
			target = strings.ReplaceAll(target, "{"+name+"}", fmt.Sprint(value))
		} else {
			query.Set(name, fmt.Sprint(value))
		}
	}
	if r.verb == http.MethodGet {
		return target + "?" + query.Encode(), nil
	}
	return target, body
}

// errHungUp is how a refusal can look to a client that is still sending.
var errHungUp = errors.New("the dealer hung up before the body was all sent")

func (c *caller) overJSON(verb, target, token string, body []byte) send {
	return func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, verb, c.url+target, bytes.NewReader(body))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/json")
		if token != "" {
			request.Header.Set("Authorization", "Bearer "+token)
		}
		response, err := c.http.Do(request)
		if err != nil && len(body) > 256<<10 {
			return errHungUp
		} else if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		if response.StatusCode == http.StatusOK {
			_, err := io.Copy(io.Discard, response.Body)
			return err
		}
		var refusal struct {
			Code    int
			Message string
		}
		if err := json.NewDecoder(response.Body).Decode(&refusal); err != nil {
			return fmt.Errorf("status %d: %w", response.StatusCode, err)
		}
		return status.Error(codes.Code(refusal.Code), refusal.Message)
	}
}
