// Package textfile reads files as people save them: bytes as text, text as rows, and the headings
// of a table. Ways, hand histories, pay tables and config files all come in through it.
package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An Encoding is that of a file with no byte-order mark. The zero Encoding is UTF-8, for a file whose user can name no other.
type Encoding struct {
	name, option string
	// legacy is nil for UTF-8.
	legacy encoding.Encoding
}

// codePages are Windows's names for what the web's standard calls otherwise.
var codePages = map[string]string{"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5"}

// ParseEncoding takes a name from the web's Encoding Standard, such as big5 or gbk, or none for UTF-8.
// Option is where the user gives that name, such as "--encoding". The error for text that is not valid points to it.
func ParseEncoding(name, option string) (Encoding, error) {
	found, err := htmlindex.Get(cmp.Or(codePages[strings.ToLower(name)], name, "utf-8"))
	if err != nil || found == encoding.Replacement {
		return Encoding{}, fmt.Errorf("there is no encoding %.40q: "+
			"give one such as utf-8, big5, gbk, gb18030, shift_jis or windows-1252", name)
	}
	if found == unicode.UTF8 {
		found = nil
	}
	return Encoding{name: name, option: option, legacy: found}, nil
}

// String is the name that was parsed.
func (e Encoding) String() string { return e.name }

func (e Encoding) notValid() error {
	const notUTF8 = "this is not UTF-8 text: save the file as UTF-8"
	switch {
	case e.option == "":
		return errors.New(notUTF8)
	case e.name == "":
		return fmt.Errorf("%s, or name its encoding with %s, such as big5, gbk, windows-1252 or utf-16le", notUTF8, e.option)
	default:
		return fmt.Errorf("this is not %s, which %s names", e.name, e.option)
	}
}

// Decode reads a file by its byte-order mark, or else in the encoding given. It yields UTF-8 whose lines all
// end in a line feed alone, and gives a [LineError] at the first character that is not valid.
func Decode(file io.Reader, e Encoding) io.Reader {
	var decoder transform.Transformer = transform.Nop
	if e.legacy != nil {
		decoder = e.legacy.NewDecoder()
	}
	decoded := transform.NewReader(file, unicode.BOMOverride(decoder))
	return transform.NewReader(decoded, &validator{encoding: e})
}

// A validator refuses what is not text, which the decoders would let through, and evens out the line endings.
type validator struct {
	encoding Encoding
	// lines counts those that have ended, and midLine says that another has begun.
	lines   int
	midLine bool
}

func (v *validator) Reset() { *v = validator{encoding: v.encoding} }

func (v *validator) Transform(dst, src []byte, atEOF bool) (written, read int, _ error) {
	for read < len(src) || atEOF && v.midLine {
		room := len(dst) - written
		if room < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		text, size, err := v.next(src[read:], room, atEOF)
		if err != nil {
			return written, read, err
		}
		if len(text) > 0 {
			v.lines += bytes.Count(text, lineFeed)
			v.midLine = !bytes.HasSuffix(text, lineFeed)
		}
		written += copy(dst[written:], text)
		read += size
	}
	return written, read, nil
}

var lineFeed = []byte("\n")

// next returns the text that the first few bytes stand for, of at most room bytes, and how many they are.
func (v *validator) next(src []byte, room int, atEOF bool) (text []byte, size int, err error) {
	if plain := plainLength(src[:min(len(src), room)]); plain > 0 {
		return src[:plain], plain, nil
	}
	c, size := utf8.DecodeRune(src)
	switch {
	case len(src) == 0: // the last line has no ending
		return lineFeed, 0, nil
	case bytes.HasPrefix(src, []byte("\r\n")):
		return lineFeed, 2, nil
	case bytes.HasPrefix(src, []byte("\r\r\n")): // text that was converted twice
		return lineFeed, 3, nil
	case !atEOF && (!utf8.FullRune(src) || c == '\r' && len(src) < 3):
		return nil, 0, transform.ErrShortSrc
	case c == '\r':
		return lineFeed, 1, nil
	case c == '\ufeff': // files that were joined have a mark at the start of each
		return nil, size, nil
	case c == 0, c == utf8.RuneError && (size == 1 || v.encoding.legacy != nil):
		return nil, 0, &LineError{v.lines + 1, v.encoding.notValid()}
	default:
		return src[:size], size, nil
	}
}

// plainLength counts the bytes at the start that need no closer look.
func plainLength(text []byte) int {
	for i, c := range text {
		if c == 0 || c == '\r' || c >= utf8.RuneSelf {
			return i
		}
	}
	return len(text)
}
