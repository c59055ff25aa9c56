package tiengow

import (
	"slices"
	"strings"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

// A Kind is a sort of lead. A play can beat only another of its kind.
type Kind uint8

// The kinds.
const (
	CivilSingle Kind = iota
	MilitarySingle
	CivilPair
	MilitaryPair
	MixedPair
	GeeJoon
	CivilTriple
	MilitaryTriple
	Quartet
)

var kindNames = [...]string{
	"civil single", "military single", "civil pair", "military pair", "mixed pair", "Gee Joon", "civil triple",
	"military triple", "quartet",
}

// String is the kind in a player's words, such as "civil pair".
func (k Kind) String() string { return kindNames[k] }

// Say is the kind in any language.
func (k Kind) Say() phrase.Phrase { return phrase.Term("kind of lead", k.String()) }

// A Combination is tiles that can be led together.
type Combination struct {
	tiles paigow.TileSet
	kind  Kind
	rank  int // 1 is the highest
	name  string
}

// combinations are in the order of their kinds, and each kind's from the highest.
var combinations, ofKind = func() (all []Combination, byKind [len(kindNames)][]Combination) {
	add := func(kind Kind, tiles paigow.TileSet, rank int, name, chinese string) {
		byKind[kind] = append(byKind[kind], Combination{tiles, kind, rank, name + " " + chinese})
	}
	for _, f := range faces {
		if f.Military {
			add(MilitarySingle, f.tiles(), f.Rank, f.Name, f.Chinese)
			continue
		}
		for _, twin := range f.Tile.Kind().Tiles() {
			add(CivilSingle, only(twin), f.Rank, f.Name, f.Chinese)
		}
		add(CivilPair, f.tiles(), f.Rank, "Double "+f.Name, "雙"+f.Chinese)
	}
	add(GeeJoon, both(paigow.GeeJoon), 1, "Gee Joon", "至尊")

	for family := 1; family <= 4; family++ {
		c := faces[family-1]
		m := faces[slices.IndexFunc(faces, func(f Face) bool { return f.Military && f.Family == family })]
		civils, militaries := c.tiles(), both(m.Tile.Kind())
		number, chinese := strings.ToLower(m.Name), c.Chinese+m.Chinese
		add(MilitaryPair, militaries, family, "Both "+number+"s", "雜"+m.Chinese)
		add(Quartet, civils|militaries, family, c.Name+" quartet", "四文武"+chinese)
		for i, military := range m.Tile.Kind().Tiles() {
			add(CivilTriple, civils|only(military), family, "Double "+c.Name+" and "+number, "三文"+chinese)
			add(MilitaryTriple, only(c.Tile.Kind().Tiles()[i])|militaries, family, c.Name+" and both "+number+"s", "三武"+chinese)
			for _, twin := range c.Tile.Kind().Tiles() {
				add(MixedPair, only(twin)|only(military), family, c.Name+" and "+number, chinese)
			}
		}
	}
	return slices.Concat(byKind[:]...), byKind
}()

// Combine returns the combination that some tiles make, or says why they cannot be led together.
func Combine(tiles ...paigow.Tile) (Combination, error) {
	set, lacking, ok := pick(^paigow.TileSet(0), tiles)
	if !ok {
		return Combination{}, phrase.Errorf("the set has no further %s", lacking)
	}
	if found := combinationOf(set); found != nil {
		return *found, nil
	}
	return Combination{}, notALead(set)
}

func combinationOf(set paigow.TileSet) *Combination {
	for i := range combinations {
		if combinations[i].tiles == set {
			return &combinations[i]
		}
	}
	return nil
}

func notALead(set paigow.TileSet) error {
	families := phrase.Of("Heaven with the nines, Earth with the eights, Man with the sevens or Goose with the fives")
	switch count(set) {
	case 2:
		return phrase.Errorf("%s cannot be led: two tiles must be a pair, Gee Joon, or of one family (%s)", spaced(set), families)
	case 3, 4:
		return phrase.Errorf("%s cannot be led: three or four tiles must be of one family (%s)", spaced(set), families)
	default:
		return phrase.Errorf("a lead is one to four tiles, not %d", count(set))
	}
}

// Kind is the sort of lead that it is.
func (c Combination) Kind() Kind { return c.kind }

// String is its name in English and Chinese, such as "Heaven and nine 天九".
func (c Combination) String() string { return c.name }

// Say is its name in any language.
func (c Combination) Say() phrase.Phrase { return phrase.Term("combination", c.name) }

// Beats reports whether a play beats a lead. To go face up, it must beat any earlier play too.
func (r Rules) Beats(play, lead Combination) bool {
	if r.isCivilSupreme(lead.tiles) {
		return play.tiles == both(paigow.Tit)
	}
	return play.kind == lead.kind && play.rank < lead.rank
}

func (r Rules) isCivilSupreme(tiles paigow.TileSet) bool {
	return r.civilSupreme && tiles == both(paigow.Look)
}

// isSupreme reports whether a lead is a pair that earns a bonus.
func (r Rules) isSupreme(lead paigow.TileSet) bool {
	return lead == both(paigow.GeeJoon) || r.isCivilSupreme(lead)
}

// captors are the tiles that capture a lead in the last trick. A lead that has any is the lowest of its kind.
func (r Rules) captors(lead paigow.TileSet) paigow.TileSet {
	switch {
	case lead == only(three):
		return only(six)
	case r.civilSupreme && lead&^both(paigow.Look) == 0:
		return both(paigow.Tit)
	default:
		return 0
	}
}
