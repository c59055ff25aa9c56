package history

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/paigow/paigow/internal/messages"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/paigow"
)

// A JournalReport is an audit of a dealer's records, with the statistics of its tile and poker tables.
type JournalReport struct {
	audit.Report
	OverpaidCents  int64     `json:"overpaid_cents"`
	UnderpaidCents int64     `json:"underpaid_cents"`
	Causes         []Cause   `json:"causes"`
	Suspects       []Suspect `json:"suspects"`
	// Adjustments are the money that staff gave to players or took from them by hand.
	Adjustments []Adjustment `json:"adjustments"`
	// The summaries are of tiles and poker.
	Total    Summary   `json:"total"`
	ByTable  []Summary `json:"by_table"`
	ByPlayer []Summary `json:"by_player"`

	page page
}

// Failed reports whether there is a finding, or a suspect that fails the audit.
func (r *JournalReport) Failed() bool { return len(r.Findings) > 0 || Failing(r.Suspects) > 0 }

// An Adjustment is one change to a player's balance that no game or cashier made.
type Adjustment struct {
	Time    time.Time `json:"time"`
	Account string    `json:"account"`
	Player  string    `json:"player"`
	Cents   int64     `json:"cents"`
	Author  string    `json:"author"`
	Reason  string    `json:"reason"`
}

// Journal runs [audit.Journal], and holds the finished rounds of tiles and poker to the tests of a hand
// history, each by its own rules. Of the options, only Table, Player, Round and Pace have a bearing.
func Journal(records iter.Seq2[*pb.Record, error], checks audit.Options, options Options) (*JournalReport, error) {
	l, err := newLoader(Options{Compact: true, Pace: options.Pace})
	if err != nil {
		return nil, err
	}
	l.header, l.sheets = l.readHeader(exportHeader, 0), []string{""}
	j := &journal{
		loader: l, narrowing: options, inForce: map[string]*pb.Rules{}, houses: map[*pb.Rules]House{},
		names: map[string]string{}, played: map[place]bool{},
	}
	finished := checks.Finished
	checks.Finished = func(round *pb.Round, rules *pb.Rules) {
		if j.addRound(round, rules); finished != nil {
			finished(round, rules)
		}
	}
	checked, err := audit.Journal(j.watch(records), checks)
	if err != nil {
		return nil, err
	}
	return j.report(checked)
}

// A journal gathers the rows of a dealer's records as they are replayed.
type journal struct {
	*loader
	narrowing Options
	inForce   map[string]*pb.Rules // by table
	houses    map[*pb.Rules]House

	names       map[string]string // by account
	adjustments []*pb.Transfer
	// played has the rounds that the report is narrowed to, if it is narrowed.
	played map[place]bool
}

type place struct {
	table string
	round int64
}

func (j *journal) watch(records iter.Seq2[*pb.Record, error]) iter.Seq2[*pb.Record, error] {
	return func(yield func(*pb.Record, error) bool) {
		for record, err := range records {
			if transfer := record.GetTransfer().GetTransfer(); transfer.GetKind() == pb.TransferKind_TRANSFER_KIND_ADJUSTMENT {
				j.adjustments = append(j.adjustments, transfer)
			}
			if account := record.GetAccount(); account != nil {
				j.names[account.GetId()] = printable(account.GetName())
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

func (j *journal) addRound(round *pb.Round, rules *pb.Rules) {
	id, number, o := round.GetTableId(), round.GetResult().GetRound(), j.narrowing
	if o.narrowedTo() != "" && (o.Table == "" || strings.EqualFold(o.Table, id)) && (o.Round == 0 || o.Round == number) && (o.Player == "" || Played(round, o.Player)) {
		j.played[place{id, number}] = true
	}
	if round.GetResult().GetBanked() == nil {
		return
	}
	if j.inForce[id] != rules {
		if _, known := j.houses[rules]; !known {
			j.houses[rules] = j.storedHouse(rules)
		}
		j.inForce[id] = rules
		j.open(id, j.houses[rules])
	}
	// The replay finds missing rounds, so none is looked for here.
	for _, cells := range rowsOf(round, 0, "", 1) {
		j.add(cells, 0)
	}
}

// storedHouse reads rules that a replay has loaded, and that therefore have no fault.
func (j *journal) storedHouse(rules *pb.Rules) (house House) {
	var payTables []paigow.PayTable
	for _, offered := range rules.GetPayTables() {
		payTables = append(payTables, messages.ToPayTable(offered))
	}
	way, _ := family.StoredWays(rules.GetWay())(advice.Game(rules.GetGame()), rules.GetOptions()["way"])
	switch way := way.(type) {
	case *poker.Way:
		house, _ = ParsePokerHouse(rules.GetOptions(), way, payTables)
	case *houseway.Way:
		house, _ = ParseHouse(rules.GetOptions(), way, payTables)
	}
	return house
}

func (j *journal) report(checked *audit.Report) (*JournalReport, error) {
	o := j.narrowing
	r := &JournalReport{Report: *checked, Adjustments: []Adjustment{}}
	isPlayer := func(account string) bool {
		return account != "" && person{j.names[account], account}.is(printable(o.Player))
	}
	for _, t := range j.adjustments {
		if o.Table == "" && o.Round == 0 && (o.Player == "" || isPlayer(t.GetAccountId())) {
			r.Adjustments = append(r.Adjustments, Adjustment{
				t.GetCreateTime().AsTime(), t.GetAccountId(), j.names[t.GetAccountId()], t.GetAmountCents(), printable(t.GetAuthor()), printable(t.GetReason()),
			})
		}
	}
	if o.narrowedTo() != "" {
		r.Rounds, r.Findings = int64(len(j.played)), slices.DeleteFunc(r.Findings, func(f audit.Finding) bool {
			inPlace := (o.Table == "" || strings.EqualFold(o.Table, f.Table)) && (o.Round == 0 || o.Round == f.Round)
			return !inPlace || o.Player != "" && !j.played[place{f.Table, f.Round}] && !isPlayer(f.Account)
		})
		tables := map[string]bool{}
		for round := range j.played {
			tables[round.table] = true
		}
		r.Tables = len(tables)
		if len(j.played)+len(r.Findings)+len(r.Adjustments) == 0 {
			return nil, fmt.Errorf("%w of %s", ErrNoRows, o.narrowedTo())
		}
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Player = printable(cmp.Or(f.Player, j.names[f.Account])); f.Kind == audit.Overpaid {
			r.OverpaidCents = plus(r.OverpaidCents, paigow.Cents(f.DifferenceCents))
		} else if f.Kind == audit.Underpaid {
			r.UnderpaidCents = plus(r.UnderpaidCents, paigow.Cents(f.DifferenceCents))
		}
	}
	r.Causes = causesByKind(r.Findings)

	j.options.Table, j.options.Player, j.options.Round = o.Table, o.Player, o.Round
	c, _ := newChecker(j.loader) // whoever has no row here may have played dominoes
	bets, err := c.report()
	if err != nil {
		return nil, err
	}
	r.Suspects, r.Total, r.ByTable, r.ByPlayer = bets.Suspects, bets.Total, bets.Tables, bets.Players
	r.Notes = append(r.Notes, bets.Notes...)
	r.page = bets.page
	r.page.Groups = groupFindings(len(r.Findings), r.Causes, func(i int) (paigow.Cents, int) {
		return paigow.Cents(r.Findings[i].DifferenceCents), r.Findings[i].Cause
	}, func(i int, _ bool) exhibit { return exhibit{Finding: r.Findings[i]} })
	return r, nil
}

// causesByKind groups a journal's findings. A dealer's own code makes no slips, so all that can be told is what was altered, and where.
func causesByKind(findings []audit.Finding) []Cause {
	groups := map[[2]string][]*audit.Finding{}
	for i, f := range findings {
		groups[[2]string{f.Table, f.Kind}] = append(groups[[2]string{f.Table, f.Kind}], &findings[i])
	}
	causes, members := []Cause{}, map[string][]*audit.Finding{}
	for _, group := range groups {
		first, last := group[0], group[len(group)-1]
		if len(group) < leastCause {
			continue
		}
		cause := Cause{Message: fmt.Sprintf("The store fails the check %q again and again", first.Kind), Findings: int64(len(group)), Table: first.Table, From: first.Time, To: last.Time}
		if cause.Table != "" {
			cause.Message += " at table " + cause.Table
		}
		cause.Message += during(cause.From, cmp.Or(cause.To, cause.From)) + "."
		for _, f := range group {
			cause.Cents = plus(cause.Cents, paigow.Cents(f.DifferenceCents))
		}
		causes, members[cause.Message] = append(causes, cause), group
	}
	slices.SortFunc(causes, func(a, b Cause) int { return cmp.Or(bySeriousness(a, b), cmp.Compare(a.Message, b.Message)) })
	for i, cause := range causes {
		for _, f := range members[cause.Message] {
			f.Cause = i + 1
		}
	}
	return causes
}
