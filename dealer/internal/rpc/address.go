package rpc

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
)

// address is where a call comes from. An IPv6 caller has a whole /64 to choose from, so that is one address.
func (s *Server) address(ctx context.Context) string {
	// Each proxy adds its own peer to the header, and the gateway is one.
	forwarded := metadata.ValueFromIncomingContext(ctx, "x-forwarded-for")
	if !throughGateway(ctx) {
		from, _ := peer.FromContext(ctx)
		forwarded = append(forwarded, from.Addr.String())
	}
	return s.lastHop(forwarded, throughGateway(ctx))
}

// httpAddress is address for the HTTP port.
func (s *Server) httpAddress(r *http.Request) string {
	return s.lastHop(append(slices.Clip(r.Header.Values("X-Forwarded-For")), r.RemoteAddr), true)
}

func throughGateway(ctx context.Context) bool {
	from, _ := peer.FromContext(ctx)
	_, direct := from.Addr.(*net.TCPAddr)
	return !direct
}

func (s *Server) lastHop(forwarded []string, overHTTP bool) string {
	hops := strings.Split(strings.Join(forwarded, ","), ",")
	address := parseHop(hops[len(hops)-1])
	// The gRPC port may be open to all though the other is behind a proxy, so there the header is trusted only from a peer
	// on this machine or a private network.
	if s.BehindProxy && len(hops) > 1 && (overHTTP || address.IsLoopback() || address.IsPrivate()) {
		// Entries before the proxy's own came from the caller, and cannot be trusted.
		address = cmp.Or(parseHop(hops[len(hops)-2]), address)
	}
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// parseHop reads an address with or without a port, since proxies write both. What is neither is zero.
func parseHop(hop string) netip.Addr {
	hop = strings.TrimSpace(hop)
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr().Unmap()
	}
	address, _ := netip.ParseAddr(strings.Trim(hop, "[]"))
	return address.Unmap()
}
