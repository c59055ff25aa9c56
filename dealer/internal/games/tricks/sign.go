package tricks

import (
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/phrase"
	"github.com/paigow/paigow/paigow/tiengow"
)

func (g *game) Sign() table.Sign {
	var variants []phrase.Phrase
	if g.rules != tiengow.DefaultRules() {
		variants = append(variants, family.HouseRules)
	}
	return g.SignWith(phrase.Of("%s a unit", family.ShortAmount(g.Stake)), variants)
}
