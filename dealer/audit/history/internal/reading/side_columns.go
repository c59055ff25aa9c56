package reading

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/stats"
)

// sideColumns are the cells of a header that hold one side bet, such as "Fortune Bet" and "Fortune Win/Loss".
type sideColumns struct {
	// bet is the folded name that they share.
	bet string
	// Each is -1 if there is no such column. Kind is one that names the pay table row by row.
	wager, result, kind int
	// means is the role of the result.
	means role
	// problem is why they cannot be read. It matters only if they hold a bet.
	problem error
}

// A role is what a column says of a side bet. Of two columns for its result, the one with the earlier role is read.
type role uint8

const (
	roleNet      role = iota // the gain, which is negative on a loss
	roleReturned             // what was handed back, with the stake
	roleWon                  // the winnings without the stake, and nothing on a loss
	roleUnclear              // one of those three
	roleOutcome              // perhaps one of them, and perhaps words
	roleWager
	roleBare // only the bet's name, which is its wager if no other column is
	roleKind
)

type roleWord struct {
	word string
	role role
}

// roleWords stand after a side bet's name, or before it. The longest are first.
var roleWords = func() (all []roleWord) {
	for role, words := range map[role][]string{
		roleNet:      netNames,
		roleReturned: returnedNames,
		roleUnclear:  strings.Fields("payout payoutamount payoff paid pd paidout payment pay win winamount winamt won winnings return"),
		roleOutcome:  {"result", "outcome"},
		roleWager:    append([]string{"bet", "amount", "amt", "betamt", "wageramt"}, wagerNames...),
		roleKind:     {"type", "name"},
	} {
		for _, word := range words {
			all = append(all, roleWord{word, role})
		}
	}
	slices.SortFunc(all, func(a, b roleWord) int { return cmp.Or(len(b.word)-len(a.word), strings.Compare(a.word, b.word)) })
	return all
}()

// A sideCell is a cell of a header, read as if it were a side bet's.
type sideCell struct {
	index int
	bet   string
	role  role
	// isPlainBet says that its word is only "bet", and so it may name the bet if another cell has the amount.
	isPlainBet bool
}

// readSideCell takes a folded header apart. A number at its end, as in "Side Win 1", belongs to the bet.
func readSideCell(index int, name string) sideCell {
	words := strings.TrimRight(name, "0123456789")
	found := func(bet string, w roleWord) sideCell {
		return sideCell{index, plainBet(bet) + name[len(words):], w.role, w.word == "bet"}
	}
	for _, w := range roleWords {
		if bet, ok := strings.CutSuffix(words, w.word); ok {
			return found(bet, w)
		}
	}
	for _, w := range roleWords {
		// Many names begin with a word as short as "pl".
		if bet, ok := strings.CutPrefix(words, w.word); ok && len(w.word) >= len("net") {
			return found(bet, w)
		}
	}
	return found(words, roleWord{role: roleBare})
}

// plainBet drops the words that one of a bet's headers may have and another lack, as in "Player Fortune Side Bet".
func plainBet(bet string) string {
	bet = strings.TrimSuffix(bet, "bet")
	for _, shorter := range []string{strings.TrimPrefix(bet, "player"), strings.TrimSuffix(bet, "side"), strings.TrimSuffix(bet, "bonus")} {
		if shorter != bet && soundsLikeSideBet(shorter) {
			return plainBet(shorter)
		}
	}
	return bet
}

var (
	// sideBetWords show that a column is a side bet's, even if it has no partner.
	sideBetWords = regexp.MustCompile(`(^|player|total|dealer|banker)side|sidebet|bonus|fortune|insurance|bonanza|emperor`)
	// meterWords are a side bet's too, but alone they head its meter.
	meterWords = regexp.MustCompile(`progressive|jackpot`)
	// limitWords are in the headers of figures about a bet, and otherWords begin those of sums and of other money.
	limitWords = regexp.MustCompile(`^(min|max)|(min|max|limit|meter|points|balance)$`)
	otherWords = regexp.MustCompile(`^(total|running|cum|average|avg|main|base|table|house|casino|theo|expected|rated|trip|` +
		`player|session|daily|shift|dealer|banker|gross|commission|actual|correct|cash|promo|tip|toke|comp|tax|fee|marker|credit)`)
)

func soundsLikeSideBet(bet string) bool {
	return sideBetWords.MatchString(bet) || meterWords.MatchString(bet)
}

// takeMappedSides takes the cells that the user gave to side bets.
func (m *matcher) takeMappedSides() (cells []sideCell) {
	for _, side := range m.mapped.sides {
		if i := m.find(side.header); side.header != "" && i >= 0 && !m.isTaken[i] {
			m.isTaken[i] = true
			cells = append(cells, sideCell{index: i, bet: side.bet, role: side.role})
		}
	}
	return cells
}

// takeSides finds the side bets among the cells that no other column took.
func (m *matcher) takeSides(mapped []sideCell) {
	// A cell follows its partner to the name that the user gave.
	renamed := map[string]string{}
	for _, given := range mapped {
		renamed[readSideCell(given.index, m.names[given.index]).bet] = given.bet
	}
	cells := slices.Clone(mapped)
	for i, name := range m.names {
		if found := readSideCell(i, name); !m.isTaken[i] && found.bet != "" {
			found.bet = cmp.Or(renamed[found.bet], found.bet)
			cells = append(cells, found)
		}
	}
	var bets []string
	for _, c := range cells {
		if !slices.Contains(bets, c.bet) {
			bets = append(bets, c.bet)
		}
	}
	// A total of the side bets is checked only if they have no columns of their own.
	slices.SortStableFunc(bets, func(a, b string) int { return stats.OneIf(isTotal(a)) - stats.OneIf(isTotal(b)) })
	for _, bet := range bets {
		own := slices.DeleteFunc(slices.Clone(cells), func(c sideCell) bool { return c.bet != bet })
		isMapped := slices.ContainsFunc(mapped, func(c sideCell) bool { return c.bet == bet })
		if !isMapped && (!m.isSideBet(bet, own) || isTotal(bet) && m.sides != nil) {
			continue
		}
		m.takeSide(bet, own)
		// The same two headers may come again.
		for {
			own = slices.DeleteFunc(own, func(c sideCell) bool { return m.isTaken[c.index] })
			if !hasRole(own, roleWager, roleWager) || !hasRole(own, roleNet, roleUnclear) {
				break
			}
			m.takeSide(bet, own)
		}
	}
}

func isTotal(bet string) bool { return strings.HasPrefix(bet, "total") }

func hasRole(cells []sideCell, from, to role) bool {
	return slices.ContainsFunc(cells, func(c sideCell) bool { return from <= c.role && c.role <= to })
}

func (m *matcher) isSideBet(bet string, cells []sideCell) bool {
	isLeftUnread := slices.ContainsFunc(m.mapped.sides, func(s mappedSide) bool { return s.bet == bet && s.header == "" })
	hasResult := hasRole(cells, roleNet, roleUnclear)
	hasPair := hasRole(cells, roleWager, roleBare) && hasResult ||
		hasRole(cells, roleWager, roleWager) && hasRole(cells, roleOutcome, roleOutcome)
	switch {
	case isLeftUnread:
		return false
	case slices.Contains(m.mapped.payTables, bet):
		return hasRole(cells, roleNet, roleBare)
	case limitWords.MatchString(bet):
		return false
	case sideBetWords.MatchString(bet):
		return hasResult || hasRole(cells, roleWager, roleWager)
	case meterWords.MatchString(bet):
		return hasResult || slices.ContainsFunc(cells, func(c sideCell) bool { return c.isPlainBet })
	}
	return hasPair && !otherWords.MatchString(bet)
}

// takeSide reads the best cell for each part of a side bet. Those that the user gave come first.
func (m *matcher) takeSide(bet string, cells []sideCell) {
	hasAmount := slices.ContainsFunc(cells, func(c sideCell) bool { return c.role == roleWager && !c.isPlainBet })
	for i, c := range cells {
		if c.isPlainBet && hasAmount && !hasRole(cells, roleKind, roleKind) {
			cells[i].role = roleKind
		}
	}
	best := func(from, to role) sideCell {
		chosen := sideCell{index: -1}
		for _, c := range cells {
			isBetter := chosen.index < 0 || c.role < chosen.role && !m.isTaken[chosen.index]
			if from <= c.role && c.role <= to && isBetter {
				chosen = c
			}
		}
		if chosen.index >= 0 {
			m.isTaken[chosen.index] = true
		}
		return chosen
	}
	result := best(roleNet, roleOutcome)
	s := sideColumns{
		bet: bet, wager: best(roleWager, roleBare).index, kind: best(roleKind, roleKind).index, result: result.index, means: result.role,
	}
	s.problem = m.checkSide(s)
	m.sides = append(m.sides, s)
}

func (h *header) checkSide(s sideColumns) error {
	leave := fmt.Sprintf("--column %s.wager= leaves it unread", s.bet)
	switch {
	case s.wager < 0:
		return fmt.Errorf("the column %q is a side bet's, and no column has its wager: give --column %s.wager=HEADER; %s",
			h.cells[s.result], s.bet, leave)
	case s.result < 0:
		return fmt.Errorf("the column %q is a side bet's, and no column has what it won or lost: give --column %s.net=HEADER; %s",
			h.cells[s.wager], s.bet, leave)
	case s.means >= roleUnclear:
		flag := func(part string) string { return s.bet + "." + part + "=" + h.cells[s.result] }
		return fmt.Errorf("the column %q is ambiguous: give --column %q if a loss is negative, --column %q if a win includes the stake, "+
			"or else --column %q", h.cells[s.result], flag("net"), flag("returned"), flag("won"))
	}
	return nil
}
