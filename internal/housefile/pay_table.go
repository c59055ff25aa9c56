package housefile

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/paigow/paigow/internal/yamlfile"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/sidebet"
)

// These bound the work of aliases. A bet's own limits are tighter, and are checked once it has been read.
const (
	maxPayLines      = 64
	maxConditionText = 2000
)

// PayTable is [Files.ReadPayTable] for a file on disk.
func (f Files) PayTable(path string) (paigow.PayTable, error) { return fromDisk(path, f.ReadPayTable) }

// ReadPayTable reads and checks a YAML file of one pay table.
func (f Files) ReadPayTable(file io.Reader) (paigow.PayTable, error) {
	root, err := f.readYAML(file)
	if err != nil {
		return paigow.PayTable{}, err
	}
	if root.IsNull() {
		return paigow.PayTable{}, errors.New("the file is empty: a pay table is YAML with the keys name, bet and pays, or name and lines")
	}
	return PayTableAt(root)
}

// PayTableAt reads and checks a pay table, wherever in a file it is written.
func PayTableAt(node yamlfile.Node) (paigow.PayTable, error) {
	var r payTableReader
	if err := eachEntry("a pay table", node, r.readEntry); err != nil {
		return r.table, err
	}
	bet, err := sidebet.New(r.table)
	if err == nil {
		err = bet.CheckLines()
	}
	if ofEnvy, found := errors.AsType[*sidebet.EnvyError](err); found {
		return r.table, yamlfile.AtLine(r.envyLines[ofEnvy.Line], err)
	}
	if ofLine, found := errors.AsType[*sidebet.LineError](err); found {
		return r.table, yamlfile.AtLine(r.fileLines[ofLine.Index], err)
	}
	return r.table, yamlfile.AtLine(node.Line(), err)
}

type payTableReader struct {
	table paigow.PayTable
	// fileLines has the line of the file for each of the table's PayLines.
	fileLines []int
	// envyLines has the line of the file for each sum of envy, by its name, and for the envy as a whole under "".
	envyLines map[string]int
}

func eachEntry(what string, mapping yamlfile.Node, read func(yamlfile.Entry) error) error {
	entries, isMapping := mapping.Entries()
	if !isMapping && !mapping.IsNull() {
		return mapping.Expected(what, "keys and values")
	}
	for _, entry := range entries {
		if err := read(entry); err != nil {
			return err
		}
	}
	return nil
}

func readText(entry yamlfile.Entry) (string, error) {
	if entry.Value.IsNull() {
		return "", nil
	}
	text, isText := entry.Value.Text()
	if !isText {
		return "", entry.Value.Expected(entry.Key, "one value")
	}
	return text, nil
}

func (r *payTableReader) readEntry(entry yamlfile.Entry) (err error) {
	switch entry.Key {
	case "name":
		r.table.Name, err = readText(entry)
	case "bet":
		r.table.Bet, err = readText(entry)
	case "game":
		r.table.Game, err = readText(entry)
	case "pays":
		err = eachEntry(entry.Key, entry.Value, r.readShippedLine)
	case "lines":
		err = r.readLines(entry)
	case "envy":
		r.envyLines = map[string]int{"": entry.Line}
		err = eachEntry(entry.Key, entry.Value, r.readEnvyEntry)
	default:
		err = entry.Errorf("there is no setting %.60s", entry.Key)
	}
	return err
}

func (r *payTableReader) add(line paigow.PayLine, fileLine int) error {
	if len(r.fileLines) == maxPayLines {
		return yamlfile.AtLine(fileLine, errors.New("this has more lines than any side bet"))
	}
	r.table.PayLines = append(r.table.PayLines, line)
	r.fileLines = append(r.fileLines, fileLine)
	return nil
}

func (r *payTableReader) readShippedLine(entry yamlfile.Entry) error {
	pays, err := readPayout(entry)
	if err != nil {
		return err
	}
	return r.add(paigow.PayLine{Name: entry.Key, Pays: pays}, entry.Line)
}

func (r *payTableReader) readLines(entry yamlfile.Entry) error {
	items, isList := entry.Value.Items()
	if !isList && !entry.Value.IsNull() {
		return entry.Value.Expected(entry.Key, "a list")
	}
	for _, item := range slices.DeleteFunc(items, yamlfile.Node.IsNull) {
		var line paigow.PayLine
		if err := eachEntry(entry.Key, item, func(e yamlfile.Entry) error { return readLineEntry(&line, e) }); err != nil {
			return err
		}
		if err := r.add(line, item.Line()); err != nil {
			return err
		}
	}
	return nil
}

func (r *payTableReader) readEnvyEntry(entry yamlfile.Entry) (err error) {
	switch entry.Key {
	case "from":
		r.table.Envy.From, err = readAmount(entry)
	case "pays":
		r.table.Envy.Pays = map[string]paigow.Cents{}
		err = eachEntry(entry.Key, entry.Value, r.readEnvySum)
	default:
		err = entry.Errorf("envy takes from and pays, not %.60s", entry.Key)
	}
	return err
}

func (r *payTableReader) readEnvySum(entry yamlfile.Entry) (err error) {
	r.envyLines[entry.Key] = entry.Line
	r.table.Envy.Pays[entry.Key], err = readAmount(entry)
	return err
}

func readAmount(entry yamlfile.Entry) (paigow.Cents, error) {
	text, _ := entry.Value.Text()
	amount, err := paigow.ParseCents(text)
	if err != nil {
		return 0, entry.Value.Expected(entry.Key, "a sum of money such as 5 or 2.50")
	}
	return amount, nil
}

// readLineEntry takes a line's conditions beside its name, as a house way's rule has them, or under when, as the API does.
func readLineEntry(line *paigow.PayLine, entry yamlfile.Entry) (err error) {
	switch entry.Key {
	case "name":
		line.Name, err = readText(entry)
	case "pays":
		line.Pays, err = readPayout(entry)
	case "when":
		err = eachEntry(entry.Key, entry.Value, func(e yamlfile.Entry) error { return readCondition(&line.When, e) })
	case "banker":
		err = eachEntry(entry.Key, entry.Value, func(e yamlfile.Entry) error { return readCondition(&line.Banker, e) })
		if err == nil && line.Banker == nil {
			err = entry.Errorf("banker needs conditions under it, such as {hand: ace high}")
		}
	default:
		err = readCondition(&line.When, entry)
	}
	return err
}

// readCondition writes a list with commas, which means the same in a way.
func readCondition(conditions *map[string]string, entry yamlfile.Entry) error {
	if _, twice := (*conditions)[entry.Key]; twice {
		return entry.Errorf("%.60s is given twice", entry.Key)
	}
	var texts []string
	size := 0
	for _, item := range entry.Value.AsList() {
		text, isText := item.Text()
		size += len(text)
		if !isText || size > maxConditionText {
			return entry.Value.Expected(entry.Key, "one value or a short list")
		}
		texts = append(texts, text)
	}
	if *conditions == nil {
		*conditions = map[string]string{}
	}
	(*conditions)[entry.Key] = strings.Join(texts, ", ")
	return nil
}

// readPayout writes a whole number in plain decimal, and leaves odds as they are.
func readPayout(entry yamlfile.Entry) (string, error) {
	whole, err := entry.Value.Whole(entry.Key)
	if err == nil || errors.Is(err, yamlfile.ErrPoint) {
		return strconv.FormatInt(whole, 10), err
	}
	text, err := readText(entry)
	if err != nil || strings.EqualFold(text, sidebet.Drop) {
		return text, err
	}
	if _, err := sidebet.ParsePayout(text); err != nil {
		return "", entry.Value.Errorf("%.60s: %w", entry.Key, err)
	}
	return text, nil
}
