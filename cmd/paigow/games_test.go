package main

import (
	"strings"
	"testing"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestGamesListsAndExplainsTheCatalogue(t *testing.T) {
	saysInOrder(t, succeed(t, "", "games"), cli.AllGames()...)
	saysInOrder(t, succeed(t, "", "games all-fives"), "All Fives", "multiple of five", "spinner=first  (first, none, every)",
		"stake=0.00  (amount)", "muggins")
	failsWith(t, cli.ExitBadInput, "tiles, poker", "games", "mahjong")

	games := jsonLines(t, succeed(t, "", "games poker --json"))[0]["games"].([]any)
	poker := games[0].(map[string]any)
	wheel := poker["options"].([]any)[0].(map[string]any)
	if len(games) != 1 || poker["title"] != "Pai Gow Poker" || poker["family"] != "banked" || len(poker["rules"].([]any)) < 3 ||
		wheel["key"] != "wheel" || wheel["kind"] != "choice" || wheel["default"] != "second" || len(wheel["values"].([]any)) != 2 ||
		wheel["description"] == "" {
		t.Errorf("got %v", games)
	}
}

func TestHelpAndCompletionKnowEveryGame(t *testing.T) {
	for _, command := range []string{"play --help", "simulate --help", "admin table create --help"} {
		// A name may be wrapped at its hyphen.
		saysInOrder(t, strings.ReplaceAll(succeed(t, "", command), "-\n", "-"), cli.AllGames()...)
	}
	for _, command := range []string{"games", "play --table", "simulate --game"} {
		saysInOrder(t, invoke(t, "", append(strings.Fields("__complete "+command), "")...).stdout, cli.AllGames()...)
	}
	saysInOrder(t, invoke(t, "", "__complete", "play", "--table", "blind", "--option", "").stdout, "doubles=", "stake=")
	saysInOrder(t, invoke(t, "", "__complete", "simulate", "--game", "blind", "--option", "doubles=").stdout, "doubles=up",
		"doubles=playable")
}
