package tiengow

import "testing"

type seats = [Seats]int

func TestTheWorkedSettlements(t *testing.T) {
	for i, c := range []struct {
		options                    string
		stacks                     seats
		winner, factor, lastLeader int
		finish                     Finish
		sweep                      Sweep
		want                       seats
	}{
		{"", seats{1, 4, 0, 3}, 4, 2, 0, "", "", seats{-6, 0, -5, 11}},
		{"", seats{1, 5, 0, 2}, 4, 2, 0, "", "", seats{-6, 1, -5, 10}},
		{"", seats{3, 2, 3, 0}, 1, 2, 0, "", "", seats{16, -4, -2, -10}},
		{"", seats{3, 2, 3, 0}, 1, 4, 0, "", "", seats{32, -8, -4, -20}},
		{"", seats{5, 1, 0, 2}, 4, 3, 0, "", "", seats{1, -3, -5, 7}},
		{"", seats{2, 6, 0, 0}, 1, 2, 0, "", "", seats{16, 4, -10, -10}},
		{"", seats{2, 2, 2, 2}, 1, 2, 0, SupremeFinish, "", seats{24, -8, -8, -8}},
		{"", seats{2, 4, 1, 1}, 2, 2, 0, QuartetFinish, "", seats{-16, 40, -12, -12}},
		{"", seats{1, 5, 0, 2}, 4, 2, 0, LowestFinish, "", seats{-12, 1, -10, 21}},
		{"", seats{2, 3, 3, 0}, 3, 2, 2, Capture, "", seats{0, -40, 40, 0}},
		{"", seats{5, 2, 0, 1}, 2, 3, 1, Capture, "", seats{-31, 31, 0, 0}},
		{"", seats{8, 0, 0, 0}, 1, 2, 0, "", HalfSweep, seats{60, -20, -20, -20}},
		{"", seats{0, 8, 0, 0}, 2, 2, 0, "", FullSweep, seats{-40, 80, -20, -20}},
		{"", seats{8, 0, 0, 0}, 1, 2, 0, SupremeFinish, FullSweep, seats{240, -80, -80, -80}},

		{"quartet-finish=2", seats{2, 4, 1, 1}, 2, 2, 0, QuartetFinish, "", seats{-8, 20, -6, -6}},
		{"over-par-finish=on", seats{1, 5, 0, 2}, 4, 2, 0, LowestFinish, "", seats{-12, 2, -10, 20}},
		{"capture=2", seats{2, 3, 3, 0}, 3, 2, 2, Capture, "", seats{0, -20, 20, 0}},
		{"last-trick-rule=off", seats{0, 7, 0, 1}, 4, 2, 0, "", "", seats{-10, 3, -5, 12}},
	} {
		end := ending{Bank{1, c.factor}, c.stacks, c.winner, c.lastLeader, c.finish, c.sweep}
		if got := net(rulesOf(c.options).settle(end, nil)); got != c.want {
			t.Errorf("case %d: got %v, want %v", i+1, got, c.want)
		}
	}
}

func TestTheWorkedBonuses(t *testing.T) {
	for _, c := range []struct {
		factor, taker, base int
		want                seats
	}{
		{2, 1, supremeBonus, seats{12, -4, -4, -4}}, {3, 3, supremeBonus, seats{-6, -2, 10, -2}},
		{2, 2, DefaultRules().quartetBonus, seats{-8, 16, -4, -4}},
	} {
		if got := net(Bank{1, c.factor}.bonus(1, c.taker, c.base, nil)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestTheBankRunsToItsCap(t *testing.T) {
	for options, want := range map[string]seats{"": {3, 4, 5, 6}, "bank-cap=4": {3, 4, 4, 4}, "bank-run=off": {2, 2, 2, 2}} {
		rules, bank := rulesOf(options), Bank{3, 2}
		for _, factor := range want {
			bank = rules.nextBank(bank, 3)
			if bank != (Bank{3, factor}) || rules.MostLoss(bank) != 84*factor {
				t.Errorf("%s: the bank is %v, not at %d, and can cost %d", options, bank, factor, rules.MostLoss(bank))
			}
		}
		if moved := rules.nextBank(bank, 1); moved != (Bank{1, 2}) {
			t.Errorf("%s: the bank moved to %v", options, moved)
		}
	}
}
