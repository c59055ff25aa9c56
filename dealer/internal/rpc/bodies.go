package rpc

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/paigow/phrase"
)

// The gateway decodes a request's body before it makes the gRPC call. So a JSON call that
// has a body is admitted and counted here, before the body is read, and not again behind the gateway.

// routes are the calls' full names, by routeKey.
type routes map[string]string

var pathParameter = regexp.MustCompile(`\{[^}]*\}`)

func routeKey(verb, pattern string) string {
	return strings.ToUpper(verb) + " " + pathParameter.ReplaceAllString(pattern, "*")
}

// readRoutes finds each route's call from the OpenAPI description. The gateway tells a route only by its pattern.
func readRoutes() (routes, error) {
	var description struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	if err := json.Unmarshal(openAPI, &description); err != nil {
		return nil, err
	}
	byName := map[string]string{}
	for method := range calls {
		if strings.HasPrefix(method, "/paigow.") {
			byName[path.Base(method)] = method
		}
	}
	found := routes{}
	for pattern, operations := range description.Paths {
		for verb, operation := range operations {
			found[routeKey(verb, pattern)] = byName[operation.OperationID]
		}
	}
	return found, nil
}

func (s *Server) guardBodies(routes routes) runtime.Middleware {
	return func(next runtime.HandlerFunc) runtime.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request, parameters map[string]string) {
			if r.ContentLength == 0 {
				next(w, r, parameters)
				return
			}
			pattern, _ := runtime.HTTPPattern(r.Context())
			method := routes[routeKey(r.Method, pattern.String())]
			err := s.withBody(w, r, calls[method], func() {
				next(w, r.WithContext(context.WithValue(r.Context(), countedKey{}, true)), parameters)
			})
			if err != nil {
				s.countRefusal(r.Context(), method, err)
				s.refuseFor(w, r, method, err)
			}
		}
	}
}

// countRefusal adds to the metrics a call that never reaches the gRPC server.
func (s *Server) countRefusal(ctx context.Context, method string, err error) {
	if exact, ok := errors.AsType[httpError](err); ok {
		err = exact.error
	}
	refuse := func(context.Context, any) (any, error) { return nil, err }
	_, _ = s.Metrics.calls.UnaryServerInterceptor()(ctx, nil, &grpc.UnaryServerInfo{FullMethod: method}, refuse)
}

// withBody admits a call, reads its body within the limits, and then serves it.
func (s *Server) withBody(w http.ResponseWriter, r *http.Request, c call, serve func()) error {
	who, err := s.identify(r.Context(), c, r.Header.Get("Authorization"), s.httpAddress(r))
	if err != nil {
		return err
	}
	end, err := s.begin(r.Context(), c, who)
	if err != nil {
		return err
	}
	defer end()

	// A body that does not tell its size counts as the largest.
	size := c.largest()
	if r.ContentLength > 0 {
		size = int(min(r.ContentLength, fileRequest+1))
	}
	s.limiter.owe(who, size/bytesInCall)
	if size > c.largest() {
		// A client that is still sending would see its connection reset, and not the cause.
		_, _ = io.CopyN(io.Discard, r.Body, int64(size))
		return httpError{http.StatusRequestEntityTooLarge, tooLarge(c)}
	}
	release, err := s.makeRoom(c, who, size)
	if err != nil {
		return err
	}
	defer release()

	body, err := readJSON(w, r, c)
	if err != nil {
		return err
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
	r.Body = io.NopCloser(bytes.NewReader(body))
	serve()
	return nil
}

// readJSON refuses a body that is not JSON. That also keeps another site's form from posting here.
func readJSON(w http.ResponseWriter, r *http.Request, c call) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(c.largest())))
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return nil, httpError{http.StatusRequestEntityTooLarge, tooLarge(c)}
	case err != nil:
		return nil, httpError{http.StatusRequestTimeout, status.Error(codes.DeadlineExceeded, "the body did not arrive in time")}
	case kind != "application/json":
		return nil, httpError{
			http.StatusUnsupportedMediaType, refusal.Invalid.Errorf(`the body must be JSON, sent with "Content-Type: application/json"`),
		}
	case len(body) > c.mostValues() && hasMoreTokens(body, c.mostValues()):
		return nil, tooManyValues(c)
	case !json.Valid(body):
		return nil, refusal.Invalid.Errorf("the body is not JSON: %v", json.Unmarshal(body, new(any)))
	}
	return body, nil
}

func hasMoreTokens(body []byte, most int) bool {
	decoder := json.NewDecoder(bytes.NewReader(body))
	for range most + 1 {
		if _, err := decoder.Token(); err != nil {
			return false
		}
	}
	return true
}

// An httpError has a status that its gRPC code would not give.
type httpError struct {
	status int
	error
}

// refuseFor answers a request with an error, as the gateway would.
func (s *Server) refuseFor(w http.ResponseWriter, r *http.Request, method string, err error) {
	if exact, ok := errors.AsType[httpError](err); ok {
		refuse(w, exact.status, exact.error)
		return
	}
	s.answer(phrase.NewContext(r.Context(), languageFor(method, r.Header.Values(acceptLanguage))), method, &err)
	if status.Code(err) == codes.Unauthenticated {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	refuse(w, runtime.HTTPStatusFromCode(status.Code(err)), err)
}

type countedKey struct{}

// countedHeader cannot come from a caller: the gateway passes none of their headers on, and it is not believed on the gRPC port.
const countedHeader = "paigow-counted"

func markCounted(ctx context.Context, _ *http.Request) metadata.MD {
	if ctx.Value(countedKey{}) == nil {
		return nil
	}
	return metadata.Pairs(countedHeader, "true")
}

func countedByGateway(ctx context.Context) bool {
	return throughGateway(ctx) && len(metadata.ValueFromIncomingContext(ctx, countedHeader)) > 0
}
