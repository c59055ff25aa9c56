package rpc

import (
	"context"
	"net/http"
	"strings"

	"google.golang.org/grpc/metadata"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow/phrase"
)

const acceptLanguage = "accept-language"

// languageFor is the language of the dealer's sentences in a call. The operator's service is for staff, and is in English.
func languageFor(method string, accepted []string) phrase.Language {
	if strings.HasPrefix(method, "/"+pb.OperatorService_ServiceDesc.ServiceName+"/") {
		return phrase.English
	}
	return phrase.Match(strings.Join(accepted, ","))
}

// withLanguage adds a gRPC call's language to its context.
func withLanguage(ctx context.Context, method string) context.Context {
	accepted := metadata.ValueFromIncomingContext(ctx, acceptLanguage)
	if len(accepted) == 0 {
		return ctx
	}
	return phrase.NewContext(ctx, languageFor(method, accepted))
}

// passLanguage has the gateway send on the language that a request's header comes to, since gRPC would not take every header.
func passLanguage(_ context.Context, r *http.Request) metadata.MD {
	language := languageFor("", r.Header.Values(acceptLanguage))
	if language == phrase.English {
		return nil
	}
	return metadata.Pairs(acceptLanguage, language.String())
}
