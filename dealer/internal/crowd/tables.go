package crowd

import (
	"testing"

	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/games"
	"github.com/paigow/paigow/dealer/internal/games/family"
)

// A table is opened for some people. Bots fill the other seats of a game that has them.
type table struct {
	dealer.TableConfig
	people int
}

const matchTimers = " ready-timeout=150ms turn-timeout=150ms alone-timeout=300ms idle-timeout=1s"

// families has the tables at which the crowd plays a game, the nth of the catalogue.
var families = map[string]func(game family.Entry, n int) []table{
	"banked": func(game family.Entry, _ int) []table {
		shared := " seats=6 allow-player-edge=true offer-timeout=150ms bet-timeout=150ms set-timeout=150ms" +
			" alone-timeout=300ms idle-timeout=1s side-bets=" + game.Showcase(true)["side-bets"]
		return []table{
			{dt.Table(game.Name, game.Name, "banking=full-cover co-bank=true"+shared), 3},
			{dt.Table(game.Name+"-short", game.Name, "banking=short fee=0.50"+shared), 3},
		}
	},
	"tien_gow": func(game family.Entry, _ int) []table {
		return []table{{dt.Table(game.Name, game.Name, dt.StakedMatch(game.Name, 1)+" dealt-wins=true civil-supreme=true"+matchTimers), 2}}
	},
	"western": func(game family.Entry, n int) []table {
		deals := 1
		if game.Sheet.Options.Values()["seats"] == "2" {
			deals = 2 // short enough to carry a match over
		}
		return []table{{dt.Table(game.Name, game.Name, dt.StakedMatch(game.Name, deals)+matchTimers), 2 - n%2}}
	},
}

func tables(t testing.TB) (all []table) {
	for n, game := range games.All() {
		if families[game.Family] == nil {
			t.Fatalf("the crowd cannot play %s: it knows no family %q", game.Name, game.Family)
		}
		all = append(all, families[game.Family](game, n)...)
	}
	return all
}
