package waylang

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/yamlfile"
)

// Parse compiles a way from YAML rules or a CSV table, told apart by content. File may be empty.
// Resolve finds the way that this one extends. An error gives the file, the line and the cause.
func (l *Language[H, S]) Parse(file string, data []byte, resolve func(name string) (*Way[H], error)) (*Way[H], error) {
	w, err := l.parse(file, data, resolve)
	if err != nil {
		return nil, inFile(file, err)
	}
	return w, nil
}

func (l *Language[H, S]) parse(file string, data []byte, resolve func(string) (*Way[H], error)) (*Way[H], error) {
	if len(data) > l.MaxFileSize {
		return nil, fmt.Errorf("the file is larger than %d MiB, which no way for %s needs", l.MaxFileSize>>20, l.Game)
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	if table, found := findTable(text, l.Columns); found {
		return l.compileTable(file, table)
	}
	if slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(file))) {
		return nil, faultAt(1, "a way's table needs a header row with the columns %s", List(l.Columns, "and"))
	}
	s, err := l.readSheet(file, text)
	if err != nil {
		return nil, err
	}
	var base *Way[H]
	if s.extends != "" {
		if base, err = resolve(s.extends); err != nil {
			return nil, faultAt(s.extendsLine, "extends %.100s: %w", s.extends, err)
		}
	}
	return s.compile(file, base)
}

func inFile(file string, err error) error {
	if file == "" {
		return err
	}
	return fmt.Errorf("%s: %w", file, err)
}

// invisibleMarks are those that word processors leave in text.
var invisibleMarks = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u00a0", " ", "\x1a", "")

func decode(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", errors.New("this is a workbook or an archive: save the way's table as CSV")
	}
	data, err := io.ReadAll(textfile.Decode(bytes.NewReader(data), textfile.Encoding{}))
	return invisibleMarks.Replace(textfile.Unpaste(string(data))), err
}

// Clues are what a way's file shows of its game before it is compiled. Any may be empty.
type Clues struct {
	// Game and Extends are the values of those keys, in rules.
	Game, Extends string
	// Pieces is "tiles" or "cards", for a table whose header can be only one game's.
	Pieces string
}

// ReadClues finds none in a faulty file, whose fault is reported when it is compiled.
func ReadClues(data []byte) Clues {
	text, _ := decode(data[:min(len(data), maxRulesSize)])
	_, ofTiles := findTable(text, []string{"tiles", "front", "rear"})
	_, ofCards := findTable(text, []string{"cards", "front"})
	switch {
	case ofTiles && ofCards:
		return Clues{}
	case ofTiles:
		return Clues{Pieces: "tiles"}
	case ofCards:
		return Clues{Pieces: "cards"}
	}
	root, err := yamlfile.Parse(text)
	if err != nil {
		return Clues{}
	}
	return Clues{Game: strings.ToLower(valueOf(root, "game")), Extends: valueOf(root, "extends")}
}

// A Loader follows extends from one file to another.
type Loader[W any] struct {
	// Read fetches a file, Named finds a shipped way, and Parse compiles one file.
	Read  func(path string) ([]byte, error)
	Named func(name string) (W, error)
	Parse func(file string, data []byte, resolve func(name string) (W, error)) (W, error)
}

// Load compiles a file, which may extend a shipped way or a file named relative to its own.
func (l Loader[W]) Load(path string) (none W, _ error) {
	data, err := l.Read(path)
	if err != nil {
		return none, err
	}
	return l.load([]string{filepath.Clean(path)}, data)
}

// load compiles the last file of a chain, in which each file extends the next.
func (l Loader[W]) load(chain []string, data []byte) (W, error) {
	return l.Parse(chain[len(chain)-1], data, func(name string) (W, error) { return l.loadExtended(chain, name) })
}

func (l Loader[W]) loadExtended(chain []string, name string) (none W, _ error) {
	way, notShipped := l.Named(name)
	if notShipped == nil {
		return way, nil
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(chain[len(chain)-1]), strings.ReplaceAll(name, `\`, "/"))
	}
	for _, extension := range []string{"", ".yaml", ".yml", ".csv"} {
		longer := append(slices.Clip(chain), name+extension)
		if slices.Contains(chain, name+extension) {
			return none, fmt.Errorf("a cycle: %s", strings.Join(longer, " extends "))
		}
		data, err := l.Read(name + extension)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return none, err
		case len(chain) > maxDepth:
			return none, fmt.Errorf("more than %d ways extend one another", maxDepth)
		default:
			return l.load(longer, data)
		}
	}
	return none, fmt.Errorf("there is no file %s, and %w", name, notShipped)
}
