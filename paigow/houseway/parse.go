package houseway

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	textunicode "golang.org/x/text/encoding/unicode"
)

// MaxFileSize is the most bytes that [Parse] accepts.
const MaxFileSize = 2 << 20

// These limits bound the work of one Parse, since a dealer takes ways from its clients.
const (
	maxRulesSize  = 256 << 10
	maxRules      = 500
	maxTerms      = 2500
	maxDepth      = 8 // of then within then, and of extends
	maxNameLength = 200
)

// Parse compiles a way from YAML rules or a CSV table, told apart by content.
// File names the way in errors, and names the way itself if it has no name of
// its own; it may be empty. Resolve finds the way that this one extends; nil
// means [Named]. An error gives the file, the line and the cause.
func Parse(file string, data []byte, resolve func(name string) (*Way, error)) (*Way, error) {
	src := source(file)
	if len(data) > MaxFileSize {
		return nil, src.fault(0, "the file is larger than %d MiB, which no way needs", MaxFileSize>>20)
	}
	if resolve == nil {
		resolve = Named
	}
	text, err := decodeText(data)
	if err != nil {
		return nil, src.fault(0, "%w", err)
	}
	var t *table
	if header, found := findHeader(text); found {
		t, err = compileCSV(src, text, header)
	} else if extension := strings.ToLower(filepath.Ext(file)); extension == ".csv" || extension == ".tsv" {
		err = src.fault(1, "a way's table needs a header row with the columns tiles, front and rear")
	} else {
		t, err = compileYAML(src, text, resolve)
	}
	if err != nil {
		return nil, err
	}
	return t.way(), nil
}

// Load compiles the way in a file, fetched with read (os.ReadFile will do).
// The way may extend a shipped way, or another file named relative to its own.
func Load(path string, read func(path string) ([]byte, error)) (*Way, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return load([]string{filepath.Clean(path)}, data, read)
}

// load compiles the last file of chain, in which each file extends the next.
func load(chain []string, data []byte, read func(string) ([]byte, error)) (*Way, error) {
	file := chain[len(chain)-1]
	return Parse(file, data, func(name string) (*Way, error) {
		way, notShipped := Named(name)
		if notShipped == nil {
			return way, nil
		}
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(file), strings.ReplaceAll(name, `\`, "/"))
		}
		for _, extension := range []string{"", ".yaml", ".yml", ".csv"} {
			longer := append(slices.Clip(chain), name+extension)
			if slices.Contains(chain, name+extension) {
				return nil, fmt.Errorf("a cycle: %s", strings.Join(longer, " extends "))
			}
			data, err := read(name + extension)
			switch {
			case errors.Is(err, fs.ErrNotExist):
			case err != nil:
				return nil, err
			case len(chain) > maxDepth:
				return nil, fmt.Errorf("more than %d ways extend one another", maxDepth)
			default:
				return load(longer, data, read)
			}
		}
		return nil, fmt.Errorf("there is no file %s, and %w", name, notShipped)
	})
}

// decodeText reads UTF-8, UTF-16 with its mark, or Windows-1252, with any line ending.
func decodeText(data []byte) (string, error) {
	var err error
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New("this is a workbook or an archive: save the way's table as CSV")
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		data, err = textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		data, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is not a text file: save it as UTF-8")
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\u00a0", " ", "\x1a", "").Replace(string(data)), nil
}

// A source is the name of the file being compiled.
type source string

// fault is an error at a line of the file, or in the whole of it if line is 0.
func (s source) fault(line int, format string, args ...any) error {
	var place string
	if s != "" {
		place = string(s) + ": "
	}
	if line > 0 {
		place += fmt.Sprintf("line %d: ", line)
	}
	return fmt.Errorf("%s%w", place, fmt.Errorf(format, args...))
}

func nameOfFile(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if file == "" || checkName("", name) != nil {
		return "unnamed"
	}
	return name
}

func checkName(whose, name string) error {
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%s name is one line of 1 to %d characters", whose, maxNameLength)
	}
	return nil
}

// tidy puts text on one line with single spaces.
func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }
