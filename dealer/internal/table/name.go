package table

import (
	"regexp"

	"github.com/paigow/paigow/dealer/internal/refusal"
)

var nameForm = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,39}$`)

// CheckName refuses a name for a table, a way or a pay table that could not stand
// in a URL, an option, an account's id or a checkpoint.
func CheckName(what, name string) error {
	if !nameForm.MatchString(name) {
		return refusal.Invalid.Errorf("%s %q must be 1 to 40 lower-case letters, digits and hyphens, and not start with a hyphen",
			what, name)
	}
	return nil
}
