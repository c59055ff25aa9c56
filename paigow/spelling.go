package paigow

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/paigow/paigow/internal/glyph"
	"github.com/paigow/paigow/paigow/phrase"
)

// A form is one way of writing a tile.
type form uint8

const (
	asFace   form = iota // 4-5
	asDigits             // 45
	asEither             // 11 or 12, held as its halves
	asName               // teen
	asCode               // H8
	asPips               // 9
)

// A typedTile is one tile as it was written.
type typedTile struct {
	text string
	tile Tile
	form form
}

// isNamed reports whether either tile of the pair will do.
func (t typedTile) isNamed() bool { return t.form >= asName }

// otherNames are English, Cantonese, pinyin and Chinese, beside each kind's own name and code.
var otherNames = [KindCount]string{
	Teen:     "H2, heaven, tin, tien, tian, 天",
	Day:      "L2, earth, dey, dei, di, 地",
	Yun:      "man, high eight, high 8, yan, ren, 人",
	Gor:      "goose, high four, high 4, ngo, ngor, he, 和, 鵝",
	Mooy:     "H0, flower, high ten, high 10, long ten, long 10, mui, mei, 梅, 梅花, 長十",
	Chong:    "high six, high 6, long six, long 6, cheung, 長三, 長衫, 長六",
	Bon:      "board, bench, low four, low 4, long four, long 4, ban, 板凳, 長四",
	Foo:      "hatchet, eleven, fu, 斧頭, 虎頭, 短十一",
	Ping:     "L0, partition, low ten, low 10, 紅頭十, 屏風, 短十",
	Tit:      "high seven, high 7, 高腳七, 短七",
	Look:     "low six, low 6, luk, 銅錘六, 零霖六, 短六",
	ChopGow:  "nine, mixed nine, mixed 9, gow, 雜九",
	ChopBot:  "low eight, low 8, mixed eight, mixed 8, bot, 雜八",
	ChopChit: "low seven, low 7, mixed seven, mixed 7, chit, 雜七",
	ChopNg:   "five, mixed five, mixed 5, ng, 雜五",
	GeeJoon:  "supreme, gee, gee jun, zhizun, 至尊, 猴",
}

var traditional = strings.NewReplacer(
	"长", "長", "头", "頭", "红", "紅", "风", "風", "脚", "腳", "铜", "銅", "锤", "錘", "鎚", "錘", "杂", "雜", "鹅", "鵝")

// tilesByName is keyed in lower case, with no spaces.
var tilesByName = func() map[string]typedTile {
	names := map[string]typedTile{"丁三": {tile: GeeJoon.Tiles()[0]}, "二四": {tile: GeeJoon.Tiles()[1]}}
	for k := range Kind(KindCount) {
		for name := range strings.SplitSeq(k.String()+","+k.Code()+","+otherNames[k], ",") {
			typed := typedTile{tile: k.Tiles()[0], form: asName}
			switch name = strings.ToLower(strings.ReplaceAll(name, " ", "")); {
			case name[0] <= '9':
				typed.form = asPips
			case name == "gj" || name[1] <= '9':
				typed.form = asCode
			}
			names[name] = typed
		}
	}
	return names
}()

// normalised rewrites full-width digits and punctuation, and simplified characters.
func normalised(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return traditional.Replace(norm.NFKC.String(text))
		}
	}
	return text
}

// nextTile cuts the first tile from normalised text. Its text is empty if there is none.
func nextTile(text string) (typed typedTile, rest string, err error) {
	word, rest := nextWord(text)
	if word == "" {
		return typed, "", nil
	}
	if x, y, ok := readHalves(word); ok {
		typed, err = withHalves(word, x, y)
		return typed, rest, err
	}
	// Chinese names and drawn dominoes need no space after them.
	if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Han, first) {
		for end := min(len(word), len("紅頭十")); end > 0; end-- {
			if typed, ok := tilesByName[word[:end]]; ok {
				typed.text = word[:end]
				return typed, strings.TrimPrefix(text[len(text)-len(rest)-len(word)+end:], "牌"), nil
			}
		}
	} else if x, y, ok := glyph.Domino(first); ok {
		end := utf8.RuneLen(first)
		typed, err = withHalves(word[:end], x, y)
		return typed, text[len(text)-len(rest)-len(word)+end:], err
	}

	second, after := nextWord(rest)
	if typed, ok := tileNamed(word, second); ok && strings.Trim(second, "-_") != "" {
		typed.text = strings.TrimLeftFunc(text[:len(text)-len(after)], isSeparator)
		return typed, after, nil
	}
	if typed, ok := tileNamed(word, ""); ok {
		typed.text = word
		return typed, rest, nil
	}
	if len(word) == 1 && strings.Contains("4678", word) {
		return typed, "", twoKinds(word)
	}
	return typed, "", phrase.Errorf("%q is not a tile: type its halves (4-5), its name (teen) or its code (H8)", clip(word))
}

func twoKinds(pips string) error {
	return phrase.Errorf("%q is not a tile, since two kinds have %s pips: write H%[2]s or L%[2]s", pips, pips)
}

func withHalves(word string, x, y byte) (typedTile, error) {
	if word == "10" {
		return typedTile{}, twoKinds(word)
	}
	if x > 6 || y > 6 || tileWithHalves[x][y] == 0 {
		return typedTile{}, phrase.Errorf("%d-%d is not a Chinese tile", x, y)
	}
	typed := typedTile{word, tileWithHalves[x][y] - 1, asFace}
	if word == "11" || word == "12" {
		typed.form = asEither
	} else if len(word) == 2 {
		typed.form = asDigits
	}
	return typed, nil
}

// isSeparator takes in the selectors that have a character drawn as text or as an emoji.
func isSeparator(c rune) bool {
	return c == ',' || c == ';' || c == '、' || c == '\ufe0e' || c == '\ufe0f' || c == '\u200b' || unicode.IsSpace(c)
}

// nextWord cuts the first word from text. Brackets hold a word together.
func nextWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, isSeparator)
	end := strings.IndexFunc(text, isSeparator)
	if strings.HasPrefix(text, "[") {
		end = strings.IndexByte(text, ']') + 1
	}
	if end <= 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

func readHalves(word string) (x, y byte, ok bool) {
	if word[0] == '[' && word[len(word)-1] == ']' {
		word = strings.TrimSpace(word[1 : len(word)-1])
	}
	if len(word) < 2 {
		return 0, 0, false
	}
	x, y = word[0]-'0', word[len(word)-1]-'0'
	switch strings.TrimSpace(word[1 : len(word)-1]) {
	case "-", "", ":", "|", "/", "\u2010", "\u2013", "\u2014", "\u2212": // word processors swap in their own dashes
		return x, y, x <= 9 && y <= 9
	}
	return 0, 0, false
}

// tileWithHalves holds one more than the first tile with those halves, and 0 if there is none.
var tileWithHalves = func() (table [7][7]Tile) {
	for t := range Tile(TileCount) {
		x, y := t.Halves()
		table[x][y], table[y][x] = t.Face()+1, t.Face()+1
	}
	return table
}()

// tileNamed looks up a name of one word or two.
func tileNamed(first, second string) (typedTile, bool) {
	var buffer [16]byte
	// H and 8 are not H8.
	if len(first)+len(second) > len(buffer) || second != "" && len(first) < len("gee") {
		return typedTile{}, false
	}
	key := buffer[:0]
	for _, word := range [...]string{first, second} {
		for _, c := range []byte(word) {
			switch {
			case 'A' <= c && c <= 'Z':
				key = append(key, c+'a'-'A')
			case c != '-' && c != '_':
				key = append(key, c)
			}
		}
	}
	typed, ok := tilesByName[string(key)]
	// A number is a code only when bare: 5- is half a face.
	return typed, ok && (typed.form != asPips || len(first)+len(second) == 1)
}
