package rpc

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

// routes is everything on the HTTP port.
func (s *Server) routes() (http.Handler, error) {
	gateway, err := s.newGateway()
	// They need a token on loopback too, since a caller there may be a proxy that does not say so.
	metrics := s.forAuditors(promhttp.HandlerFor(s.Metrics.registry, promhttp.HandlerOpts{}))
	site := http.NewServeMux()
	site.Handle("/v1/", gateway)
	site.Handle("/metrics", onlyBy(s.counted(metrics, readCall), http.MethodGet, http.MethodHead))
	site.Handle("/openapi.json", onlyBy(s.counted(http.HandlerFunc(serveOpenAPI), listCall), http.MethodGet, http.MethodHead))
	site.Handle("/", s.paced(s.Page))

	// A load balancer may name any host or none, and HAProxy asks with OPTIONS.
	port := http.NewServeMux()
	port.Handle("/healthz", onlyBy(http.HandlerFunc(s.serveHealth), http.MethodGet, http.MethodHead, http.MethodOptions))
	port.Handle("/", s.sameSite(site))
	return s.impatient(s.whileRoom(port)), err
}

//go:embed openapi.json
var openAPI []byte

func serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(openAPI)
}

func onlyBy(next http.Handler, methods ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(methods, r.Method) {
			refuseMethod(w, r, methods)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func refuseMethod(w http.ResponseWriter, r *http.Request, allowed []string) {
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	refuse(w, http.StatusMethodNotAllowed,
		status.Errorf(codes.Unimplemented, "this path takes %s, not %s", strings.Join(allowed, " or "), r.Method))
}

// counted applies the rate limit of the caller's address to a request that is not an API call.
func (s *Server) counted(next http.Handler, weight int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.limiter.call(r.Context(), &caller{key: s.httpAddress(r)}, weight); err != nil {
			s.refuseFor(w, r, r.URL.Path, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// paced holds the page's files to the rate of their caller's address. They wait their turn, since a browser does not ask again.
func (s *Server) paced(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.limiter.pace(r.Context(), &caller{key: s.httpAddress(r)}) == nil {
			next.ServeHTTP(w, r)
		}
	})
}

// whileRoom lets only a health check through on a spare connection.
func (s *Server) whileRoom(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := s.checkRoom(r.RemoteAddr); err != nil {
			w.Header().Set("Connection", "close")
			if r.URL.Path != "/healthz" {
				refuse(w, http.StatusServiceUnavailable, err)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	if !s.Store.Up() {
		http.Error(w, "the store is down", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// scrapePatience is well within the ten seconds that Prometheus gives a scrape.
const scrapePatience = 2 * time.Second

// forAuditors guards the metrics. While the store cannot check a token, it
// shows only that the store is down, which is what /healthz tells anyone.
func (s *Server) forAuditors(metrics http.Handler) http.Handler {
	outage := promhttp.HandlerFor(s.Metrics.health, promhttp.HandlerOpts{})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), scrapePatience)
		defer cancel()
		switch _, err := s.admit(ctx, r.Header.Get("Authorization"), auditors); {
		case err == nil:
			metrics.ServeHTTP(w, r)
		case refusal.Unavailable.Matches(err) || errors.Is(err, context.DeadlineExceeded):
			outage.ServeHTTP(w, r)
		default:
			s.refuseFor(w, r, r.URL.Path, err)
		}
	})
}

// sameSite refuses a foreign Host, which is how DNS rebinding would arrive, and a foreign Origin.
func (s *Server) sameSite(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, origin := w.Header(), r.Header.Get("Origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Vary", "Origin")
		if !s.ownHost(r) {
			refuse(w, http.StatusForbidden, refusal.NotAllowed.Errorf("the host %q is not among this dealer's hosts", r.Host))
			return
		}
		if s.listsOrigin(origin) {
			header.Set("Access-Control-Allow-Origin", origin)
			if r.Method == http.MethodOptions {
				header.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH")
				header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
				header.Set("Access-Control-Max-Age", "600")
				w.WriteHeader(http.StatusNoContent)
				return
			}
		} else if origin != "" && !s.ownOrigin(r) {
			refuse(w, http.StatusForbidden, refusal.NotAllowed.Errorf("the origin %q is not among this dealer's origins", origin))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// ownHost reports whether a request names localhost, the address that it came to, or a configured host.
func (s *Server) ownHost(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil {
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		if address.IsLoopback() || address == local.AddrPort().Addr().Unmap() {
			return true
		}
	}
	return slices.ContainsFunc(append([]string{"localhost"}, s.Hosts...), func(host string) bool {
		return strings.EqualFold(host, name) || strings.EqualFold(host, r.Host)
	})
}

// ownOrigin reports whether a request comes from the dealer's own page. A proxy may have
// replaced the Host, so the browser's word for it counts too, and so does a configured host.
func (s *Server) ownOrigin(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" {
		return site == "same-origin"
	}
	from, err := url.Parse(r.Header.Get("Origin"))
	return err == nil &&
		slices.ContainsFunc(append([]string{r.Host}, s.Hosts...), func(host string) bool { return strings.EqualFold(host, from.Host) })
}

// impatient gives up on a client that stalls while sending a body or reading a reply.
// The deadline is for each write, so that a stream can stay open for good.
func (s *Server) impatient(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		control := http.NewResponseController(w)
		if r.ContentLength != 0 {
			_ = control.SetReadDeadline(time.Now().Add(s.Limits.Silence))
		}
		writer := impatientWriter{w, control, s.Limits.Silence}
		next.ServeHTTP(writer, r)
		writer.arm() // for what the server writes after the handler
	})
}

type impatientWriter struct {
	http.ResponseWriter
	control  *http.ResponseController
	patience time.Duration
}

func (w impatientWriter) arm() { _ = w.control.SetWriteDeadline(time.Now().Add(w.patience)) }

// disarm clears the write deadline, since under HTTP/2 it would end a stream even between writes.
func (w impatientWriter) disarm() { _ = w.control.SetWriteDeadline(time.Time{}) }

func (w impatientWriter) Write(p []byte) (int, error) {
	w.arm()
	defer w.disarm()
	return w.ResponseWriter.Write(p)
}

func (w impatientWriter) FlushError() error {
	w.arm()
	defer w.disarm()
	return w.control.Flush()
}

func (w impatientWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
