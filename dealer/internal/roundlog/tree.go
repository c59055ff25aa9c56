// Package roundlog keeps a table's finished rounds in a Merkle log with signed checkpoints.
// Its records are the rounds in order. A [Numbering] gives each round's place, and place n is record n-1.
package roundlog

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
)

// Leaf is the hash of a round: of its entries as stored, each after its 4-byte length.
func Leaf(entries [][]byte) tlog.Hash {
	var record []byte
	for _, entry := range entries {
		record = binary.BigEndian.AppendUint32(record, uint32(len(entry)))
		record = append(record, entry...)
	}
	return tlog.RecordHash(record)
}

// Sealed reads a log from the hashes that were stored with the round at each place.
// The round that completes a subtree stores that subtree's hash.
type Sealed func(place int64) (hashes []byte, err error)

// ReadHashes implements [tlog.HashReader].
func (sealed Sealed) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	hashes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		level, n := tlog.SplitStoredHashIndex(index)
		place := (n + 1) << level
		stored, err := sealed(place)
		if err != nil {
			return nil, err
		}
		if len(stored) < (level+1)*tlog.HashSize {
			return nil, fmt.Errorf("the log has lost a hash of the round at place %d", place)
		}
		copy(hashes[i][:], stored[level*tlog.HashSize:])
	}
	return hashes, nil
}

// A Tree is as much of a log as it takes to add to it: the latest whole
// subtree of each height. The zero Tree is an empty log.
type Tree struct {
	size int64
	edge []tlog.Hash
}

// Load reads the tree of a log that has the given number of rounds.
func Load(size int64, sealed Sealed) (Tree, error) {
	indexes := make([]int64, bits.Len64(uint64(size)))
	for level := range indexes {
		indexes[level] = tlog.StoredHashIndex(level, size>>level-1)
	}
	edge, err := sealed.ReadHashes(indexes)
	return Tree{size, edge}, err
}

// Size is the number of rounds in the log.
func (t *Tree) Size() int64 { return t.size }

// Append adds a round, and returns the hashes to store with it.
func (t *Tree) Append(leaf tlog.Hash) []byte {
	t.edge = slices.Clone(t.edge) // a copy of the tree stays as it was
	stored, hash := []byte(nil), leaf
	for level := 0; ; level++ {
		stored = append(stored, hash[:]...)
		if level == len(t.edge) {
			t.edge = append(t.edge, tlog.Hash{})
		}
		sibling := t.edge[level]
		t.edge[level] = hash
		if t.size>>level&1 == 0 {
			break
		}
		hash = tlog.NodeHash(sibling, hash)
	}
	t.size++
	return stored
}

// Root is the hash of the whole log.
func (t *Tree) Root() tlog.Hash {
	root, _ := tlog.TreeHash(t.size, tlog.HashReaderFunc(func(indexes []int64) ([]tlog.Hash, error) {
		hashes := make([]tlog.Hash, len(indexes))
		for i, index := range indexes {
			level, _ := tlog.SplitStoredHashIndex(index)
			hashes[i] = t.edge[level]
		}
		return hashes, nil
	})) // the reader cannot fail
	return root
}
