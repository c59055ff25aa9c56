package record

import "time"

// A Match is one of dominoes or Tien Gow that was played for a stake.
type Match struct {
	// Game is "dominoes" or "Tien Gow".
	Game, Table string
	Currency    string
	// Round is its last deal, and End is when that ended.
	Round int64
	End   time.Time
	Seats []MatchSeat
}

// A MatchSeat is who played a seat, and what they won or lost before commission. A bot has no account.
type MatchSeat struct {
	Person
	Position int
	Cents    int64
}
