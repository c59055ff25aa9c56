package dominoes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var commonKeys = []string{"seats", "set", "doubled", "hand-size", "deals"}

// none is the value of a limit that does not apply.
const none = "none"

// An option reads and writes one field of a Rules.
type option struct {
	takes  string // the values, in words
	parse  func(text string) (ok bool)
	format func() string
}

func (r *Rules) option(key string) option {
	switch key {
	case "seats":
		return number(&r.seats, r.game.minSeats, r.game.maxSeats)
	case "set":
		return setSize(&r.set.Highest, r.game.smallestSet)
	case "doubled":
		return flag(&r.set.Doubled)
	case "hand-size":
		return number(&r.handSize, 1, 190)
	case "deals":
		return limit(&r.deals, maxDeals)
	case "target":
		return limit(&r.target, 10_000)
	case "opening":
		return choice(&r.opening, highestOpens, anyOpens, highestThenAny, lotOpens)
	case "draw-limit":
		return limit(&r.drawLimit, 380)
	case "reserve":
		return number(&r.reserve, 0, 380)
	case "refill":
		return flag(&r.refill)
	case "crosswise":
		return flag(&r.crosswise)
	case "stock":
		return flag(&r.draws)
	case "bonus":
		return number(&r.bonus, 0, 10_000)
	}
	panic("dominoes: a game lists the unknown option " + key)
}

func number(field *int, least, most int) option {
	takes := fmt.Sprintf("a number from %d to %d", least, most)
	if least == most {
		takes = fmt.Sprintf("only %d", least)
	}
	return option{
		takes: takes,
		parse: func(text string) bool {
			n, err := strconv.Atoi(text)
			*field = n
			return err == nil && least <= n && n <= most
		},
		format: func() string { return strconv.Itoa(*field) },
	}
}

// limit is a number from 1, or none, which is kept as 0.
func limit(field *int, most int) option {
	n := number(field, 1, most)
	return option{
		takes: n.takes + ", or " + none,
		parse: func(text string) bool {
			*field = 0
			return text == none || n.parse(text)
		},
		format: func() string {
			if *field == 0 {
				return none
			}
			return n.format()
		},
	}
}

func setSize(field *int, smallest int) option {
	sizes := []string{"6", "7", "8", "9", "12", "15", "18"}
	sizes = sizes[slices.Index(sizes, strconv.Itoa(smallest)):]
	n := number(field, smallest, maxHalf)
	return option{
		takes: "the highest double, one of " + strings.Join(sizes, ", "),
		parse: func(text string) bool {
			text = strings.TrimPrefix(text, "double-")
			return slices.Contains(sizes, text) && n.parse(text)
		},
		format: n.format,
	}
}

func flag(field *bool) option {
	return option{
		takes: "true or false",
		parse: func(text string) bool {
			on, err := strconv.ParseBool(text)
			*field = on
			return err == nil
		},
		format: func() string { return strconv.FormatBool(*field) },
	}
}

func choice[T ~string](field *T, values ...T) option {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = string(value)
	}
	return option{
		takes: "one of " + strings.Join(words, ", "),
		parse: func(text string) bool {
			*field = T(text)
			return slices.Contains(words, text)
		},
		format: func() string { return string(*field) },
	}
}
