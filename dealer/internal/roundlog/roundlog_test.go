package roundlog

import (
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"
)

func TestTreeAgreesWithTlogAtEverySize(t *testing.T) {
	var tree Tree
	stored := map[int64][]byte{}
	sealed := Sealed(func(round int64) ([]byte, error) { return stored[round], nil })
	var plain []tlog.Hash
	readPlain := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, _ error) {
		for _, index := range indexes {
			hashes = append(hashes, plain[index])
		}
		return hashes, nil
	})
	for round := int64(1); round <= 70; round++ {
		if round%3 == 0 {
			var err error
			if tree, err = Load(round-1, sealed); err != nil {
				t.Fatal(err)
			}
		}
		leaf := Leaf([][]byte{{byte(round)}})
		stored[round] = tree.Append(leaf)
		added, _ := tlog.StoredHashesForRecordHash(round-1, leaf, readPlain)
		plain = append(plain, added...)

		if want, _ := tlog.TreeHash(round, readPlain); tree.Root() != want {
			t.Fatalf("root of %d rounds is %s; want %s", round, tree.Root(), want)
		}
		proof, err := tlog.ProveRecord(round, round/2, sealed)
		if err == nil {
			err = tlog.CheckRecord(proof, round, tree.Root(), round/2, Leaf([][]byte{{byte(round/2 + 1)}}))
		}
		if err != nil {
			t.Fatalf("proof in %d rounds: %v", round, err)
		}
	}
}

func TestCheckpointOpensWithItsOwnKeyOnly(t *testing.T) {
	newKey := func() (Key, Verifier) {
		text, _ := NewKeyText()
		key, err := ParseKey(text)
		if err != nil {
			t.Fatal(err)
		}
		verifier, err := NewVerifier(key.Public)
		if err != nil {
			t.Fatal(err)
		}
		return key, verifier
	}
	key, verifier := newKey()
	_, stranger := newKey()
	want := Checkpoint{"high-limit", 12, Leaf(nil)}
	signed, _ := key.Sign(want)

	if got, err := verifier.Open(strings.ReplaceAll(signed, "\n", " \r\n")); got != want || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := stranger.Open(signed); err == nil {
		t.Error("another key opened it")
	}
	if _, err := verifier.Open(strings.Replace(signed, "\n12\n", "\n11\n", 1)); err == nil {
		t.Error("an altered checkpoint opened")
	}
}
