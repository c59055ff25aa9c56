package textfile

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestBytesBecomeText(t *testing.T) {
	for _, c := range []struct{ encoding, file, want, says string }{
		{"", "a\r\nb\rc\r\r\n\ufeff天", "a\nb\nc\n天\n", ""},
		{"", "Zoë\nZo\xeb\n", "Zoë\nZoë\n", "Line 2 is not UTF-8"},
		{"", "\xff\xfe\x00\x00a\x00\x00\x00", "a\n", ""},
		{"", "a\x00b\x00", "ab\n", ""},
		{"GBK", "\xcc\xec", "天\n", ""},
		{"cp950", "\xa4\xd1", "天\n", ""},
		{"big5", "\ufeff天", "天\n", ""},
		{"big5", "\xff\xfe\x29\x59", "天\n", ""},
		{"big5", "a\n\xa4", "a\n", "line 2 is not big5"},
		{"utf-8", "\ufffd\nZo\xeb", "\ufffd\n", "line 2 is not utf-8"},
	} {
		encoding, _ := ParseEncoding(c.encoding)
		text := Decode(iotest.OneByteReader(strings.NewReader(c.file)), encoding)
		got, err := io.ReadAll(text)
		said := text.Note()
		if err != nil {
			said = err.Error()
		}
		if string(got) != c.want || !strings.HasPrefix(said, c.says) || c.says == "" && said != "" {
			t.Errorf("%q in %q: got %q and %q", c.file, c.encoding, got, said)
		}
	}
}

func TestAQuoteSwallowsNoRow(t *testing.T) {
	for body, want := range map[string]string{
		"1,\"Al,2\n3,Bo\",4":            `2["1" "\"Al" "2"]3["3" "Bo\"" "4"]`,
		"1, \"a,b\" ,O\"Hara":           `2["1" "a,b" "O\"Hara"]`,
		"=\"01\",,x":                    `2["=\"01\"" "" "x"]`,
		"1,2,\"x\n\n\"\"y\"\"\"\n4,5,6": `2["1" "2" "x\n\n\"y\""]5["4" "5" "6"]`,
		"\"never\ncloses":               `2["\"never"]3["closes"]`,
	} {
		rows, err := Decode(strings.NewReader("a,b,c\n"+body), Encoding{}).Rows(func(cells []string) int { return min(len(cells), 3) })
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for cells, line, err := rows.Next(); err == nil; cells, line, err = rows.Next() {
			if line > 1 {
				got += fmt.Sprintf("%d%q", line, cells)
			}
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", body, got, want)
		}
	}
}

func TestPastedYAML(t *testing.T) {
	if got := Unpaste("```yaml\na:\n\u00a0 -\u00a0b:\u00a0c\u00a0d\n```\n"); got != "\na:\n  - b: c\u00a0d\n\n" {
		t.Errorf("got %q", got)
	}
}

func TestAFaultInYAMLHasItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"a: b: c":                          "line 1: mapping values",
		"a: 1\nb: *c\nd: 2":                "line 2: unknown anchor",
		"a: 1\nb: 2\nc: \x01\nd: 3":        "line 3: control characters",
		"a:\n  - b: 1\n    c: 2\n   d: 3":  "line 4: did not find",
		"a: {b: 1,\n c: 2}\nd: [1\ne: 2\n": "line 3: did not find",
		"a: \"open\nb: 2\n":                "line 1: found unexpected end",
	} {
		if err := CheckYAML(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
