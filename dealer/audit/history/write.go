package history

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/dealer/audit/history/internal/stored"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/money"
	"github.com/paigow/paigow/paigow"
)

var exportHeader = []string{
	"table", "shift", "round", "time", "dealer", "seat", "player", "bet", "wager", "action",
	"front", "rear", "banker", "banker_front", "banker_rear", "outcome", "commission", "net", "status",
	"commitment", "server_seed", "client_seeds", "dice", "previous_round", "player_account", "house_net",
	"players", "envy_included",
}

// A Writer writes this dealer's rounds of tiles or poker as a hand history in CSV.
type Writer struct {
	// Player, unless empty, is the name or the account of the only player whose rows are written.
	Player string
	// WithCurrency adds a column for each row's currency, which the rounds of a store with several need.
	WithCurrency bool

	csv       *csv.Writer
	hasHeader bool
	// previous is each table's last round that had a row. Those since must not look lost.
	previous map[string]int64
}

// NewWriter returns a writer, whose fields are to be set before its first use.
func NewWriter(w io.Writer) *Writer {
	return &Writer{csv: csv.NewWriter(w), previous: map[string]int64{}}
}

func (w *Writer) writeHeaderOnce() {
	if !w.hasHeader {
		w.hasHeader = true
		_ = w.writeRow(exportHeader, "currency") // Flush reports a failure
	}
}

func (w *Writer) writeRow(cells []string, currency string) error {
	if w.WithCurrency {
		cells = append(slices.Clip(cells), currency)
	}
	return w.csv.Write(cells)
}

// Write adds a row for each player's bet in a round, and one for a player who banked. Each table's rounds must come in order.
func (w *Writer) Write(round *pb.Round) error {
	id, number := round.GetTableId(), round.GetResult().GetRound()
	if round.GetResult().GetBanked() == nil {
		return fmt.Errorf("a hand history is of tiles or poker, and table %s plays %s", id, round.GetGame())
	}
	w.writeHeaderOnce()
	if _, seen := w.previous[id]; !seen {
		w.previous[id] = number - 1
	}
	previous := w.previous[id]
	for _, bet := range stored.Bets(round) {
		if w.Player != "" && !stored.Person(bet.Player).Is(w.Player) {
			continue
		}
		w.previous[id] = number
		if err := w.writeRow(exportRow(round, bet, previous), cell.Inert(round.GetCurrency())); err != nil {
			return err
		}
	}
	return nil
}

// Flush writes what is buffered, and reports any write that failed.
func (w *Writer) Flush() error {
	w.writeHeaderOnce()
	w.csv.Flush()
	return w.csv.Error()
}

// Played reports whether a player, by name or by account, took part in a round.
func Played(round *pb.Round, player string) bool { return stored.Played(round, player) }

// exportRow has a cell for each name in exportHeader.
func exportRow(round *pb.Round, bet stored.Bet, previous int64) []string {
	result := round.GetResult()
	banked := result.GetBanked()
	unit := money.Unit(round.GetCurrency())
	amount := func(cents paigow.Cents) string { return cents.In(unit) }
	var outcome, houseNet, envy string
	if bet.Outcome != record.Unrecorded {
		outcome = bet.Outcome.String()
	}
	if bet.HouseNet != nil {
		houseNet = amount(*bet.HouseNet)
	}
	if bet.Envy != 0 {
		envy = amount(bet.Envy)
	}
	return []string{
		cell.Inert(round.GetTableId()),
		"", // shift
		fmt.Sprint(result.GetRound()),
		round.GetEndTime().AsTime().Format(time.RFC3339),
		"", // dealer
		fmt.Sprint(bet.Position),
		cell.Inert(cmp.Or(bet.Player.GetName(), bet.Player.GetAccountId())),
		cell.Inert(betName(bet)),
		amount(bet.Wager),
		amount(bet.Action),
		faces(bet.Setting.GetFront()),
		faces(bet.Setting.GetRear()),
		fmt.Sprint(banked.GetBank().GetPosition()),
		faces(banked.GetBankerSetting().GetFront()),
		faces(banked.GetBankerSetting().GetRear()),
		outcome,
		amount(bet.Commission),
		amount(bet.Net),
		"settled",
		result.GetCommitment(),
		result.GetServerSeed(),
		cell.Inert(strings.Join(result.GetClientSeeds(), " ")),
		strings.Trim(fmt.Sprint(banked.GetDice()), "[]"),
		fmt.Sprint(previous),
		cell.Inert(bet.Player.GetAccountId()),
		houseNet,
		fmt.Sprint(stored.Players(result)),
		envy,
	}
}

func faces(hand *pb.Hand) string { return strings.Join(hand.GetPieces(), " ") }

func betName(bet stored.Bet) string {
	switch bet.Kind {
	case record.OwnBank:
		return "bank"
	case record.CoBank:
		return "co-bank"
	default:
		return cmp.Or(bet.SideBet, "main")
	}
}
