package waylang

import "fmt"

// A record is what became of one rule's plays, over all classes.
type record struct {
	// decided counts the classes that it played, and undone those of them that the way's then changed.
	decided, undone int
	undoneExample   string
	poor            poorPlays
}

// whollyUndone reports whether nothing that the rule plays is left standing.
func (r record) whollyUndone() bool { return r.undone > 0 && r.undone == r.decided }

// warning follows the rule's name, or is empty. A general rule may be adjusted, which is what then is for.
func (r record) warning(fired, isException bool) string {
	switch {
	case !fired:
		return "never fires"
	case r.whollyUndone(), r.undone > 0 && isException:
		return fmt.Sprintf(`is undone by then in %d of its %d classes: %s; add "final: true" to the rule if it should stand`,
			r.undone, r.decided, r.undoneExample)
	case r.poor.count > 0:
		return r.poor.String()
	}
	return ""
}

// poorPlays counts the classes that are given a setting not worth playing, and describes the first.
type poorPlays struct {
	count          int
	played, better string
}

func (p *poorPlays) note(s Situation, setting int) {
	better, found := s.Better(setting)
	if !found {
		return
	}
	p.count++
	if p.count == 1 {
		p.played = s.Describe(setting)
		p.better = s.Describe(better)
	}
}

func (p poorPlays) String() string {
	text := fmt.Sprintf("plays a setting that is not worth playing: %s, where %s is better", p.played, p.better)
	if p.count > 1 {
		text += fmt.Sprintf(" (%d classes in all)", p.count)
	}
	return text
}
