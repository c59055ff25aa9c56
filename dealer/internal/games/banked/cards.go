package banked

import (
	"errors"
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// cards is the kit for Pai Gow Poker.
type cards struct {
	rules poker.Rules
	way   *poker.Way
}

func (cards) Positions() int       { return poker.Positions }
func (cards) Deliveries() []string { return []string{paigow.Plain.String()} }
func (k cards) FaceUp() bool       { return k.rules.Variant == poker.FaceUp }

func (cards) Shuffle(below func(int) int, banker int, _ string) (deal[poker.Holding], error) {
	deck := poker.Deck()
	chance.Source(below).Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	dice := throw(below)
	holdings, err := poker.Deal(deck, banker, dice.Total())
	return deal[poker.Holding]{strings.Join(texts(deck), " "), dice, holdings[:]}, err
}

func (cards) PieceKind() pb.PieceKind { return pb.PieceKind_PIECE_KIND_CARD }

func (cards) Holding(pieces []string) (poker.Holding, error) {
	return poker.ParseHolding(strings.Join(pieces, " "))
}

func (cards) Pieces(holding poker.Holding) []string { return texts(holding.Cards()) }

func (k cards) Settings(holding poker.Holding) []poker.Setting {
	splits := k.rules.Splits(holding)
	return slices.DeleteFunc(splits[:], func(s poker.Setting) bool { return !k.rules.FoulLoses && s.Foul() != nil })
}

func (cards) Warning(setting poker.Setting) phrase.Phrase {
	if setting.Foul() != nil {
		return phrase.Of("that is a foul: the front hand outranks the rear, and at this table a foul loses")
	}
	return phrase.Phrase{}
}

func (k cards) Split(holding poker.Holding, one, other []string) (poker.Setting, error) {
	var front []poker.Card
	var named []poker.Card
	for _, pieces := range [][]string{one, other} {
		if len(pieces) == 0 {
			continue
		}
		hand, err := k.rules.ParseHand(strings.Join(pieces, " "))
		if err != nil {
			return poker.Setting{}, refusal.Invalid.Wrap(err)
		}
		for _, card := range hand.Cards() {
			if !slices.Contains(holding.Cards(), card) {
				return poker.Setting{}, refusal.PieceNotHeld.Errorf("you do not hold %s", card)
			}
		}
		front = hand.Cards()
		if len(front) > 2 {
			front = slices.DeleteFunc(holding.Cards(), func(card poker.Card) bool { return slices.Contains(hand.Cards(), card) })
		}
		named = append(named, hand.Cards()...)
	}
	if _, err := poker.NewHolding(named...); err != nil && len(other) > 0 {
		return poker.Setting{}, refusal.PieceNotHeld.Errorf("the two hands must use each of your cards once: %s", holding)
	}
	setting, err := k.rules.NewSetting(holding, front...)
	if errors.Is(err, poker.ErrFoul) {
		return setting, refusal.Foul.Wrap(err)
	}
	return setting, refusal.Invalid.Wrap(err)
}

func (k cards) HouseWay(holding poker.Holding) (poker.Setting, string) {
	return k.way.Set(holding, k.rules)
}

func (cards) Show(setting poker.Setting) *pb.Setting {
	return &pb.Setting{Front: &pb.Hand{Pieces: texts(setting.Front().Cards())}, Rear: &pb.Hand{Pieces: texts(setting.Rear().Cards())}}
}

func (cards) Names(setting poker.Setting) (front, rear phrase.Phrase) {
	return setting.Front().SayName(), setting.Rear().SayName()
}

func (k cards) Judge(player, banker poker.Setting) (front, rear int, outcome paigow.Outcome) {
	return poker.Compare(player.Front(), banker.Front()), poker.Compare(player.Rear(), banker.Rear()), k.rules.Outcome(player, banker)
}

func (k cards) Overruled(outcome pb.Outcome) phrase.Phrase {
	switch {
	case outcome == pb.Outcome_OUTCOME_LOSE:
		return phrase.Of("the front outranks the rear, and a foul loses")
	case outcome == pb.Outcome_OUTCOME_WIN:
		return phrase.Of("the banker's front outranks their rear, and a foul loses")
	case k.FaceUp():
		return phrase.Of("every bet pushes when the dealer has ace-high")
	default:
		return phrase.Of("every bet pushes when the dealer has queen-high")
	}
}

func (cards) SideBet(bet *sidebet.Bet, own, bankers poker.Holding) (sidebet.Line, bool) {
	return bet.OnCards(own, bankers)
}
