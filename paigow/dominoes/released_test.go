package dominoes

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"
)

// Stored rounds are replayed by today's code, so the same chance must give the
// same deals, legal moves, choices of the default bot and scores as it did in
// the first release. The digests are that release's.
func TestReleasedGamesPlayAsTheyDid(t *testing.T) {
	for table, want := range map[string]string{
		"draw": "886103584300",
		"draw seats=3 doubled=true opening=lot refill=true draw-limit=1 reserve=2": "d29b6496e34a",
		"block seats=4 opening=any":               "4074868caf1d",
		"partnership":                             "b37b360e73fc",
		"matador":                                 "9dc72646f390",
		"matador set=9 seats=5 crosswise=true":    "f4b36b061534",
		"basic-trains set=9 seats=3 preset=quick": "c00d63edcd39",
		"basic-trains preset=celko":               "6a506fb647eb",
		"mexican-train":                           "20de76dc7d66",
	} {
		rules := rulesOf(table)
		random := seeded(1)
		digest := sha256.New()
		var match Match
		for range 4 {
			d := must(rules.Deal(match, random.IntN))
			for !d.Over() {
				view := d.View(d.Turn())
				m := DefaultBot.Move(rules, view, random)
				fmt.Fprintln(digest, view.Seat, view.Hand, view.Legal, m)
				if err := d.Apply(view.Seat, m); err != nil {
					t.Fatal(err)
				}
			}
			result, _ := d.Result()
			match = must(rules.Score(match, result))
			fmt.Fprintf(digest, "%s\n", must(json.Marshal([]any{result, match})))
			if rules.Winners(match) != nil {
				match = Match{}
			}
		}
		if got := fmt.Sprintf("%.6x", digest.Sum(nil)); got != want {
			t.Errorf("%s: the digest is %s, want %s", table, got, want)
		}
	}
}
