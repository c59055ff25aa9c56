// Package textfile reads files as people save them: bytes as text, text as rows, and the headings
// of a table. Ways, hand histories, pay tables and config files all come in through it.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// maxLineBytes is far above the longest receipt, which is one line of JSON.
const maxLineBytes = 16 << 20

// An Encoding is that of a file with no byte-order mark. The zero Encoding is UTF-8,
// and reads any line that is not valid as Windows-1252.
type Encoding struct {
	name     string
	encoding encoding.Encoding
}

// codePages are Windows's names for what the web's standard calls otherwise.
var codePages = map[string]string{"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5"}

// ParseEncoding takes a name from the web's Encoding Standard, such as big5, gbk or windows-1252.
func ParseEncoding(name string) (Encoding, error) {
	found, err := htmlindex.Get(cmp.Or(codePages[strings.ToLower(name)], name))
	if err != nil || found == encoding.Replacement {
		return Encoding{}, fmt.Errorf("there is no encoding %.40q: give one such as utf-8, big5, gbk, gb18030, shift_jis or windows-1252", name)
	}
	return Encoding{name, found}, nil
}

// String is the name that was parsed.
func (e Encoding) String() string { return e.name }

// A Text reads a file as UTF-8, with every line ended by a line feed.
type Text struct {
	file  io.Reader
	named Encoding
	lines *bufio.Scanner
	// line counts the lines read, and legacyLine is the first that was read as Windows-1252.
	line, legacyLine int
	startsWithZero   bool
	pending          bytes.Buffer
	err              error
}

// Decode reads a file by its byte-order mark, or else in the encoding given. It reads nothing until it is asked to.
func Decode(file io.Reader, e Encoding) *Text { return &Text{file: file, named: e} }

// Note is empty unless some of what has been read may be garbled. It then says what to do.
func (t *Text) Note() string {
	if t.legacyLine == 0 {
		return ""
	}
	return fmt.Sprintf("Line %d is not UTF-8, and was read as Windows-1252. If the file is in another encoding, name it, as in --encoding big5 or --encoding gbk.", t.legacyLine)
}

// Read hands over no more than a line, so that a program can be answered a line at a time.
func (t *Text) Read(p []byte) (int, error) {
	if t.pending.Len() == 0 {
		line, err := t.nextLine()
		if err != nil {
			return 0, err
		}
		t.pending.Write(line)
		t.pending.WriteByte('\n')
	}
	return t.pending.Read(p)
}

func (t *Text) start() error {
	file := bufio.NewReader(t.file)
	head, err := file.Peek(2)
	if bytes.IndexByte(head, 0) >= 0 || bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xef\xbb")) {
		head, err = file.Peek(4)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var text io.Reader = file
	if shown, ok := markedEncoding(head, t.named.encoding == nil); ok {
		t.named = Encoding{}
		text = transform.NewReader(file, shown.NewDecoder())
	} else if t.named.encoding != nil && t.named.encoding != unicode.UTF8 {
		text = transform.NewReader(file, t.named.encoding.NewDecoder())
	} else {
		t.startsWithZero = bytes.IndexByte(head, 0) >= 0
	}
	t.lines = bufio.NewScanner(text)
	t.lines.Buffer(make([]byte, 64<<10), maxLineBytes+len("\r\n"))
	t.lines.Split(scanLines)
	return nil
}

// markedEncoding reads a byte-order mark. Unless an encoding was named, the zeros of UTF-16 serve as one.
func markedEncoding(head []byte, byZeros bool) (encoding.Encoding, bool) {
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	byZeros = byZeros && len(head) > 3
	switch {
	case starts("\ufeff"):
		return encoding.Nop, true
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), true
	case starts("\xff\xfe"), starts("\xfe\xff"), byZeros && head[0] != 0 && head[1] == 0 && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), true
	case byZeros && head[0] == 0 && head[1] != 0 && head[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), true
	}
	return nil, false
}

// nextLine is good until the next call. An error, [io.EOF] among them, is final.
func (t *Text) nextLine() (line []byte, _ error) {
	if t.lines == nil && t.err == nil {
		t.err = t.start()
	}
	if t.err == nil {
		line, t.err = t.scan()
	}
	return line, t.err
}

func (t *Text) scan() ([]byte, error) {
	t.line++
	if !t.lines.Scan() {
		if errors.Is(t.lines.Err(), bufio.ErrTooLong) {
			return nil, fmt.Errorf("line %d is longer than the limit of %d MiB", t.line, maxLineBytes>>20)
		}
		return nil, cmp.Or(t.lines.Err(), io.EOF)
	}
	// Files that were joined have a mark at the start of each.
	line := bytes.TrimPrefix(t.lines.Bytes(), []byte("\ufeff"))
	switch valid := utf8.Valid(line); {
	case t.named.encoding != nil && (!valid || t.named.encoding != unicode.UTF8 && bytes.Contains(line, []byte("\ufffd"))):
		return nil, fmt.Errorf("line %d is not %s, which --encoding names", t.line, t.named)
	case !valid:
		t.legacyLine = cmp.Or(t.legacyLine, t.line)
		return charmap.Windows1252.NewDecoder().Bytes(line)
	}
	return line, nil
}

// scanLines ends a line at LF, CRLF or a lone CR.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	// A window keeps the search for one ending short in a file that has only the other.
	const window = 256
	for start := 0; start < len(data); start += window {
		part := data[start:min(start+window, len(data))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			// Text that was converted twice ends its lines in CR CR LF.
			end = start + cr
			switch rest := data[end+1:]; {
			case bytes.HasPrefix(rest, []byte("\n")):
				return end + 2, data[:end], nil
			case bytes.HasPrefix(rest, []byte("\r\n")):
				return end + 3, data[:end], nil
			case len(rest) < 2 && !atEOF:
				return 0, nil, nil
			}
			return end + 1, data[:end], nil
		}
		if end >= 0 {
			return start + end + 1, data[:start+end], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}
