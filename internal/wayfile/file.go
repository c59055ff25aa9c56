// Package wayfile reads the files that house ways are written in, for tiles and
// for poker: their text, their YAML and their tables. What a rule means is the game's own.
package wayfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paigow/paigow/internal/textfile"
)

// These limits bound the work of one file, since a dealer takes ways from its clients.
const (
	maxRulesSize = 256 << 10
	maxRules     = 500
	maxTerms     = 2500
	maxDepth     = 8 // of then within then, and of extends
	// MaxNameLength is in characters.
	MaxNameLength = 200
)

// A Game finds and compiles its ways.
type Game[W any] struct {
	Named func(name string) (*W, error)
	Parse func(file string, data []byte, resolve func(name string) (*W, error)) (*W, error)
}

// Load compiles a file, which may extend a shipped way or a file named relative to its own.
func (g Game[W]) Load(path string, read func(string) ([]byte, error)) (*W, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return g.load([]string{filepath.Clean(path)}, data, read)
}

// load compiles the last file of chain, in which each file extends the next.
func (g Game[W]) load(chain []string, data []byte, read func(string) ([]byte, error)) (*W, error) {
	file := chain[len(chain)-1]
	return g.Parse(file, data, func(name string) (*W, error) {
		way, notShipped := g.Named(name)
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
				return g.load(longer, data, read)
			}
		}
		return nil, fmt.Errorf("there is no file %s, and %w", name, notShipped)
	})
}

// Decode returns a way's text, without the marks that word processors leave in it.
func Decode(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", errors.New("this is a workbook or an archive: save the way's table as CSV")
	}
	data, err := io.ReadAll(textfile.Decode(bytes.NewReader(data), textfile.Encoding{}))
	return strings.NewReplacer("\ufeff", "", "\u200b", "", "\u00a0", " ", "\x1a", "").Replace(textfile.Unpaste(string(data))), err
}

// A Source is the name of the file being compiled.
type Source string

// Fault is an error at a line of the file, or in the whole of it if line is 0.
func (s Source) Fault(line int, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if line > 0 {
		err = &textfile.LineError{Line: line, Err: err}
	}
	if s != "" {
		err = fmt.Errorf("%s: %w", s, err)
	}
	return err
}

// NameOfFile is the name of a way that gives itself none.
func NameOfFile(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if file == "" || CheckName("", name) != nil {
		return "unnamed"
	}
	return name
}

// CheckName refuses a name that would not print on one line.
func CheckName(whose, name string) error {
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%s name is one line of 1 to %d characters", whose, MaxNameLength)
	}
	return nil
}

// Tidy puts text on one line with single spaces.
func Tidy(text string) string { return strings.Join(strings.Fields(text), " ") }
