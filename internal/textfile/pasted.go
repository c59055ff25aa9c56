package textfile

import (
	"regexp"
	"strings"
)

var (
	codeFence = regexp.MustCompile("(?m)^```\\w*$")
	// hardSpace stands where YAML needs a plain one: in an indent, or after a dash or a colon.
	hardSpace = regexp.MustCompile("(?m)^[- \u00a0]+|:\u00a0")
)

// Unpaste undoes what copying from a web page or a chat does to YAML or a table. Every line keeps its number.
func Unpaste(text string) string {
	if strings.Contains(text, "```") {
		text = codeFence.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "\u00a0") {
		text = hardSpace.ReplaceAllStringFunc(text, strings.NewReplacer("\u00a0", " ").Replace)
	}
	return text
}
