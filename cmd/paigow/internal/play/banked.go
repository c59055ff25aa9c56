package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

// bankedTable asks for the moves of Pai Gow and Pai Gow Poker.
type bankedTable struct {
	*session
	// lastBet is offered again.
	lastBet *pb.Bet
}

const usualWager = 25_00

// usualBet is the last bet, or the nearest that the table takes now.
func (t *bankedTable) usualBet(view *pb.View) *pb.Bet {
	wager := cmp.Or(t.lastBet.GetWagerCents(), int64(t.Wager))
	if wager == 0 {
		wager = min(max(usualWager, view.GetTable().GetMinWagerCents()), view.GetTable().GetMaxWagerCents())
	}
	// A wager above the table's limit is left for the dealer to refuse, but one above a small bank is lowered, since that
	// is not the player's mistake.
	if room := view.GetBanked().GetMaxWagerCents(); room < view.GetTable().GetMaxWagerCents() {
		wager = min(wager, room)
	}
	return &pb.Bet{WagerCents: wager, SideBets: t.lastBet.GetSideBets()}
}

func betMove(bet *pb.Bet) *pb.Move { return &pb.Move{Kind: &pb.Move_Bet{Bet: bet}} }

func (t *bankedTable) auto(_ context.Context, view *pb.View) (*pb.Move, error) {
	if choice[*pb.Move_Bet](view) != nil {
		return betMove(t.usualBet(view)), nil
	}
	return cmp.Or(choice[*pb.Move_HouseWay](view), choice[*pb.Move_PassBank](view), choice[*pb.Move_SitOut](view)).GetMove(), nil
}

func (t *bankedTable) ask(view *pb.View) string {
	switch {
	case choice[*pb.Move_TakeBank](view) != nil:
		return t.askBank(view.GetBanked().GetOffer())
	case choice[*pb.Move_HouseWay](view) != nil:
		return t.askSetting(view)
	case choice[*pb.Move_Withdraw](view) != nil:
		return "Waiting for the others; w withdraws"
	case choice[*pb.Move_Bet](view) == nil:
		return "The bank can cover no more bets; Enter sits out"
	case !t.awaited():
		return "Sitting out; type a wager to bet after all"
	}
	if t.lastBet == nil {
		t.notef("Wagers are %s to %s. s sits a round out, q quits.",
			t.money(view.GetTable().GetMinWagerCents()), t.money(view.GetTable().GetMaxWagerCents()))
		if fee := view.GetBanked().GetFeeCents(); fee > 0 {
			t.notef("Each hand costs a fee of %s.", t.money(fee))
		}
		for i, payTable := range t.table.GetPayTables() {
			t.notef("Side bet %s: type, say, 25 %s=5.", payTable.GetName(), []string{"side", payTable.GetName()}[min(i, 1)])
			if envy := payTable.GetEnvy(); envy.GetFromCents() > 0 {
				t.notef("From %s it earns envy, for the other players' best hands.", t.money(envy.GetFromCents()))
			}
		}
	}
	return "Wager [" + t.describeBet(t.usualBet(view)) + "]"
}

func (t *bankedTable) askBank(offer *pb.BankOffer) string {
	t.sayf("%s A stake of %s or more covers a round.", t.bold("The bank is yours if you want it."), t.money(offer.GetMinStakeCents()))
	if wager := offer.GetHouseWagerCents(); wager > 0 {
		t.notef("The house will bet %s against you; add house=AMOUNT for less.", t.money(wager))
	}
	if offer.GetCoBank() {
		t.notef("Add co to have the house take half.")
	}
	if len(offer.GetDeliveries()) > 1 {
		t.notef("Add a delivery if you like: %s.", strings.Join(offer.GetDeliveries(), ", "))
	}
	return "Stake [Enter passes]"
}

// fewSettings is how many are listed without being asked for.
const fewSettings = 3

func (t *bankedTable) askSetting(view *pb.View) string {
	houseWay, settings := view.GetChoices()[0], view.GetChoices()[1:]
	prompt := "Two cards for the front, or l to list [Enter: house way]"
	if len(settings) <= fewSettings {
		t.listSettings(settings)
		prompt = "A number, or two tiles [Enter: house way]"
	}
	t.sayf("  House way: %s", inWords(houseWay.GetSetting()))
	t.notef("             %s", houseWay.GetRule())
	return prompt
}

func (t *bankedTable) listSettings(settings []*pb.Choice) {
	for i, choice := range settings {
		t.sayf("  %s  %s", t.bold(fmt.Sprintf("%2d", i+1)), inWords(choice.GetSetting()))
		if warning := choice.GetWarning(); warning != "" {
			t.paragraph("      ", "But "+warning+".")
		}
	}
}

func (t *bankedTable) read(_ context.Context, view *pb.View, answer string) (*pb.Move, error) {
	words := strings.Fields(strings.ToLower(answer))
	said := func(options ...string) bool { return slices.Contains(options, strings.Join(words, " ")) }
	switch {
	case choice[*pb.Move_TakeBank](view) != nil:
		if said("", "p", "pass", "n", "no") {
			return choice[*pb.Move_PassBank](view).GetMove(), nil
		}
		return readBank(words)
	case choice[*pb.Move_HouseWay](view) != nil:
		settings := view.GetChoices()[1:]
		if said("", "h", "house", "house way") {
			return choice[*pb.Move_HouseWay](view).GetMove(), nil
		} else if said("l", "list") {
			t.listSettings(settings)
			return nil, nil
		}
		return readSetting(settings, answer)
	case choice[*pb.Move_Withdraw](view) != nil:
		if said("w", "withdraw") {
			return choice[*pb.Move_Withdraw](view).GetMove(), nil
		}
		return nil, nil
	case said("s", "sit out") || choice[*pb.Move_Bet](view) == nil:
		return choice[*pb.Move_SitOut](view).GetMove(), nil
	case said(""):
		return betMove(t.usualBet(view)), nil
	default:
		return t.readBet(words)
	}
}

var typedWord = regexp.MustCompile(`[^\s,、]+`)

// asFace rewrites a tile typed as 6/6, so that its slash is not taken for the one between two hands.
func asFace(word string) string {
	if tile, err := paigow.ParseTile(word); err == nil && strings.Contains(word, "/") {
		return tile.String()
	}
	return word
}

func readSetting(settings []*pb.Choice, answer string) (*pb.Move, error) {
	if number, err := strconv.Atoi(answer); err == nil {
		if number < 1 || number > len(settings) {
			return nil, fmt.Errorf("choose a setting from 1 to %d", len(settings))
		}
		return settings[number-1].GetMove(), nil
	}
	front, rear, _ := strings.Cut(typedWord.ReplaceAllStringFunc(norm.NFKC.String(answer), asFace), "/")
	var clues paigow.Clues
	clues.Add(front, rear)
	front = clues.Notation().Rewrite(front)
	rear = clues.Notation().Rewrite(rear)
	return &pb.Move{Kind: &pb.Move_SetHands{SetHands: &pb.SetHands{Front: strings.Fields(front), Rear: strings.Fields(rear)}}}, nil
}

// readBet reads "25", or "25 side=5" with the names of pay tables.
func (t *bankedTable) readBet(words []string) (*pb.Move, error) {
	wager, err := paigow.ParseCents(words[0])
	if err != nil {
		return nil, err
	}
	bet := &pb.Bet{WagerCents: int64(wager)}
	for _, word := range words[1:] {
		name, text, found := strings.Cut(word, "=")
		if !found {
			return nil, errors.New("a side bet is written NAME=AMOUNT")
		}
		if name == "side" && len(t.table.GetPayTables()) > 0 {
			name = t.table.GetPayTables()[0].GetName()
		}
		amount, err := paigow.ParseCents(text)
		if err != nil {
			return nil, err
		}
		bet.SideBets = append(bet.SideBets, &pb.SideBet{PayTable: name, WagerCents: int64(amount)})
	}
	return betMove(bet), nil
}

// readBank reads "200", with any of "co", "house=10" and a delivery.
func readBank(words []string) (*pb.Move, error) {
	stake, err := paigow.ParseCents(words[0])
	if err != nil {
		return nil, err
	}
	take := &pb.TakeBank{StakeCents: int64(stake)}
	for _, word := range words[1:] {
		if text, found := strings.CutPrefix(word, "house="); found {
			wager, err := paigow.ParseCents(text)
			if err != nil {
				return nil, err
			}
			take.HouseWagerCents = new(int64(wager))
		} else if word == "co" || word == "co-bank" {
			take.CoBank = true
		} else {
			take.Delivery = word
		}
	}
	return &pb.Move{Kind: &pb.Move_TakeBank{TakeBank: take}}, nil
}

func (t *bankedTable) describeBet(bet *pb.Bet) string {
	text := t.money(bet.GetWagerCents())
	for _, side := range bet.GetSideBets() {
		text += " " + side.GetPayTable() + "=" + t.money(side.GetWagerCents())
	}
	return text
}
