package paigow

// MaxPays is the most that a line of a pay table may pay, to 1.
const MaxPays = 100_000

// A PayTable is a side bet as it is written. Package sidebet checks one, and pays by it.
type PayTable struct {
	Name string
	// Bet names a shipped bet, whose lines are given other pays: pair-fortunes, bonanza or fortune.
	Bet string
	// Game is tiles (the default) or poker, for a bet of the house's own.
	Game string
	// PayLines are in the order that they are tried, for a bet of the house's own. A shipped bet keeps its own order.
	PayLines []PayLine
	Envy     Envy
}

// Envy is what a side bet is paid for the hands of the other players. The zero Envy pays nothing.
type Envy struct {
	// From is the least wager that is paid it.
	From Cents
	// Pays is the sum for each other player who makes a line, by the line's name.
	Pays map[string]Cents
}

// A PayLine is one line of a side bet.
type PayLine struct {
	Name string
	// Pays is "3", "7 to 2", "push", "10% of meter" or, for a shipped line that is left out, "drop".
	Pays string
	// When is the conditions that make the line, by the keys of a house way's rule. A shipped line has none.
	When map[string]string
	// Banker is the conditions on the banker's holding, by the same keys.
	Banker map[string]string
}
