package overlap

// sums is a Fenwick tree of holdings by front. Cell 0 stays empty, and the last takes spare additions.
type sums [128]int64

// The cells to add to, and to add up, are listed in full so that neither needs a branch.
var adding, reading = func() (adding, reading [128][8]uint8) {
	for front := range Fronts {
		for step, cell := 0, front+1; step < len(adding[front]); step, cell = step+1, cell+cell&-cell {
			adding[front][step] = uint8(min(cell, len(sums{})-1))
		}
		for step, cell := 0, front; cell > 0; step, cell = step+1, cell&(cell-1) {
			reading[front][step] = uint8(cell)
		}
	}
	return adding, reading
}()

func (s *sums) add(front uint32, n int64) {
	cells := &adding[front&127]
	s[cells[0]&127] += n
	s[cells[1]&127] += n
	s[cells[2]&127] += n
	s[cells[3]&127] += n
	s[cells[4]&127] += n
	s[cells[5]&127] += n
	s[cells[6]&127] += n
}

func (s *sums) below(front uint32) int64 {
	cells := &reading[front&127]
	return s[cells[0]&127] + s[cells[1]&127] + s[cells[2]&127] + s[cells[3]&127] + s[cells[4]&127] + s[cells[5]&127]
}

// sweep compares every player with every opponent, with no regard to overlap.
func (l *level) sweep() {
	if len(l.opponents) <= 4 {
		l.compareEach()
		return
	}
	var weaker sums
	var passed int64
	opponents := l.opponents
	for i, p := range l.players {
		for len(opponents) > 0 && opponents[0].Strength < p.Strength&^255 {
			weaker.add(opponents[0].Strength, int64(opponents[0].Holdings))
			passed, opponents = passed+int64(opponents[0].Holdings), opponents[1:]
		}
		wins := weaker.below(p.Strength)
		l.tallies[i] = Tally{wins, wins - passed}
	}
	for _, o := range opponents {
		weaker.add(o.Strength, int64(o.Holdings))
		passed += int64(o.Holdings)
	}
	// The losses are all, less those weaker in front or in the rear, plus those weaker in both.
	for i, p := range l.players {
		t, n := &l.tallies[i], int64(p.Holdings)
		t.Wins, t.Losses = n*t.Wins, n*(t.Losses+passed-weaker.below(p.Strength))
	}
}

func (l *level) compareEach() {
	for i, p := range l.players {
		var t Tally
		for _, o := range l.opponents {
			// Each is all ones where the opponent is the weaker.
			front := (int64(o.Strength&255) - int64(p.Strength&255)) >> 63
			rear := (int64(o.Strength>>8) - int64(p.Strength>>8)) >> 63
			t.Wins += int64(o.Holdings) & front & rear
			t.Losses += int64(o.Holdings) &^ (front | rear)
		}
		l.tallies[i] = Tally{t.Wins * int64(p.Holdings), t.Losses * int64(p.Holdings)}
	}
}
