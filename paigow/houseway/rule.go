package houseway

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/paigow/paigow/internal/wayfile"
	"github.com/paigow/paigow/paigow"
)

var language = wayfile.Language{
	Game: "tiles", Pieces: "tiles", Columns: "tiles, front and rear",
	Keys: []string{"pair", "tiles", "if", "play", "consider"},
}

// A sheet is a way's rules, read but not yet compiled.
type sheet struct {
	*wayfile.Sheet
	rules, then []*rule
	all         []*rule // every rule, in the order written
}

func readSheet(src wayfile.Source, text string) (*sheet, error) {
	written, err := language.Read(src, text)
	if err != nil {
		return nil, err
	}
	s := &sheet{Sheet: written}
	if s.rules, err = s.readRules(s.Rules); err == nil {
		s.then, err = s.readRules(s.Then)
	}
	return s, err
}

func (s *sheet) readRules(written []*wayfile.Rule) (rules []*rule, err error) {
	for _, w := range written {
		r := &rule{Rule: w}
		rules, s.all = append(rules, r), append(s.all, r)
		for _, key := range language.Keys {
			if err := r.set(key, w.Texts[key]); err != nil {
				return nil, s.Fault(w.Lines[key], "%w", err)
			}
		}
		switch {
		case (w.Texts["play"] == "") == (w.Texts["consider"] == ""):
			return nil, s.Fault(w.Line, "a rule needs either play or consider")
		case r.narrows && (w.Depth > 0 || w.Then != nil):
			return nil, s.Fault(w.Line, "consider chooses no setting, so it neither takes a then nor goes under one")
		}
		if r.then, err = s.readRules(w.Then); err != nil {
			return nil, err
		}
	}
	return rules, nil
}

// ParseCondition reads the conditions of a rule (pair, tiles and if) by their keys,
// and returns a test of whether a holding meets them all.
func ParseCondition(texts map[string]string) (func(paigow.Holding) bool, error) {
	r := &rule{Rule: new(wayfile.Rule)}
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		if key != "pair" && key != "tiles" && key != "if" {
			return nil, fmt.Errorf("unknown key %.40q: a condition on tiles takes pair, tiles, if", key)
		}
		if wayfile.Tidy(texts[key]) == "" {
			return nil, errors.New(key + " has no value")
		}
		if err := r.set(key, wayfile.Tidy(texts[key])); err != nil {
			return nil, err
		}
	}
	var fits [paigow.ClassCount]bool
	for class := range fits {
		s := &situations()[class]
		fits[class] = r.try(s, s.distinct, undecided) != 0
	}
	return func(h paigow.Holding) bool { return fits[h.Class()] }, nil
}

var (
	looseBar    = regexp.MustCompile(`(?i) ?\| ?| or `)
	twoWordName = regexp.MustCompile(`(?i)\b(?:(chop|high|low|long|mixed) (\w+)|(gee|zhi) (joon|jun|zun))`)
)

// narrow respells what a Chinese keyboard types.
func narrow(text string) string { return strings.ReplaceAll(norm.NFKC.String(text), "、", ",") }

func pairText(text string) string {
	return strings.ReplaceAll(looseBar.ReplaceAllString(narrow(text), "|"), ",", "|")
}

func tileWords(text string) (words []string) {
	text = twoWordName.ReplaceAllString(looseBar.ReplaceAllString(narrow(text), "|"), "$1$2$3$4")
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		// Chinese names and drawn dominoes need no space between them.
		if tiles, _ := paigow.ParseTiles(word); len(tiles) > 1 {
			for _, tile := range tiles {
				words = append(words, tile.String())
			}
		} else {
			words = append(words, word)
		}
	}
	return words
}

// set reads one of a rule's conditions, or its play.
func (r *rule) set(key, text string) (err error) {
	reader := termReader{adjusting: r.Depth > 0}
	switch {
	case text == "":
	case key == "pair":
		r.pair, err = parsePairCondition(pairText(text))
	case key == "tiles":
		words := tileWords(text)
		if len(words) == 0 || len(words) > 4 {
			return fmt.Errorf("tiles lists one to four tiles, not %d", len(words))
		}
		r.tiles, err = parseTilePatterns(words)
	case key == "if":
		r.condition, err = reader.readAll(text)
	default:
		r.play, err = reader.readAll(text)
		r.playKey, r.narrows, r.relative = key, key == "consider", reader.relative
	}
	return err
}

func parsePairCondition(text string) (func(*situation) bool, error) {
	if count := slices.Index([]string{"none", "any", "two"}, strings.ToLower(text)); count >= 0 {
		return func(s *situation) bool { return len(s.pairs) == count }, nil
	}
	pattern, err := parseTilePattern(text)
	return func(s *situation) bool {
		return len(s.pairs) == 1 && pattern.in(s)>>slices.Index(s.kinds[:], s.pairs[0])&1 != 0
	}, err
}
