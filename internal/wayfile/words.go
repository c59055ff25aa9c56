package wayfile

import "strings"

// List joins words as a sentence does: "a, b or c".
func List(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + last + " " + words[len(words)-1]
}

// Sentence says a rule from what it asks of the holding, what it asks of the hands, and its play.
func Sentence(with []string, condition, play string, final bool) string {
	var parts []string
	if len(with) > 0 {
		parts = append(parts, "with "+strings.Join(with, "; "))
	}
	if condition != "" {
		parts = append(parts, condition)
	}
	text := play
	if len(parts) > 0 {
		text = strings.Join(parts, ", ") + ": " + play
	}
	if final {
		text += ". This is final"
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
