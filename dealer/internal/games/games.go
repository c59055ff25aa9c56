// Package games turns a game's name and options into rules that a table can play by.
// Nothing outside it and the packages beneath it asks which game a table plays.
package games

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/games/western"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/houseway"
)

// Names lists the games, the default first.
func Names() []string { return append([]string{banked.Tiles, banked.Poker}, dominoes.Games()...) }

// Resolve settles every rule of a table from what the operator gave. Ways finds a house way for tiles.
func Resolve(game string, options map[string]string, payTables []*pb.PayTable, ways banked.Ways) (*table.Rules, error) {
	if game == "" {
		game = banked.Tiles
	}
	rules := &pb.Rules{Game: game, GivenOptions: options, GivenPayTables: payTables}
	var err error
	switch {
	case game == banked.Tiles || game == banked.Poker:
		err = banked.Resolve(rules, ways)
	case slices.Contains(dominoes.Games(), game):
		err = western.Resolve(rules)
	default:
		err = fmt.Errorf("there is no game %q; the games are %s", game, strings.Join(Names(), ", "))
	}
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	stored, err := proto.MarshalOptions{Deterministic: true}.Marshal(rules)
	if err != nil {
		return nil, refusal.Invalid.Wrap(err)
	}
	return Load(stored)
}

// Revise settles rules again with some options and pay tables changed. An empty
// value returns an option to its default. The house way stays as it was unless it is named.
func Revise(old *table.Rules, changes map[string]string, payTables []*pb.PayTable, ways banked.Ways) (*table.Rules, error) {
	if len(changes)+len(payTables) == 0 {
		return old, nil
	}
	options := map[string]string{}
	maps.Copy(options, old.Message.GetGivenOptions())
	maps.Copy(options, changes)
	maps.DeleteFunc(options, func(key, value string) bool {
		_, known := old.Message.GetOptions()[key]
		return value == "" && (known || key == "preset")
	})
	kept := slices.DeleteFunc(slices.Clone(old.Message.GetGivenPayTables()), func(earlier *pb.PayTable) bool {
		return slices.ContainsFunc(payTables, func(later *pb.PayTable) bool { return later.GetName() == earlier.GetName() })
	})
	if _, named := changes["way"]; !named {
		ways = func(string) (*houseway.Way, error) {
			way := new(houseway.Way)
			return way, way.UnmarshalBinary(old.Message.GetWay())
		}
	}
	return Resolve(old.Message.GetGame(), options, append(kept, payTables...), ways)
}

// Load reads rules as they were stored. No default, preset or file bears on them.
func Load(stored []byte) (*table.Rules, error) {
	digest := sha256.Sum256(stored)
	rules := &table.Rules{Digest: digest[:], Stored: stored, Message: &pb.Rules{}}
	err := proto.Unmarshal(stored, rules.Message)
	if err != nil {
		return nil, err
	}
	if game := rules.Message.GetGame(); game == banked.Tiles || game == banked.Poker {
		rules.Game, err = banked.Load(rules.Message)
	} else {
		rules.Game, err = western.Load(rules.Message)
	}
	return rules, err
}

// Showcase is the options of a game's default table. With a currency, it has no stake at dominoes,
// and too few seats at tiles for friends to beat the house by showing each other their hands.
func Showcase(game string, playMoney bool) map[string]string {
	switch {
	case game == banked.Tiles && !playMoney:
		return map[string]string{"side-bets": "pair-fortunes-a", "seats": "5"}
	case game == banked.Tiles:
		return map[string]string{"side-bets": "pair-fortunes-a"}
	case game == banked.Poker:
		return map[string]string{"side-bets": "fortune"}
	case playMoney:
		return map[string]string{"stake": "10.00"}
	default:
		return nil
	}
}
