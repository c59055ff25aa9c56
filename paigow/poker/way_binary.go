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

	"github.com/paigow/paigow/internal/wayfile"
)

// CompiledWayPrefix starts what [Way.MarshalBinary] writes, and no compiled way for tiles.
const CompiledWayPrefix = "\x00poker"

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
// After [CompiledWayPrefix] and the version (1) comes a zlib stream. It has the way's name and the
// rules' names, a line each, and an empty line; then a byte for each class, 7i+j, where the front is
// its ith and jth ranks; then each class's rule as a varint, unless there is only one rule.
func (w *Way) MarshalBinary() ([]byte, error) {
	var fronts, rules []byte
	for _, class := range storedOrder() {
		cards := classes().cards[class]
		c, held := w.choice(cards), cards.heldRanks(make([]rank, 0, holdingSize))
		high, low := c.ranks()
		fronts = append(fronts, byte(holdingSize*slices.Index(held, high)+slices.Index(held, low)))
		rules = binary.AppendUvarint(rules, uint64(c.rule()))
	}
	var names []string
	for _, rule := range w.rules {
		names = append(names, rule.Name)
	}
	pack := func(names []string) ([]byte, error) {
		parts := [][]byte{[]byte(w.name + "\n" + strings.Join(names, "\n") + "\n\n"), fronts}
		if len(names) > 1 {
			parts = append(parts, rules)
		}
		out := bytes.NewBuffer(append([]byte(CompiledWayPrefix), binaryVersion))
		packer := zlib.NewWriter(out)
		_, err := packer.Write(slices.Concat(parts...))
		err = errors.Join(err, packer.Close())
		return out.Bytes(), err
	}
	data, err := pack(names)
	if len(data) > maxCompiledSize {
		data, err = pack([]string{wayfile.ByTable})
	}
	if len(data) > maxCompiledSize {
		return nil, fmt.Errorf("way %s is too irregular to store: it takes %d bytes, and a receipt has room for %d", w.name, len(data), maxCompiledSize)
	}
	return data, err
}

// UnmarshalBinary reads what [Way.MarshalBinary] wrote into a new, zero Way.
func (w *Way) UnmarshalBinary(data []byte) error {
	damaged := errors.New("the stored way is damaged")
	data, isPoker := bytes.CutPrefix(data, []byte(CompiledWayPrefix))
	switch {
	case w.wayTable != nil:
		return errors.New("a way cannot be changed: unmarshal into a new one")
	case !isPoker || len(data) == 0:
		return errors.New("the stored way is not one for poker")
	case data[0] != binaryVersion:
		return fmt.Errorf("the stored way has format %d, and this version reads up to %d", data[0], binaryVersion)
	}
	unpacker, err := zlib.NewReader(bytes.NewReader(data[1:]))
	if err != nil {
		return damaged
	}
	data, err = io.ReadAll(io.LimitReader(unpacker, 3*ClassCount+maxRuleNames*4*wayfile.MaxNameLength))
	header, data, _ := bytes.Cut(data, []byte("\n\n"))
	names := strings.SplitN(string(header), "\n", maxRuleNames+1)
	if err != nil || len(names) < 2 || len(data) < ClassCount ||
		slices.ContainsFunc(names, func(name string) bool { return wayfile.CheckName("", name) != nil }) {
		return damaged
	}
	t, rules := &wayTable{name: names[0]}, data[ClassCount:]
	for _, name := range names[1:] {
		t.rules = append(t.rules, WayRule{Name: name, Way: t.name})
	}
	for i, class := range storedOrder() {
		var rule uint64
		if len(t.rules) > 1 {
			var size int
			if rule, size = binary.Uvarint(rules); size <= 0 || rule >= uint64(len(t.rules)) {
				return damaged
			}
			rules = rules[size:]
		}
		cards := classes().cards[class]
		held, high, low := cards.heldRanks(make([]rank, 0, holdingSize)), int(data[i]/holdingSize), int(data[i]%holdingSize)
		if max(high, low) >= len(held) {
			return damaged
		}
		setting := Rules{}.withFront(cards, held[high], held[low])
		if setting.front.cards == 0 || setting.isFoul() {
			return damaged
		}
		t.slot(cards).Store(uint32(choiceOf(setting.front, int(rule))))
	}
	if len(rules) > 0 {
		return damaged
	}
	w.wayTable = t
	return nil
}
