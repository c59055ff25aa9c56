package banked

import (
	"fmt"

	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/poker"
)

func (h *house) Sign() table.Sign {
	sign := table.Sign{Price: family.Price(h.Rules)}
	sign.Stakes = fmt.Sprintf("Bets %s to %s", family.ShortAmount(h.minWager), family.ShortAmount(h.maxWager))
	if h.minWager == h.maxWager {
		sign.Stakes = fmt.Sprintf("Every bet is %s", family.ShortAmount(h.minWager))
	}
	for _, variant := range []struct {
		applies bool
		words   string
	}{
		{h.poker.Variant == poker.FaceUp, "Face Up"},
		{h.poker.Variant == poker.EZ, "EZ"},
		{h.poker.WheelLowest, "A-2-3-4-5 is lowest"},
		{h.poker.FoulLoses, "A foul loses"},
		{h.Ranking == paigow.GeeByFace, "Gee Joon by face"},
		{h.Banking != paigow.HouseBanks, "Players may bank"},
		{len(h.payTables) > 0, "Side bets"},
	} {
		if variant.applies {
			sign.Variants = append(sign.Variants, variant.words)
		}
	}
	return sign
}
