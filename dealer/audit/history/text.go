package history

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	maxLineBytes = 1 << 20
	maxColumns   = 4096
	// maxCellLines is how many lines a quoted cell may run over.
	maxCellLines = 100
	// headBytes is how much of a file is looked at to tell its form.
	headBytes = 128 << 10
)

var (
	errLongLine    = errors.New("is longer than the limit of 1 MiB")
	errManyColumns = fmt.Errorf("has more than the limit of %d columns", maxColumns)
)

// A sheet yields rows of cells with their line numbers, then [io.EOF].
// The cells are good until the next call.
type sheet interface {
	next() (cells []string, line int, err error)
}

// decoded turns UTF-16 and UTF-32 into UTF-8. Windows-1252 is left to each line.
func decoded(file io.Reader, head []byte) io.Reader {
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder().Reader(file)
	case starts("\xff\xfe"), starts("\xfe\xff"), len(head) > 3 && head[0] != 0 && head[1] == 0 && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(file)
	case len(head) > 3 && head[0] == 0 && head[1] != 0 && head[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(file)
	}
	return file
}

// A textSheet reads delimited text. It stands in for encoding/csv, which lets
// one stray quote swallow the rows after it and has no limit on a line.
type textSheet struct {
	lines     *bufio.Scanner
	delimiter byte
	// width is the number of columns, once the header is known.
	width int
	line  int
	ahead []string // lines read in search of a closing quote
	cells []string
}

func newTextSheet(text io.Reader, delimiter byte) *textSheet {
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 64<<10), maxLineBytes+len("\r\n"))
	lines.Split(scanLines)
	return &textSheet{lines: lines, delimiter: delimiter}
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
			rest := data[end+1:]
			switch {
			case len(rest) < 2 && !atEOF:
				return 0, nil, nil
			case bytes.HasPrefix(rest, []byte("\n")):
				return end + 2, data[:end], nil
			case bytes.HasPrefix(rest, []byte("\r\n")):
				return end + 3, data[:end], nil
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

func (s *textSheet) scan() (string, bool) {
	if !s.lines.Scan() {
		return "", false
	}
	line := bytes.TrimPrefix(s.lines.Bytes(), []byte("\ufeff"))
	if !utf8.Valid(line) {
		line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // every byte has a meaning
	}
	return string(line), true
}

func (s *textSheet) next() ([]string, int, error) {
	text, ok := "", len(s.ahead) > 0
	if ok {
		text, s.ahead = s.ahead[0], s.ahead[1:]
	} else if text, ok = s.scan(); !ok {
		err := s.lines.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("line %d %w", s.line+1, errLongLine)
		} else if err == nil {
			err = io.EOF
		}
		return nil, 0, err
	}
	s.line++
	line := s.line
	if s.split(text) {
		s.continueQuote(text)
	}
	if len(s.cells) > maxColumns {
		return nil, 0, fmt.Errorf("line %d %w", line, errManyColumns)
	}
	return s.cells, line, nil
}

// continueQuote joins the lines that a quoted cell runs over. If the quote never
// closes, or would swallow what looks like another row, the line stands alone.
func (s *textSheet) continueQuote(first string) {
	isWhole := func(line string) bool { return s.width > 0 && strings.Count(line, string(s.delimiter)) >= s.width-1 }
	size := len(first)
	for n := 0; n < maxCellLines && size <= headBytes; n++ {
		if n == len(s.ahead) {
			line, ok := s.scan()
			if !ok {
				break
			}
			s.ahead = append(s.ahead, line)
		}
		if size += len(s.ahead[n]); isWhole(first) && isWhole(s.ahead[n]) {
			break
		}
		if strings.Contains(s.ahead[n], `"`) && !s.split(first+"\n"+strings.Join(s.ahead[:n+1], "\n")) {
			s.ahead, s.line = s.ahead[n+1:], s.line+n+1
			return
		}
	}
	s.split(first)
}

// split cuts text into cells, and reports whether a quote was left open. Such a quote is kept as text.
func (s *textSheet) split(text string) (open bool) {
	s.cells = s.cells[:0]
	if strings.IndexByte(text, '"') < 0 {
		cells := s.cells
		for end := strings.IndexByte(text, s.delimiter); end >= 0 && len(cells) <= maxColumns; end = strings.IndexByte(text, s.delimiter) {
			cells, text = append(cells, text[:end]), text[end+1:]
		}
		s.cells = append(cells, text)
		return false
	}
	for more := true; more && len(s.cells) <= maxColumns; {
		var quoted, cell string
		if inside, ok := strings.CutPrefix(strings.TrimLeft(text, " "), `"`); ok {
			if end := closingQuote(inside); end >= 0 {
				quoted, text = strings.ReplaceAll(inside[:end], `""`, `"`), inside[end+1:]
			} else {
				open = true
			}
		}
		cell, text, more = strings.Cut(text, string(s.delimiter))
		s.cells = append(s.cells, quoted+cell)
	}
	return open
}

func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return -1
}

// loadText finds the delimiter under which the head of the file has the best header.
func (l *loader) loadText(file io.Reader) error {
	text := bufio.NewReaderSize(file, headBytes)
	head, err := peek(text)
	if err != nil {
		return err
	}
	delimiter, most := byte(','), 0
	for _, candidate := range []byte(",;\t|") {
		if h, _ := l.findHeader(newTextSheet(bytes.NewReader(head), candidate)); h.known > most {
			delimiter, most = candidate, h.known
		}
	}
	if most < 2 && bytes.IndexByte(head, 0) >= 0 {
		return errors.New("this is neither text nor an XLSX workbook")
	}
	s := newTextSheet(text, delimiter)
	h, err := l.findHeader(s)
	if err != nil {
		return err
	}
	s.width, l.commaGroups = len(h.cells), delimiter == ','
	return l.loadSheet(s, h, "")
}

func peek(r *bufio.Reader) ([]byte, error) {
	head, err := r.Peek(headBytes)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}
