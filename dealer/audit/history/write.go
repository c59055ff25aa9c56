package history

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

var exportHeader = []string{
	"table", "shift", "round", "time", "dealer", "seat", "player", "bet", "wager", "action",
	"front", "rear", "banker", "banker_front", "banker_rear", "outcome", "commission", "net", "status",
	"commitment", "server_seed", "client_seeds", "dice", "previous_round",
}

// A Writer writes this dealer's rounds of tiles as a hand history in CSV.
type Writer struct {
	csv *csv.Writer
	// previous is each table's last round that had a row. A player who banks
	// against the house alone leaves none, and that round must not look lost.
	previous map[string]int64
}

// NewWriter returns a writer that has the header in its buffer.
func NewWriter(w io.Writer) *Writer {
	writer := &Writer{csv: csv.NewWriter(w), previous: map[string]int64{}}
	_ = writer.csv.Write(exportHeader) // Flush reports a failure
	return writer
}

// Write adds a row for each player's bet in a round. Each table's rounds must come in order.
func (w *Writer) Write(round *pb.Round) error {
	result, id := round.GetResult(), round.GetTableId()
	banked := result.GetBanked()
	if round.GetGame() != "tiles" || banked == nil {
		return fmt.Errorf("a hand history is of tiles, and table %s plays %s", id, round.GetGame())
	}
	previous, seen := w.previous[id]
	if !seen {
		previous = result.GetRound() - 1
		w.previous[id] = previous
	}
	players := map[int32]string{}
	for _, player := range round.GetPlayers() {
		players[player.GetPosition()] = cmp.Or(player.GetName(), player.GetAccountId())
	}

	money := func(cents int64) string { return paigow.Cents(cents).String() }
	faces := func(hand *pb.Hand) string { return strings.Join(hand.GetPieces(), " ") }
	for _, bet := range banked.GetBets() {
		if bet.GetPosition() == paigow.House {
			continue
		}
		w.previous[id] = result.GetRound()
		write := func(name string, wager, action int64, outcome pb.Outcome, commission, net int64) {
			_ = w.csv.Write([]string{ // Error reports a failure
				inert(id), "", fmt.Sprint(result.GetRound()), round.GetEndTime().AsTime().Format(time.RFC3339), "",
				fmt.Sprint(bet.GetPosition()), inert(players[bet.GetPosition()]), inert(name), money(wager), money(action),
				faces(bet.GetSetting().GetFront()), faces(bet.GetSetting().GetRear()),
				fmt.Sprint(banked.GetBank().GetPosition()), faces(banked.GetBankerSetting().GetFront()), faces(banked.GetBankerSetting().GetRear()),
				strings.ToLower(strings.TrimPrefix(outcome.String(), "OUTCOME_")), money(commission), money(net), "settled",
				result.GetCommitment(), result.GetServerSeed(), inert(strings.Join(result.GetClientSeeds(), " ")),
				strings.Trim(fmt.Sprint(banked.GetDice()), "[]"), strconv.FormatInt(previous, 10),
			})
		}
		write("main", bet.GetWagerCents(), bet.GetActionCents(), bet.GetOutcome(), bet.GetCommissionCents(), bet.GetNetCents())
		for _, side := range bet.GetSideBets() {
			outcome := pb.Outcome_OUTCOME_WIN
			if side.GetLine() == "" {
				outcome = pb.Outcome_OUTCOME_LOSE
			} else if side.GetNetCents() == 0 {
				outcome = pb.Outcome_OUTCOME_PUSH
			}
			write(side.GetPayTable(), side.GetWagerCents(), side.GetWagerCents(), outcome, 0, side.GetNetCents())
		}
	}
	return w.csv.Error()
}

// Flush writes what is buffered, and reports any write that failed.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

// formulaStart also looks after a semicolon or a tab, where a spreadsheet in another locale would start a cell.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}"]*[-=+@＝＋－＠])`)

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }
