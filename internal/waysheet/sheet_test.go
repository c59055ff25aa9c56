package waysheet

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow/advice"
)

func printed(t *testing.T, game advice.Game, text string, paper Paper) string {
	t.Helper()
	way, err := game.ParseWay("", []byte(text), game.Way)
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := Of(way).WriteHTML(&page, paper); err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(page.String(), "<body")
	return body
}

func inOrder(t *testing.T, page string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		var found bool
		if _, page, found = strings.Cut(page, part); !found {
			t.Fatalf("the sheet lacks %q, or has it too early", part)
		}
	}
}

func TestAPokerSheetHasEachChangeUnderItsKindOfHand(t *testing.T) {
	t.Parallel()
	page := printed(t, advice.Poker, `
name: foxwoods-improved
description: Takes foxwoods from 2.513% to 2.693%.
extends: foxwoods
rules:
  - {name: Worth 0.05%, hand: two pairs, pairs: [2-10, 2-10], kicker: K+, play: keep}
  - {hand: one pair, pair: Q+, if: "rear straight+, best front, not front Q-any+", play: "keep, best front, worth playing"}
`, Paper{Date: "1 May 2027", LowHigh: true})

	inOrder(t, page, "<h1>Pai Gow Poker house way</h1>", "Dated 1 May 2027.",
		">No pair<", ">One pair<",
		`With a pair of queens or higher, if a straight or flush in the high hand leaves `+
			`less than queen-high in the low hand <span class="new">`,
		"Play the two highest single cards in the low hand, unless a straight or flush leaves a better low hand.",
		"With a straight or a flush<", "Otherwise",
		">Two pairs<", `With both tens or lower, and a king or ace as the highest single card <span class="new">`,
		"Otherwise", "Play the lower pair in the low hand.", ">Three pairs<", "Always")
	if unwanted := regexp.MustCompile(`(?i)foxwoods|%|\bfront\b|\brear\b|both sixes or lower`).FindString(page); unwanted != "" {
		t.Errorf("the sheet has %q", unwanted)
	}
	headings := regexp.MustCompile(`<th .*?</th>`).FindAllString(page, -1)
	slices.Sort(headings)
	if len(headings) != 9 || len(slices.Compact(headings)) != 9 {
		t.Errorf("the headings are %q", headings)
	}
}

func TestAWayThatAdjustsItsResultsIsPrintedInOrder(t *testing.T) {
	t.Parallel()
	page := printed(t, advice.Poker, "{name: ours, extends: foxwoods, then: [{name: Kings, three: K, play: split}]}",
		Paper{Title: "<Harbour>"})
	inOrder(t, page, "house way: &lt;Harbour&gt;</h1>", "five aces with a pair of kings", "<i>then:</i> <b>Kings</b>")
}

func TestATileSheetNamesNoOtherWay(t *testing.T) {
	t.Parallel()
	page := printed(t, advice.Tiles, "{name: ours, extends: canberra, rules: [{name: Nines, pair: 9, play: keep}]}", Paper{LowHigh: true})
	inOrder(t, page, "Pai Gow house way: ours", `<b>Nines</b> <span class="new">`)
	if unwanted := regexp.MustCompile(`(?i)canberra|\bfront\b|\brear\b|hand hand`).FindString(page); unwanted != "" {
		t.Errorf("the sheet has %q", unwanted)
	}
}
