package rpc

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"google.golang.org/grpc/metadata"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/paigow/phrase"
)

const (
	anonymous = pb.Role_ROLE_UNSPECIFIED
	player    = pb.Role_ROLE_PLAYER
	cashier   = pb.Role_ROLE_CASHIER
	auditor   = pb.Role_ROLE_AUDITOR
	operator  = pb.Role_ROLE_OPERATOR
	site      = pb.Role_ROLE_SITE
)

var (
	anyone   = []pb.Role{anonymous}
	anyToken = []pb.Role{player, cashier, auditor, operator, site}
	// A site's token is no person's, and neither watches nor asks for advice.
	people    = []pb.Role{player, cashier, auditor, operator}
	players   = []pb.Role{player}
	staff     = []pb.Role{cashier, auditor, operator}
	cashiers  = []pb.Role{cashier, operator}
	auditors  = []pb.Role{auditor, operator}
	operators = []pb.Role{operator}
	launchers = []pb.Role{cashier, operator, site}
)

// A caller is who makes a call. With no token that works, only the key is set.
type caller struct {
	store.Caller
	// key is what limits are counted against: an account, a token or an address.
	key string
}

type callerKey struct{}

func callerOf(ctx context.Context) *caller { return ctx.Value(callerKey{}).(*caller) }

func (c *caller) role() pb.Role   { return c.Token.GetRole() }
func (c *caller) account() string { return c.Token.GetAccountId() }

// isStaff reports whether the house trusts the caller with a share of the dealer of their own.
func (c *caller) isStaff() bool { return slices.Contains(staff, c.role()) || c.role() == site }

// author is how the journal and the ledger name the caller.
func (c *caller) author() string {
	if c.role() == player {
		// The label of a player's token may be their name.
		return houselog.Author(houselog.ByPlayer, c.Token.GetId())
	}
	return houselog.Author(c.Token.GetLabel(), c.Token.GetId())
}

func authorization(ctx context.Context) string {
	if values := metadata.ValueFromIncomingContext(ctx, "authorization"); len(values) > 0 {
		return values[0]
	}
	return ""
}

// admit finds who is calling, and refuses them unless they have one of the roles.
func (s *Server) admit(ctx context.Context, authorization string, roles []pb.Role) (*caller, error) {
	scheme, secret, _ := strings.Cut(strings.TrimSpace(authorization), " ")
	if !strings.EqualFold(scheme, "bearer") {
		return nil, refusal.TokenInvalid.Errorf(`this call needs a token, sent as "authorization: Bearer TOKEN"`)
	}
	known, err := s.Store.Caller(ctx, strings.TrimSpace(secret))
	switch {
	case err != nil:
		return nil, err
	case known == nil:
		return nil, refusal.TokenInvalid.Errorf("the token is not one that this dealer issued")
	case known.Token.GetRevoked() && known.Token.GetLabel() == FirstTokenLabel:
		return nil, refusal.TokenInvalid.With(phrase.Text("the token has been revoked. "+WayBackIn), map[string]string{"token": "revoked"})
	case known.Token.GetRevoked():
		return nil, refusal.TokenInvalid.With(phrase.Of("the token has been revoked"), map[string]string{"token": "revoked"})
	case s.expired(known.Token):
		return nil, refusal.TokenInvalid.With(phrase.Of("the token has expired"), map[string]string{"token": "expired"})
	case !slices.Contains(roles, known.Token.GetRole()):
		return nil, refusal.NotAllowed.Errorf("a token with the role %s cannot make this call, which is for these roles: %s",
			roleNames(known.Token.GetRole()), roleNames(roles...))
	}
	return &caller{*known, cmp.Or(known.Token.GetAccountId(), known.Token.GetId())}, nil
}

func (s *Server) expired(token *pb.Token) bool {
	return token.GetExpireTime() != nil && s.Store.Now().After(token.GetExpireTime().AsTime())
}

func roleNames(roles ...pb.Role) string {
	var names []string
	for _, role := range roles {
		names = append(names, strings.ToLower(strings.TrimPrefix(role.String(), "ROLE_")))
	}
	return strings.Join(names, ", ")
}
