package rpc

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
)

// SecretPrefix begins every token's secret, so that scanners can find one that has leaked.
const SecretPrefix = "pgw_"

// NewSecret draws what a token's bearer sends: 130 random bits.
func NewSecret() string { return SecretPrefix + rand.Text() }

// NewToken describes a new token.
func NewToken(role pb.Role, label string, issued *timestamppb.Timestamp) *pb.Token {
	return &pb.Token{Id: "t-" + strings.ToLower(rand.Text()[:16]), Role: role, Label: label, CreateTime: issued}
}

// FirstTokenLabel is on the operator's token that a dealer writes to its data folder.
const FirstTokenLabel = "operator.token"

// WayBackIn is for a house that has no operator's token.
const WayBackIn = "To get a new one, delete " + FirstTokenLabel +
	" from the dealer's data folder and restart the dealer, which writes another there"

// isReserved reports whether a token with a label could pass for one that nobody issued, or for another author in the house log.
func isReserved(label string) bool {
	label = strings.ToLower(strings.Join(strings.Fields(label), " "))
	return houselog.IsTokenID(label) || slices.Contains([]string{
		launchLabel, guestLabel, FirstTokenLabel,
		houselog.ByConfigFile, houselog.ByPlayer, houselog.ByDealer, houselog.ByUpgrade, houselog.ByCommandLine,
	}, label)
}

func mayHandle(ctx context.Context, role pb.Role) error {
	if callerOf(ctx).role() != operator && role != player {
		return refusal.NotAllowed.Errorf("a cashier handles players' tokens only")
	}
	return nil
}

func (s operatorService) GetCaller(ctx context.Context, _ *pb.GetCallerRequest) (*pb.GetCallerResponse, error) {
	response := &pb.GetCallerResponse{Token: callerOf(ctx).Token, Wallet: s.Floor.Wallet.Configured()}
	own := s.Store.Currency()
	if own.IsPlayMoney() {
		return response, nil
	}
	currencies, err := s.Store.Currencies(ctx)
	for _, currency := range currencies {
		response.Currencies = append(response.Currencies, &pb.Currency{
			Code: string(currency), UnitCents: int64(currency.Unit()), CashierAccountId: ledger.BookIn(own, currency, false).Cashier(),
		})
	}
	return response, err
}

func (s operatorService) CreateToken(ctx context.Context, request *pb.CreateTokenRequest) (*pb.CreateTokenResponse, error) {
	role, expiry := request.GetRole(), request.GetExpireTime()
	switch {
	case !slices.Contains(anyToken, role):
		return nil, refusal.Invalid.Errorf("a token's role is one of %s", roleNames(anyToken...))
	case mayHandle(ctx, role) != nil:
		return nil, mayHandle(ctx, role)
	case (role == player) != (request.GetAccountId() != ""):
		return nil, refusal.Invalid.Errorf("a player's token names an account, and no other token does")
	case isReserved(request.GetLabel()):
		return nil, refusal.Invalid.Errorf("the label %q is one that the dealer gives itself; choose another", request.GetLabel())
	case expiry != nil && expiry.AsTime().Before(s.Store.Now()):
		return nil, refusal.Invalid.Errorf("expire_time has already passed")
	}
	token, secret := NewToken(role, request.GetLabel(), s.Store.Stamp()), NewSecret()
	token.AccountId = request.GetAccountId()
	token.ExpireTime = expiry
	return &pb.CreateTokenResponse{Token: token, Secret: secret}, s.Store.CreateToken(ctx, token, secret, callerOf(ctx).author())
}

func (s operatorService) ListTokens(ctx context.Context, request *pb.ListTokensRequest) (*pb.ListTokensResponse, error) {
	page, err := pageOf(request)
	if err != nil {
		return nil, err
	}
	page.LatestFirst = request.GetLatestFirst()
	response := &pb.ListTokensResponse{}
	switch {
	case !request.GetStaff():
		response.Tokens, response.NextPageToken, err = s.Store.Tokens(ctx, request.GetAccountId(), callerOf(ctx).role() != operator, page)
	case request.GetAccountId() != "":
		err = refusal.Invalid.Errorf("staff have no accounts, so give staff or account_id, not both")
	case callerOf(ctx).role() != operator:
		err = mayHandle(ctx, operator)
	default:
		response.Tokens, response.NextPageToken, err = s.Store.StaffTokens(ctx, page)
	}
	return response, err
}

func (s operatorService) RevokeToken(ctx context.Context, request *pb.RevokeTokenRequest) (*pb.RevokeTokenResponse, error) {
	token, err := s.Store.Token(ctx, request.GetTokenId())
	if err != nil {
		return nil, err
	}
	if err := mayHandle(ctx, token.GetRole()); err != nil {
		return nil, err
	}
	if err := s.Store.RevokeToken(ctx, token.GetId(), callerOf(ctx).author()); err != nil {
		return nil, err
	}
	token.Revoked = true
	response := &pb.RevokeTokenResponse{Token: token}
	if token.GetRole() != operator {
		return response, s.unseatIfShutOut(context.WithoutCancel(ctx), token.GetAccountId())
	}
	left, err := s.Store.HasOperator(ctx)
	if err == nil && !left {
		response.Warnings = []string{"that was the last operator's token. " + WayBackIn}
		s.Log.Warn(response.Warnings[0])
	}
	return response, err
}

// unseatIfShutOut frees the seats of a player who has no token left to play them with.
func (s operatorService) unseatIfShutOut(ctx context.Context, account string) error {
	if account == "" {
		return nil
	}
	if has, err := s.Store.HasToken(ctx, account); has || err != nil {
		return err
	}
	return s.Floor.UnseatEverywhere(ctx, account, callerOf(ctx).author())
}
