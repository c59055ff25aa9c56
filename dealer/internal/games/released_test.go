package games_test

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
)

// addedSince has the options that the first release's rules lack, with what that lack must always mean.
var addedSince = map[string]string{
	"alone-timeout": "15m0s", "allow-player-edge": "false", "whole-amounts": "false", "stake-bots": "play-money", "double-blank": "0",
	"shortest-round": "0s",
}

// asFirstReleased gives rules as the first release stored them.
func asFirstReleased(t *testing.T, rules *table.Rules) *table.Rules {
	message := proto.CloneOf(rules.Message)
	for key := range addedSince {
		delete(message.Options, key)
	}
	delete(message.Options, "short-co-bank")
	stored, err := proto.MarshalOptions{Deterministic: true}.Marshal(message)
	dt.Must(t, err)
	old, err := games.Load(stored)
	dt.Must(t, err)
	return old
}

// An upgrade would change a table's rules unless they are the same as those stored. The digests are the first release's.
func TestFrozenStoredRules(t *testing.T) {
	t.Parallel()
	for given, digest := range map[string]string{
		"tiles": "98603a459c004d64",
		"tiles preset=california side-bets=pair-fortunes-a":                    "6234b75aaf23c03e",
		"tiles preset=atlantic-city way=canberra min-wager=25 set-timeout=90s": "747322ffeabaca33",
		"poker":                           "66ca8c536efc2d97",
		"poker preset=california seats=3": "25c3cdfd2d26aec9",
		"poker variant=ez side-bets=fortune foul=lose": "11756d649cef71f6",
		"draw": "b26bc14fa501b0da",
		"draw doubled=1 refill=true stake=10 commission=1/21 bots=false": "a6e68ce918d130f0",
		"block deals=3 commission-step=0.25 commission-rounding=down":    "572a6953ac0c1554",
		"partnership target=150":                      "183a07be7ea9a421",
		"matador preset=simple":                       "10fee3d5377f0605",
		"basic-trains preset=celko":                   "3391ed2871c3f481",
		"mexican-train":                               "5ebe13e6426df61c",
		"mexican-train set=9 seats=2 turn-timeout=2m": "f4e340d7d1cd617e",
	} {
		game, options, _ := strings.Cut(given, " ")
		rules, err := resolve(game, options)
		dt.Must(t, err)
		old := asFirstReleased(t, rules)
		if hex.EncodeToString(old.Digest[:8]) != digest {
			t.Errorf("%s is now stored as %v", given, rules.Message.GetOptions())
		}
		if !rules.SameAs(old) {
			t.Errorf("%s was %v, and is now %v", given, old.Options, rules.Options)
		}
		for key, want := range addedSince {
			if got, has := old.Options[key]; has && got != want {
				t.Errorf("%s: rules that lack %s are read as %s, want %s", given, key, got, want)
			}
		}
	}
}

func TestRulesThatLackShortCoBankHaveOneWhereItHasABearing(t *testing.T) {
	t.Parallel()
	rules, err := resolve("tiles", "banking=short co-bank=true")
	dt.Must(t, err)
	if old := asFirstReleased(t, rules); old.Options["short-co-bank"] != "true" || rules.SameAs(old) {
		t.Errorf("the old rules are read as %v", old.Options)
	}
}

func TestNewRulesSpellOutEveryOption(t *testing.T) {
	t.Parallel()
	for _, game := range games.All() {
		rules, err := resolve(game.Name, "")
		dt.Must(t, err)
		for _, o := range game.Sheet.Options {
			if _, stored := rules.Message.GetOptions()[o.Key]; !stored {
				t.Errorf("%s is stored without %s", game.Name, o.Key)
			}
		}
	}
}

func TestAddedOptionsAreShownChangedAndReset(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ game, key, usual, other string }{
		{"draw", "stake-bots", "play-money", "never"},
		{"mexican-train", "double-blank", "0", "50"},
		{"tiles", "short-co-bank", "false", "true"},
	} {
		usual, err := resolve(c.game, "")
		dt.Must(t, err)
		old := asFirstReleased(t, usual)
		changed, err := revise(old, map[string]string{c.key: c.other}, nil, family.ShippedWays)
		dt.Must(t, err)
		if old.Options[c.key] != c.usual || changed.Options[c.key] != c.other || changed.SameAs(old) {
			t.Errorf("%s is shown as %q and then %q", c.key, old.Options[c.key], changed.Options[c.key])
		}
		for _, rules := range []*table.Rules{old, usual, changed} {
			reset, err := revise(rules, map[string]string{c.key: ""}, nil, family.ShippedWays)
			dt.Must(t, err)
			if !bytes.Equal(reset.Stored, usual.Stored) {
				t.Errorf("%s is reset to %v", c.key, reset.Message.GetOptions())
			}
		}
	}
}

func TestRulesOfAnUnknownGameDoNotLoad(t *testing.T) {
	t.Parallel()
	stored, err := proto.Marshal(&pb.Rules{Game: "mahjong"})
	dt.Must(t, err)
	if _, err := games.Load(stored); err == nil || !strings.Contains(err.Error(), `no game "mahjong"`) {
		t.Errorf("got %v", err)
	}
}
