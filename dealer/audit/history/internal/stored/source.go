package stored

import (
	"cmp"
	"errors"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit/history/internal/game"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/words"
	"github.com/paigow/paigow/dealer/internal/games/banked"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/internal/tableid"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

// A Source adds a dealer's rounds to a history, each under the rules that it was played by.
type Source struct {
	history *record.History
	sheet   int
	// inForce has the rules of each table's last round.
	inForce map[string]*pb.Rules
	houses  map[*pb.Rules]record.House
}

// NewSource returns a source for a history.
func NewSource(h *record.History) *Source {
	h.Files = append(h.Files, record.File{})
	h.Sheets = append(h.Sheets, record.Sheet{File: len(h.Files) - 1})
	return &Source{
		history: h,
		sheet:   len(h.Sheets) - 1,
		inForce: map[string]*pb.Rules{},
		houses:  map[*pb.Rules]record.House{},
	}
}

// Add adds a round, if it is of tiles or poker. Rounds under the same rules must share one message, which a replay has loaded.
func (s *Source) Add(round *pb.Round, rules *pb.Rules) {
	if round.GetResult().GetBanked() == nil {
		return
	}
	id := round.GetTableId()
	if s.inForce[id] != rules {
		s.inForce[id] = rules
		s.history.OpenCopy(id, tableid.Original(id), s.houseOf(rules))
	}
	at := record.Place{
		Table: s.history.CurrentTable(id),
		Round: max(round.GetResult().GetRound(), record.NoRound),
		Time:  round.GetEndTime().AsTime().Format(time.RFC3339),
		Sheet: s.sheet,
	}
	currency, isNumbered := s.history.CurrencyNumber(words.Printable(round.GetCurrency()))
	for _, bet := range Bets(round) {
		at.Account = bet.Player.GetAccountId()
		at.Player = cmp.Or(bet.Player.GetName(), at.Account)
		row := s.history.Add(&at)
		err := s.fill(row, bet, round.GetResult(), at.Table.House.Game)
		row.Currency = currency
		if !isNumbered {
			err = errImpossible
		}
		if err != nil {
			s.history.MarkUnreadable(record.Unreadable{Table: at.Table, Round: at.Round, Row: row, Why: err.Error()})
		}
	}
}

// errImpossible is for a round that was altered in the store. The replay reports how.
var errImpossible = errors.New("no dealer would store this bet")

func (s *Source) fill(row *record.Row, bet Bet, result *pb.Result, gameName string) (err error) {
	banker := result.GetBanked().GetBank().GetPosition()
	if result.GetRound() < 0 || !isPossible(bet, banker) {
		return errImpossible
	}
	row.Bet = record.Bet{
		Kind: bet.Kind, Seat: uint8(bet.Position), Banker: uint8(banker), Recorded: bet.Outcome,
		Wager: bet.Wager, Action: bet.Action, Net: bet.Net, Commission: bet.Commission,
		HasHands: true, HasBankerHands: true, HasCommission: true, Players: uint8(Players(result)),
		Skipped: result.GetRound(), // the replay finds missing rounds, so none is looked for here
	}
	if bet.SideBet != "" {
		var ok bool
		if row.Kind, ok = s.history.SideBetKind(bet.SideBet); !ok {
			return errImpossible
		}
	}
	if row.IsBank() {
		row.Action = bet.Wager
		bank := record.Bank{Action: bet.Action}
		if bet.HouseNet != nil {
			bank.HouseNet = *bet.HouseNet
		}
		s.history.Banks[row] = bank
	}
	if row.Hands, err = piecesOf(bet.Setting, gameName); err != nil {
		return err
	}
	row.BankerHands, err = piecesOf(result.GetBanked().GetBankerSetting(), gameName)
	return err
}

// isPossible reports whether a bet's positions and amounts are within what the checks can take.
func isPossible(bet Bet, banker int32) bool {
	isPosition := func(p int32) bool { return 0 <= p && p <= record.MaxPosition }
	isAmount := func(c paigow.Cents) bool { return -cell.MaxAmount <= c && c <= cell.MaxAmount }
	switch {
	case !isPosition(bet.Position) || !isPosition(banker):
		return false
	case !isAmount(bet.Net) || !isAmount(bet.Commission) || bet.HouseNet != nil && !isAmount(*bet.HouseNet):
		return false
	case bet.Wager <= 0 || bet.Wager > paigow.MaxWager || bet.Action < 0:
		return false
	default:
		return bet.Kind != record.MainBet || bet.Action <= bet.Wager
	}
}

func piecesOf(setting *pb.Setting, gameName string) (game.Pieces, error) {
	front, rear := setting.GetFront().GetPieces(), setting.GetRear().GetPieces()
	if gameName == banked.Poker {
		return cardsOf(front, rear)
	}
	var pieces game.Pieces
	if len(front) != 2 || len(rear) != 2 {
		return pieces, errImpossible
	}
	for i, face := range [...]string{front[0], front[1], rear[0], rear[1]} {
		tile, err := paigow.ParseTile(face)
		if err != nil {
			return pieces, err
		}
		pieces[i] = game.TileByFace(tile)
	}
	return pieces, nil
}

func cardsOf(front, rear []string) (game.Pieces, error) {
	if len(front) != 2 || len(rear) != 5 {
		return game.Pieces{}, errImpossible
	}
	var cards []poker.Card
	for _, face := range slices.Concat(front, rear) {
		card, err := poker.ParseCard(face)
		if err != nil {
			return game.Pieces{}, err
		}
		cards = append(cards, card)
	}
	return game.CardPieces(cards[:2], cards[2:]), nil
}

// houseOf reads rules that a replay has loaded, and that therefore have no fault.
func (s *Source) houseOf(rules *pb.Rules) record.House {
	house, known := s.houses[rules]
	if known {
		return house
	}
	var payTables []paigow.PayTable
	for _, offered := range rules.GetPayTables() {
		payTables = append(payTables, messages.ToPayTable(offered))
	}
	way, _ := family.StoredWays(rules.GetWay())(advice.Game(rules.GetGame()), rules.GetOptions()["way"])
	switch way := way.(type) {
	case *poker.Way:
		house, _ = record.PokerHouse(rules.GetOptions(), way, payTables)
	case *houseway.Way:
		house, _ = record.TileHouse(rules.GetOptions(), way, payTables)
	}
	house.Limits = record.Limits{} // the replay has held each bet to those that it was placed under
	s.houses[rules] = house
	return house
}
