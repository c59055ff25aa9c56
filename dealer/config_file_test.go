package dealer_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/internal/housefile"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow"
)

func yamlFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "casino.yaml")
	dt.Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// geeJoonPaying is a pay table on one line.
func geeJoonPaying(text string) string {
	return "{name: ours, bet: pair-fortunes, pays: {gee-joon-and-teen: 300, two-pairs: 025, mixed-pair: 4, " +
		"identical-pair: 3, gee-joon: " + text + "}}"
}

// wholeNumberReaders each read a number from line 2 of a file.
var wholeNumberReaders = map[string]func(t *testing.T, text string) (int64, error){
	"a pay table's file": func(t *testing.T, text string) (int64, error) {
		table, err := housefile.Files{}.PayTable(yamlFile(t, "\n"+geeJoonPaying(text)))
		return messages.FromPayTable(table).GetPays()["gee-joon"], err
	},
	"a table's pay table": func(t *testing.T, text string) (int64, error) {
		config, err := dealer.Files{}.Config(yamlFile(t, "tables:\n- pay-tables: ["+geeJoonPaying(text)+"]"))
		if err != nil {
			return 0, err
		}
		return messages.FromPayTable(config.Tables[0].PayTables[0]).GetPays()["gee-joon"], nil
	},
	"a limit": func(t *testing.T, text string) (int64, error) {
		config, err := dealer.Files{}.Config(yamlFile(t, "limits:\n  streams: "+text))
		return int64(config.Limits.Streams), err
	},
	"a merged alias": func(t *testing.T, text string) (int64, error) {
		config, err := dealer.Files{}.Config(yamlFile(t, "tables:\n- id: &n "+text+"\nlimits: {<<: [{streams: *n}]}"))
		if err == nil && config.Tables[0].ID != strings.Trim(text, `"`) {
			t.Errorf("the text %s became %s", text, config.Tables[0].ID)
		}
		return int64(config.Limits.Streams), err
	},
}

func TestAWholeNumberIsReadAsWrittenOrRefusedWithItsLine(t *testing.T) {
	t.Parallel()
	for name, read := range wholeNumberReaders {
		for text, want := range map[string]int64{
			"25": 25, "025": 25, "0100": 100, "08": 8, "+25": 25, `"25"`: 25, "25.0": 25, "25.00": 25,
			"1_000": 1000, "1e3": 1000, "2.5E+1": 25, "0x19": 25, "0o31": 25, "9007199254740993.0": 9007199254740993,
		} {
			if strings.Contains(name, "pay table") && want > paigow.MaxPays {
				continue
			}
			if got, err := read(t, text); got != want || err != nil {
				t.Errorf("%s: %s is read as %d, %v; want %d", name, text, got, err, want)
			}
		}
		for _, text := range []string{
			"7.5", "0.5", "1.000", "25.000", "1.000.000", "1,000", "7,5", "1 000", "25e-1", "1e99", "25:1", "1:30", "15/2",
			"yes", "true", ".inf", "-.inf", ".nan", "9223372036854775808", "2026-03-14", "[25]", `""`,
		} {
			if strings.Contains(name, "pay table") && slices.Contains([]string{"7.5", "0.5", "25:1", "1:30", "15/2"}, text) {
				continue // these are odds
			}
			if got, err := read(t, text); err == nil || !strings.Contains(err.Error(), "casino.yaml: line 2: ") {
				t.Errorf("%s: %s is read as %d, %v", name, text, got, err)
			}
		}
	}
}

func TestEveryPayThatWouldBeMisreadIsNamed(t *testing.T) {
	t.Parallel()
	_, err := dealer.Files{}.Config("testdata/pays-misread.yaml")
	if !errors.Is(err, dealer.ErrConfig) || !strings.Contains(err.Error(), "line 4: gee-joon-and-teen: the point in `1.000`") {
		t.Errorf("got %v", err)
	}
}

func TestAPayThatIsNotAWholeNumberIsKeptExactly(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"7.5", "15/2", "15 to 2", "15:2", "push", "drop"} {
		read, err := housefile.Files{}.PayTable(yamlFile(t, geeJoonPaying(text)))
		table := messages.FromPayTable(read)
		if err != nil || len(table.Pays) != 4 || table.Pays["two-pairs"] != 25 || len(table.Lines) != 1 || table.Lines[0].Pays != text {
			t.Errorf("%s is read as %+v, %v", text, table, err)
		}
	}
}

func TestOptionsKeepTheirSpelling(t *testing.T) {
	t.Parallel()
	config, err := dealer.Files{}.Config(yamlFile(t, "guest-balance: 0100\nno-guests: yes\nhttp: off\n"+
		"tables: [{id: 007, options: {min-wager: 025, max-wager: 1.000, co-bank: no}}]\n---\n"))
	dt.Must(t, err)
	got := fmt.Sprintln(config.GuestBalance, config.NoGuests, config.HTTP, config.Tables[0].ID, config.Tables[0].Options)
	if want := "0100 true off 007 map[co-bank:no max-wager:1.000 min-wager:025]\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestNoPartOfAFileIsDropped(t *testing.T) {
	t.Parallel()
	var manyKeys, manyAliases strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&manyKeys, "k%d: 1\n", i)
	}
	manyAliases.WriteString("tables:\n- &t0 {id: a}\n")
	for i := range 60 {
		fmt.Fprintf(&manyAliases, "- &t%d {<<: [*t%d, *t%d]}\n", i+1, i, i)
	}
	for text, words := range map[string]string{
		"currency: USD\ncurrency: EUR":                       "line 2: currency is given twice, first on line 1",
		"tables: [{options: {&k fee: 1,\n *k : 2}}]":         "line 2: fee is given twice",
		"tables: [{options: {max-wager: 1,000.00}}]":         "line 1: a comma cuts `000.00` off",
		"tables: [{options: {null: 1}}]":                     "line 1: there is no setting null",
		"currency: USD\n---\ntabels: []":                     "line 2: it holds more than one YAML document",
		"currency: USD\n---\ntables: [":                      "line 3",
		"grace: 30":                                          "line 1: grace: expected a time such as 30s",
		"grace: 1:30":                                        "line 1: grace: expected a time such as 30s",
		"plaintext: 1":                                       "line 1: plaintext: expected true or false",
		"limits: &l {<<: *l}":                                "contains itself",
		"limits: {<<: 3}":                                    "line 1: << takes keys and values",
		manyAliases.String():                                 "counting each use of an alias",
		manyKeys.String():                                    "limit of 1000 keys",
		"#" + strings.Repeat(" ", 4<<20) + "\ncurrency: USD": "limit of 4 MiB",
	} {
		if _, err := (dealer.Files{}).Config(yamlFile(t, text)); !errors.Is(err, dealer.ErrConfig) ||
			!strings.Contains(err.Error(), words) {
			t.Errorf("%.60q: %v; want %q", text, err, words)
		}
	}
	for text, words := range map[string]string{"": "the file is empty", "name: a\n---\nname: b": "more than one YAML document"} {
		if _, err := (housefile.Files{}).PayTable(yamlFile(t, text)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: %v; want %q", text, err, words)
		}
	}
}
