package history

import (
	"iter"
	"math"
	"slices"
	"strings"
)

// blocks is a list that grows a block at a time, so that nothing in it is ever copied or moved.
type blocks[T any] struct {
	list  []*[blockSize]T
	count uint32
}

const blockSize = 1024

func (b *blocks[T]) at(i uint32) *T { return &b.list[i/blockSize][i%blockSize] }

func (b *blocks[T]) add() *T {
	if b.count%blockSize == 0 {
		b.list = append(b.list, new([blockSize]T))
	}
	b.count++
	return b.at(b.count - 1)
}

func (b *blocks[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := uint32(0); i < b.count && yield(b.at(i)); i++ {
		}
	}
}

// texts keeps millions of short texts without a string for each. Number 0 is the empty one.
type texts struct {
	pages    []*strings.Builder
	ends     blocks[uint16]
	firsts   []uint32 // the number of each page's first text
	lastText string
}

// add gives a text its number. Beyond 64 KiB it is cut.
func (t *texts) add(text string) uint32 {
	const pageSize = math.MaxUint16
	if text == "" {
		return 0
	}
	if text = text[:min(len(text), pageSize)]; text == t.lastText {
		return t.ends.count
	}
	if len(t.pages) == 0 || t.pages[len(t.pages)-1].Len()+len(text) > pageSize {
		t.pages, t.firsts = append(t.pages, &strings.Builder{}), append(t.firsts, t.ends.count+1)
		t.pages[len(t.pages)-1].Grow(pageSize)
	}
	page := t.pages[len(t.pages)-1]
	page.WriteString(text)
	*t.ends.add(), t.lastText = uint16(page.Len()), page.String()[page.Len()-len(text):]
	return t.ends.count
}

func (t *texts) text(number uint32) string {
	if number == 0 {
		return ""
	}
	page, isFirst := slices.BinarySearch(t.firsts, number)
	if isFirst {
		return t.pages[page].String()[:*t.ends.at(number - 1)]
	}
	return t.pages[page-1].String()[*t.ends.at(number - 2):*t.ends.at(number - 1)]
}
