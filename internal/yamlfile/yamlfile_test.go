package yamlfile

import (
	"strings"
	"testing"
)

func TestAFaultInYAMLHasItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"a: b: c":                          "line 1: mapping values",
		"a: 1\nb: *c\nd: 2":                "line 2: unknown anchor",
		"a: 1\nb: 2\nc: \x01\nd: 3":        "line 3: control characters",
		"a:\n  - b: 1\n    c: 2\n   d: 3":  "line 4: did not find",
		"a: {b: 1,\n c: 2}\nd: [1\ne: 2\n": "line 3: did not find",
		"a: \"open\nb: 2\n":                "line 1: found unexpected end",
	} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// Work is counted in allocations. Each level once copied every key below it.
func TestMergesAreReadOnceHoweverDeep(t *testing.T) {
	const depth = 4000
	root, err := Parse("{a: own, <<: " + strings.Repeat("{<<: ", depth) + "[{a: 1, b: 2}, {b: 3, c: 4}]" + strings.Repeat("}", depth+1))
	if err != nil {
		t.Fatal(err)
	}
	var entries []Entry
	allocations := testing.AllocsPerRun(1, func() { entries, _ = root.Entries() })
	var got []string
	for _, entry := range entries {
		value, _ := entry.Value.Text()
		got = append(got, entry.Key+"="+value)
	}
	if strings.Join(got, " ") != "a=own b=2 c=4" || allocations > depth+100 {
		t.Errorf("got %v, with %v allocations", got, allocations)
	}
}
