package table

import (
	"slices"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/tableid"
)

// A player sees and sits at only the tables of their own book. What happens at a table with one seat is for its player alone.
// Staff have no account, and see every table.

// CheckBook refuses a player whose money is not the table's.
func (s *State) CheckBook(account string) error {
	mine, table := ledger.BookOf(account), s.Book()
	own := ledger.Currency(s.storeCurrency)
	switch {
	case account == "" || mine == table:
		return nil
	case mine.Other != table.Other:
		return OtherCurrency(s.id, table.Currency(own), mine.Currency(own))
	case mine.Demo:
		return refusal.NotAllowed.Errorf("yours is a demo's account; join table %s, to be seated at a demo of it", tableid.Original(s.id))
	default:
		return refusal.NotAllowed.Errorf("table %s is a demo, and your account is not; join table %s", s.id, tableid.Original(s.id))
	}
}

// OtherCurrency is the refusal for a player whose account is not in a table's currency.
func OtherCurrency(tableID string, table, account ledger.Currency) error {
	return refusal.NotAllowed.Errorf("table %s plays in %s, and your account is in %s", tableID, table, account)
}

// CheckViewer refuses a player who may not watch the table now.
func (s *State) CheckViewer(account string) error {
	if err := s.CheckBook(account); err != nil {
		return err
	}
	if s.IsPrivateTo(account) && s.taken() != 0 && s.PositionOf(account) == 0 {
		return refusal.NotAllowed.Errorf("table %s has one seat, and only its player can watch; join it to get a table of your own", s.id)
	}
	return nil
}

// IsPrivateTo reports whether a viewer must be shown nothing of the table's other players, now or before.
func (s *State) IsPrivateTo(account string) bool {
	return account != "" && s.rules.Game.Terms().Seats == 1
}

// ownPlays are the moves since the player at a position sat down. A spectator has none.
func (s *State) ownPlays(position int) []*pb.Play {
	if position == 0 {
		return nil
	}
	return slices.Clip(s.plays[s.seats[position].earlierPlays:])
}
