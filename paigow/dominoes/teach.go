package dominoes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Needs gives the halves that may touch an end, and what it takes in words:
// "a 5", or "a 4 or a matador". Whose turn it is has no bearing on that.
func (d *Deal) Needs(at End) (needs []int, words string) {
	e := d.endAt(at)
	if e == nil {
		return nil, ""
	}
	needs = d.needs(e.shows)
	return needs, d.needsInWords(needs)
}

func (d *Deal) needs(shows Tile) []int { return d.rules.referee.needs(d.rules, shows) }

func (d *Deal) needsInWords(needs []int) string {
	var words []string
	for _, half := range needs {
		switch half {
		case 0:
			words = append(words, "a blank")
		case 8, 11, 18:
			words = append(words, fmt.Sprint("an ", half))
		default:
			words = append(words, fmt.Sprint("a ", half))
		}
	}
	if wild := d.rules.referee.wild(); wild != "" {
		words = append(words, wild)
	}
	return strings.Join(words, " or ")
}

func (d *Deal) fits(tile Tile, e *end) bool {
	needs := d.needs(e.shows)
	return slices.Contains(needs, int(tile.Low)) || slices.Contains(needs, int(tile.High)) || d.rules.referee.isWild(d.rules, tile)
}

// WhyNot says why the seat in turn cannot lay a tile of its own anywhere, or
// gives "" if it can. It speaks only of what that seat can see.
func (d *Deal) WhyNot(tile Tile) string {
	if d.over {
		return "the deal is over"
	}
	if slices.ContainsFunc(d.legal, func(m Move) bool { return m.lays() && m.Tile == tile }) {
		return ""
	}
	if lead := d.legal[0]; lead.Kind == Lead {
		lead.Tile = tile
		return d.whyNotLay(lead)
	}
	var needs []int
	var obstacles []string
	fitsAny := false
	for i := range d.ends {
		e := &d.ends[i]
		if e.at.Side != Tip && e.last == 0 {
			continue // a train that is not yet led
		}
		obstacle := d.rules.referee.obstacle(d, Move{Kind: Play, Tile: tile, At: e.at})
		if obstacle == "" {
			needs = append(needs, d.needs(e.shows)...)
		}
		fitsAny = fitsAny || d.fits(tile, e)
		// Where tiles are wild, halves do not simply match, and the obstacle says what the end takes.
		worthSaying := d.rules.referee.wild() != "" || d.fits(tile, e)
		if obstacle != "" && worthSaying && !slices.Contains(obstacles, obstacle) {
			obstacles = append(obstacles, obstacle)
		}
	}
	slices.Sort(needs)
	switch {
	case len(obstacles) > 0:
		return strings.Join(obstacles, "; ")
	case fitsAny || len(needs) == 0:
		return d.whyNotDecline(Move{Kind: TurnUp})
	default:
		return "it fits no end that is open to you: you need " + d.needsInWords(slices.Compact(needs))
	}
}

// Why says what speaks for the move that [DefaultBot] chose for the seat in
// turn, in a sentence or two. It speaks only of what that seat can see.
func (d *Deal) Why(m Move) string {
	switch {
	case !slices.Contains(d.legal, m):
		return ""
	case len(d.legal) == 1:
		return "It is your only move."
	case !m.lays():
		return "No tile that you can see does better."
	}
	return "It " + strings.Join(d.merits(m), ", and ") + ". " + d.rules.referee.howChosen()
}

func (d *Deal) merits(m Move) (merits []string) {
	after := d.Clone()
	after.apply(m)
	if event, _ := after.LastEvent(); d.rules.worthOf(event.Points) > 0 {
		merits = append(merits, fmt.Sprint("scores ", event.Points))
	}
	if d.hand().size == 1 {
		return append(merits, "is your last tile")
	}
	own := Train{ID: trainOf(d.turn)}
	d.rules.referee.markTrain(d, &own)
	if m.At.Train == own.ID && own.Marked {
		merits = append(merits, "takes the mark off your train")
	}
	// A row hides its tiles from its owner too.
	if left := after.endAt(m.At); left != nil && d.rows == nil {
		rest := d.hand().tiles()
		laid := slices.Index(rest, m.Tile)
		rest = slices.Delete(rest, laid, laid+1)
		if follows := slices.DeleteFunc(rest, func(tile Tile) bool { return !d.fits(tile, left) }); len(follows) > 0 {
			heaviest := slices.MaxFunc(follows, func(a, b Tile) int { return cmp.Compare(a.Pips(), b.Pips()) })
			merits = append(merits, fmt.Sprintf("leaves an end that your %s fits", heaviest))
		}
	}
	switch pips := m.Tile.Pips(); {
	case len(merits) >= 2:
		return merits
	case pips == 0:
		return append(merits, "sheds a tile")
	default:
		return append(merits, fmt.Sprintf("sheds %d %s", pips, when(pips == 1, "pip", "pips")))
	}
}
