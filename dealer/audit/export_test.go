package audit_test

import (
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history"
	"github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/paigow"
)

// playRound plays one round in which whoever is offered the bank takes it,
// and everyone sets their hands at random. If alone, nobody bets against the banker.
func playRound(random *rand.Rand, players []*dealertest.Player, sideBet string, coBank, alone bool) {
	for round := players[0].View().GetRound(); ; {
		for _, p := range players {
			view := p.View()
			if view.GetRound() != round {
				return
			}
			if !slices.Contains(view.GetAwaited(), view.GetPosition()) {
				continue
			}
			switch banked := view.GetBanked(); banked.GetPhase() {
			case pb.BankedPhase_BANKED_PHASE_OFFERING:
				offer := banked.GetOffer()
				take := &pb.TakeBank{StakeCents: max(offer.GetMinStakeCents(), 20_00) + 1, CoBank: coBank && !alone && offer.GetCoBank()}
				if len(offer.GetDeliveries()) > 1 {
					take.Delivery = "cup-say"
				}
				p.Do(&pb.Move{Kind: &pb.Move_TakeBank{TakeBank: take}})
			case pb.BankedPhase_BANKED_PHASE_BETTING:
				wager := min(11_01+random.Int64N(3)*7_00, banked.GetMaxWagerCents())
				if wager < 5_00 || alone && banked.GetBank().GetPosition() != 0 {
					p.Do(dealertest.SitOut)
				} else {
					p.Do(dealertest.Bet(wager, &pb.SideBet{PayTable: sideBet, WagerCents: 1_00}))
				}
			default:
				settings := slices.DeleteFunc(view.GetChoices(), func(c *pb.Choice) bool { return c.GetSetting() == nil })
				p.Do(settings[random.IntN(len(settings))].GetMove())
			}
		}
	}
}

func TestOurOwnExportAuditsClean(t *testing.T) {
	own := paigow.PayTable{Name: "house-special", PayLines: []paigow.PayLine{
		{Name: "A Gong", Pays: "10 to 3", When: map[string]string{"if": "making gong"}},
		{Name: "No pair", Pays: "push", When: map[string]string{"pair": "none"}},
		{Name: "Their Teen", Pays: "2", Banker: map[string]string{"tiles": "teen"}},
	}}
	own.Envy = paigow.Envy{From: 1_00, Pays: map[string]paigow.Cents{"A Gong": 2_00, "No pair": 25}}
	tables := []dealer.TableConfig{
		dealertest.Table("ac", "tiles", "preset=atlantic-city way=canberra side-bets=pair-fortunes-a"),
		dealertest.Table("la", "tiles", "preset=california side-bets=house-special"),
		dealertest.Table("pp", "poker", "preset=atlantic-city way=trump-plaza foul=lose wheel=lowest side-bets=fortune-with-envy"),
	}
	tables[1].PayTables = []paigow.PayTable{own}
	house, random := start(t, tables...), rand.New(rand.NewPCG(1, 1))
	options := history.Options{Tables: map[string]history.House{}}
	won := map[string]int64{}
	for _, table := range tables {
		if table.Game == "poker" {
			options.Tables[table.ID] = must(history.ParsePokerHouse(table.Options, nil, table.PayTables))
		} else {
			options.Tables[table.ID] = must(history.ParseHouse(table.Options, nil, table.PayTables))
		}
		var players []*dealertest.Player
		for _, name := range []string{"=1+1", `O'Neil, "Al"`, "-Bo", "Zoë"} {
			players = append(players, house.Guest(name).Sit(table.ID))
		}
		for i := range 17 {
			playRound(random, players, table.Options["side-bets"], i%8 == 5, i%4 == 3)
		}
		for _, p := range players {
			won[p.Account] = house.Balance(p.Account) - 10_000_00
		}
	}

	var rounds []*pb.Round
	records := must(dealer.OpenRecords(t.Context(), house.Config))
	must(0, records.Export(t.Context(), &pb.ExportRequest{}, func(r *pb.ExportResponse) error {
		rounds = append(rounds, r.GetRound())
		return nil
	}))
	must(0, records.Close())
	seen := map[string]bool{}
	for _, round := range rounds {
		banked := round.GetResult().GetBanked()
		seen["co-bank"] = seen["co-bank"] || banked.GetBank().GetCoBank()
		seen["alone"] = seen["alone"] || len(banked.GetBets()) == 1 && banked.GetBets()[0].GetPosition() == 0
		isShort := func(b *pb.BetResult) bool { return b.GetActionCents() < b.GetWagerCents() }
		seen["short"] = seen["short"] || slices.ContainsFunc(banked.GetBets(), isShort)
	}
	if !seen["co-bank"] || !seen["alone"] || !seen["short"] {
		t.Fatalf("the rounds cover only %v", seen)
	}

	var only string
	write := func(rounds []*pb.Round) string {
		var file strings.Builder
		writer := history.NewWriter(&file)
		writer.Player = only
		for _, round := range rounds {
			must(0, writer.Write(round))
		}
		must(0, writer.Flush())
		return file.String()
	}
	for cut := range 5 {
		report := must(history.Audit(strings.NewReader(write(rounds[cut:len(rounds)-cut])), options))
		if len(report.Findings) > 0 || report.Rows < 100 {
			t.Errorf("with %d rounds cut from each end, %d rows gave %v", cut, report.Rows, report.Findings)
		}
	}

	// Each player's total is the ledger's, as banker too: in the whole file, in one of their own, and in the store's statistics.
	stored := must(dealer.OpenRecords(t.Context(), house.Config))
	journal := must(history.Journal(stored.All(t.Context()), audit.Options{}, history.Options{}))
	must(0, stored.Close())
	whole := must(history.Audit(strings.NewReader(write(rounds)), options))
	if len(whole.Notes)+len(journal.Notes)+len(journal.Findings) > 0 || journal.Total.Findings > 0 ||
		len(whole.Players) != len(won) || len(journal.ByPlayer) != len(won) {
		t.Fatalf("the file gave %+v, and the store %+v", whole, journal)
	}
	for account, want := range won {
		only = account
		own := must(history.Audit(strings.NewReader(write(rounds)), options))
		i := slices.IndexFunc(whole.Players, func(s history.Summary) bool { return strings.Contains(s.Name, account) })
		if whole.Players[i].NetCents != want || journal.ByPlayer[i].NetCents != want ||
			own.Total.NetCents != want || len(own.Findings) > 0 {
			t.Errorf("%s won %d: the file has %+v, the store %+v, and their own file %+v with %v",
				account, want, whole.Players[i], journal.ByPlayer[i], own.Total, own.Findings)
		}
	}
	only = ""

	var kept []string
	for line := range strings.Lines(write(rounds)) {
		cells := must(csv.NewReader(strings.NewReader(line)).Read())
		if strings.ContainsAny(cells[6][:1], "=-") {
			t.Errorf("the player %q is a live formula", cells[6])
		}
		if cells[0] != "ac" || cells[2] != "3" {
			kept = append(kept, line)
		}
	}
	findings := must(history.Audit(strings.NewReader(strings.Join(kept, "")), options)).Findings
	if len(findings) != 1 || findings[0].Kind != audit.MissingRound || findings[0].Message != "round 3 is missing" {
		t.Errorf("a lost round gave %v", findings)
	}
}
