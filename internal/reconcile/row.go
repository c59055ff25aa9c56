package reconcile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paigow/paigow/internal/cell"
	"github.com/paigow/paigow/internal/tablefile"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/walletcall"
	"github.com/paigow/paigow/paigow"
)

// longestText is the longest external id that a dealer takes, in characters.
const longestText = 500

type row struct {
	*header
	cells []string
	place place
	sheet *tablefile.Sheet
}

func (r row) raw(c column) string {
	if i := r.at[c]; i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// text is a cell that holds no name, or "" if it holds a word for nothing.
func (r row) text(c column) string {
	if text := cell.Clean(r.raw(c)); !cell.IsNothing(text) {
		return text
	}
	return ""
}

// player keeps every character of the external id, since the wallet is called with it.
func (r row) player() string {
	text := strings.TrimSpace(r.raw(colPlayer))
	// A spreadsheet is kept from dropping an id's zeros in this way.
	if inside, ok := strings.CutPrefix(text, `="`); ok && strings.HasSuffix(inside, `"`) {
		return strings.TrimSuffix(inside, `"`)
	}
	return text
}

func (r row) fault(c column, problem string) error {
	if text := strings.TrimSpace(r.raw(c)); text != "" {
		return fmt.Errorf("%v %.60q %s", c, text, problem)
	}
	return fmt.Errorf("%v is empty", c)
}

func isBlank(text string) bool { return cell.Clean(text) == "" }

var (
	idStart     = regexp.MustCompile(`(?i)\b(debit|credit|rollback)-[0-9a-f]*($|[^a-z])`)
	totalsLabel = regexp.MustCompile(`(?i)^\PL*((sub|grand)?[ -]?totals?|sum|summe|gesamt)\b`)
)

func beginsAnID(text string) bool { return idStart.MatchString(text) }

var kinds = map[string]walletcall.Call{"debit": walletcall.Debit, "credit": walletcall.Credit, "rollback": walletcall.Rollback}

func (r *reader) readRow(row row) error {
	call, isKind := kinds[row.raw(colKind)]
	if !isKind {
		call, isKind = kinds[textfile.Fold(row.raw(colKind))]
	}
	if !isKind {
		return r.skip(row)
	}
	if err := row.sheet.CheckCalculated(row.at[:]); err != nil {
		return err
	}
	if len(row.cells) > row.width && len(filled(row.cells[row.width:])) > 0 {
		return errors.New("the row has more cells than the header; put quotes around any that has a comma")
	}
	debitID, err := row.debitID(call)
	if err != nil {
		return err
	}
	player := row.player()
	if player == "" || utf8.RuneCountInString(player) > longestText || strings.ContainsFunc(player, unicode.IsControl) {
		return row.fault(colPlayer, fmt.Sprintf("is longer than %d characters, or holds a control character", longestText))
	}

	amount := amountCell{text: cell.Clean(row.raw(colAmount)), call: call, inCents: row.inCents, place: row.place}
	one := r.stakeOf(debitID)
	amount.into = r.add(one, call, player, row.place)
	for _, sign := range [...]string{row.currency, row.text(colCurrency), amount.sign()} {
		if err := r.noteSign(one, sign, row.place); err != nil {
			return err
		}
	}
	if call == walletcall.Rollback && cell.IsNothing(amount.text) {
		return nil
	}
	if amount.text != "" && row.sheet.IsNumber(row.at[colAmount]) {
		_, err := amount.read('.')
		return err
	}
	return r.readAmount(amount)
}

// skip accepts a row with no kind only if it is blank, the header again, a total or a remark.
func (r *reader) skip(row row) error {
	cells := filled(row.cells)
	switch {
	case len(cells) == 0 || readHeader(row.cells).at == row.at:
		return nil
	case !slices.ContainsFunc(cells, beginsAnID) && (len(cells) == 1 || totalsLabel.MatchString(cells[0])):
		r.noteSkipped(row.place)
		return nil
	default:
		return row.fault(colKind, "is not debit, credit or rollback")
	}
}

// debitID is that of the row's own debit, or of the one that it closes.
func (r row) debitID(call walletcall.Call) (string, error) {
	id := strings.ToLower(r.text(colID))
	debitID := strings.ToLower(strings.Trim(r.text(colDebitID), `[]{}"'`))
	idCall, number, isOurs := walletcall.ParseID(id)
	switch {
	case !isID(id):
		return "", r.fault(colID, "is no id")
	case isOurs && idCall != call:
		return "", r.fault(colID, "is not the id of a "+string(call))
	case call == walletcall.Debit && cmp.Or(debitID, id) != id:
		return "", r.fault(colDebitID, "is given for a debit, which closes none")
	case call == walletcall.Debit:
		return id, nil
	case !isID(debitID):
		return "", fmt.Errorf("%w; a %s names the debit that it closes", r.fault(colDebitID, "is no id"), call)
	case isOurs && debitID != walletcall.Debit.ID(number):
		return "", r.fault(colDebitID, fmt.Sprintf("is not the debit that %s closes", id))
	default:
		return debitID, nil
	}
}

// isID reports whether text could be a transaction id of any system's. One that is garbled must not pass for a stranger's.
func isID(text string) bool {
	isOdd := func(c rune) bool { return c <= ' ' || c > '~' || strings.ContainsRune("<>*`", c) }
	return text != "" && len(text) <= longestText && !strings.ContainsFunc(text, isOdd)
}

// An amountCell is an amount that is yet to be read.
type amountCell struct {
	text    string
	call    walletcall.Call
	inCents bool
	place   place
	into    *paigow.Cents
}

// read returns the decimal mark that the amount shows, if any.
func (a amountCell) read(decimal byte) (mark byte, err error) {
	cents, mark, err := cell.Amount(a.text, decimal)
	switch {
	case a.text == "":
		return 0, errors.New("amount is empty")
	case err != nil:
		return 0, fmt.Errorf("amount %.60q %w", a.text, err)
	case a.inCents && cents%100 != 0:
		return 0, fmt.Errorf("amount %q is not a whole number of cents", a.text)
	case a.call == walletcall.Debit && cents == 0:
		return 0, fmt.Errorf("amount %q is nothing; leave out a debit that was refused", a.text)
	case a.call != walletcall.Debit && cents < 0:
		return 0, fmt.Errorf("amount %q is negative, and a %s takes nothing from a player", a.text, a.call)
	}
	if a.inCents {
		cents /= 100
	}
	// Many wallets write a debit as negative.
	*a.into = max(cents, -cents)
	return mark, nil
}

// sign is the sign or the code of a currency that is written with the amount, if any.
func (a amountCell) sign() string {
	if !strings.ContainsFunc(a.text, func(c rune) bool { return c > '9' || c == '$' }) || cell.IsNothing(a.text) {
		return ""
	}
	return cell.CurrencyOf(a.text)
}

func (r *reader) readAmount(amount amountCell) error {
	mark, err := amount.read(r.format.Decimal)
	if errors.Is(err, cell.ErrAmbiguous) {
		amount.text = strings.Clone(amount.text)
		r.ambiguous = append(r.ambiguous, amount)
		return nil
	}
	r.marks[mark]++
	return err
}

// readAmbiguous reads amounts such as 1,250 by the mark that the rest of the file uses.
func (r *reader) readAmbiguous() error {
	var decimal byte
	switch points, commas := r.marks['.'], r.marks[',']; {
	case points == 0 && commas == 0:
		decimal = r.usualMark
	case commas == 0:
		decimal = '.'
	case points == 0:
		decimal = ','
	}
	for _, amount := range r.ambiguous {
		if _, err := amount.read(decimal); err != nil {
			if err := r.refuse(amount.place, err); err != nil {
				return err
			}
		}
	}
	return nil
}
