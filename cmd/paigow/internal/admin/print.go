package admin

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

// print writes messages of one kind as a table, or as JSON lines.
func (a *admin) print(items []proto.Message) error {
	w := a.cmd.OutOrStdout()
	if !a.json {
		return cli.WriteAnswer(w, listing{items, a.currencies}, false)
	}
	for _, item := range items {
		if err := cli.WriteMessage(w, item); err != nil {
			return err
		}
	}
	return nil
}

// A listing is messages of one kind, as text.
type listing struct {
	items []proto.Message
	// currencies are the store's, if they are known.
	currencies []string
}

// currencyOf is that of an item's amounts, if it has any.
func currencyOf(item proto.Message) string {
	switch item := item.(type) {
	case interface{ GetCurrency() string }:
		return item.GetCurrency()
	case interface{ GetAccount() *pb.Account }:
		return item.GetAccount().GetCurrency()
	default:
		return ""
	}
}

func moneyName(currency string) string { return cmp.Or(currency, "play money") }

func (l listing) hasSeveralCurrencies() bool {
	codes := map[string]bool{}
	for _, item := range l.items {
		codes[currencyOf(item)] = true
	}
	return len(l.currencies) > 1 || len(codes) > 1
}

func isCopy(item proto.Message) bool {
	table, isTable := item.(tableRow)
	return isTable && table.GetCopyOf() != ""
}

// describe is [describeItem], with the columns that only a store of several currencies, or a list with copies, has a use for.
func (l listing) describe(item proto.Message, hasSeveral, hasCopies bool) (heading string, row []string) {
	currency := currencyOf(item)
	heading, row = describeItem(item, cli.AmountsOf(currency))
	switch item := item.(type) {
	case *pb.GetTableResponse:
		return "", []string{describeTable(item.GetTable(), hasSeveral)}
	case *pb.GetInfoResponse:
		row[1] = cmp.Or(strings.Join(l.currencies, ", "), row[1])
	case tableRow:
		if hasSeveral || hasCopies {
			heading += "\tPLAYERS\tCOPIES IN USE"
			isOriginal := item.GetCopyOf() == ""
			row = append(row, cli.When(isOriginal, fmt.Sprint(item.GetPlayers())), cli.When(isOriginal, fmt.Sprint(item.copies)))
		}
	}
	// The currency goes before the first amount.
	columns := strings.Split(heading, "\t")
	at := slices.IndexFunc(columns, func(name string) bool { return slices.Contains(amountColumns, name) })
	if hasSeveral && at >= 0 {
		heading = strings.Join(slices.Insert(columns, at, "CURRENCY"), "\t")
		row = slices.Insert(row, at, currency)
	}
	return heading, row
}

var amountColumns = []string{"MIN", "AMOUNT", "BALANCE", "PAID OUT"}

func (l listing) Print(w io.Writer) {
	var table cli.Table
	hasSeveral := l.hasSeveralCurrencies()
	hasCopies := slices.ContainsFunc(l.items, isCopy)
	for i, item := range l.items {
		heading, row := l.describe(item, hasSeveral, hasCopies)
		if heading == "" {
			fmt.Fprintln(w, row[0])
			continue
		}
		if i == 0 {
			table.Add(strings.Split(heading, "\t")...)
		}
		table.Add(row...)
		if change, isChange := item.(changeRow); isChange {
			table.AddBelow(change.texts()...)
		}
	}
	table.Print(w)
}

// describeItem gives an item's row, and the heading for it with tabs between the columns.
// An item with no heading is one text, which stands alone.
func describeItem(item proto.Message, amount func(cents int64) string) (heading string, row []string) {
	switch item := item.(type) {
	case tableRow:
		heading, row = describeItem(item.Table, amount)
		row[0] = cli.When(item.GetCopyOf() != "", "  ") + row[0]
		return heading, row
	case *pb.Table:
		status := cli.LastWord(item.GetStatus()) + cli.When(item.GetDemo(), ", demo")
		status += cli.When(item.GetChangePending(), ", change pending")
		return "TABLE\tGAME\tSTATUS\tSEATS\tMIN\tMAX", []string{
			item.GetId(), item.GetGame(), status, fmt.Sprintf("%d/%d", len(item.GetSeats()), item.GetSeatCount()),
			amount(item.GetMinWagerCents()), amount(item.GetMaxWagerCents()),
		}
	case *pb.Way:
		return "WAY\tFROM", []string{item.GetName(), cmp.Or(cli.When(item.GetInstalled(), "installed"), "shipped")}
	case *pb.Account:
		funds := cmp.Or(cli.When(item.GetWallet(), ", wallet"), cli.When(item.GetDemo(), ", demo"))
		standing := cmp.Or(cli.When(item.GetErased(), ", erased"), cli.When(item.GetSuspended(), ", suspended"))
		return "ACCOUNT\tKIND\tNAME\tEXTERNAL ID\tBALANCE\tIN PLAY", []string{
			item.GetId(), cli.LastWord(item.GetKind()) + funds + standing,
			item.GetName(), item.GetExternalId(), amount(item.GetBalanceCents()),
			cli.When(item.GetInPlayCents() > 0, amount(item.GetInPlayCents())),
		}
	case *pb.Transfer:
		return "TRANSFER\tTIME\tKIND\tAMOUNT\tREFERENCE\tREASON\tBY\tACCOUNT", []string{
			fmt.Sprint(item.GetId()), moment(item.GetCreateTime()), cli.LastWord(item.GetKind()), amount(item.GetAmountCents()),
			item.GetReference(), item.GetReason(), item.GetAuthor(),
			item.GetAccountId(),
		}
	case *pb.CreateTransferResponse:
		return "TRANSFER\tACCOUNT\tKIND\tAMOUNT\tBALANCE", []string{
			fmt.Sprint(item.GetTransfer().GetId()), item.GetAccount().GetId(), cli.LastWord(item.GetTransfer().GetKind()),
			amount(item.GetTransfer().GetAmountCents()), amount(item.GetAccount().GetBalanceCents()),
		}
	case *pb.Posting:
		origin := fmt.Sprintf("table %s, round %d, entry %d", item.GetTableId(), item.GetRound(), item.GetSequence())
		if item.GetTransferId() != 0 {
			origin = fmt.Sprint("transfer ", item.GetTransferId())
		}
		if reason := item.GetReturnReason(); reason != "" {
			origin = fmt.Sprintf("table %s, entry %d, returned because %s", item.GetTableId(), item.GetSequence(), reason)
		}
		return "TIME\tAMOUNT\tFROM\tKIND", []string{
			moment(item.GetTime()), amount(item.GetCents()), cmp.Or(item.GetWalletTransactionId(), origin),
			cli.When(item.GetKind() != pb.PostingKind_POSTING_KIND_UNSPECIFIED, cli.LastWord(item.GetKind())),
		}
	case *pb.Debit:
		owed, cents := "rollback", item.GetAmountCents()
		switch item.GetState() {
		case pb.DebitState_DEBIT_STATE_CREDIT_OWED, pb.DebitState_DEBIT_STATE_CREDITED:
			owed, cents = "credit", item.GetCreditCents()
		case pb.DebitState_DEBIT_STATE_IN_DOUBT:
			owed = "in doubt"
		}
		if settled := item.GetHandSettlement(); settled != nil {
			return "DEBIT\tSETTLED\tAMOUNT\tPLAYER\tTIME\tBY\tREASON", []string{
				item.GetId(), owed + cli.When(settled.GetTakenTime() != nil, ", and the wallet took it too"), amount(cents),
				item.GetExternalId(),
				moment(settled.GetTime()), settled.GetAuthor(), settled.GetReason(),
			}
		}
		return "DEBIT\tOWED\tAMOUNT\tPLAYER\tTABLE\tROUND\tAGE\tFAILURES\tLAST ERROR", []string{
			item.GetId(), owed, amount(cents), item.GetExternalId(), item.GetTableId(), fmt.Sprint(item.GetRound()),
			time.Since(item.GetOwedTime().AsTime()).Round(time.Second).String(), fmt.Sprint(item.GetFailures()), item.GetLastError(),
		}
	case *pb.GetTillResponse:
		return "", []string{describeTill(item)}
	case *pb.RetryOwedResponse:
		return "SENDING", []string{fmt.Sprint(item.GetCount())}
	case *pb.EndSessionResponse:
		return "ACCOUNT\tSESSION\tPAID OUT\tIN PLAY", []string{
			item.GetAccount().GetId(), cmp.Or(cli.When(item.GetDone(), "ended"), cli.When(item.GetCalledOff(), "resumed"), "ending") +
				cli.When(item.GetAccount().GetDemo(), ", demo"),
			amount(item.GetTransfer().GetAmountCents()), amount(item.GetAccount().GetInPlayCents()),
		}
	case changeRow:
		return changeHeading, item.cells()
	case *pb.Token:
		return "TOKEN\tROLE\tACCOUNT\tLABEL\tEXPIRES", []string{
			item.GetId(), cli.LastWord(item.GetRole()) + cli.When(item.GetRevoked(), ", revoked"), item.GetAccountId(), item.GetLabel(),
			moment(item.GetExpireTime()),
		}
	// These stand alone, so that a script can keep them.
	case *pb.CreateLaunchResponse:
		return "", []string{cmp.Or(item.GetUrl(), item.GetCode())}
	case *pb.CreateRoundLinkResponse:
		return "", []string{cmp.Or(item.GetUrl(), item.GetCode())}
	case *pb.CreateTokenResponse:
		return "", []string{item.GetSecret()}
	case *pb.GetCheckpointResponse:
		return "", []string{strings.TrimSpace(item.GetCheckpoint())}
	case *pb.GetHouseCheckpointResponse:
		return "", []string{strings.TrimSpace(item.GetCheckpoint())}
	case *pb.GetInfoResponse:
		return "VERSION\tMONEY\tGUESTS\tPUBLIC KEY", []string{
			item.GetVersion(), cmp.Or(item.GetCurrency(), "play money"), cmp.Or(cli.When(item.GetGuests(), "yes"), "no"),
			item.GetPublicKey(),
		}
	default:
		return "", []string{protojson.Format(item)}
	}
}

func describeTable(table *pb.Table, withCurrency bool) string {
	var facts cli.Table
	facts.Add("game", table.GetGame())
	if withCurrency {
		facts.Add("currency", table.GetCurrency())
	}
	if table.GetCopyOf() != "" {
		facts.Add("copy of", table.GetCopyOf()+cli.When(table.GetDemo(), ", as a demo for play money"))
	}
	facts.Add("status", cli.LastWord(table.GetStatus())+cli.When(table.GetChangePending(), ", change pending"))
	for _, key := range slices.Sorted(maps.Keys(table.GetOptions())) {
		facts.Add(key, table.GetOptions()[key])
	}
	for _, seat := range table.GetSeats() {
		standing := cli.When(seat.GetAway(), ", away") + cli.When(seat.GetUnseated(), ", unseated once the match is over")
		facts.Add(fmt.Sprint("seat ", seat.GetPosition()), seat.GetName()+standing)
	}
	var text strings.Builder
	facts.Print(&text)
	return strings.TrimSpace(text.String() + "\n" + cli.Paragraphs(table.GetRules()))
}

func moment(t *timestamppb.Timestamp) string {
	return cli.When(t != nil, t.AsTime().Format(time.RFC3339))
}
