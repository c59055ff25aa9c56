package reading

import (
	"strings"

	"github.com/paigow/paigow/dealer/audit/history/internal/record"
	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/paigow"
)

// An amountReader reads amounts, and learns from them which decimal mark the file uses.
type amountReader struct {
	// given is the mark that the options give, or 0.
	given byte
	// points and commas count the amounts that show their mark. A workbook's numbers say nothing of its text's.
	points, commas int64
	// commaDelimited says that commas part the cells, so that one in an amount is unlikely to be a decimal mark.
	commaDelimited bool
	// hasFractions says that some number in a workbook has decimals.
	hasFractions bool
	// finished says that the whole file has been seen, so that the counts are final.
	finished bool
	// formatted counts the amounts that have more than a sign and digits. Only those can name a currency.
	formatted int64
}

func (a *amountReader) finish() {
	if a.decimal() == 0 && a.commaDelimited {
		a.given = '.'
	}
	a.finished = true
}

// decimal is the file's mark, or 0 if that is not known.
func (a *amountReader) decimal() byte {
	switch {
	case a.given != 0:
		return a.given
	case a.points > a.commas:
		return '.'
	case a.commas > a.points:
		return ','
	}
	return 0
}

func (a *amountReader) read(text string, isNumber bool) (amount paigow.Cents, err error) {
	amount, mark, isPlain := cell.PlainAmount(text)
	if !isPlain {
		a.formatted++
		decimal := a.decimal()
		// Beside a workbook's numbers, 1,250 is still a thousand and more; 1.250 could be either.
		if decimal == 0 && a.finished && a.hasFractions && !strings.Contains(text, ".") {
			decimal = '.'
		}
		if amount, mark, err = cell.FormattedAmount(text, decimal); err != nil {
			return 0, err
		}
	}
	switch {
	case mark == 0 || a.finished:
	case isNumber:
		a.hasFractions = true
	case mark == '.':
		a.points++
	case mark == ',':
		a.commas++
	}
	return amount, nil
}

func (r *reader) amount(l *line, c column) (paigow.Cents, error) {
	return r.amountAt(l, l.header.at[c], c.String())
}

// amountAt reads the cell with an index. The name is for an error.
func (r *reader) amountAt(l *line, i int, name string) (paigow.Cents, error) {
	text := l.cell(i)
	isNumber := r.sheet != nil && r.sheet.IsNumber(i)
	amount, err := r.amounts.read(text, isNumber)
	if err != nil {
		return 0, cellError(name, text, err)
	}
	return amount, nil
}

func (r *reader) parseMoney(l *line, bet *record.Bet) (err error) {
	formattedBefore := r.amounts.formatted
	if bet.Wager, err = r.parseWager(l, bet); err != nil {
		return err
	}
	if bet.Net, err = r.parseNet(l, bet); err != nil {
		return err
	}
	if bet.Action, err = r.parseAction(l, bet); err != nil {
		return err
	}
	// A rate in this column says nothing of the one bet.
	if text := l.optional(colCommission); text != "" && !strings.HasSuffix(text, "%") && !bet.Void {
		commission, err := r.amount(l, colCommission)
		if err != nil {
			return err
		}
		bet.Commission = max(commission, -commission)
		bet.HasCommission = true
	}
	if err := r.parseEnvy(l, bet); err != nil {
		return err
	}
	isText := r.sheet != nil && r.sheet.Delimiter != 0
	if r.amounts.formatted > formattedBefore || l.header.namesCurrency || l.header.has(colCurrency) || !isText {
		bet.Currency, err = r.parseCurrency(l)
	}
	return err
}

func (r *reader) parseWager(l *line, bet *record.Bet) (paigow.Cents, error) {
	if bet.Void && l.optional(colWager) == "" {
		return 0, nil
	}
	wager, err := r.amount(l, colWager)
	if err != nil {
		return 0, err
	}
	if wager < 0 || wager == 0 && !bet.Void || wager > paigow.MaxWager {
		return 0, l.cellError(colWager, "is not between 0.01 and "+paigow.MaxWager.String())
	}
	return wager, nil
}

func (r *reader) parseNet(l *line, bet *record.Bet) (paigow.Cents, error) {
	c := colNet
	if !l.header.has(colNet) {
		c = colReturned
	}
	if bet.Void && l.optional(c) == "" {
		return 0, nil
	}
	amount, err := r.amount(l, c)
	if err != nil || c == colNet {
		return amount, err
	}
	l.row.OwesFee = !bet.Void
	return amount - bet.Wager, nil
}

func (r *reader) parseAction(l *line, bet *record.Bet) (paigow.Cents, error) {
	text := l.optional(colAction)
	if bet.Banker != paigow.House {
		// Against a player's bank, some floors write a dash for an action of zero.
		text = l.text(colAction)
	}
	if text == "" || bet.Void || bet.Kind != record.MainBet {
		return bet.Wager, nil
	}
	action, err := r.amount(l, colAction)
	if err != nil {
		return 0, err
	}
	if action < 0 || action > bet.Wager {
		return 0, l.cellError(colAction, "is not between 0 and the wager")
	}
	return action, nil
}

func (r *reader) parseEnvy(l *line, bet *record.Bet) error {
	bet.StatesEnvy = l.header.has(colEnvy)
	if !bet.StatesEnvy || isNoBet(l.text(colEnvy)) {
		return nil
	}
	envy, err := r.amount(l, colEnvy)
	switch {
	case err != nil:
		return err
	case envy < 0:
		return l.cellError(colEnvy, "is negative, and envy is only ever paid to the player")
	case bet.Void:
		bet.Net += envy
	default:
		r.history.Envy[l.row] = envy
	}
	return nil
}

func (r *reader) parseBank(l *line) (err error) {
	var bank record.Bank
	if l.optional(colAction) != "" {
		if bank.Action, err = r.amount(l, colAction); err != nil {
			return err
		}
	}
	if l.optional(colHouseNet) != "" {
		if bank.HouseNet, err = r.amount(l, colHouseNet); err != nil {
			return err
		}
	}
	r.history.Banks[l.row] = bank
	return nil
}
