package record

import (
	"cmp"
	"slices"
)

const (
	// longestRound is the most by which the times of one round's rows may differ. A number that comes again later is another round's.
	longestRound = 2 * hour
	// usualRound is the most by which they may differ if the banker's hands do too.
	usualRound = 5 * 60
)

// keepsTime reports whether keys that are in the order of their numbers are in that of their times too, and no number is used twice.
func (h *History) keepsTime(keys []Key) bool {
	var latest, ofNumber int64 = UnknownTime, UnknownTime
	var lastTime uint32
	for i, k := range keys {
		isNewNumber := i == 0 || k.Round != keys[i-1].Round
		if isNewNumber {
			ofNumber = UnknownTime
		}
		number := h.Rows.At(k.Row).Time
		if k.Round == NoRound || number == lastTime && !isNewNumber {
			continue
		}
		lastTime = number
		seconds := h.Calendar.Seconds(number)
		if seconds == UnknownTime {
			continue
		}
		if ofNumber == UnknownTime {
			ofNumber = seconds
		}
		if seconds+longestRound < latest || max(seconds-ofNumber, ofNumber-seconds) > usualRound {
			return false
		}
		latest = max(latest, seconds)
	}
	return true
}

// A timedKey has its row's time, or that of the rows beside it if it has none or only a date.
type timedKey struct {
	Key
	row      *Row
	seconds  int64
	hasClock bool
}

func (h *History) timeKey(k Key) timedKey {
	row := h.Rows.At(k.Row)
	seconds := h.Calendar.Seconds(row.Time)
	return timedKey{k, row, seconds, seconds != UnknownTime && h.Calendar.hasClock(row.Time)}
}

func bySeriesAndTime(a, b timedKey) int {
	return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(a.Series, b.Series), cmp.Compare(a.seconds, b.seconds))
}

// A timedRound is some keys that have one number and one time.
type timedRound struct {
	keys    []timedKey
	seconds int64
}

func (r timedRound) number() int64 { return r.keys[0].Round }

// splitByTime makes a series of each run of rounds, if the times show that the numbers start again. If not, it changes nothing.
func (h *History) splitByTime(keys []Key) bool {
	numbered := keys[sortedCount(keys, NoRound):]
	rounds := joinReposted(gatherRounds(h.timeKeys(numbered)))
	if !startsAgain(rounds) {
		return false
	}
	sortByTime(rounds)
	next := 0
	for series, run := range runsOf(rounds) {
		slices.SortFunc(run, func(a, b timedRound) int { return cmp.Compare(a.number(), b.number()) })
		for _, round := range run {
			slices.SortFunc(round.keys, func(a, b timedKey) int { return cmp.Compare(a.Row, b.Row) })
			for _, k := range round.keys {
				numbered[next] = Key{Round: k.Round, Series: uint32(series), Row: k.Row}
				next++
			}
		}
	}
	return true
}

// sortedCount counts the keys at the start that have a number.
func sortedCount(keys []Key, number int64) (count int) {
	for count < len(keys) && keys[count].Round == number {
		count++
	}
	return count
}

// timeKeys allows for a time that is written on one row of a round, and a date that is written on one row of a day.
func (h *History) timeKeys(keys []Key) []timedKey {
	timed := make([]timedKey, len(keys))
	for i, k := range keys {
		timed[i] = h.timeKey(k)
	}
	slices.SortFunc(timed, func(a, b timedKey) int { return cmp.Compare(a.Row, b.Row) })
	for i := 1; i < len(timed); i++ {
		timed[i].borrowFrom(timed[i-1])
	}
	for i := len(timed) - 2; i >= 0; i-- {
		timed[i].borrowFrom(timed[i+1])
	}
	for i := 1; i < len(timed); i++ {
		if timed[i].seconds == UnknownTime {
			timed[i].seconds = timed[i-1].seconds
		}
	}
	return timed
}

// borrowFrom takes the time of the next row or the last, if that is of the same round and says more.
func (k *timedKey) borrowFrom(beside timedKey) {
	if k.hasClock || beside.Round != k.Round || beside.seconds == UnknownTime {
		return
	}
	// A gaming day ends before noon of the next.
	isOfThatDay := beside.hasClock && k.seconds <= beside.seconds && beside.seconds < k.seconds+SecondsInDay+12*hour
	if k.seconds == UnknownTime || isOfThatDay {
		k.seconds = beside.seconds
		k.hasClock = beside.hasClock
	}
}

// gatherRounds returns them in the order of their numbers.
func gatherRounds(keys []timedKey) (rounds []timedRound) {
	slices.SortFunc(keys, bySeriesAndTime)
	start := 0
	for end := 1; end <= len(keys); end++ {
		if end == len(keys) || !areOfOneRound(keys[end-1], keys[end]) {
			rounds = append(rounds, timedRound{keys[start:end], keys[end-1].seconds})
			start = end
		}
	}
	return rounds
}

func areOfOneRound(earlier, later timedKey) bool {
	switch {
	case earlier.Round != later.Round || earlier.Series != later.Series:
		return false
	case earlier.seconds == UnknownTime:
		return true
	case !earlier.hasClock && earlier.seconds%SecondsInDay == 0:
		return later.seconds < earlier.seconds+SecondsInDay
	}
	if earlier.row.HasBankerHands && later.row.HasBankerHands && earlier.row.BankerHands != later.row.BankerHands {
		return later.seconds <= earlier.seconds+usualRound
	}
	return later.seconds <= earlier.seconds+longestRound
}

// startsAgain asks for more than one mistyped date would give. The rounds are in the order of their numbers.
func startsAgain(rounds []timedRound) bool {
	repeats := 0
	for i := 1; i < len(rounds); i++ {
		if rounds[i].number() != rounds[i-1].number() {
			continue
		}
		repeats++
		if repeats >= leastRepeats || rounds[i].number() == rounds[0].number() {
			return true
		}
	}
	return beginsLateInADay(rounds)
}

// beginsLateInADay reports whether the highest numbers were played first, and then some from 1 that do not reach them.
func beginsLateInADay(rounds []timedRound) bool {
	if rounds[0].number() > 1 || len(rounds) < 2*leastRepeats {
		return false
	}
	low, high := rounds[:leastRepeats], rounds[len(rounds)-leastRepeats:]
	bySeconds := func(a, b timedRound) int { return cmp.Compare(a.seconds, b.seconds) }
	areHighTimed := slices.MinFunc(high, bySeconds).seconds != UnknownTime
	return areHighTimed && slices.MaxFunc(high, bySeconds).seconds < slices.MinFunc(low, bySeconds).seconds
}

// sortByTime goes by number where the times are equal, as bare dates are, unless each shift of a day starts again too.
func sortByTime(rounds []timedRound) {
	slices.SortStableFunc(rounds, func(a, b timedRound) int { return cmp.Compare(a.seconds, b.seconds) })
	for i := 1; i < len(rounds); i++ {
		if rounds[i].seconds == rounds[i-1].seconds && rounds[i].number() == rounds[i-1].number() {
			slices.SortStableFunc(rounds, func(a, b timedRound) int {
				return cmp.Or(cmp.Compare(a.seconds, b.seconds), cmp.Compare(a.keys[0].Series, b.keys[0].Series))
			})
			return
		}
	}
}

// A run is rounds that are numbered together.
type run struct {
	rounds          []timedRound
	numbers         map[int64]bool
	lowest, highest int64
}

// slack is how far a round may be out of its order in time, as when two are keyed in the wrong way round.
const slack = 3

// takes reports whether a round, the next in time, carries on the run.
func (r *run) takes(round timedRound) bool {
	number := round.number()
	if number > r.highest {
		return true
	}
	isSoon := round.seconds <= r.rounds[len(r.rounds)-1].seconds+longestRound
	return !r.numbers[number] && isSoon && (number > r.lowest || r.highest-number <= slack)
}

func (r *run) add(round timedRound) {
	r.rounds = append(r.rounds, round)
	r.numbers[round.number()] = true
	r.lowest = min(r.lowest, round.number())
	r.highest = max(r.highest, round.number())
}

// runsOf cuts rounds that are in the order of time wherever their numbers go back.
func runsOf(rounds []timedRound) (runs [][]timedRound) {
	var current *run
	for i, round := range rounds {
		if current != nil && current.takes(round) {
			current.add(round)
			continue
		}
		// One round with a wrong time does not end a run that the next carries on.
		if current != nil && i+1 < len(rounds) && rounds[i+1].number() == current.highest+1 && round.number() < current.highest {
			runs = append(runs, []timedRound{round})
			continue
		}
		if current != nil {
			runs = append(runs, current.rounds)
		}
		current = &run{numbers: map[int64]bool{}, lowest: round.number(), highest: round.number()}
		current.add(round)
	}
	return append(runs, current.rounds)
}
