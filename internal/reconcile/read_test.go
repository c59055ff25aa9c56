package reconcile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/paigow/paigow/paigow"
)

const (
	one, two = "-00000000000000a1", "-00000000000000b2"
	heading  = "transaction_id,kind,player,amount,debit_id\n"
	// wanted is what each form of the statement below must come to.
	wanted = "007 1250.00 2437.50 false; Mei Wong 10.00 0.00 true"
)

// ids writes out D1, C1, D2 and R2.
var ids = strings.NewReplacer("D1", "debit"+one, "C1", "credit"+one, "D2", "debit"+two, "R2", "rollback"+two)

func summary(s *Statement) string {
	var parts []string
	for _, number := range []int64{0xa1, 0xb2} {
		if one := s.stakes[number]; one != nil && one.contradiction(paigow.Cents.String) == nil {
			parts = append(parts, fmt.Sprint(one.player, " ", one.debit.cents, " ", one.credit.cents, " ", one.rollback.made()))
		}
	}
	return strings.Join(parts, "; ")
}

func TestAStatementIsReadAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"plain": heading + "D1,debit,007,1250,\nC1,credit,007,2437.5,D1\nD2,debit,Mei Wong,10.00,\nR2,rollback,Mei Wong,,D2\n",
		"in any order, with a title and a total": "\ufeffWallet statement\r\n\r\nPlayer;Type;Amount (€);Debit ID;Transaction ID;Note\r\n" +
			"Mei Wong;Roll back;10;D2;R2\r\n007;CREDIT;2.437,50;D1;C1;x\r\n;;;;\r\n007;Debit;-1.250;NULL;D1\r\n" +
			" Mei Wong ;debit;(10,00);;D2\r\nTotal;;3.707,50\r\n",
		"in cents, and joined": "transactionId,kind,player,amountCents,debitIds\n" +
			"D1,debit,\"=\"\"007\"\"\",125000,D1\nC1,credit,007,243750,[D1]\n" +
			"transactionId,kind,player,amountCents,debitIds\nD2,debit,Mei Wong,1000\nR2,rollback,Mei Wong,1000,D2",
		"with thousands": heading + `D1,debit,007,"$1,250",` + "\n" + `C1,credit,007,"$2,437.50",D1` +
			"\nD2,debit,Mei Wong,10,\nR2,rollback,Mei Wong,0,D2\n",
	} {
		statement, err := Read(t.Context(), strings.NewReader(ids.Replace(text)), Format{})
		if err != nil || summary(statement) != wanted || statement.rows != 4 {
			t.Errorf("%s: got %+v, %v", name, statement, err)
		}
	}
}

func TestAWorkbookIsReadFromEverySheetThatHasAHeader(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	header := []any{"transaction_id", "kind", "player", "amount", "debit_id"}
	for sheet, rows := range map[string][][]any{
		"Sheet1": {{"A cover"}},
		"Monday": {header, {"debit" + one, "debit", "007", 1250}, {"debit" + two, "debit", "Mei Wong", 10}},
		"Tuesday": {
			header,
			{"credit" + one, "credit", "007", 2437.5, "debit" + one},
			{"rollback" + two, "rollback", "Mei Wong", nil, "debit" + two},
		},
	} {
		if _, err := book.NewSheet(sheet); err != nil {
			t.Fatal(err)
		}
		for i, row := range rows {
			if err := book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	file, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	statement, err := Read(t.Context(), file, Format{Decimal: ','})
	if err != nil || summary(statement) != wanted || len(statement.Notes) != 1 {
		t.Errorf("got %+v, %v", statement, err)
	}
}

func TestABadRowIsNamed(t *testing.T) {
	t.Parallel()
	const good = heading + "D1,debit,Mei,25.00,\n"
	for text, words := range map[string]string{
		"":                                                            "there is no header",
		"D1,debit,Mei,25.00,\n" + heading:                             "line 1 has a transaction",
		"transaction_id,kind,player,debit_id\n":                       "line 1: the header has no amount",
		"amount," + heading:                                           "two columns for amount",
		good + "C1,win,Mei,1,D1":                                      `line 3: kind "win"`,
		good + "credit-0000":                                          "line 3: kind is empty",
		good + "C1,credit,Mei,48.7":                                   "line 3: debit_id is empty",
		good + "C1,credit,Mei,1,D2":                                   "is not the debit that",
		good + "C1,rollback,Mei,1,D1":                                 "is not the id of a rollback",
		good + ",credit,Mei,1,D1":                                     "transaction_id is empty",
		good + "\x1b[1mC1,credit,Mei,1,D1":                            "is no id",
		good + "C1,credit,,1,D1":                                      "player is empty",
		good + "C1,credit,M\x1bei,1,D1":                               "control character",
		good + "C1,credit,Mei,,D1":                                    "amount is empty",
		good + "C1,credit,Mei,-1,D1":                                  "is negative",
		good + "C1,credit,Mei,0.125,D1":                               "whole number of cents",
		good + "C1,credit,Mei,1,250.00,D1":                            "more cells than the header",
		good + "D2,debit,Mei,1,250.00":                                "is given for a debit",
		good + "D2,debit,Mei,0,":                                      "leave out a debit that was refused",
		good + "D2,debit,Mei,x,\nC1,credit,,1,D1":                     "line 4",
		good + strings.Repeat("D2,x,,,\n", 30):                        "more bad rows",
		strings.ReplaceAll(heading, ",", ";") + "D1;debit;Mei;1.250;": "--decimal",
	} {
		statement, err := Read(t.Context(), strings.NewReader(ids.Replace(text)), Format{})
		if statement != nil || !strings.Contains(fmt.Sprint(err), words) {
			t.Errorf("%q gives %v, and not %q", text, err, words)
		}
	}
}
