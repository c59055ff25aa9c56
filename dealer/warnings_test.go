package dealer_test

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
)

func TestRulesThatLoseTheHouseMoneyAreWarnedOf(t *testing.T) {
	t.Parallel()
	var log lockedBuffer
	config := inDollars(dt.Table("bots", "block", "stake=10 stake-bots=always"), dt.Table("seven", "tiles", ""))
	config.Log = log.logger()
	house := dt.Start(t, config)
	if !strings.Contains(log.String(), "stakes the bots") || !strings.Contains(log.String(), "more than 5 friends") {
		t.Errorf("the log has only %q", log.String())
	}

	generous := []*pb.PayTable{{Name: "generous", Bet: "pair-fortunes", Pays: map[string]int64{
		"gee-joon-and-teen": 300, "two-pairs": 100, "gee-joon": 100, "mixed-pair": 100, "identical-pair": 100,
	}}}
	created, err := house.Operator.CreateTable(t.Context(), &pb.CreateTableRequest{TableId: "t", PayTables: generous})
	dt.Must(t, err)
	updated, err := house.Operator.UpdateTable(t.Context(), &pb.UpdateTableRequest{TableId: "t", Options: map[string]string{"seats": "3"}})
	dt.Must(t, err)
	for _, said := range []string{strings.Join(created.GetWarnings(), ""), strings.Join(updated.GetWarnings(), ""), log.String()} {
		if !strings.Contains(said, "generous") || !strings.Contains(said, "%") {
			t.Errorf("%q does not give the pay table and its edge", said)
		}
	}
}

func TestAnUpgradeMakesACoBankCoverItsBets(t *testing.T) {
	t.Parallel()
	// These are rules as the first release stored them.
	options := dt.Table("", "", "banking=short co-bank=true").Options
	rules, err := games.Resolve("poker", options, nil, family.ShippedWays)
	dt.Must(t, err)
	delete(rules.Message.Options, "short-co-bank")
	stored, err := proto.Marshal(rules.Message)
	dt.Must(t, err)
	rules, err = games.Load(stored)
	dt.Must(t, err)
	renewed, err := games.Renew(rules)
	if dt.Must(t, err); rules.Options["short-co-bank"] != "true" || renewed.Options["short-co-bank"] != "false" {
		t.Errorf("%v became %v", rules.Options, renewed.Options)
	}
}
