package textfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

const (
	// MaxColumns is the most cells that a row may have.
	MaxColumns = 4096
	// MaxTitleRows is how many rows, other than blank ones, may stand above a header.
	MaxTitleRows = 100

	maxRowBytes = 1 << 20
	// maxCellLines is how many lines a quoted cell may run over.
	maxCellLines = 100
	// headBytes is how much of a file is searched for its header, and for the end of a quoted cell.
	headBytes = 128 << 10
)

// ErrNotText is the error for a file that has zero bytes in it, and nothing like a header.
var ErrNotText = errors.New("this is not a text file")

// Rows reads delimited text. It hands encoding/csv one row at a time, since
// that would let one stray quote swallow the rows after it.
type Rows struct {
	more  func() ([]byte, error)
	ahead [][]byte // lines read, and not yet used
	line  int
	// width is the number of cells in the header.
	width int

	row      bytes.Reader
	buffered *bufio.Reader
	records  *csv.Reader
	cell     *regexp.Regexp
}

// Rows reads the text as a table, from its first line. The delimiter is the comma, semicolon, tab
// or bar under which one of the first rows is most like a header: known counts the columns that a row names.
func (t *Text) Rows(known func(cells []string) int) (*Rows, error) {
	var head [][]byte
	for size := 0; size < headBytes; {
		line, err := t.nextLine()
		if err != nil {
			break // it comes again, after the rows before it
		}
		head, size = append(head, slices.Clone(line)), size+len(line)+1
	}
	best, most := newRows(',', head, t.nextLine), 0
	for _, delimiter := range ",;\t|" {
		trial := newRows(delimiter, head, func() ([]byte, error) { return nil, io.EOF })
		for rows := 0; rows <= MaxTitleRows; {
			cells, _, err := trial.Next()
			if err != nil {
				break
			}
			if strings.TrimSpace(strings.Join(cells, "")) == "" {
				continue
			}
			rows++
			if count := known(cells); count > most {
				best, most = newRows(delimiter, head, t.nextLine), count
				best.width = len(cells)
			}
		}
	}
	hasZero := func(line []byte) bool { return bytes.IndexByte(line, 0) >= 0 }
	if most < 2 && (t.startsWithZero || slices.ContainsFunc(head, hasZero)) {
		return nil, ErrNotText
	}
	return best, nil
}

func newRows(delimiter rune, head [][]byte, more func() ([]byte, error)) *Rows {
	r := &Rows{ahead: slices.Clip(head), more: more}
	r.buffered = bufio.NewReader(&r.row)
	r.records = csv.NewReader(r.buffered)
	r.records.Comma, r.records.FieldsPerRecord, r.records.ReuseRecord = delimiter, -1, true
	return r
}

// Delimiter is what parts the cells.
func (r *Rows) Delimiter() rune { return r.records.Comma }

// Next returns a row's cells and its first line, and after the last row [io.EOF].
// A blank line has no cells. The slice is good until the next call.
func (r *Rows) Next() (cells []string, line int, err error) {
	var text []byte
	if len(r.ahead) > 0 {
		text, r.ahead = r.ahead[0], r.ahead[1:]
	} else if text, err = r.more(); err != nil {
		return nil, 0, err
	}
	r.line++
	line = r.line
	if len(text) > maxRowBytes {
		return nil, 0, fmt.Errorf("line %d is longer than the limit of %d MiB", line, maxRowBytes>>20)
	}
	if cells, err = r.parse(text); err != nil {
		cells, err = r.parseLoosely(slices.Clone(text))
	}
	if err != nil {
		return nil, 0, &LineError{line, err}
	}
	if len(cells) > MaxColumns {
		return nil, 0, fmt.Errorf("line %d has more than the limit of %d columns", line, MaxColumns)
	}
	return cells, line, nil
}

func (r *Rows) parse(text []byte) ([]string, error) {
	if len(text) == 0 {
		return nil, nil
	}
	r.row.Reset(text)
	r.buffered.Reset(&r.row)
	return r.records.Read()
}

// parseLoosely reads a line that is not a whole row of strict CSV.
func (r *Rows) parseLoosely(text []byte) ([]string, error) {
	delimiter := string(r.Delimiter())
	opens := bytes.HasPrefix(bytes.TrimLeft(text, " "), []byte(`"`)) || bytes.Contains(text, []byte(delimiter+`"`)) || bytes.Contains(text, []byte(` "`))
	r.records.LazyQuotes, r.records.TrimLeadingSpace = !opens, delimiter != "\t"
	defer func() { r.records.LazyQuotes, r.records.TrimLeadingSpace = false, false }()
	if cells, err := r.parse(text); err == nil {
		return cells, nil
	}
	if joined, lines := r.untilQuoteCloses(text); lines > 0 {
		if cells, err := r.parse(joined); err == nil && r.row.Len()+r.buffered.Buffered() == 0 {
			r.ahead, r.line = r.ahead[lines:], r.line+lines
			return cells, nil
		}
	}
	return r.parse(r.requote(text))
}

// untilQuoteCloses joins the lines that a quoted cell runs over, and says how many it added.
// It adds none if the quote never closes, or would swallow what looks like another row.
func (r *Rows) untilQuoteCloses(first []byte) (joined []byte, lines int) {
	isWhole := func(line []byte) bool {
		return r.width > 0 && bytes.Count(line, []byte{byte(r.Delimiter())}) >= r.width-1
	}
	joined = slices.Clip(first)
	for quotes := bytes.Count(first, []byte(`"`)); quotes%2 == 1; lines++ {
		if lines == len(r.ahead) {
			line, err := r.more()
			if err != nil {
				return nil, 0
			}
			r.ahead = append(r.ahead, slices.Clone(line))
		}
		next := r.ahead[lines]
		if lines == maxCellLines || len(joined) > headBytes || isWhole(first) && isWhole(next) {
			return nil, 0
		}
		joined, quotes = append(append(joined, '\n'), next...), quotes+bytes.Count(next, []byte(`"`))
	}
	return joined, lines
}

// requote drops the space around a quoted cell, and makes any other quote part of its cell's text.
func (r *Rows) requote(text []byte) (strict []byte) {
	if r.cell == nil {
		r.cell = regexp.MustCompile(strings.ReplaceAll(`(?: *("(?:[^"]|"")*") *|([^,]*)),`, ",", regexp.QuoteMeta(string(r.Delimiter()))))
	}
	var cells [][]byte
	for _, match := range r.cell.FindAllSubmatch(append(text, byte(r.Delimiter())), MaxColumns+1) {
		if match[1] == nil {
			match[1] = fmt.Appendf(nil, `"%s"`, bytes.ReplaceAll(match[2], []byte(`"`), []byte(`""`)))
		}
		cells = append(cells, match[1])
	}
	return bytes.Join(cells, []byte{byte(r.Delimiter())})
}
