package play

import (
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow/sidebet"
)

// showPayTable lists a side bet's lines in the order that they are tried.
func (s *session) showPayTable(payTable *pb.PayTable) {
	s.sayf("Side bet %s", cli.Printable(payTable.GetName()))
	bet, err := sidebet.New(messages.ToPayTable(payTable))
	if err != nil {
		s.notef("  This version of paigow cannot read its pay table.")
		return
	}
	for _, line := range bet.Lines() {
		text := cli.Printable(line.Name) + ": " + line.Pays.String()
		if line.Envy > 0 {
			text += ", and envy of " + s.money(int64(line.Envy))
		}
		s.sayf("  %s", text)
	}
	s.sayf("")
}
