package houseway

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow"
)

type (
	test = waylang.Test[*situation]
	term = waylang.Term[*situation]
	// options is a set of a holding's three settings.
	options = waylang.Settings
)

func classOf(h paigow.Holding) int { return int(h.Class()) }

// language is what ways and side bets for tiles can say.
var language = waylang.Language[paigow.Holding, *situation]{
	Game:   "tiles",
	Pieces: "tiles",

	Classes:   paigow.ClassCount,
	Class:     classOf,
	Holding:   func(class int) paigow.Holding { return paigow.Class(class).Holding() },
	Slot:      classOf,
	Slots:     paigow.ClassCount,
	Situation: func(h paigow.Holding) *situation { return &situations()[h.Class()] },

	ConditionKeys: []string{"pair", "tiles"},
	ReadTests:     readTests,
	Considers:     true,
	SplitTerms:    splitTerms,
	ReadTerm:      readTerm,
	Say:           say,
	CheckRule:     checkPossible,

	Columns:     []string{"tiles", "front", "rear"},
	RowReaders:  rowReaders,
	MaxFileSize: 2 << 20,
}

// ParseCondition reads the conditions of a rule (pair, tiles and if) by their keys,
// and returns a test of whether a holding meets them all.
func ParseCondition(texts map[string]string) (func(paigow.Holding) bool, error) {
	meets, err := language.Condition(texts)
	if err != nil {
		return nil, err
	}
	var byClass [paigow.ClassCount]bool
	for class := range paigow.Class(paigow.ClassCount) {
		byClass[class] = meets(class.Holding())
	}
	return func(h paigow.Holding) bool { return byClass[h.Class()] }, nil
}

var (
	looseBar    = regexp.MustCompile(`(?i) ?\| ?| or `)
	twoWordName = regexp.MustCompile(`(?i)\b(?:(chop|high|low|long|mixed) (\w+)|(gee|zhi) (joon|jun|zun))`)
)

// halfWidth turns the digits and punctuation of a Chinese keyboard into ASCII.
func halfWidth(text string) string { return strings.ReplaceAll(norm.NFKC.String(text), "、", ",") }

func readTests(key, text string) ([]test, error) {
	text = looseBar.ReplaceAllString(halfWidth(text), "|")
	if key == "pair" {
		return readPairTest(strings.ReplaceAll(text, ",", "|"))
	}
	words := tileWords(text)
	if len(words) == 0 || len(words) > 4 {
		return nil, fmt.Errorf("tiles lists one to four tiles, not %d", len(words))
	}
	patterns, err := parseTilePatterns(words)
	t := test{Fits: func(s *situation) bool { return matchAll(s, patterns, allFour) }}
	for _, word := range words {
		t.Words = append(t.Words, sayTile(word, false))
	}
	return []test{t}, err
}

func readPairTest(text string) ([]test, error) {
	if count := slices.Index([]string{"none", "any", "two"}, strings.ToLower(text)); count >= 0 {
		words := []string{"no pair", "one pair", "two pairs"}[count]
		return []test{{Words: []string{words}, Fits: func(s *situation) bool { return len(s.pairs) == count }}}, nil
	}
	pattern, err := parseTilePattern(text)
	fits := func(s *situation) bool {
		return len(s.pairs) == 1 && pattern.in(s)>>slices.Index(s.kinds[:], s.pairs[0])&1 != 0
	}
	return []test{{Words: []string{"a pair of " + sayTile(text, true)}, Fits: fits}}, err
}

// tileWords gives a word for each tile of a list.
func tileWords(text string) (words []string) {
	text = twoWordName.ReplaceAllString(text, "$1$2$3$4")
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		// Chinese names and drawn dominoes need no space between them.
		tiles, _ := paigow.ParseTiles(word)
		if len(tiles) < 2 {
			words = append(words, word)
			continue
		}
		for _, tile := range tiles {
			words = append(words, tile.String())
		}
	}
	return words
}

// checkPossible catches the slips of a printed sheet: tiles that nobody can
// hold, or four named tiles that cannot make the play.
func checkPossible(r *waylang.Rule[*situation]) error {
	if r.Texts["tiles"] == "" {
		return nil
	}
	// These were read once already, with no fault.
	patterns, _ := parseTilePatterns(tileWords(looseBar.ReplaceAllString(halfWidth(r.Texts["tiles"]), "|")))
	allNamed := len(patterns) == 4 && !slices.ContainsFunc(patterns, func(p tilePattern) bool { return p.vague })
	var possible []string
	for class := range situations() {
		s := &situations()[class]
		if !r.Covers(s) {
			continue
		}
		if !allNamed || r.CanPlay(s) {
			return nil
		}
		if len(possible) < 4 {
			possible = append(possible, s.holding.String()+" can make "+s.plays())
		}
	}
	if possible == nil {
		return &textfile.LineError{Line: r.Lines["tiles"], Err: fmt.Errorf("no holding has the tiles of rule %q", r.Name)}
	}
	err := fmt.Errorf("the tiles of rule %q cannot make %s: %s", r.Name, r.Texts[r.PlayKey], strings.Join(possible, "; "))
	return &textfile.LineError{Line: r.Lines[r.PlayKey], Err: err}
}
