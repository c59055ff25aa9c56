package rpc

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/reflection/grpc_reflection_v1alpha"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

const (
	anonymous = pb.Role_ROLE_UNSPECIFIED
	player    = pb.Role_ROLE_PLAYER
	cashier   = pb.Role_ROLE_CASHIER
	auditor   = pb.Role_ROLE_AUDITOR
	operator  = pb.Role_ROLE_OPERATOR
)

var (
	anyone    = []pb.Role{anonymous}
	anyToken  = []pb.Role{player, cashier, auditor, operator}
	players   = []pb.Role{player}
	staff     = []pb.Role{cashier, auditor, operator}
	cashiers  = []pb.Role{cashier, operator}
	auditors  = []pb.Role{auditor, operator}
	operators = []pb.Role{operator}
)

// access says who may make each call. One that is not listed is closed to all.
var access = map[string][]pb.Role{
	grpc_health_v1.Health_Check_FullMethodName:                                   anyone,
	grpc_health_v1.Health_List_FullMethodName:                                    anyone,
	grpc_health_v1.Health_Watch_FullMethodName:                                   anyone,
	grpc_reflection_v1.ServerReflection_ServerReflectionInfo_FullMethodName:      anyone,
	grpc_reflection_v1alpha.ServerReflection_ServerReflectionInfo_FullMethodName: anyone,

	pb.DealerService_GetInfo_FullMethodName:       anyone,
	pb.DealerService_CreateGuest_FullMethodName:   anyone,
	pb.DealerService_RedeemLaunch_FullMethodName:  anyone,
	pb.DealerService_ListGames_FullMethodName:     anyone,
	pb.DealerService_ListTables_FullMethodName:    anyone,
	pb.DealerService_GetTable_FullMethodName:      anyone,
	pb.DealerService_GetCheckpoint_FullMethodName: anyone,
	pb.DealerService_Exit_FullMethodName:          players,
	pb.DealerService_GetBalance_FullMethodName:    players,
	pb.DealerService_RefillGuest_FullMethodName:   players,
	pb.DealerService_Sit_FullMethodName:           players,
	pb.DealerService_SeatBots_FullMethodName:      players,
	pb.DealerService_Leave_FullMethodName:         players,
	pb.DealerService_Bet_FullMethodName:           players,
	pb.DealerService_Act_FullMethodName:           players,
	pb.DealerService_GetView_FullMethodName:       anyToken,
	pb.DealerService_GetHint_FullMethodName:       players,
	pb.DealerService_Watch_FullMethodName:         anyToken,
	pb.DealerService_ListRounds_FullMethodName:    players,
	pb.DealerService_GetRound_FullMethodName:      players,
	pb.DealerService_GetStatement_FullMethodName:  players,
	pb.DealerService_GetReceipt_FullMethodName:    {player, auditor, operator},

	pb.AdvisorService_ListWays_FullMethodName:      anyToken,
	pb.AdvisorService_GetChart_FullMethodName:      anyToken,
	pb.AdvisorService_RankHand_FullMethodName:      anyToken,
	pb.AdvisorService_CompareHands_FullMethodName:  anyToken,
	pb.AdvisorService_DealHolding_FullMethodName:   anyToken,
	pb.AdvisorService_SetHolding_FullMethodName:    anyToken,
	pb.AdvisorService_ValueSettings_FullMethodName: anyToken,
	pb.AdvisorService_GetOdds_FullMethodName:       anyToken,
	pb.AdvisorService_DiffWays_FullMethodName:      anyToken,

	pb.OperatorService_GetCaller_FullMethodName:      staff,
	pb.OperatorService_ListSeating_FullMethodName:    staff,
	pb.OperatorService_CreateTable_FullMethodName:    operators,
	pb.OperatorService_UpdateTable_FullMethodName:    operators,
	pb.OperatorService_Unseat_FullMethodName:         operators,
	pb.OperatorService_InstallWay_FullMethodName:     operators,
	pb.OperatorService_PricePayTable_FullMethodName:  auditors,
	pb.OperatorService_ShowWay_FullMethodName:        auditors,
	pb.OperatorService_ReviewWay_FullMethodName:      auditors,
	pb.OperatorService_ImproveWay_FullMethodName:     auditors,
	pb.OperatorService_CreateAccount_FullMethodName:  cashiers,
	pb.OperatorService_GetAccount_FullMethodName:     staff,
	pb.OperatorService_ListAccounts_FullMethodName:   staff,
	pb.OperatorService_UpdateAccount_FullMethodName:  cashiers,
	pb.OperatorService_CreateToken_FullMethodName:    cashiers,
	pb.OperatorService_ListTokens_FullMethodName:     cashiers,
	pb.OperatorService_RevokeToken_FullMethodName:    cashiers,
	pb.OperatorService_CreateTransfer_FullMethodName: cashiers,
	pb.OperatorService_ListTransfers_FullMethodName:  staff,
	pb.OperatorService_ListPostings_FullMethodName:   staff,
	pb.OperatorService_CreateLaunch_FullMethodName:   cashiers,
	pb.OperatorService_EndSession_FullMethodName:     cashiers,
	pb.OperatorService_ListOwed_FullMethodName:       staff,
	pb.OperatorService_RetryOwed_FullMethodName:      cashiers,
	pb.OperatorService_ListEvents_FullMethodName:     staff,
	pb.OperatorService_GetReport_FullMethodName:      auditors,
	pb.OperatorService_TellRound_FullMethodName:      auditors,
	pb.OperatorService_Export_FullMethodName:         auditors,
	pb.OperatorService_ReadRecords_FullMethodName:    auditors,
	pb.OperatorService_Audit_FullMethodName:          auditors,
}

// A caller is who makes a call. On a call open to anyone, only the key is set.
type caller struct {
	store.Caller
	// key is what limits are counted against: an account, a token or an address.
	key string
}

type callerKey struct{}

func callerOf(ctx context.Context) *caller { return ctx.Value(callerKey{}).(*caller) }

func (c *caller) role() pb.Role   { return c.Token.GetRole() }
func (c *caller) account() string { return c.Token.GetAccountId() }

// author is how the journal and the ledger name the caller.
func (c *caller) author() string {
	return strings.TrimSpace(c.Token.GetLabel() + " (" + c.Token.GetId() + ")")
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
	case known.Token.GetRevoked():
		return nil, refusal.TokenInvalid.With("the token has been revoked", map[string]string{"token": "revoked"})
	case expired(known.Token):
		return nil, refusal.TokenInvalid.With("the token has expired", map[string]string{"token": "expired"})
	case !slices.Contains(roles, known.Token.GetRole()):
		return nil, refusal.NotAllowed.Errorf("a token with the role %s cannot make this call, which is for these roles: %s", roleNames(known.Token.GetRole()), roleNames(roles...))
	}
	return &caller{*known, cmp.Or(known.Token.GetAccountId(), known.Token.GetId())}, nil
}

func expired(token *pb.Token) bool {
	return token.GetExpireTime() != nil && time.Now().After(token.GetExpireTime().AsTime())
}

func roleNames(roles ...pb.Role) string {
	var names []string
	for _, role := range roles {
		names = append(names, strings.ToLower(strings.TrimPrefix(role.String(), "ROLE_")))
	}
	return strings.Join(names, ", ")
}
