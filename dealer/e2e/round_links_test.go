package e2e_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/pgtest"
)

// fundedPlayer is a site's player, whose name is their external id too, with money to play.
func fundedPlayer(t *testing.T, house *dt.House, name string) *dt.Player {
	p := house.Launch(name)
	request := &pb.CreateTransferRequest{AccountId: p.Account, Kind: deposit, AmountCents: 10000_00}
	dt.Must(t, errorOf(house.Operator.CreateTransfer(t.Context(), request)))
	return p
}

func linkRound(t *testing.T, house *dt.House, table string, round int64, externalID string) (*pb.CreateRoundLinkResponse, error) {
	return house.Operator.CreateRoundLink(t.Context(), &pb.CreateRoundLinkRequest{TableId: table, Round: round, ExternalId: externalID})
}

func openLink(t *testing.T, house *dt.House, code string) (*pb.OpenRoundLinkResponse, error) {
	return house.As("").Dealer.OpenRoundLink(t.Context(), &pb.OpenRoundLinkRequest{Code: code})
}

// linkToFirstRound has Mei play a round at table t, leave, and be given a link to it.
func linkToFirstRound(t *testing.T, house *dt.House) (mei *dt.Player, code string) {
	mei = fundedPlayer(t, house, "Mei-1704").Sit("t")
	dt.Play(mei)
	mei.Leave()
	link, err := linkRound(t, house, "t", 1, "Mei-1704")
	dt.Must(t, err)
	return mei, link.GetCode()
}

func TestARoundLinkTellsEachGameAndNamesOnlyItsPlayer(t *testing.T) {
	t.Parallel()
	var tables []dealer.TableConfig
	for _, game := range games.Names() {
		tables = append(tables, dt.Table(game, game, dt.StakedMatch(game, 1)))
	}
	house := dt.Start(t, withTables(tables...))
	li, mei := fundedPlayer(t, house, "Li-2209"), fundedPlayer(t, house, "Mei-1704")
	for _, game := range games.Names() {
		result := dt.Play(li.Sit(game), mei.Sit(game))
		position := mei.View().GetPosition()
		li.Leave()
		mei.Leave()
		link, err := linkRound(t, house, game, result.GetRound(), "Mei-1704")
		dt.Must(t, err)
		opened, err := openLink(t, house, link.GetCode())
		dt.Must(t, err)

		told := opened.GetTelling()
		own := slices.IndexFunc(told.GetParties(), func(p *pb.Party) bool { return p.GetPosition() == position })
		if opened.GetExternalId() != "Mei-1704" || told.GetVerdict() != pb.Verdict_VERDICT_VERIFIED ||
			own < 0 || !strings.HasPrefix(told.GetParties()[own].GetName(), "Mei-1704") ||
			told.GetParties()[own].GetNetCents() != dt.Gains(result)[position] {
			t.Errorf("%s: seat %d gained %d, and the link gives %v", game, position, dt.Gains(result)[position], opened)
		}
		for _, hidden := range []string{"Li-2209", li.Account, mei.Account} {
			if strings.Contains(fmt.Sprint(opened), hidden) {
				t.Errorf("%s: the link shows %s", game, hidden)
			}
		}
	}
	dt.CheckBooks(t, house.Config)
}

func TestARoundLinkNamesNoStaffAndNobodyWhoHadTheSeatBefore(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables(dt.Table("t", "tiles", "")))
	token, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: pb.Role_ROLE_OPERATOR, Label: "Boss-31"})
	dt.Must(t, err)
	fundedPlayer(t, house, "An-5150").Sit("t")
	dt.Must(t, errorOf(house.As(token.GetSecret()).Operator.Unseat(t.Context(), &pb.UnseatRequest{TableId: "t", Position: 1})))
	round := dt.Play(fundedPlayer(t, house, "Mei-1704").Sit("t")).GetRound()

	whole, err := house.Operator.TellRound(t.Context(), &pb.TellRoundRequest{TableId: "t", Round: round})
	dt.Must(t, err)
	link, err := linkRound(t, house, "t", round, "Mei-1704")
	dt.Must(t, err)
	opened, err := openLink(t, house, link.GetCode())
	dt.Must(t, err)
	for _, hidden := range []string{"An-5150", "Boss-31"} {
		if !strings.Contains(fmt.Sprint(whole.GetTelling()), hidden) || strings.Contains(fmt.Sprint(opened), hidden) {
			t.Errorf("%s should be in an auditor's telling only; the link gives %v", hidden, opened.GetTelling().GetMoments())
		}
	}
}

func TestASiteGetsARoundLinkOnlyForOneWhoPlayedAndItIsLogged(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(dt.Table("t", "tiles", "")))
	mei := fundedPlayer(t, house, "Mei-1704").Sit("t")
	fundedPlayer(t, house, "Li-2209")
	dt.Play(mei)
	token, err := house.Operator.CreateToken(t.Context(), &pb.CreateTokenRequest{Role: pb.Role_ROLE_SITE, Label: "casino.example"})
	dt.Must(t, err)
	asSite := headers{"Content-Type": "application/json", "Authorization": "Bearer " + token.GetSecret()}
	ask := func(table string, round int, externalID string) page {
		body := fmt.Sprintf(`{"tableId": %q, "round": %d, "externalId": %q}`, table, round, externalID)
		return post(t, house.URL()+"/v1/roundLinks", body, asSite)
	}
	ask("t", 1, "Li-2209").is(t, http.StatusNotFound, `no player with the external id \"Li-2209\" played in round 1 at table t`)
	ask("t", 1, "nobody").is(t, http.StatusNotFound, `no player with the external id \"nobody\" played`)
	ask("t", 2, "Mei-1704").is(t, http.StatusNotFound, "no finished round 2")
	ask("u", 1, "Mei-1704").is(t, http.StatusNotFound, "there is no table")
	ask("t", 1, "").is(t, http.StatusBadRequest, "external_id")
	ask("t", 1, "Mei-1704").is(t, http.StatusOK, house.URL()+"/round#")

	var changes []*pb.Change
	crowd.Eventually(t, "the link is in the house log", func() bool {
		listed, err := house.Operator.ListChanges(t.Context(), &pb.ListChangesRequest{Action: "round.link"})
		dt.Must(t, err)
		changes = listed.GetChanges()
		return len(changes) > 0
	})
	if c := changes[0]; len(changes) != 1 || c.GetAuthor() != "casino.example" || c.GetSubject() != mei.Account ||
		c.GetTableId() != "t" || c.GetAfter()["round"] != "1" {
		t.Errorf("the log has %v", changes)
	}
}

func TestARoundLinkSaysWhenItIsDamagedOrHasExpired(t *testing.T) {
	t.Parallel()
	var clock wrongClock
	house := dt.Start(t, dt.WithClock(withTables(dt.Table("t", "tiles", "")), clock.now))
	_, code := linkToFirstRound(t, house)
	_, anotherStores := linkToFirstRound(t, dt.Start(t, withTables(dt.Table("t", "tiles", ""))))
	altered := []byte(code)
	altered[60] = map[bool]byte{true: 'B', false: 'A'}[altered[60] == 'A']
	for _, bad := range []string{code[:len(code)-4], code + ".", string(altered), "AAAA", "<b>", anotherStores} {
		refused(t, errorOf(openLink(t, house, bad)), codes.Unauthenticated, "TOKEN_INVALID", "this link is damaged")
	}
	refused(t, errorOf(openLink(t, house, "")), codes.InvalidArgument, "INVALID_ARGUMENT", "has lost its code")
	refused(t, errorOf(house.As(code).Dealer.ListRounds(t.Context(), &pb.ListRoundsRequest{})), codes.Unauthenticated, "TOKEN_INVALID", "")

	clock.set(55 * time.Minute)
	dt.Must(t, errorOf(openLink(t, house, code)))
	clock.set(time.Hour)
	refused(t, errorOf(openLink(t, house, code)), codes.Unauthenticated, "TOKEN_INVALID", "this link expired at")
}

func TestARoundLinkWorksAtEveryDealerUntilItsPlayerIsErased(t *testing.T) {
	t.Parallel()
	one, other := dealerPair(t, pgtest.Shared(t), withTables(dt.Table("t", "tiles", "")), nil)
	mei, code := linkToFirstRound(t, one)
	// A player who has been shut out is the likeliest to have a dispute.
	dt.Must(t, errorOf(one.Operator.UpdateAccount(t.Context(), &pb.UpdateAccountRequest{AccountId: mei.Account, Suspended: new(true)})))
	dt.Must(t, errorOf(openLink(t, other, code)))

	dt.Must(t, erase(t, one, mei))
	refused(t, errorOf(openLink(t, other, code)), codes.Unauthenticated, "TOKEN_INVALID", "its player has been erased")
	// Someone new may be given the external id.
	one.Launch("Mei-1704")
	refused(t, errorOf(openLink(t, other, code)), codes.Unauthenticated, "TOKEN_INVALID", "its player has been erased")
	refused(t, errorOf(linkRound(t, one, "t", 1, "Mei-1704")), codes.NotFound, "NOT_FOUND", "no player with the external id")
	dt.CheckBooks(t, one.Config)
}

func TestOpeningARoundLinkCountsAsAHeavyCall(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("t", "tiles", ""))
	config.Limits.CallsPerSecond = 50
	house := dt.Start(t, config)
	_, code := linkToFirstRound(t, house)
	// At the weight of a light call, all of these would fit in the first burst.
	for range 10 {
		if post(t, house.URL()+"/v1/roundLinks:open", fmt.Sprintf(`{"code": %q}`, code), asJSON).status == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("a stranger was never told to wait")
}
