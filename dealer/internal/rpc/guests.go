package rpc

import (
	"cmp"
	"context"
	"strings"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
	"github.com/paigow/paigow/paigow"
)

// guestLabel is on the token that a guest signs up with.
const guestLabel = "guest"

func (s dealerService) CreateGuest(ctx context.Context, request *pb.CreateGuestRequest) (*pb.CreateGuestResponse, error) {
	if !s.Info.GetGuests() {
		return nil, refusal.NotAllowed.Errorf("this dealer takes no guests; ask the house for a token")
	}
	account, err := s.newAccount(cmp.Or(strings.TrimSpace(request.GetName()), "Guest"), "", ledger.Book{})
	if err != nil {
		return nil, err
	}
	if err := s.limiter.guest(s.address(ctx)); err != nil {
		return nil, err
	}
	token, secret := NewToken(player, guestLabel, s.Store.Stamp()), NewSecret()
	token.AccountId = account.GetId()
	account.BalanceCents = s.GuestBalance
	err = s.Store.CreateGuest(ctx, account, token, secret, &pb.Transfer{
		AccountId: account.GetId(), Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: s.GuestBalance,
		Reason: "play money for a guest", CreateTime: account.GetCreateTime(),
	})
	return &pb.CreateGuestResponse{Account: account, Token: secret}, err
}

// refillFor is the balance that a caller may be brought back up to, or 0.
func (s *Server) refillFor(ctx context.Context, who *caller) (int64, error) {
	if book := ledger.BookOf(who.account()); book.Demo {
		return s.demoBalance(ctx, book)
	}
	if !s.Info.GetGuests() || s.Info.GetCurrency() != "" || who.Token.GetLabel() != guestLabel {
		return 0, nil
	}
	return s.GuestBalance, nil
}

// demoBets is how many of the least bets a demo can afford, at whichever table has the highest.
const demoBets = 200

// demoBalance is what a demo starts with: what a guest does, or more in a currency whose tables call for it.
func (s *Server) demoBalance(ctx context.Context, demo ledger.Book) (int64, error) {
	heads, _, err := s.Store.Originals(ctx, &ledger.Book{Other: demo.Other}, store.Page{Size: usualPage})
	balance := s.GuestBalance
	for _, head := range heads {
		balance = max(balance, demoBets*head.Listing.GetMinWagerCents())
	}
	unit := demo.Currency(s.Store.Currency()).Unit()
	return int64(paigow.Cents(min(balance, ledger.MaxTransfer)).Truncate(unit)), err
}

// RefillGuest gives no more, and no more often, than signing up again would.
func (s dealerService) RefillGuest(ctx context.Context, request *pb.RefillGuestRequest) (*pb.RefillGuestResponse, error) {
	who := callerOf(ctx)
	id, err := store.NewRequest("refill "+who.account(), request)
	if err != nil {
		return nil, err
	}
	full, err := s.refillFor(ctx, who)
	if err != nil {
		return nil, err
	}
	transfer, err := s.Store.Refill(ctx, who.account(), id, full, func() (*pb.Transfer, error) {
		account, err := s.account(ctx, who.account())
		switch {
		case err != nil:
			return nil, err
		case full == 0:
			return nil, refusal.NotAllowed.Errorf(
				"a fresh start is for guests and demos, which have play money; ask the house for a deposit")
		case account.GetSuspended():
			return nil, refusal.AccountSuspended.Errorf("your account is suspended")
		case account.GetInPlayCents() > 0:
			return nil, refusal.NotAllowed.Errorf("you still have %s in play; start afresh when that is settled",
				paigow.Cents(account.GetInPlayCents()))
		case account.GetBalanceCents() >= full:
			return nil, refusal.NotAllowed.Errorf("you have no less than the %s that a fresh start gives", paigow.Cents(full))
		}
		return &pb.Transfer{
			AccountId: account.GetId(), Kind: pb.TransferKind_TRANSFER_KIND_DEPOSIT, AmountCents: full - account.GetBalanceCents(),
			Reason: "a fresh start with play money", CreateTime: timestamppb.New(s.Store.Now()),
		}, s.limiter.guest(s.address(ctx))
	})
	return &pb.RefillGuestResponse{Transfer: transfer}, err
}
