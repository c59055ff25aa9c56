package poker

import (
	"fmt"
	"slices"
	"strings"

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

// The values of each option, the default first.
var (
	variantNames = []string{"standard", "ez", "face-up"}
	wheelNames   = []string{"second", "lowest"}
	foulNames    = []string{"refuse", "lose"}
)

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

// Set sets one option: wheel (second or lowest), foul (refuse or lose) or
// variant (standard, ez or face-up). An error changes nothing.
func (r *Rules) Set(key, value string) error {
	choose := func(names []string, take func(int)) error {
		i := slices.Index(names, value)
		if i < 0 {
			return fmt.Errorf("%s cannot be %q: choose from %s", key, value, strings.Join(names, ", "))
		}
		take(i)
		return nil
	}
	switch key {
	case "wheel":
		return choose(wheelNames, func(i int) { r.WheelLowest = i == 1 })
	case "foul":
		return choose(foulNames, func(i int) { r.FoulLoses = i == 1 })
	case "variant":
		return choose(variantNames, func(i int) { r.Variant = Variant(i) })
	}
	return fmt.Errorf("poker has no option %q: its options are foul, variant and wheel", key)
}

// Options spells out every option as Set reads it.
func (r Rules) Options() map[string]string {
	name := func(names []string, set bool) string {
		if set {
			return names[1]
		}
		return names[0]
	}
	return map[string]string{
		"wheel":   name(wheelNames, r.WheelLowest),
		"foul":    name(foulNames, r.FoulLoses),
		"variant": r.Variant.String(),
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
	front, rear := player.front.value > banker.front.value, player.rear.value > banker.rear.value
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
