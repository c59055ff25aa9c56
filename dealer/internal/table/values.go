package table

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
)

// Values are all that the rules say, by name: each option, what each side bet pays, and a digest of the house way.
func (r *Rules) Values() map[string]string {
	values := maps.Clone(r.Options)
	for _, payTable := range r.Message.GetPayTables() {
		maps.Copy(values, payLines(payTable))
	}
	if way := r.Message.GetWay(); len(way) > 0 {
		digest := sha256.Sum256(way)
		values["way-digest"] = hex.EncodeToString(digest[:8])
	}
	return values
}
