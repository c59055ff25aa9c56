package waylang

const undecided = -1

// A decision is one holding on its way through the rules.
type decision[S Situation] struct {
	situation S
	// ruledOut are the settings that a consider has taken away.
	ruledOut Settings
	setting  int
	// by is the last rule to change the setting.
	by *Rule[S]
	// final means that a final rule has played.
	final bool
	// tried counts terms, to bound the work of one file.
	tried int
	// fired, unless it is nil, is set at the index of each rule that has an effect.
	fired []bool
}

func (d *decision[S]) among() Settings { return d.situation.All() &^ d.ruledOut }

// try returns the settings that a rule would play, or none if it does not fit.
func (d *decision[S]) try(r *Rule[S]) Settings {
	if !r.Covers(d.situation) {
		return 0
	}
	among := d.among()
	subject := among & d.situation.Proper()
	if d.setting != undecided {
		subject = 1 << d.setting
	}
	if r.condition.apply(d.situation, subject, d.setting, &d.tried) == 0 {
		return 0
	}
	return r.play.apply(d.situation, among, d.setting, &d.tried)
}

// decide tries the rules in order until one plays.
func (d *decision[S]) decide(rules []*Rule[S]) {
	for _, r := range rules {
		kept := d.try(r)
		if kept == 0 {
			continue
		}
		if r.considers() {
			if kept != d.among() {
				d.fire(r)
			}
			d.ruledOut = ^kept
			if kept&^d.situation.EqualTo(kept.First()) != 0 {
				continue // there is still a choice to make
			}
		}
		d.play(r, kept)
		d.final = d.final || r.final
		return
	}
}

// adjust lets each rule in turn change the result.
func (d *decision[S]) adjust(rules []*Rule[S]) {
	for _, r := range rules {
		if d.final {
			return
		}
		kept := d.try(r)
		if kept == 0 {
			continue
		}
		if !kept.Has(d.setting) {
			d.play(r, kept)
		}
		d.final = d.final || r.final
	}
}

func (d *decision[S]) play(r *Rule[S], kept Settings) {
	d.fire(r)
	d.setting = d.situation.Pick(kept)
	d.by = r
	d.adjust(r.then)
}

func (d *decision[S]) fire(r *Rule[S]) {
	if d.fired != nil {
		d.fired[r.index] = true
	}
}
