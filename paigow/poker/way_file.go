package poker

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/paigow/paigow/internal/wayfile"
)

// MaxWayFileSize is the most bytes that [ParseWay] accepts.
const MaxWayFileSize = 64 << 20

// ParseWay compiles a way from YAML rules, a CSV table or what [Way.MarshalBinary] wrote, told
// apart by content. File names the way in errors, and names the way itself if it has no name of
// its own; it may be empty. Resolve finds the way that this one extends; nil means [WayNamed].
// An error gives the file, the line and the cause.
func ParseWay(file string, data []byte, resolve func(name string) (*Way, error)) (*Way, error) {
	src := wayfile.Source(file)
	if len(data) > MaxWayFileSize {
		return nil, src.Fault(0, "the file is larger than %d MiB, which no way needs", MaxWayFileSize>>20)
	}
	if bytes.HasPrefix(data, []byte(CompiledWayPrefix)) {
		way := new(Way)
		return way, way.UnmarshalBinary(data)
	}
	text, err := wayfile.Decode(data)
	if err != nil {
		return nil, src.Fault(0, "%w", err)
	}
	if rows, found := wayfile.FindTable(text, "cards", "front"); found {
		return compileTable(src, rows)
	}
	if wayfile.NamedAsTable(file) {
		return nil, src.Fault(1, "a poker way's table needs a header row with the columns cards and front")
	}
	s, err := readSheet(src, text)
	if err != nil {
		return nil, err
	}
	if resolve == nil {
		resolve = WayNamed
	}
	var base *Way
	if s.Extends != "" {
		if base, err = resolve(s.Extends); err != nil {
			return nil, src.Fault(s.ExtendsLine, "extends %.100s: %w", s.Extends, err)
		}
	}
	return s.compile(base)
}

// LoadWay compiles the way in a file, fetched with read (os.ReadFile will do).
// The way may extend a shipped way, or another file named relative to its own.
func LoadWay(path string, read func(path string) ([]byte, error)) (*Way, error) {
	return wayfile.Game[Way]{Named: WayNamed, Parse: ParseWay}.Load(path, read)
}

// WriteCSV writes the way as a table with the columns cards and front, one row for each class.
// [ParseWay] reads it back.
func (w *Way) WriteCSV(out io.Writer) error {
	rows := bufio.NewWriter(out)
	fmt.Fprintln(rows, "cards,front")
	for class := range Class(ClassCount) {
		setting, _ := w.Set(class.Holding(), Rules{})
		fmt.Fprintf(rows, "%v,%s\n", class.Holding(), join(setting.front.Cards()))
	}
	return rows.Flush()
}

func compileTable(src wayfile.Source, rows wayfile.Table) (*Way, error) {
	t := &wayTable{name: wayfile.NameOfFile(string(src)), description: rows.Description}
	lines, numbers := make([]int, ClassCount), map[string]int{}
	var poor poorPlays
	var poorLine int
	s := new(situation)
	err := rows.Each(src, func(line int, cells []string, rule string) error {
		holding, err := ParseHolding(cells[0])
		if err != nil {
			return err
		}
		front, err := ParseCards(cells[1])
		if err != nil {
			return err
		}
		setting, err := Rules{}.NewSetting(holding, front...)
		if err != nil {
			return err
		}
		class := holding.Class()
		if lines[class] != 0 {
			if earlier, _ := (&Way{t}).Set(holding, Rules{}); earlier.front.value != setting.front.value {
				return fmt.Errorf("%v conflicts with line %d, which sets this class as %v", setting, lines[class], earlier)
			}
			return nil
		}
		lines[class] = line
		s.reset(holding.cards)
		if poor.note(s, s.find(choiceOf(setting.front, 0))); poor.count == 1 && poorLine == 0 {
			poorLine = line
		}
		return t.put(setting, rule, numbers)
	})
	if err != nil {
		return nil, err
	}
	if first := slices.Index(lines, 0); first >= 0 {
		last := slices.Max(lines)
		missing := len(lines) - len(slices.DeleteFunc(lines, func(line int) bool { return line == 0 }))
		return nil, src.Fault(last, "the table ends with %d of the %d classes missing, such as %v", missing, ClassCount, Class(first).Holding())
	}
	if poor.count > 0 {
		t.warnings = []string{src.Fault(poorLine, "the table %v", poor).Error()}
	}
	return &Way{t}, nil
}
