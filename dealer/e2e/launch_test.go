package e2e_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func TestALaunchCarriesItsSettingsAndShortensALongName(t *testing.T) {
	t.Parallel()
	ctx, house := t.Context(), dt.Start(t, inDollars(dt.Table("t", "tiles", "")))
	const family = "👨‍👩‍👧" // five code points
	for name, want := range map[string]string{
		strings.Repeat("陳", 40):          strings.Repeat("陳", 40),
		strings.Repeat("陳", 41):          strings.Repeat("陳", 39) + "…",
		strings.Repeat("a", 37) + family: strings.Repeat("a", 37) + "…",
	} {
		launch, err := house.Operator.CreateLaunch(ctx,
			&pb.CreateLaunchRequest{ExternalId: "mei", Name: name, Language: "zh_hant", RealityCheckMinutes: 30})
		dt.Must(t, err)
		redeemed, err := house.As("").Dealer.RedeemLaunch(ctx, &pb.RedeemLaunchRequest{Code: launch.GetCode()})
		dt.Must(t, err)
		if redeemed.GetAccount().GetName() != want || redeemed.GetLanguage() != "zh-Hant" || redeemed.GetRealityCheckMinutes() != 30 {
			t.Errorf("%s is launched as %v", name, redeemed)
		}
	}
	for words, launch := range map[string]*pb.CreateLaunchRequest{
		"not a BCP 47 tag":   {ExternalId: "mei", Language: "Traditional Chinese"},
		"from 0 to 1440":     {ExternalId: "mei", RealityCheckMinutes: -1},
		"needs the player's": {Currency: "USD"},
	} {
		refused(t, tryLaunch(t, house, launch), codes.InvalidArgument, "INVALID_ARGUMENT", words)
	}
}

func TestADeadLaunchSaysWhyAndGivesTheWayBack(t *testing.T) {
	t.Parallel()
	var ahead atomic.Int64
	clock := func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }
	ctx, house := t.Context(), dt.Start(t, dt.WithClock(inDollars(dt.Table("t", "tiles", "")), clock))
	const back = "https://casino.example/lobby"
	launch := func(person string) *pb.CreateLaunchResponse {
		made, err := house.Operator.CreateLaunch(ctx, &pb.CreateLaunchRequest{ExternalId: person, ReturnUrl: back})
		dt.Must(t, err)
		return made
	}
	redeem := func(code string) (*pb.RedeemLaunchResponse, error) {
		return house.As("").Dealer.RedeemLaunch(ctx, &pb.RedeemLaunchRequest{Code: code})
	}
	used, ended, expired := launch("mei"), launch("li"), launch("an")
	session, err := redeem(used.GetCode())
	dt.Must(t, err)
	dt.Must(t, errorOf(house.Operator.EndSession(ctx, &pb.EndSessionRequest{AccountId: ended.GetAccount().GetId()})))
	ahead.Store(int64(2 * time.Minute))

	for why, code := range map[string]string{"used": used.GetCode(), "ended": ended.GetCode(), "expired": expired.GetCode()} {
		_, err := redeem(code)
		refused(t, err, codes.Unauthenticated, "TOKEN_INVALID", why)
		metadata := status.Convert(err).Details()[0].(*errdetails.ErrorInfo).GetMetadata()
		if metadata["launch"] != why || metadata["return_url"] != back {
			t.Errorf("a launch that is %s gives %v", why, metadata)
		}
	}
	dt.Join(t, house.Client, session.GetToken(), "") // the session that the link began goes on
}
