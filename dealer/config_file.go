package dealer

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
	"github.com/paigow/paigow/paigow/sidebet"
)

// ReadConfig reads a config file as the zero [Files] does.
func ReadConfig(path string) (Config, error) { return Files{}.Config(path) }

// Config reads a YAML file. Paths in it are relative to the file.
func (f Files) Config(path string) (Config, error) {
	var config Config
	whole, err := f.readYAML(path, &config)
	if err != nil {
		return Config{}, configError{err}
	}

	config.written = whole
	beside := func(file string) string {
		if file == "" || filepath.IsAbs(file) {
			return file
		}
		return filepath.Join(filepath.Dir(path), file)
	}
	for _, file := range []*string{&config.Data, &config.SigningKey, &config.TLSCert, &config.TLSKey, &config.Wallet.SecretFile} {
		*file = beside(*file)
	}
	for i, table := range config.Tables {
		at := whole.key("tables").item(i)
		config.Tables[i].written = at
		if file := table.Options["way"]; slices.Contains([]string{".yaml", ".yml", ".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(file))) {
			if err := f.readTableWay(&config.Tables[i], beside(file)); err != nil {
				return Config{}, badConfig("%vtable %s: %w", at.key("options").key("way"), table.ID, err)
			}
			delete(table.Options, "way")
		}
	}
	return config, nil
}

// longestKeptWay is the most of a way's files that the house log keeps. A whole table for poker is longer.
const longestKeptWay = 1 << 20

// readTableWay gives a table the way in a file, and the text of that and of each file that it extends.
func (f Files) readTableWay(table *TableConfig, path string) (err error) {
	keeping := func(limit int64) func(string) ([]byte, error) {
		return func(path string) ([]byte, error) {
			source, err := f.WaySource(path, limit)
			text := string(source)
			if len(table.wayText)+len(text) > longestKeptWay || !utf8.Valid(source) {
				text = fmt.Sprintf("# compiled, or too long to keep; its SHA-256 is %x\n", sha256.Sum256(source))
			}
			if table.wayText != "" {
				table.wayText += "\n# " + filepath.Base(path) + "\n"
			}
			table.wayText += text
			return source, err
		}
	}
	if table.Game == banked.Poker {
		table.PokerWay, err = poker.LoadWay(path, keeping(poker.MaxWayFileSize))
	} else {
		table.Way, err = houseway.Load(path, keeping(houseway.MaxFileSize))
	}
	return err
}

// ReadPayTable reads a YAML file of one pay table, exactly as [ReadConfig] reads one of a
// table's pay-tables. Its lines are checked when it is priced or given to a table.
func ReadPayTable(path string) (paigow.PayTable, error) {
	table, _, err := Files{}.readPayTable(path)
	return table, err
}

// PayTable reads a pay table as [ReadPayTable] does, and checks its lines too.
func (f Files) PayTable(path string) (paigow.PayTable, error) {
	table, at, err := f.readPayTable(path)
	if err != nil {
		return table, err
	}
	if _, err := sidebet.New(table); err != nil {
		return table, fmt.Errorf("%v%w", placeInPayTable(at, table, err), err)
	}
	return table, nil
}

func (f Files) readPayTable(path string) (paigow.PayTable, place, error) {
	var table paigow.PayTable
	at, err := f.readYAML(path, &table)
	if err != nil {
		return paigow.PayTable{}, at, err
	}
	if table.Name == "" && table.Bet == "" && table.Pays == nil && table.PayLines == nil {
		err = fmt.Errorf("%s: the file is empty: a pay table is YAML with the keys name, bet and pays, or name and lines", path)
	}
	return table, at, err
}
