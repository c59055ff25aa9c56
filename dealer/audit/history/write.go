package history

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

var exportHeader = []string{
	"table", "shift", "round", "time", "dealer", "seat", "player", "bet", "wager", "action",
	"front", "rear", "banker", "banker_front", "banker_rear", "outcome", "commission", "net", "status",
	"commitment", "server_seed", "client_seeds", "dice", "previous_round", "player_account", "house_net",
}

// A Writer writes this dealer's rounds of tiles or poker as a hand history in CSV.
type Writer struct {
	// Player, unless empty, is the name or the account of the only player whose rows are written.
	Player string
	// UnitCents is 100 for a currency with no decimals, whose whole amounts are then written with none.
	UnitCents int64

	csv *csv.Writer
	// previous is each table's last round that had a row. Those since must not look lost.
	previous map[string]int64
}

// NewWriter returns a writer that has the header in its buffer.
func NewWriter(w io.Writer) *Writer {
	writer := &Writer{csv: csv.NewWriter(w), previous: map[string]int64{}}
	_ = writer.csv.Write(exportHeader) // Flush reports a failure
	return writer
}

// Write adds a row for each player's bet in a round, and one for a player who banked. Each table's rounds must come in order.
func (w *Writer) Write(round *pb.Round) error {
	id, number := round.GetTableId(), round.GetResult().GetRound()
	if round.GetResult().GetBanked() == nil {
		return fmt.Errorf("a hand history is of tiles or poker, and table %s plays %s", id, round.GetGame())
	}
	if _, seen := w.previous[id]; !seen {
		w.previous[id] = number - 1
	}
	for _, cells := range rowsOf(round, w.previous[id], w.Player, paigow.Cents(w.UnitCents)) {
		w.previous[id] = number
		_ = w.csv.Write(cells) // Error reports a failure
	}
	return w.csv.Error()
}

// Played reports whether a player, by name or by account, took part in a round.
func Played(round *pb.Round, player string) bool {
	return slices.ContainsFunc(round.GetPlayers(), func(o *pb.Occupant) bool { return isOccupant(o, player) })
}

func isOccupant(o *pb.Occupant, player string) bool {
	return person{printable(o.GetName()), o.GetAccountId()}.is(printable(player))
}

// An entry is what differs between the rows of one round.
type entry struct {
	position                       int32
	bet                            string
	wager, action, commission, net int64
	setting                        *pb.Setting
	outcome, houseNet              string
}

func rowsOf(round *pb.Round, previous int64, only string, unit paigow.Cents) (rows [][]string) {
	result, players := round.GetResult(), map[int32]*pb.Occupant{}
	banked := result.GetBanked()
	for _, player := range round.GetPlayers() {
		players[player.GetPosition()] = player
	}
	amount := func(cents int64) string { return paigow.Cents(cents).In(unit) }
	faces := func(hand *pb.Hand) string { return strings.Join(hand.GetPieces(), " ") }
	for _, e := range entriesOf(banked, amount) {
		player := players[e.position]
		if only != "" && !isOccupant(player, only) {
			continue
		}
		rows = append(rows, []string{
			inert(round.GetTableId()), "", fmt.Sprint(result.GetRound()), round.GetEndTime().AsTime().Format(time.RFC3339), "",
			fmt.Sprint(e.position), inert(cmp.Or(player.GetName(), player.GetAccountId())), inert(e.bet), amount(e.wager), amount(e.action),
			faces(e.setting.GetFront()), faces(e.setting.GetRear()),
			fmt.Sprint(banked.GetBank().GetPosition()), faces(banked.GetBankerSetting().GetFront()), faces(banked.GetBankerSetting().GetRear()),
			e.outcome, amount(e.commission), amount(e.net), "settled",
			result.GetCommitment(), result.GetServerSeed(), inert(strings.Join(result.GetClientSeeds(), " ")),
			strings.Trim(fmt.Sprint(banked.GetDice()), "[]"), strconv.FormatInt(previous, 10), inert(player.GetAccountId()), e.houseNet,
		})
	}
	return rows
}

func entriesOf(banked *pb.BankedResult, amount func(cents int64) string) (entries []entry) {
	bank := entry{
		position: banked.GetBank().GetPosition(), bet: "bank", wager: banked.GetBank().GetStakeCents(),
		commission: banked.GetBankerCommissionCents(), net: banked.GetBankerNetCents(), setting: banked.GetBankerSetting(),
	}
	for _, bet := range banked.GetBets() {
		if bet.GetPosition() == paigow.House {
			bank.houseNet = amount(bet.GetNetCents())
			continue
		}
		bank.action += bet.GetActionCents()
		entries = append(entries, entry{
			position: bet.GetPosition(), bet: "main", wager: bet.GetWagerCents(), action: bet.GetActionCents(), commission: bet.GetCommissionCents(),
			net: bet.GetNetCents(), setting: bet.GetSetting(), outcome: strings.ToLower(strings.TrimPrefix(bet.GetOutcome().String(), "OUTCOME_")),
		})
		for _, side := range bet.GetSideBets() {
			outcome := paigow.Win
			if side.GetLine() == "" {
				outcome = paigow.Lose
			} else if side.GetNetCents() == 0 {
				outcome = paigow.Push
			}
			entries = append(entries, entry{
				position: bet.GetPosition(), bet: side.GetPayTable(), wager: side.GetWagerCents(), action: side.GetWagerCents(),
				net: side.GetNetCents(), setting: bet.GetSetting(), outcome: outcome.String(),
			})
		}
	}
	if bank.position == paigow.House {
		return entries
	}
	if banked.GetBank().GetCoBank() {
		bank.bet = "co-bank"
	}
	return append(entries, bank)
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
