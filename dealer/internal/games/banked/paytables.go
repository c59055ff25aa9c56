package banked

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

const maxPayTables = 8

// offeredPayTables picks the pay tables that the side-bets option names, from
// the shipped ones and the house's own. With no option it is all the house's own.
func offeredPayTables(game, sideBets string, own []*pb.PayTable) ([]*pb.PayTable, error) {
	if len(own) > maxPayTables {
		return nil, fmt.Errorf("a table takes at most %d pay tables of its own", maxPayTables)
	}
	shipped := paigow.PayTables()
	if game == Poker {
		shipped = []paigow.PayTable{poker.FortunePayTable()}
	}
	var known []*pb.PayTable
	names := []string{"main", noSideBets} // what the hand history and the option mean otherwise
	for _, t := range shipped {
		known, names = append(known, PayTableMessage(t)), append(names, t.Name)
	}
	for _, t := range own {
		if table.CheckName("pay table", t.GetName()) != nil || slices.Contains(names, t.GetName()) {
			return nil, fmt.Errorf("pay table %q needs a name of its own, in lower-case letters, digits and hyphens", t.GetName())
		}
		if _, err := readPayTable(game, t); err != nil {
			return nil, err
		}
		known, names = append(known, t), append(names, t.GetName())
	}

	switch sideBets {
	case "":
		return own, nil
	case noSideBets:
		return nil, nil
	}
	var offered []*pb.PayTable
	for _, name := range strings.Fields(strings.ReplaceAll(sideBets, ",", " ")) {
		i := slices.Index(names[2:], name)
		if i < 0 {
			return nil, fmt.Errorf("option side-bets: there is no pay table %q; there are %s", name, strings.Join(names[2:], ", "))
		}
		if !slices.Contains(offered, known[i]) {
			offered = append(offered, known[i])
		}
	}
	return offered, nil
}

// A payTable is one that a table offers, as written and as it is paid.
type payTable struct {
	paigow.PayTable
	bet *sidebet.Bet
}

func readPayTable(game string, t *pb.PayTable) (payTable, error) {
	written := WrittenPayTable(t)
	bet, err := sidebet.New(written)
	if err == nil && bet.Game() != game {
		err = fmt.Errorf("pay table %s is not a side bet on %s, but on %s", t.GetName(), game, bet.Game())
	}
	return payTable{written, bet}, err
}

// WrittenPayTable is a pay table of the API as the library has it.
func WrittenPayTable(t *pb.PayTable) paigow.PayTable {
	written := paigow.PayTable{Name: t.GetName(), Bet: t.GetBet(), Pays: t.GetPays(), Game: t.GetGame()}
	for _, line := range t.GetLines() {
		written.PayLines = append(written.PayLines, paigow.PayLine{Name: line.GetName(), Pays: line.GetPays(), When: line.GetWhen()})
	}
	return written
}

// PayTableMessage is a pay table as the API has it.
func PayTableMessage(t paigow.PayTable) *pb.PayTable {
	message := &pb.PayTable{Name: t.Name, Bet: t.Bet, Pays: t.Pays, Game: t.Game}
	for _, line := range t.PayLines {
		message.Lines = append(message.Lines, &pb.PayLine{Name: line.Name, Pays: line.Pays, When: line.When})
	}
	return message
}
