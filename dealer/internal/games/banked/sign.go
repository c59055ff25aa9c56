package banked

import (
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/poker"
)

func (h *house) Sign() table.Sign {
	sign := table.Sign{Price: family.Price(h.Rules)}
	sign.Stakes = phrase.Of("Bets %s to %s", family.ShortAmount(h.minWager), family.ShortAmount(h.maxWager))
	if h.minWager == h.maxWager {
		sign.Stakes = phrase.Of("Every bet is %s", family.ShortAmount(h.minWager))
	}
	for _, variant := range []struct {
		applies bool
		words   phrase.Phrase
	}{
		{h.poker.Variant == poker.FaceUp, phrase.Of("Face Up")},
		{h.poker.Variant == poker.EZ, phrase.Of("EZ")},
		{h.poker.WheelLowest, phrase.Of("A-2-3-4-5 is lowest")},
		{h.poker.FoulLoses, phrase.Of("A foul loses")},
		{h.Ranking == paigow.GeeByFace, phrase.Of("Gee Joon by face")},
		{h.Banking != paigow.HouseBanks, phrase.Of("Players may bank")},
		{len(h.payTables) > 0, phrase.Of("Side bets")},
	} {
		if variant.applies {
			sign.Variants = append(sign.Variants, variant.words)
		}
	}
	return sign
}
