package rpc

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"strings"

	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
)

// address is where a call comes from. An IPv6 caller has a whole /64 to choose from, so that is one address.
func (s *Server) address(ctx context.Context) string {
	// Each proxy adds its own peer to the header, and the gateway is one.
	hops := strings.Split(strings.Join(metadata.ValueFromIncomingContext(ctx, "x-forwarded-for"), ","), ",")
	from, _ := peer.FromContext(ctx)
	_, direct := from.Addr.(*net.TCPAddr)
	if direct {
		hops = append(hops, from.Addr.String())
	}
	address := parseHop(hops[len(hops)-1])
	// The gRPC port may be open to all though the other is behind a proxy, so there only a neighbour is believed.
	if s.BehindProxy && len(hops) > 1 && (!direct || address.IsLoopback() || address.IsPrivate()) {
		// What comes before the proxy's own entry is hearsay.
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
