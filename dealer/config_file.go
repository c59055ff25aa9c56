package dealer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// ReadConfig reads a YAML file. Paths in it are relative to the file.
func ReadConfig(path string) (Config, error) {
	var config Config
	err := readYAML(path, &config)
	if err != nil {
		return Config{}, configError{err}
	}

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
		if file := table.Options["way"]; slices.Contains([]string{".yaml", ".yml", ".csv"}, strings.ToLower(filepath.Ext(file))) {
			if table.Game == banked.Poker {
				config.Tables[i].PokerWay, err = poker.LoadWay(beside(file), os.ReadFile)
			} else {
				config.Tables[i].Way, err = houseway.Load(beside(file), os.ReadFile)
			}
			if err != nil {
				return Config{}, badConfig("%s: table %s: %w", path, table.ID, err)
			}
			delete(table.Options, "way")
		}
	}
	return config, nil
}

// ReadPayTable reads a YAML file of one pay table, exactly as [ReadConfig] reads one of a
// table's pay-tables. Its lines are checked when it is priced or given to a table.
func ReadPayTable(path string) (paigow.PayTable, error) {
	var table paigow.PayTable
	if err := readYAML(path, &table); err != nil {
		return paigow.PayTable{}, err
	}
	if table.Name == "" && table.Bet == "" && table.Pays == nil && table.PayLines == nil {
		return table, fmt.Errorf("%s: the file is empty: a pay table is YAML with the keys name, bet and pays, or name and lines", path)
	}
	return table, nil
}
