package dealer

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/paigow/paigow/internal/housefile"
	"github.com/paigow/paigow/internal/yamlfile"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
)

// Files reads a config file, and the ways that it names. The zero Files reads UTF-8, or what a byte-order mark says.
type Files housefile.Files

// Config reads a YAML file. Paths in it are relative to the file.
func (f Files) Config(path string) (Config, error) {
	root, err := housefile.Files(f).YAML(path)
	if err != nil {
		return Config{}, configError{err}
	}
	config := Config{written: place{path, root}}
	readPayTable := func(node yamlfile.Node) (any, error) { return housefile.PayTableAt(node) }
	if err := root.Decode(&config, yamlfile.Readers{reflect.TypeFor[paigow.PayTable](): readPayTable}); err != nil {
		return Config{}, badConfig("%s: %w", path, err)
	}

	beside := func(file string) string {
		if file == "" || filepath.IsAbs(file) {
			return file
		}
		return filepath.Join(filepath.Dir(path), file)
	}
	files := []*string{&config.Data, &config.SigningKey, &config.TLSCert, &config.TLSKey, &config.Wallet.SecretFile, &config.Brand.Logo}
	for _, file := range files {
		*file = beside(*file)
	}
	for i := range config.Tables {
		table := &config.Tables[i]
		table.written = config.written.key("tables").item(i)
		file := table.Options["way"]
		if !slices.Contains([]string{".yaml", ".yml", ".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(file))) {
			continue
		}
		if err := f.readTableWay(table, beside(file)); err != nil {
			return Config{}, badConfig("%vtable %s: %w", table.written.key("options").key("way"), table.ID, err)
		}
		delete(table.Options, "way")
	}
	return config, nil
}

// longestKeptWay is the most of a way's files that the house log keeps. A whole table for poker is longer.
const longestKeptWay = 1 << 20

// readTableWay gives a table the way in a file, and the text of that and of each file that it extends.
func (f Files) readTableWay(table *TableConfig, path string) error {
	game, err := advice.ParseGame(table.Game)
	if err != nil {
		return err
	}
	table.Way, err = game.LoadWay(path, func(path string) ([]byte, error) {
		source, err := housefile.Files(f).WaySource(path)
		if err != nil {
			return nil, err
		}
		text := string(source)
		if len(table.wayText)+len(text) > longestKeptWay || !utf8.Valid(source) {
			text = fmt.Sprintf("# compiled, or too long to keep; its SHA-256 is %x\n", sha256.Sum256(source))
		}
		if table.wayText != "" {
			table.wayText += "\n# " + filepath.Base(path) + "\n"
		}
		table.wayText += text
		return source, nil
	})
	return err
}
