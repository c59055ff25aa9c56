package rpc

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/grpc-ecosystem/grpc-gateway/v2/utilities"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// newGateway returns the JSON routes. They refuse unknown fields.
func (s *Server) newGateway() (http.Handler, error) {
	routes, err := readRoutes()
	if err != nil {
		return nil, err
	}
	mux := runtime.NewServeMux(
		runtime.WithMarshalerOption(runtime.MIMEWildcard,
			&runtime.JSONPb{MarshalOptions: protojson.MarshalOptions{EmitDefaultValues: true}}),
		// Only the token, the caller's address and their language go through. The gateway sends the first two itself.
		runtime.WithIncomingHeaderMatcher(func(string) (string, bool) { return "", false }),
		runtime.WithOutgoingHeaderMatcher(func(string) (string, bool) { return "", false }),
		runtime.WithDisablePathLengthFallback(),
		runtime.WithRoutingErrorHandler(refuseRoute),
		runtime.WithMiddlewares(answerProbes, s.guardBodies(routes)),
		runtime.WithMetadata(markCounted),
		runtime.WithMetadata(passLanguage),
		strictQueries(),
	)
	ctx := context.Background()
	return textOnly(uncached(unreported(mux))), errors.Join(
		pb.RegisterDealerServiceHandler(ctx, mux, s.gateway),
		pb.RegisterAdvisorServiceHandler(ctx, mux, s.gateway),
		pb.RegisterOperatorServiceHandler(ctx, mux, s.gateway),
	)
}

// A probe asks the gateway whether a path has a route by some method, which it has no other way to tell.
type probeKey struct{}

func answerProbes(next runtime.HandlerFunc) runtime.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request, parameters map[string]string) {
		if allowed, probing := r.Context().Value(probeKey{}).(*[]string); probing {
			*allowed = append(*allowed, r.Method)
		} else {
			next(w, r, parameters)
		}
	}
}

// refuseRoute gives 405 for a wrong method, where the gateway would give 501.
func refuseRoute(
	ctx context.Context, mux *runtime.ServeMux, marshaler runtime.Marshaler, w http.ResponseWriter, r *http.Request, httpStatus int,
) {
	switch {
	case ctx.Value(probeKey{}) != nil:
	case httpStatus == http.StatusMethodNotAllowed:
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch} {
			probe := r.WithContext(context.WithValue(ctx, probeKey{}, &allowed))
			probe.Method = method
			mux.ServeHTTP(w, probe)
		}
		refuseMethod(w, r, allowed)
	default:
		runtime.DefaultRoutingErrorHandler(ctx, mux, marshaler, w, r, httpStatus)
	}
}

// textOnly refuses what the gateway could not pass on: protobuf takes UTF-8, and gRPC's headers printable ASCII.
func textOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query, err := url.QueryUnescape(r.URL.RawQuery)
		if err != nil || !utf8.ValidString(r.URL.Path) || !utf8.ValidString(query) {
			refuse(w, http.StatusBadRequest,
				refusal.Invalid.Errorf("the path and the query must be UTF-8, with each %% followed by two hex digits"))
			return
		}
		for _, name := range []string{"Authorization", "X-Forwarded-For", "X-Forwarded-Host"} {
			if strings.ContainsFunc(strings.Join(r.Header.Values(name), ""), func(c rune) bool { return c < ' ' || c > '~' }) {
				refuse(w, http.StatusBadRequest, refusal.Invalid.Errorf("the %s header must be printable ASCII", name))
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

func uncached(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Accel-Buffering", "no") // or nginx holds a stream back
		next.ServeHTTP(w, r)
	})
}

// unreported hides a failure to write, which the gateway would log for every caller who hangs up. The server ends the request anyway.
func unreported(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(quietWriter{w}, r) })
}

type quietWriter struct{ http.ResponseWriter }

func (w quietWriter) Write(p []byte) (int, error) {
	_, _ = w.ResponseWriter.Write(p)
	return len(p), nil
}

func (w quietWriter) Flush() { _ = http.NewResponseController(w.ResponseWriter).Flush() }

func (w quietWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// refuse answers in the form of the gateway's own errors.
func refuse(w http.ResponseWriter, httpStatus int, err error) {
	body, _ := protojson.Marshal(status.Convert(err).Proto())
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(httpStatus)
	_, _ = w.Write(body)
}

var queryParser sync.Once

// strictQueries refuses unknown query parameters. The gateway keeps its parser
// in a global, so this is set once, and leaves other programs' messages alone.
func strictQueries() runtime.ServeMuxOption {
	return func(mux *runtime.ServeMux) {
		queryParser.Do(func() { runtime.SetQueryParameterParser(&strictQuery{})(mux) })
	}
}

type strictQuery struct{ runtime.DefaultQueryParser }

func (q *strictQuery) Parse(message proto.Message, values url.Values, filter *utilities.DoubleArray) error {
	if descriptor := message.ProtoReflect().Descriptor(); strings.HasPrefix(string(descriptor.FullName()), "paigow.") {
		for name := range values {
			if descriptor.Fields().ByJSONName(name) == nil && descriptor.Fields().ByTextName(name) == nil {
				return fmt.Errorf("unknown query parameter %q", name)
			}
		}
	}
	return q.DefaultQueryParser.Parse(message, values, filter)
}
