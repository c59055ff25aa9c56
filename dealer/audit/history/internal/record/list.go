package record

import (
	"iter"
	"strings"
)

// A List grows a block at a time. Pointers into it stay good, and growing never needs room for a second copy.
type List[T any] struct {
	blocks []*[blockSize]T
	count  uint32
}

const blockSize = 1024

// Len is the number of items.
func (l *List[T]) Len() uint32 { return l.count }

// At is the item with an index.
func (l *List[T]) At(i uint32) *T { return &l.blocks[i/blockSize][i%blockSize] }

// Add appends an item, and returns where it is kept.
func (l *List[T]) Add(item T) *T {
	if l.count%blockSize == 0 {
		l.blocks = append(l.blocks, new([blockSize]T))
	}
	kept := l.At(l.count)
	*kept = item
	l.count++
	return kept
}

// All yields the items in order.
func (l *List[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range l.count {
			if !yield(l.At(i)) {
				return
			}
		}
	}
}

// Texts gives texts numbers, for structures that must hold no pointer. Number 0 is the empty text.
//
// A block of texts shares one string. With a string for each, a million shuffled rows take a tenth more memory.
type Texts struct {
	blocks []*strings.Builder
	// ends says where each text ends in its block.
	ends List[uint32]
}

// Add gives a text a new number, unless it is the same as the last.
func (t *Texts) Add(text string) uint32 {
	if text == "" {
		return 0
	}
	if text == t.Text(t.ends.Len()) {
		return t.ends.Len()
	}
	if t.ends.Len()%blockSize == 0 {
		t.blocks = append(t.blocks, &strings.Builder{})
		t.blocks[len(t.blocks)-1].Grow(blockSize * min(len(text), maxTimeLength)) // the texts of a block tend to be alike
	}
	block := t.blocks[len(t.blocks)-1]
	block.WriteString(text)
	t.ends.Add(uint32(block.Len()))
	return t.ends.Len()
}

// Text undoes [Texts.Add].
func (t *Texts) Text(number uint32) string {
	if number == 0 {
		return ""
	}
	i := number - 1
	var start uint32
	if i%blockSize > 0 {
		start = *t.ends.At(i - 1)
	}
	return t.blocks[i/blockSize].String()[start:*t.ends.At(i)]
}
