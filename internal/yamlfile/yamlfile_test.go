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
