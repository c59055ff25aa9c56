package e2e_test

import (
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"fmt"
	"regexp"

	"google.golang.org/grpc/status"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
)

func inDollars(tables ...dealer.TableConfig) dealer.Config {
	return dealer.Config{Currency: "USD", Tables: tables}
}

func seatsTaken(count int) func(*pb.View) bool {
	return func(view *pb.View) bool { return len(view.GetTable().GetSeats()) == count }
}

func TestTheHouseStakesBotsOnlyInPlayMoneyOrWhenAsked(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		currency, option string
		pot              int64
	}{
		{"USD", "", 0}, {"USD", "stake-bots=always allow-player-edge=true", 200_00}, {"", "", 200_00}, {"", "stake-bots=never", 0},
	} {
		house := dt.Start(t, dealer.Config{
			Currency: c.currency,
			Tables:   []dealer.TableConfig{dt.Table("t", "block", "opening=any deals=2 stake=100 alone-timeout=1ms "+c.option)},
		})
		mei := house.Customer("Mei").Sit("t")
		mei.SeatBots()
		view := mei.View()
		if view.GetWestern().GetNoStake() != (c.pot == 0) || strings.Contains(view.GetChoices()[0].GetLabel(), "no stake") != (c.pot == 0) {
			t.Errorf("%+v: before the match the player is told %v", c, view)
		}
		dt.Play(mei)
		house.Restart()
		if pot := mei.View().GetWestern().GetPotCents(); pot != c.pot || house.Balance("bank.t") != -c.pot/2 ||
			house.Balance(mei.Account) != 10000_00-c.pot/2 {
			t.Errorf("%+v: after one deal the pot is %d, and the house has %d", c, pot, house.Balance("bank.t"))
		}
		mei.Leave()
		mei.Await(seatsTaken(0))
		if c.pot == 0 && (house.Balance("bank.t") != 0 || house.Balance(mei.Account) != 10000_00) {
			t.Errorf("%+v: a match for no stake moved money", c)
		}
		dt.CheckBooks(t, house.Config)
	}
}

func TestWhenBotsChangeTheStakeEveryoneAgreesAgain(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, inDollars(dt.Table("t", "partnership", "stake=100")))
	mei, li := house.Customer("Mei").Sit("t"), house.Customer("Li").Sit("t")
	li.Do(dt.Ready)
	mei.SeatBots()
	if view := li.View(); !dt.Awaited(view) || house.Balance(li.Account) != 10000_00 {
		t.Fatalf("a player who had staked now has %v", view)
	}

	// The bots go with their caller, and a move that was meant for no stake must not stake.
	forNoStake := api.NewAct(li.View(), dt.Ready)
	mei.Do(dt.Ready)
	mei.Do(dt.Withdraw)
	if view := li.Await(seatsTaken(2)); view.GetChoices()[0].GetLabel() != "Stake 100.00" {
		t.Errorf("without the bots the player is offered %v", view.GetChoices())
	}
	refused(t, errorOf(li.Dealer.Act(t.Context(), forNoStake)), codes.FailedPrecondition, "STALE_MOVE", "turn")

	mei.SeatBots()
	mei.Leave()
	li.Await(seatsTaken(1))
	dt.CheckBooks(t, house.Config)
}

func TestBotsThatWereStakedBeforeAnUpgradeAreSentAway(t *testing.T) {
	t.Parallel()
	// A play-money dealer writes what the first release did with a currency.
	house := dt.Start(t, withTables(dt.Table("t", "block", "stake=100")))
	mei := house.Customer("Mei").Sit("t")
	mei.SeatBots()
	mei.Await(func(view *pb.View) bool { return view.GetWestern().GetPotCents() == 100_00 })
	house.Stop()
	removeHouseLog(t, house.Config)
	execSQL(t, house.Config,
		`UPDATE settings SET value = 'USD' WHERE name = 'currency'; DELETE FROM seats; INSERT INTO settings VALUES ('upgraded', 'true')`)

	house.Restart()
	if view := mei.View(); !seatsTaken(1)(view) || house.Balance("bank.t") != 0 {
		t.Errorf("the house has %d, at %v", house.Balance("bank.t"), view)
	}
	dt.CheckBooks(t, house.Config)
}

func TestABotThatFailsNeverStopsATable(t *testing.T) {
	t.Parallel()
	const hidden = "a hidden piece"
	for cause, bot := range map[string]func() *pb.Move{
		"a panic with a string": func() *pb.Move { panic(hidden) },
		"it gave no move":       func() *pb.Move { return nil },
		"its move was refused":  func() *pb.Move { return &pb.Move{Kind: &pb.Move_Lay{Lay: &pb.Lay{Tile: hidden}}} },
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			var log lockedBuffer
			config := withTables(append(tableOfEachFamily(), dt.Table("free", "bergen", "deals=1 turn-timeout=1ms alone-timeout=1ms"))...)
			config.Log = log.logger()
			house := dt.Start(t, dt.WithBot(config, bot))
			for _, table := range config.Tables {
				playOnlyTheFirstMove(house.Guest("Mei").Sit(table.ID))
			}

			metrics := scrape(t, house).body
			for _, table := range config.Tables {
				counted := fmt.Sprintf(`paigow_bot_failures_total\{game=%q\} [1-9]`, table.Game)
				if !regexp.MustCompile(counted).MatchString(metrics) {
					t.Errorf("no failure was counted at %s", table.Game)
				}
			}
			if !strings.Contains(metrics, "paigow_tables_stopped 0") {
				t.Error("a table stopped")
			}
			logged := log.String()
			if !strings.Contains(logged, "a bot failed") || !strings.Contains(logged, cause) || strings.Contains(logged, hidden) {
				t.Errorf("the log is %.2000s", logged)
			}
			if rounds := dt.CheckBooks(t, house.Config); rounds != int64(len(config.Tables)) {
				t.Errorf("%d rounds were finished", rounds)
			}
		})
	}
}

// tableOfEachFamily gives staked tables at which the dealer soon moves for a player.
func tableOfEachFamily() (tables []dealer.TableConfig) {
	seen := map[string]bool{}
	for _, game := range games.All() {
		if seen[game.Family] {
			continue
		}
		seen[game.Family] = true
		options := "set-timeout=1ms"
		if match := dt.StakedMatch(game.Name, 1); match != "" {
			options = match + " turn-timeout=1ms"
		}
		tables = append(tables, dt.Table(game.Name, game.Name, options+" alone-timeout=1ms"))
	}
	return tables
}

// playOnlyTheFirstMove puts a player's stake up, and waits for the dealer to finish the round.
func playOnlyTheFirstMove(player *dt.Player) {
	if player.View().GetBots() {
		player.SeatBots()
	}
	player.Do(player.View().GetChoices()[0].GetMove())
	player.Await(func(view *pb.View) bool { return view.GetRound() > 1 })
}

func TestAHintThatPanicsFailsAloneAndTheTableGoesOn(t *testing.T) {
	t.Parallel()
	config := withTables(dt.Table("t", "block", "deals=1 stake=10"))
	config.Log = new(lockedBuffer).logger()
	house := dt.Start(t, dt.WithBot(config, func() *pb.Move { panic("a fault") }))
	mei := house.Guest("Mei").Sit("t")
	if _, err := mei.Dealer.GetHint(t.Context(), &pb.GetHintRequest{TableId: "t"}); status.Code(err) != codes.Internal {
		t.Errorf("the hint gave %v", err)
	}
	dt.Play(mei)
	dt.CheckBooks(t, house.Config)
}
