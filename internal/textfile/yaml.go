package textfile

import (
	"errors"
	"io"
	"regexp"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
)

var yamlPlace = regexp.MustCompile(`^yaml: (line \d+: )?`)

// CheckYAML returns the text's first fault of syntax, with its line, or nil.
//
// The library's errors have no fields, and name no line, or the line before, or the first of
// the block. So the line is found as the one at which the text starts to give that error.
func CheckYAML(text string) error {
	// After a blank line, no error takes its place from where the text ends.
	lines := strings.SplitAfter("\n"+text, "\n")
	fault := syntaxFault(lines)
	if fault == "" {
		return nil
	}
	line := sort.Search(len(lines), func(n int) bool { return syntaxFault(lines[:n+1]) == fault })
	return &LineError{line, errors.New(yamlPlace.ReplaceAllString(fault, ""))}
}

func syntaxFault(lines []string) string {
	for decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines, ""))); ; {
		if err := decoder.Decode(new(yaml.Node)); errors.Is(err, io.EOF) {
			return ""
		} else if err != nil {
			return err.Error()
		}
	}
}
