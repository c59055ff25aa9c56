package dominoes

import (
	"cmp"
	"slices"

	"github.com/paigow/paigow/paigow/phrase"
)

// Needs gives the halves that may touch an end, and what it takes in words:
// "a 5", or "a 4 or a matador". Whose turn it is has no bearing on that.
func (d *Deal) Needs(at End) (needs []int, words phrase.Phrase) {
	e := d.endAt(at)
	if e == nil {
		return nil, nothing
	}
	needs = d.needs(e.shows)
	return needs, d.needsInWords(needs)
}

func (d *Deal) needs(shows Tile) []int { return d.rules.referee.needs(d.rules, shows) }

func (d *Deal) needsInWords(needs []int) phrase.Phrase {
	var words []phrase.Phrase
	for _, half := range needs {
		switch half {
		case 0:
			words = append(words, phrase.Of("a blank"))
		case 8, 11, 18:
			words = append(words, phrase.Of("an %d", half))
		default:
			words = append(words, phrase.Of("a %d", half))
		}
	}
	return phrase.Join("%s or %s", append(words, d.rules.referee.wild())...)
}

// SayNote is the Note of a [View], in any language.
func (d *Deal) SayNote() phrase.Phrase { return d.rules.referee.note(d) }

func (d *Deal) fits(tile Tile, e *end) bool {
	needs := d.needs(e.shows)
	return slices.Contains(needs, int(tile.Low)) || slices.Contains(needs, int(tile.High)) || d.rules.referee.isWild(d.rules, tile)
}

// WhyNot says why the seat in turn cannot lay a tile of its own anywhere, or
// says nothing if it can. It speaks only of what that seat can see.
func (d *Deal) WhyNot(tile Tile) phrase.Phrase {
	if d.over {
		return phrase.Of("the deal is over")
	}
	if slices.ContainsFunc(d.legal, func(m Move) bool { return m.lays() && m.Tile == tile }) {
		return nothing
	}
	if lead := d.legal[0]; lead.Kind == Lead {
		lead.Tile = tile
		return d.whyNotLay(lead)
	}
	var needs []int
	var obstacles []phrase.Phrase
	fitsAny := false
	for i := range d.ends {
		e := &d.ends[i]
		if e.at.Side != Tip && e.last == 0 {
			continue // a train that is not yet led
		}
		obstacle := d.rules.referee.obstacle(d, Move{Kind: Play, Tile: tile, At: e.at})
		if obstacle.IsZero() {
			needs = append(needs, d.needs(e.shows)...)
		}
		fitsAny = fitsAny || d.fits(tile, e)
		// Where tiles are wild, halves do not simply match, and the obstacle says what the end takes.
		worthSaying := !d.rules.referee.wild().IsZero() || d.fits(tile, e)
		isSame := func(earlier phrase.Phrase) bool { return earlier.String() == obstacle.String() }
		if !obstacle.IsZero() && worthSaying && !slices.ContainsFunc(obstacles, isSame) {
			obstacles = append(obstacles, obstacle)
		}
	}
	slices.Sort(needs)
	switch {
	case len(obstacles) > 0:
		return phrase.Join("%s; %s", obstacles...)
	case fitsAny || len(needs) == 0:
		return d.whyNotDecline(Move{Kind: TurnUp})
	default:
		return phrase.Of("it fits no end that is open to you: you need %s", d.needsInWords(slices.Compact(needs)))
	}
}

// Why says what speaks for the move that [DefaultBot] chose for the seat in
// turn, in a sentence or two. It speaks only of what that seat can see.
func (d *Deal) Why(m Move) phrase.Phrase {
	switch {
	case !slices.Contains(d.legal, m):
		return nothing
	case len(d.legal) == 1:
		return phrase.Of("It is your only move.")
	case !m.lays():
		return phrase.Of("No tile that you can see does better.")
	}
	return paragraph(phrase.Of("It %s.", phrase.Join("%s, and %s", d.merits(m)...)), d.rules.referee.howChosen())
}

func (d *Deal) merits(m Move) (merits []phrase.Phrase) {
	after := d.Clone()
	after.apply(m)
	if event, _ := after.LastEvent(); d.rules.worthOf(event.Points) > 0 {
		merits = append(merits, phrase.Of("scores %d", event.Points))
	}
	if d.hand().size == 1 {
		return append(merits, phrase.Of("is your last tile"))
	}
	own := Train{ID: trainOf(d.turn)}
	d.rules.referee.markTrain(d, &own)
	if m.At.Train == own.ID && own.Marked {
		merits = append(merits, phrase.Of("takes the mark off your train"))
	}
	// A row hides its tiles from its owner too.
	if left := after.endAt(m.At); left != nil && d.rows == nil {
		rest := d.hand().tiles()
		laid := slices.Index(rest, m.Tile)
		rest = slices.Delete(rest, laid, laid+1)
		if follows := slices.DeleteFunc(rest, func(tile Tile) bool { return !d.fits(tile, left) }); len(follows) > 0 {
			heaviest := slices.MaxFunc(follows, func(a, b Tile) int { return cmp.Compare(a.Pips(), b.Pips()) })
			merits = append(merits, phrase.Of("leaves an end that your %s fits", heaviest))
		}
	}
	switch pips := m.Tile.Pips(); {
	case len(merits) >= 2:
		return merits
	case pips == 0:
		return append(merits, phrase.Of("sheds a tile"))
	default:
		return append(merits, phrase.Count(pips, "sheds %d pip", "sheds %d pips"))
	}
}
