package rpc

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/url"
	"strings"
	"time"

	"golang.org/x/text/language"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

const (
	launchLife  = time.Minute
	sessionLife = 24 * time.Hour
	// launchLabel is on the token that a launch is redeemed for.
	launchLabel = "launch"
	// longestLanguage is the length that RFC 5646 asks programs to allow for a tag.
	longestLanguage = 35
)

func (s operatorService) CreateLaunch(ctx context.Context, request *pb.CreateLaunchRequest) (*pb.CreateLaunchResponse, error) {
	launch, err := launchOf(request)
	if err != nil {
		return nil, err
	}
	launch.Author = callerOf(ctx).author()
	launch.Expires = s.Store.Now().Add(launchLife)
	book, err := s.launchBook(ctx, request)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSpace(request.GetName())
	fresh, err := s.newAccount(cmp.Or(name, "Player"), request.GetExternalId(), book)
	if err != nil {
		return nil, err
	}
	var playMoney int64
	if book.Demo {
		if playMoney, err = s.demoBalance(ctx, book); err != nil {
			return nil, err
		}
	} else if s.Floor.Wallet.Configured() {
		fresh.Id = book.NewWalletPlayerID()
	}

	code := rand.Text()
	account, err := s.Store.CreateLaunch(ctx, fresh, playMoney, launch, code)
	if err == nil && name != "" && account.GetName() != fresh.GetName() {
		account.Name = fresh.GetName()
		_, err = s.Store.UpdateAccount(ctx, account.GetId(), &fresh.Name, nil, launch.Author)
	}
	if err != nil {
		return nil, err
	}
	response := &pb.CreateLaunchResponse{Code: code, Account: account}
	if s.PublicURL != "" {
		// A browser sends no fragment, so the code reaches no server's log.
		response.Url = s.PublicURL + "/#/launch/" + code
	}
	return response, s.countInPlay(ctx, account)
}

// launchOf checks a request, and gives all that it says besides the player and their money.
func launchOf(request *pb.CreateLaunchRequest) (store.Launch, error) {
	launch := store.Launch{
		TableID: request.GetTableId(), ReturnURL: request.GetReturnUrl(), RealityCheckMinutes: request.GetRealityCheckMinutes(),
	}
	back, err := url.Parse(launch.ReturnURL)
	isVisitor := request.GetDemo() && request.GetExternalId() == ""
	switch minutes, most := launch.RealityCheckMinutes, int32(sessionLife/time.Minute); {
	case strings.TrimSpace(request.GetExternalId()) == "" && !isVisitor:
		return launch, refusal.Invalid.Errorf("a launch needs the player's external_id")
	case launch.ReturnURL != "" && (err != nil || back.Host == "" || back.Scheme != "https" && back.Scheme != "http"):
		return launch, refusal.Invalid.Errorf("return_url is not of the form https://casino.example/lobby")
	case minutes < 0 || minutes > most:
		return launch, refusal.Invalid.Errorf("reality_check_minutes %d is not from 0 to %d", minutes, most)
	case request.GetLanguage() == "":
		return launch, nil
	}
	tag, err := language.Parse(request.GetLanguage())
	if err != nil || len(request.GetLanguage()) > longestLanguage {
		return launch, refusal.Invalid.Errorf("language %.40q is not a BCP 47 tag, such as en or zh-Hant", request.GetLanguage())
	}
	launch.Language = tag.String()
	return launch, nil
}

// launchBook is the book of the currency that a launch names, or else of its table's.
func (s operatorService) launchBook(ctx context.Context, request *pb.CreateLaunchRequest) (ledger.Book, error) {
	book, err := s.Store.Book(ctx, request.GetCurrency())
	if err != nil {
		return book, err
	}
	if id := request.GetTableId(); id != "" {
		head, err := s.Store.Head(ctx, id)
		if err != nil {
			return book, err
		}
		ofTable := s.Store.BookOf(head.Listing)
		if request.GetCurrency() != "" && ofTable.Other != book.Other {
			return book, refusal.Invalid.Errorf("table %s plays in %s, and the launch is in %s",
				id, head.Listing.GetCurrency(), book.Currency(s.Store.Currency()))
		}
		book.Other = ofTable.Other
	}
	book.Demo = request.GetDemo()
	return book, nil
}

func (s dealerService) RedeemLaunch(ctx context.Context, request *pb.RedeemLaunchRequest) (*pb.RedeemLaunchResponse, error) {
	if request.GetCode() == "" {
		return nil, refusal.Invalid.Errorf("the request holds no code")
	}
	token, secret := NewToken(player, launchLabel, s.Store.Stamp()), NewSecret()
	token.ExpireTime = timestamppb.New(token.GetCreateTime().AsTime().Add(sessionLife))
	launch, err := s.Store.RedeemLaunch(ctx, request.GetCode(), token, secret)
	if err != nil {
		return nil, err
	}
	account, err := s.account(ctx, launch.AccountID)
	return &pb.RedeemLaunchResponse{
		Token: secret, Account: account, TableId: launch.TableID, ReturnUrl: launch.ReturnURL, Language: launch.Language,
		RealityCheckMinutes: launch.RealityCheckMinutes,
	}, err
}
