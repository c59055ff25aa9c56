package poker

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/paigow/paigow/internal/waylang"
)

const (
	binaryVersion = 1
	// maxCompiledSize leaves room, after base64, for the rest of a 64 KB receipt.
	maxCompiledSize = 36_000
	classBits       = 19
)

// heldRanks lists the ranks held, the joker as an ace: the largest group first, and then from the highest.
func (s cardSet) heldRanks(ranks []rank) []rank {
	g := s.groups()
	if s.hasFiveAces() {
		ranks = append(ranks, ace)
	}
	for _, group := range [...]rankSet{g.fours, g.threes, g.pairs, g.singles} {
		for ; group != 0; group = group.belowTop() {
			ranks = append(ranks, group.highest())
		}
	}
	return ranks
}

// storedOrder brings together the classes that any sensible way treats alike, so that its
// choices compress: those whose groups, flush and straights fall on the same places of heldRanks.
var storedOrder = sync.OnceValue(func() []Class {
	keys := make([]uint64, ClassCount)
	for class, cards := range &classes().cards {
		var highest, lowest rankSet
		if straights := cards.straights(); straights != 0 {
			highest, lowest = 0b11111<<straights.highest(), 0b11111<<straights.lowest()
			lowest |= lowest & 2 << (ace - 1)
		}
		key, flush := uint64(cards>>63), cards.flush()
		for _, r := range cards.heldRanks(make([]rank, 0, holdingSize)) {
			key = key<<6 | uint64((cards&ofRank(r)).count())<<3 | uint64(flush>>r&1<<2|highest>>r&1<<1|lowest>>r&1)
		}
		keys[class] = key<<classBits | uint64(class)
	}
	slices.Sort(keys)
	order := make([]Class, ClassCount)
	for i, key := range keys {
		order[i] = Class(key & (1<<classBits - 1))
	}
	return order
})

// MarshalBinary writes the compiled way in at most 36,000 bytes: its name, its choices and, if
// there is room, the names of the deciding rules. Every later version reads them. It fails for a
// table too irregular to fit, such as one filled at random.
//
// After a zero byte, "poker" and the version (1) comes a zlib stream. It has the way's name and the
// rules' names, a line each, and an empty line; then a byte for each class, 7i+j, where the front is
// its ith and jth ranks; then each class's rule as a varint, unless there is only one rule.
//
// Another version of Go may compress the same way to other bytes. So a way that was read from storage
// gives the bytes that it came from, and two ways are compared by [Way.Digest], never by these.
func (w *Way) MarshalBinary() ([]byte, error) {
	if w.stored != nil {
		return slices.Clone(w.stored), nil
	}
	var fronts, rules []byte
	for _, class := range storedOrder() {
		choice := w.compiled.Choice(class.Holding())
		held := class.Holding().cards.heldRanks(make([]rank, 0, holdingSize))
		high, low := ranksOf(choice.Code)
		fronts = append(fronts, byte(holdingSize*slices.Index(held, high)+slices.Index(held, low)))
		rules = binary.AppendUvarint(rules, uint64(choice.Rule))
	}
	var names []string
	for _, rule := range w.compiled.Rules {
		names = append(names, rule.Name)
	}
	data := pack(w.Name(), names, fronts, rules)
	if len(data) > maxCompiledSize {
		data = pack(w.Name(), []string{waylang.ByTable}, fronts, nil)
	}
	if len(data) > maxCompiledSize {
		return nil, fmt.Errorf("way %s is too irregular to store: it takes %d bytes, and a receipt has room for %d",
			w.Name(), len(data), maxCompiledSize)
	}
	return data, nil
}

func pack(name string, ruleNames []string, fronts, rules []byte) []byte {
	content := slices.Concat([]byte(name+"\n"+strings.Join(ruleNames, "\n")+"\n\n"), fronts)
	if len(ruleNames) > 1 {
		content = append(content, rules...)
	}
	packed := bytes.NewBuffer(append([]byte(waylang.CompiledPokerPrefix), binaryVersion))
	packer := zlib.NewWriter(packed)
	// A buffer takes every write.
	_, _ = packer.Write(content)
	_ = packer.Close()
	return packed.Bytes()
}

var errDamaged = errors.New("the stored way is damaged")

// UnmarshalBinary reads what [Way.MarshalBinary] wrote into a new, zero Way.
func (w *Way) UnmarshalBinary(data []byte) error {
	packed, isPoker := bytes.CutPrefix(data, []byte(waylang.CompiledPokerPrefix))
	switch {
	case w.compiled != nil:
		return errors.New("a way cannot be changed: unmarshal into a new one")
	case !isPoker || len(packed) == 0:
		return errors.New("the stored way is not one for poker")
	case packed[0] != binaryVersion:
		return fmt.Errorf("the stored way has format %d, and this version reads up to %d", packed[0], binaryVersion)
	}
	unpacker, err := zlib.NewReader(bytes.NewReader(packed[1:]))
	if err != nil {
		return errDamaged
	}
	const longestNames = waylang.MaxRuleNames * utf8.UTFMax * waylang.MaxNameLength
	content, err := io.ReadAll(io.LimitReader(unpacker, 3*ClassCount+longestNames))
	header, choices, _ := bytes.Cut(content, []byte("\n\n"))
	names := strings.SplitN(string(header), "\n", waylang.MaxRuleNames+1)
	if err != nil || len(names) < 2 || len(choices) < ClassCount {
		return errDamaged
	}
	way, err := language.Blank(names[0], names[1:])
	if err != nil || !readChoices(way, choices[:ClassCount], choices[ClassCount:]) {
		return errDamaged
	}
	w.compiled = way
	if len(data) <= maxCompiledSize {
		w.stored = slices.Clone(data)
	}
	return nil
}

// readChoices fills in every class, and reports whether each is one that a way could make.
func readChoices(way *waylang.Way[Holding], fronts, rules []byte) bool {
	for i, class := range storedOrder() {
		var rule uint64
		if len(way.Rules) > 1 {
			var size int
			rule, size = binary.Uvarint(rules)
			if size <= 0 || rule >= uint64(len(way.Rules)) {
				return false
			}
			rules = rules[size:]
		}
		cards := class.Holding().cards
		held := cards.heldRanks(make([]rank, 0, holdingSize))
		high := int(fronts[i] / holdingSize)
		low := int(fronts[i] % holdingSize)
		if max(high, low) >= len(held) {
			return false
		}
		setting := Rules{}.withFront(cards, held[high], held[low])
		if setting.front.cards == 0 || setting.isFoul() {
			return false
		}
		way.Put(class.Holding(), waylang.Choice{Code: codeOf(setting), Rule: int(rule)})
	}
	return len(rules) == 0
}
