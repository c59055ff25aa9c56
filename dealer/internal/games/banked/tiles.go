package banked

import (
	"slices"
	"strings"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/chance"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/sidebet"
)

// tiles is the kit for Pai Gow.
type tiles struct {
	ranking paigow.Ranking
	way     *houseway.Way
}

func (tiles) Positions() int       { return paigow.Positions }
func (tiles) Deliveries() []string { return texts(paigow.Deliveries()) }
func (tiles) FaceUp() bool         { return false }

func (tiles) Shuffle(below func(int) int, banker int, deliveryName string) (deal[paigow.Holding], error) {
	delivery, err := paigow.ParseDelivery(deliveryName)
	woodpile := paigow.ShuffleWoodpile(chance.Source(below).Shuffle)
	dice := throw(below)
	holdings := woodpile.Deal(delivery, dice.First(banker, paigow.Positions))
	return deal[paigow.Holding]{woodpile.String(), dice, holdings[:]}, err
}

func (tiles) PieceKind() pb.PieceKind { return pb.PieceKind_PIECE_KIND_TILE }

func (tiles) Holding(pieces []string) (paigow.Holding, error) {
	return paigow.ParseHolding(strings.Join(pieces, " "))
}

func (tiles) Pieces(holding paigow.Holding) []string {
	held := holding.Tiles()
	return texts(held[:])
}

func (tiles) Settings(holding paigow.Holding) []paigow.Setting {
	var distinct []paigow.Setting
	for _, setting := range holding.Settings() {
		// Twins make two splits look alike.
		if !slices.ContainsFunc(distinct, func(other paigow.Setting) bool { return sameFaces(setting, other) }) {
			distinct = append(distinct, setting)
		}
	}
	return distinct
}

// sameFaces allows for either order, since either of two equal hands can be the front.
func sameFaces(a, b paigow.Setting) bool {
	faces := func(hand paigow.Hand) [2]paigow.Tile {
		return [2]paigow.Tile{hand.Tiles()[0].Face(), hand.Tiles()[1].Face()}
	}
	return faces(a.Front()) == faces(b.Front()) && faces(a.Rear()) == faces(b.Rear()) ||
		faces(a.Front()) == faces(b.Rear()) && faces(a.Rear()) == faces(b.Front())
}

// Split reads 11 and 12 in whichever notation fits the holding. Nothing else in a hand of two may show which is meant.
func (k tiles) Split(holding paigow.Holding, one, other []string) (paigow.Setting, error) {
	texts := []string{strings.Join(one, " ")}
	if len(other) > 0 {
		texts = append(texts, strings.Join(other, " "))
	}
	var clues paigow.Clues
	clues.Add(texts...)
	if clues.Doubtful == 0 || clues.Notation() != 0 {
		return k.split(holding, texts, clues.Notation())
	}
	inHalves, halvesErr := k.split(holding, texts, paigow.InHalves)
	inPips, pipsErr := k.split(holding, texts, paigow.InPips)
	switch {
	case pipsErr != nil:
		return inHalves, halvesErr
	case halvesErr == nil && inHalves != inPips:
		return paigow.Setting{}, refusal.Invalid.Wrap(paigow.ErrAmbiguous)
	}
	return inPips, nil
}

// split sets a holding by the text of one hand, or of both.
func (k tiles) split(holding paigow.Holding, hands []string, notation paigow.Notation) (setting paigow.Setting, err error) {
	var all string
	for _, hand := range hands {
		if _, err := paigow.ParseHand(notation.Rewrite(hand)); err != nil {
			return setting, refusal.Invalid.Wrap(err)
		}
		all += " " + notation.Rewrite(hand)
	}
	for _, hand := range slices.Backward(hands) {
		if setting, err = holding.ParseSplit(notation.Rewrite(hand)); err != nil {
			return setting, refusal.PieceNotHeld.Wrap(err)
		}
	}
	if both, err := paigow.ParseHolding(all); len(hands) > 1 && (err != nil || both.Class() != holding.Class()) {
		return setting, refusal.PieceNotHeld.Errorf("the two hands must use each of your tiles once: %s", holding)
	}
	// Which twin was matched must not show, or the journal's words would replay as another split.
	listed := k.Settings(holding)
	return listed[slices.IndexFunc(listed, func(s paigow.Setting) bool { return sameFaces(s, setting) })], nil
}

func (k tiles) HouseWay(holding paigow.Holding) (paigow.Setting, string) {
	return k.way.Set(holding), k.way.Rule(holding)
}

func (tiles) Show(setting paigow.Setting) *pb.Setting {
	front, rear := setting.Front().Tiles(), setting.Rear().Tiles()
	return &pb.Setting{Front: &pb.Hand{Pieces: texts(front[:])}, Rear: &pb.Hand{Pieces: texts(rear[:])}}
}

func (tiles) Names(setting paigow.Setting) (front, rear phrase.Phrase) {
	return setting.Front().SayName(), setting.Rear().SayName()
}

func (k tiles) Judge(player, banker paigow.Setting) (front, rear int, outcome paigow.Outcome) {
	return k.ranking.Compare(player.Front(), banker.Front()), k.ranking.Compare(player.Rear(), banker.Rear()),
		k.ranking.Outcome(player, banker)
}

func (tiles) Overruled(pb.Outcome) phrase.Phrase { return phrase.Phrase{} }

func (tiles) SideBet(bet *sidebet.Bet, own, bankers paigow.Holding) (sidebet.Line, bool) {
	return bet.OnTiles(own, bankers)
}

// Warning says nothing, since tiles cannot be set foul.
func (tiles) Warning(paigow.Setting) phrase.Phrase { return phrase.Phrase{} }
