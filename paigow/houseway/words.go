package houseway

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow"
)

// say puts a rule as a dealer would.
func say(w waylang.Wording) waylang.Sentence {
	var conditions []string
	if with := slices.Clone(w.Tests); with != nil {
		if len(with) > 1 {
			with[len(with)-1] = "and " + with[len(with)-1]
		}
		conditions = append(conditions, "with "+strings.Join(with, "; "))
	}
	if w.If != nil && w.UnderThen {
		conditions = append(conditions, "if that leaves "+waylang.Join(w.If))
	} else if w.If != nil {
		conditions = append(conditions, "if you can make "+waylang.Join(w.If))
	}
	order := sayPlay(waylang.Join(w.Play))
	if w.Considers {
		order = "from here on, choose only among settings with " + waylang.Join(w.Play) + ", if there are any"
	}
	return waylang.Sentence{Condition: strings.Join(conditions, ", "), Order: order}
}

// sayPlay gives a dealer the order, from the words of its terms.
func sayPlay(terms string) string {
	if rest, ok := strings.CutPrefix(terms, pairKept); ok {
		return "keep the pair together" + rest
	}
	if rest, ok := strings.CutPrefix(terms, pairSplit); ok {
		return "split the pair" + strings.Replace(rest, ", with ", " if that makes ", 1)
	}
	return "play " + terms
}

var numberNames = [...]string{4: "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"}

// sayTile names the alternatives of a tile pattern: "a four or five", or "fours or fives".
func sayTile(pattern string, plural bool) string {
	var names []string
	for word := range strings.SplitSeq(strings.ToLower(pattern), "|") {
		word, orBetter := strings.CutSuffix(strings.TrimSpace(word), "+")
		kinds, err := parseKinds(word)
		if word == "" {
			continue
		} else if err != nil {
			names = append(names, cmp.Or(map[string]string{
				"any": "any tile", "*": "any tile", "small": "a small tile", "big": "a big tile",
			}[word], "the "+word+" tile"))
			continue
		}
		var own []string
		for kind := range paigow.Kind(paigow.KindCount) {
			if kinds>>kind&1 == 0 {
				continue
			}
			name := kind.String()
			if kind > paigow.Day && kind != paigow.GeeJoon {
				name = numberNames[pips(kind)]
				if _, err := strconv.Atoi(word); err != nil {
					name = map[byte]string{'H': "high ", 'L': "low "}[kind.Code()[0]] + name
				}
			}
			switch {
			case plural && strings.HasSuffix(name, "x"):
				name += "es"
			case plural && kind != paigow.GeeJoon:
				name += "s"
			case !plural && len(names) == 0 && name[0] == 'e':
				name = "an " + name
			case !plural && len(names) == 0 && name[0] >= 'a':
				name = "a " + name
			}
			own = append(own, name)
		}
		names = append(names, slices.Compact(own)...)
		if orBetter {
			names = append(names, "better")
		}
	}
	return waylang.List(names, "or")
}

var handWords = strings.NewReplacer(
	"|", " or ", "+", " or better", "high nine", "High Nine", "high 9", "High Nine", "strong", "a High Nine, Gong or Wong",
	"gong", "Gong", "wong", "Wong", "chong", "Chong", "teen", "Teen", "day", "Day", "any", "anything", "pair", "a pair")

var tileCode = regexp.MustCompile(`\b([hl]\d+|gj)\b`)

func sayHand(text string) string {
	return tileCode.ReplaceAllStringFunc(handWords.Replace(text), strings.ToUpper)
}

const (
	pairKept  = "the pair kept together"
	pairSplit = "the pair split"
)

var fixedWords = map[string]string{
	"keep":                 pairKept,
	"split":                pairSplit,
	"best front":           "the best front hand",
	"best rear":            "the best rear hand",
	"most points":          "the most points in both hands together",
	"most points in front": "the most points in front",
	"most points in rear":  "the most points in the rear",
	"worth playing":        "hands that no other setting beats outright",
	"same points":          "the same points",
	"more points in front": "more points in front",
	"more points in rear":  "more points in the rear",
}

func sayTerm(text string) string {
	word, rest, _ := strings.Cut(text, " ")
	front, rear, hasSlash := strings.Cut(text, "/")
	one, other, apart := strings.Cut(text, " apart from ")
	switch {
	case fixedWords[text] != "":
		return fixedWords[text]
	case word == "total":
		return strings.NewReplacer("|", " or ", "+", " or more").Replace(rest) + " points in all"
	case word == "front":
		return sayHand(rest) + " in front"
	case word == "rear":
		return sayHand(rest) + " in the rear"
	case word == "making":
		return sayHand(rest) + " in either hand"
	case hasSlash && !strings.Contains(text, "t/d"):
		return sayHand(front) + " in front and " + sayHand(rear) + " in the rear"
	case apart:
		return sayTile(one, false) + " apart from " + sayTile(other, false)
	}
	tiles, inFront := strings.CutSuffix(text, " in front")
	tiles, inRear := strings.CutSuffix(tiles, " in rear")
	tiles, value, making := strings.Cut(tiles, " making ")
	one, other, together := strings.Cut(tiles, " with ")
	said := sayTile(one, false)
	if together {
		said += " together with " + sayTile(other, false)
	}
	if making {
		said += " to make " + sayHand(value)
	}
	if inFront {
		return said + " in front"
	} else if inRear {
		return said + " in the rear"
	}
	return said
}
