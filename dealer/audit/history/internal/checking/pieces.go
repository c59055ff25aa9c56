package checking

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/paigow"
)

// checkPieces returns all that the round shows, or else 0. It makes at most one finding, since one wrong piece can clash with many.
func (c *checker) checkPieces() (seen uint64) {
	for _, r := range c.round.bets {
		if !c.checkAgreement(r) {
			return 0
		}
	}
	for _, named := range [...]bool{false, true} {
		var lacking game.Piece
		var ok bool
		if seen, lacking, ok = c.table.Take(seen, c.round.banker.BankerHands, named); !ok {
			c.tooMany(c.round.banker, lacking)
			return 0
		}
		for _, r := range c.round.bets {
			isBanker := r.Seat == r.Banker && r.Banker != paigow.House
			if c.round.seats[r.Seat] != r || isBanker {
				continue // these pieces are counted by another row
			}
			if seen, lacking, ok = c.table.Take(seen, r.Hands, named); !ok {
				c.tooMany(r, lacking)
				return 0
			}
		}
	}
	return seen
}

// checkAgreement reports whether a row has the same banker and hands as the earlier rows of its round.
func (c *checker) checkAgreement(r *record.Row) bool {
	banker, seat := c.round.banker, c.round.seats[r.Seat]
	switch {
	case c.differ(r.BankerHands, banker.BankerHands):
		f := c.foundf(impossiblePieces, r, "the banker's hands are %s here, and %s on %v",
			c.table.Show(r.BankerHands).Faces(), c.table.Show(banker.BankerHands).Faces(), c.WhereFrom(banker, r))
		f.Other = banker
	case r.Banker != banker.Banker && !r.IsSideBet() && !banker.IsSideBet():
		c.foundf(misrecordedRow, r, "the banker is position %d here, and position %d on %v",
			r.Banker, banker.Banker, c.WhereFrom(banker, r))
	case c.differ(r.Hands, seat.Hands):
		f := c.foundf(impossiblePieces, r, "the seat's hands are %s here, and %s on %v",
			c.table.Show(r.Hands).Faces(), c.table.Show(seat.Hands).Faces(), c.WhereFrom(seat, r))
		f.Other = seat
	default:
		return true
	}
	return false
}

// differ asks the game only of records that are unequal, since a table that has shown no piece has no game.
func (c *checker) differ(a, b game.Pieces) bool { return a != b && !c.table.Same(a, b) }

func (c *checker) tooMany(r *record.Row, lacking game.Piece) {
	deck := c.table.Deck()
	supply, alike := c.table.Supply(lacking)
	var holders []string
	var other *record.Row
	if slices.ContainsFunc(c.round.banker.BankerHands[:deck.Holding], alike) {
		holders = append(holders, "the banker")
	}
	for _, seat := range c.round.seats {
		if seat == nil || !slices.ContainsFunc(seat.Hands[:deck.Holding], alike) {
			continue
		}
		holders = append(holders, fmt.Sprintf("seat %d", seat.Seat))
		if seat != r {
			other = seat
		}
	}
	f := c.foundf(impossiblePieces, r, "the %s has only %s, and the round shows more (%s)", deck.Whole, supply, strings.Join(holders, ", "))
	f.Other = other
}
