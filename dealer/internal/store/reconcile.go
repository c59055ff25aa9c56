package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/walletcall"
	"github.com/paigow/paigow/paigow"
)

// A reconciler books some of a statement's stakes in one transaction.
// The statement is only an operator's word, so it may cause a debit to be rolled back, but never a credit to be sent.
type reconciler struct {
	store  *Store
	q      Querier
	author string
	now    time.Time
	// statement is the SHA-256 of the file.
	statement string
	// restored says that the store may have lost debits.
	restored   bool
	currencies []ledger.Currency
	// Rows come before postings, which is the order of the locks that a delivery takes.
	rows, postings Script
}

// Reconcile books what the wallet's statement shows of debits that a restore left in doubt or lost, and has the open ones rolled back.
// It returns why it refused any, by debit id. One that is already settled as the statement has it is not refused.
func (s *Store) Reconcile(ctx context.Context, request *pb.ReconcileRequest, author string) (refusals map[string]string, err error) {
	restored, err := s.RestoreTime(ctx)
	if err != nil {
		return nil, err
	}
	currencies, err := s.Currencies(ctx)
	if err != nil {
		return nil, err
	}
	// This is the order to lock them in.
	stakes := slices.SortedFunc(slices.Values(request.GetStakes()), func(a, b *pb.WalletStake) int {
		return cmp.Compare(a.GetDebitId(), b.GetDebitId())
	})
	defer nudge(s.owing)
	err = s.write(ctx, func(ctx context.Context, q Querier) error {
		refusals = map[string]string{}
		r := &reconciler{store: s, q: q, author: author, now: s.Now(), statement: request.GetStatementSha256(), restored: restored != nil}
		r.currencies = currencies
		for _, currency := range currencies {
			book := ledger.BookIn(s.currency, currency, false)
			r.rows.openHouseAccount(book.RestoredBank(), book, r.now)
			r.rows.openHouseAccount(ledger.WalletAccount(book.Restored()), book, r.now)
		}
		for _, stake := range stakes {
			err := r.reconcileStake(ctx, stake)
			if why, refused := errors.AsType[stakeRefusal](err); refused {
				refusals[stake.GetDebitId()] = string(why)
			} else if err != nil {
				return err
			}
		}
		if len(refusals) == len(stakes) {
			return nil
		}
		for _, account := range slices.Compact(slices.Sorted(slices.Values(r.postings.accounts))) {
			r.rows.add(lockAccount, account)
		}
		if err := r.rows.Run(ctx, q); err != nil {
			return err
		}
		return r.postings.Run(ctx, q)
	})
	return refusals, err
}

// A stakeRefusal says why one stake was left as it is.
type stakeRefusal string

func (u stakeRefusal) Error() string { return string(u) }

var errDebitChanged = refusal.Busy(refusal.Shortly,
	"a debit or its player changed while it was being reconciled; send the same request again")

func (r *reconciler) reconcileStake(ctx context.Context, stake *pb.WalletStake) error {
	call, id, _ := walletcall.ParseID(stake.GetDebitId())
	if call != walletcall.Debit {
		return stakeRefusal("no dealer makes a debit with such an id")
	}
	d, err := findDebit(ctx, r.q, id)
	if err != nil {
		return err
	}
	currency, err := r.currencyOf(stake, d)
	if err != nil {
		return err
	}
	if err := checkAmounts(stake, currency); err != nil {
		return err
	}
	if d == nil {
		if d, err = r.adopt(ctx, id, stake, ledger.BookIn(r.store.currency, currency, false)); err != nil {
			return err
		}
	}

	earlier := d.GetReconciliation()
	isCredit := stake.GetOutcome() == pb.StakeOutcome_STAKE_OUTCOME_CREDITED
	switch {
	case d.GetState() != inDoubt && earlier == nil:
		return stakeRefusal("it is not in doubt, so the dealer's own record of it stands")
	case !d.isClosed() && !r.store.isOwnDebit(d):
		return stakeRefusal("its row has been altered in the dealer's database; run an audit")
	case d.GetExternalId() != stake.GetPlayer() && d.GetExternalId() != "" || d.GetAmountCents() != stake.GetAmountCents():
		return stakeRefusal("the dealer has it for another player or amount")
	case d.GetStakedSequence() > 0 && d.GetClosedSequence() == 0:
		return stakeRefusal(fmt.Sprintf("its stake is still at table %s, which has stopped", d.GetTableId()))
	case earlier == nil:
	case earlier.CreditCents != nil && (!isCredit || earlier.GetCreditCents() != stake.GetCreditCents()):
		return stakeRefusal(fmt.Sprintf("it was booked with a credit of %s from an earlier statement",
			paigow.Cents(earlier.GetCreditCents())))
	case earlier.CreditCents != nil || !isCredit:
		return nil
	case d.GetHandSettlement() != nil:
		return stakeRefusal("its rollback was settled by hand, so the player may have been paid twice")
	default:
		// An earlier statement lacked this credit. The wallet closes a debit once, so the rollback moved nothing.
	}
	return r.book(d, stake)
}

// currencyOf gives the currency of a stake. The debit is nil if the store lacks it.
func (r *reconciler) currencyOf(stake *pb.WalletStake, d *Debit) (ledger.Currency, error) {
	named := ledger.ParseCurrency(stake.GetCurrency())
	switch {
	case d != nil && named != "" && named != r.store.CurrencyOf(d.GetAccountId()):
		return "", stakeRefusal(fmt.Sprintf("the dealer has it in %s", r.store.CurrencyOf(d.GetAccountId())))
	case d != nil:
		return r.store.CurrencyOf(d.GetAccountId()), nil
	case named == "" && len(r.currencies) > 1:
		return "", stakeRefusal("the store has several currencies, and the statement does not say which it is in")
	case named == "":
		return r.store.currency, nil
	case !slices.Contains(r.currencies, named):
		return "", stakeRefusal("no table has its currency; if the restore lost that table, open it again first")
	default:
		return named, nil
	}
}

func checkAmounts(stake *pb.WalletStake, currency ledger.Currency) error {
	amount := stake.GetAmountCents()
	credit := stake.GetCreditCents()
	unit := int64(currency.Unit())
	switch {
	case amount <= 0 || credit < 0 || max(amount, credit) > ledger.MaxTransfer:
		return stakeRefusal(fmt.Sprintf("its stake is nothing, or an amount is negative or over %s", paigow.Cents(ledger.MaxTransfer)))
	case amount%unit != 0 || credit%unit != 0:
		return stakeRefusal(fmt.Sprintf("%s has no decimals", currency))
	default:
		return nil
	}
}

// adopt gives a debit from after the backup a row, in doubt, and its player an account if they have none.
func (r *reconciler) adopt(ctx context.Context, id int64, stake *pb.WalletStake, book ledger.Book) (*Debit, error) {
	if !r.restored {
		return nil, stakeRefusal("this store was never restored, so it has lost no debit")
	}
	if stake.GetPlayer() == "" {
		return nil, stakeRefusal("it names no player")
	}
	account, err := r.accountOf(ctx, stake.GetPlayer(), book)
	if err != nil {
		return nil, err
	}
	if !account.GetWallet() {
		return nil, stakeRefusal(fmt.Sprintf("its player has the account %s, which does not play from the wallet", account.GetId()))
	}
	d := &Debit{id: id, Debit: &pb.Debit{
		Id: stake.GetDebitId(), State: inDoubt, AccountId: account.GetId(), ExternalId: stake.GetPlayer(),
		TableId: book.Restored(), AmountCents: stake.GetAmountCents(),
	}}
	d.mac = r.store.debitMAC(d)
	r.rows.insertDebit(failWith(errDebitChanged), d, nil, `ON CONFLICT DO NOTHING`)
	return d, nil
}

func (r *reconciler) accountOf(ctx context.Context, player string, book ledger.Book) (*pb.Account, error) {
	// Reading first takes no lock out of its order for a player who has the account.
	person, err := r.store.readPerson(ctx, r.q, player)
	if refusal.Is(err) {
		return nil, stakeRefusal("its player's account has been altered in the dealer's database; run an audit")
	}
	if account := accountIn(book, person); err != nil || account != nil {
		return account, err
	}
	account, _, err := r.store.findOrOpen(ctx, r.q, &pb.Account{
		Id: book.NewWalletPlayerID(), Kind: pb.AccountKind_ACCOUNT_KIND_PLAYER, Name: "Player", ExternalId: player,
		CreateTime: stamp(r.now.UnixMicro()),
	}, r.author)
	return account, err
}

// book moves a debit to where the statement has it.
func (r *reconciler) book(d *Debit, stake *pb.WalletStake) error {
	now := r.now.UnixMicro()
	var next *Debit
	var credit *int64
	switch stake.GetOutcome() {
	case pb.StakeOutcome_STAKE_OUTCOME_CREDITED:
		next, credit = d.in(credited), &stake.CreditCents
	case pb.StakeOutcome_STAKE_OUTCOME_ROLLED_BACK:
		next = d.in(rolledBack)
	default:
		next = d.owing(rollbackOwed, now)
	}
	next.Reconciliation = &pb.Reconciliation{Time: stamp(now), Author: r.author, CreditCents: credit}
	next.CloseTime = nil
	r.store.moveDebit(&r.rows, failWith(errDebitChanged), d, next)
	r.rows.add(`INSERT INTO reconciliations (debit_id, time, author, credit) VALUES ($1, $2, $3, $4)
		ON CONFLICT (debit_id) DO UPDATE SET time = excluded.time, author = excluded.author, credit = excluded.credit`,
		d.id, now, r.author, credit)

	if d.GetState() != rolledBack {
		r.store.post(&r.postings, origin{walletOrigin, -d.id, d.GetRound(), now}, ledger.OfClosing(next.Debit))
	}
	if credit != nil {
		r.postLostRound(d, *credit-d.GetAmountCents())
	}
	c := houselog.OfDebit(houselog.WalletReconcile, d.Debit, next.Debit, r.author, r.now)
	if _, adopted := ledger.BookRestored(d.GetTableId()); adopted && d.GetReconciliation() == nil {
		c.Before = nil
	}
	c.After["statement_sha256"] = r.statement
	return r.store.addChanges(&r.postings, c)
}

// postLostRound passes a gain through the player's account, so that their statement shows it.
func (r *reconciler) postLostRound(d *Debit, gain int64) {
	result, toWallet := ledger.OfLostRound(d.GetAccountId(), gain)
	post := func(sequence int64, transaction ledger.Transaction) {
		r.store.post(&r.postings, origin{reconciledOrigin, sequence, 0, r.now.UnixMicro()}, transaction)
	}
	// The one that pays into the account goes first, since it cannot be overdrawn.
	if gain > 0 {
		post(d.id, result)
		post(-d.id, toWallet)
	} else {
		post(-d.id, toWallet)
		post(d.id, result)
	}
}
