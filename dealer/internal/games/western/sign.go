package western

import (
	"maps"
	"slices"

	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/phrase"
)

func (g *game) Sign() table.Sign {
	usual, sheet, _ := dominoes.NewSheet(g.rules.Game()) // the game has been read once already
	var variants []phrase.Phrase
	if !g.playsAs("") {
		variants = append(variants, g.nameAmong(slices.Sorted(maps.Keys(sheet.Presets))))
	}
	if len(g.rules.Partners()) > 0 {
		variants = append(variants, phrase.Of("Partners"))
	}
	if set := g.rules.Set(); set.Highest != usual.Set().Highest {
		variants = append(variants, phrase.Of("Double-%d set", set.Highest))
	}
	if target := g.rules.Target(); target > 0 {
		variants = append(variants, phrase.Count(target, "To %d point", "To %d points"))
	}
	if deals := g.rules.Deals(); deals > 0 {
		variants = append(variants, phrase.Count(deals, "%d deal", "%d deals"))
	}
	return g.SignWith(phrase.Of("Stake %s", family.ShortAmount(g.Stake)), variants)
}

// nameAmong names the rules for the preset that they are, since stored rules do not say which they came from.
func (g *game) nameAmong(presets []string) phrase.Phrase {
	i := slices.IndexFunc(presets, g.playsAs)
	if i < 0 {
		return family.HouseRules
	}
	return phrase.Of("%s rules", phrase.Term("value", presets[i]).Capital())
}

// playsAs reports whether the rules are a preset's, or with none the usual ones, but for what a lobby shows anyway.
func (g *game) playsAs(preset string) bool {
	own := g.rules.Options()
	given := maps.Clone(own)
	maps.DeleteFunc(given, func(key, _ string) bool {
		return !slices.Contains([]string{"seats", "partners", "set", "target", "deals"}, key)
	})
	if preset != "" {
		given["preset"] = preset
	}
	other, err := dominoes.ParseRules(g.rules.Game(), given)
	return err == nil && maps.Equal(own, other.Options())
}
