package poker

import (
	"fmt"

	"github.com/paigow/paigow/internal/option"
	"github.com/paigow/paigow/paigow"
)

// A Variant is a form of the game. Any but Standard is dealt with no commission
// and no player banking, and pushes every main bet on some dealer's holdings.
type Variant uint8

// The variants.
const (
	Standard Variant = iota
	EZ               // pushes when the dealer's best five is queen-high
	FaceUp           // the dealer sets first, face up; pushes on ace-high
)

var variantNames = []string{"standard", "ez", "face-up"}

// String returns the variant's name as an option: standard, ez or face-up.
func (v Variant) String() string {
	if v > FaceUp {
		return fmt.Sprintf("Variant(%d)", uint8(v))
	}
	return variantNames[v]
}

// Rules are a table's options. The zero value is the usual game.
type Rules struct {
	WheelLowest bool // A-2-3-4-5 is the lowest straight, not the second-best
	FoulLoses   bool // a foul stands and loses, rather than being refused
	Variant     Variant
}

// Options spells out every option as [ParseRules] reads it.
func (r Rules) Options() map[string]string { return r.declare().Values() }

func (r *Rules) declare() option.Set {
	return option.Set{
		option.Named("wheel", &r.WheelLowest, []bool{false, true}, []string{"second", "lowest"}, "Where A-2-3-4-5 ranks among straights."),
		option.Named("foul", &r.FoulLoses, []bool{false, true}, []string{"refuse", "lose"},
			"A foul is refused with the reason, or stands and loses."),
		option.Named("variant", &r.Variant, []Variant{Standard, EZ, FaceUp}, variantNames,
			"In place of commission, ez pushes on a dealer's queen-high, and face-up on ace-high."),
	}
}

// PushesAll reports whether the variant pushes every main bet when the dealer
// holds these cards, however anyone sets.
func (r Rules) PushesAll(dealer Holding) bool {
	if r.Variant == Standard {
		return false
	}
	singles := dealer.cards.groups().singles
	if singles.count() != holdingSize || dealer.cards.canMake() {
		return false
	}
	return r.Variant == EZ && singles.highest() == queen || r.Variant == FaceUp && singles.highest() == ace
}

// Outcome judges a player's setting against the banker's. The player wins with
// both hands and pushes with one; a copy is the banker's. The variant's push
// comes first, then the player's foul, then the banker's.
func (r Rules) Outcome(player, banker Setting) paigow.Outcome {
	front := player.front.value > banker.front.value
	rear := player.rear.value > banker.rear.value
	switch {
	case r.PushesAll(banker.Holding()):
		return paigow.Push
	case player.isFoul():
		return paigow.Lose
	case banker.isFoul(), front && rear:
		return paigow.Win
	case front || rear:
		return paigow.Push
	}
	return paigow.Lose
}

// BestOutcome is that of a player who sees the banker's hands, as in Face Up, and sets again if that does better.
func (r Rules) BestOutcome(player, banker Setting) paigow.Outcome {
	best := r.Outcome(player, banker)
	if best == paigow.Win {
		return best
	}
	for _, split := range r.Splits(player.Holding()) {
		if outcome := r.Outcome(split, banker); outcome > best && split.Foul() == nil {
			best = outcome
		}
	}
	return best
}
