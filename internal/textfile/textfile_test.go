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
		{"", "a\r\nb\rc\r\r\n\ufeff天\r", "a\nb\nc\n天\n", ""},
		{"", "Zoë\nZo\xeb\n", "Zoë\nZo", "line 2: this is not UTF-8 text: save the file as UTF-8, or name its encoding with --encoding"},
		{"", "\xff\xfe\x00\x00a\x00\x00\x00", "", "line 1: this is not UTF-8"},
		{"", "a\x00b\x00", "a", "line 1: this is not UTF-8"},
		{"utf-16le", "a\x00b\x00", "ab\n", ""},
		{"GBK", "\xcc\xec", "天\n", ""},
		{"cp950", "\xa4\xd1", "天\n", ""},
		{"big5", "\ufeff天", "天\n", ""},
		{"big5", "\xff\xfe\x29\x59", "天\n", ""},
		{"big5", "a\n\xa4", "a\n", "line 2: this is not big5, which --encoding names"},
		{"utf-8", "\ufffd\nZo\xeb", "\ufffd\nZo", "line 2: this is not utf-8"},
		{"", strings.Repeat("天a\r\n", 5000) + "\xa4", strings.Repeat("天a\n", 5000), "line 5001: this is not UTF-8"},
	} {
		encoding, _ := ParseEncoding(c.encoding, "--encoding")
		for _, file := range []io.Reader{strings.NewReader(c.file), iotest.OneByteReader(strings.NewReader(c.file))} {
			got, err := io.ReadAll(Decode(file, encoding))
			if string(got) != c.want || (err == nil) != (c.says == "") || !strings.HasPrefix(fmt.Sprint(err), c.says) {
				t.Errorf("%.40q in %q: got %.40q and %v", c.file, c.encoding, got, err)
			}
		}
	}
}

func TestWithNoOptionTheAdviceIsToSaveAsUTF8(t *testing.T) {
	_, err := io.ReadAll(Decode(strings.NewReader("Zo\xeb\n"), Encoding{}))
	if fmt.Sprint(err) != "line 1: this is not UTF-8 text: save the file as UTF-8" {
		t.Errorf("got %v", err)
	}
}

func TestAQuoteSwallowsNoRowInSilence(t *testing.T) {
	const refused = "line 2: a cell opens with a quote"
	for body, want := range map[string]string{
		"1,\"Al,2\n3,Bo\",4":            refused,
		"1,2,\"Al\n3,4,Bo":              refused,
		"1,2,\"Al\" \n3,4,\"Bo\"":       refused,
		"1, \"a,b\",O\"Hara":            `2["1" "a,b" "O\"Hara"]EOF`,
		"=\"01\",,x":                    `2["=\"01\"" "" "x"]EOF`,
		"1,2,\"x\n\n\"\"y\"\"\"\n4,5,6": `2["1" "2" "x\n\n\"y\""]5["4" "5" "6"]EOF`,
	} {
		rows := NewRows(strings.NewReader("a,b,c\n"+body), func(cells []string) int { return min(len(cells), 3) })
		got := ""
		for {
			cells, line, err := rows.Next()
			if err != nil {
				got += err.Error()
				break
			}
			if line > 1 {
				got += fmt.Sprintf("%d%q", line, cells)
			}
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", body, got, want)
		}
	}
}

func TestPastedYAML(t *testing.T) {
	if got := Unpaste("```yaml\na:\n\u00a0 -\u00a0b:\u00a0c\u00a0d\n```\n"); got != "\na:\n  - b: c\u00a0d\n\n" {
		t.Errorf("got %q", got)
	}
}
