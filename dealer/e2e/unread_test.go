package e2e_test

import (
	"bytes"
	"errors"
	"net"
	"os"
	"testing"
	"time"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// isDroppedForNotReading makes calls with empty requests and gives the dealer no room to answer them. It does answer pings.
func isDroppedForNotReading(t *testing.T, house *dt.House, path string, calls int) {
	conn, err := net.Dial("tcp", house.GRPCAddress())
	dt.Must(t, err)
	defer func() { _ = conn.Close() }()
	dt.Must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	dt.Must(t, errorOf(conn.Write([]byte(http2.ClientPreface))))
	frames := http2.NewFramer(conn, conn)
	dt.Must(t, frames.WriteSettings(http2.Setting{ID: http2.SettingInitialWindowSize}))

	var block bytes.Buffer
	headers := hpack.NewEncoder(&block)
	for i := range uint32(calls) {
		block.Reset()
		for _, h := range [][2]string{
			{":method", "POST"}, {":scheme", "http"}, {":path", path}, {":authority", "x"}, {"content-type", "application/grpc"},
		} {
			dt.Must(t, headers.WriteField(hpack.HeaderField{Name: h[0], Value: h[1]}))
		}
		err := errors.Join(
			frames.WriteHeaders(http2.HeadersFrameParam{StreamID: 2*i + 1, BlockFragment: block.Bytes(), EndHeaders: true}),
			frames.WriteData(2*i+1, true, make([]byte, 5)))
		if err != nil {
			break // dropped already
		}
	}
	for {
		frame, err := frames.ReadFrame()
		if errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("the dealer keeps the replies to %s", path)
		}
		if err != nil {
			return
		}
		if ping, ok := frame.(*http2.PingFrame); ok {
			_ = frames.WritePing(true, ping.Data)
		}
	}
}

func TestAClientThatReadsNoRepliesIsDropped(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("t", "tiles", ""))
	config.Limits = dealer.Limits{Silence: 500 * time.Millisecond}
	house := dt.Start(t, config)
	isDroppedForNotReading(t, house, pb.DealerService_ListGames_FullMethodName, 1)
	isDroppedForNotReading(t, house, "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", 1)
}

func TestManyUnreadRepliesAreKeptOnlyBriefly(t *testing.T) {
	t.Parallel()
	config := withTables()
	config.Limits = dealer.Limits{Silence: time.Hour}
	isDroppedForNotReading(t, dt.Start(t, config), "/grpc.health.v1.Health/Check", 4000)
}
