package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow"
)

// printItems writes messages of one kind as a table, or as JSON lines.
func printItems(w io.Writer, items []proto.Message, unitCents int64, asJSON bool) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for i, item := range items {
		if asJSON {
			// The library varies its spacing on purpose.
			var line bytes.Buffer
			text, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(item)
			if err = cmp.Or(err, json.Compact(&line, text)); err != nil {
				return err
			}
			fmt.Fprintln(out, line.String())
			continue
		}
		heading, row := describeItem(item, amountsIn(unitCents))
		if i == 0 && heading != "" {
			fmt.Fprintln(out, heading)
		}
		fmt.Fprintln(out, strings.Join(row, "\t"))
	}
	return out.Flush()
}

func describeItem(item proto.Message, amount func(cents int64) string) (heading string, row []string) {
	switch item := item.(type) {
	case *pb.Table:
		status := lastWord(item.GetStatus()) + when(item.GetChangePending(), ", change pending")
		return "TABLE\tGAME\tSTATUS\tSEATS\tMIN\tMAX", []string{
			item.GetId(), item.GetGame(), status, fmt.Sprintf("%d/%d", len(item.GetSeats()), item.GetSeatCount()),
			amount(item.GetMinWagerCents()), amount(item.GetMaxWagerCents()),
		}
	case *pb.GetTableResponse:
		return "", []string{describeTable(item.GetTable())}
	case *pb.Way:
		return "WAY\tFROM", []string{item.GetName(), cmp.Or(when(item.GetInstalled(), "installed"), "shipped")}
	case *pb.Account:
		standing := cmp.Or(when(item.GetErased(), ", erased"), when(item.GetSuspended(), ", suspended"))
		return "ACCOUNT\tKIND\tNAME\tEXTERNAL ID\tBALANCE\tIN PLAY", []string{
			item.GetId(), lastWord(item.GetKind()) + when(item.GetWallet(), ", wallet") + standing,
			item.GetName(), item.GetExternalId(), amount(item.GetBalanceCents()), when(item.GetInPlayCents() > 0, amount(item.GetInPlayCents())),
		}
	case *pb.Transfer:
		return "TRANSFER\tTIME\tKIND\tAMOUNT\tREFERENCE\tREASON\tBY\tACCOUNT", []string{
			fmt.Sprint(item.GetId()), moment(item.GetCreateTime()), lastWord(item.GetKind()), amount(item.GetAmountCents()), item.GetReference(), item.GetReason(), item.GetAuthor(),
			item.GetAccountId(),
		}
	case *pb.CreateTransferResponse:
		return "TRANSFER\tACCOUNT\tKIND\tAMOUNT\tBALANCE", []string{
			fmt.Sprint(item.GetTransfer().GetId()), item.GetAccount().GetId(), lastWord(item.GetTransfer().GetKind()),
			amount(item.GetTransfer().GetAmountCents()), amount(item.GetAccount().GetBalanceCents()),
		}
	case *pb.Posting:
		origin := fmt.Sprintf("table %s, round %d, entry %d", item.GetTableId(), item.GetRound(), item.GetSequence())
		if item.GetTransferId() != 0 {
			origin = fmt.Sprint("transfer ", item.GetTransferId())
		}
		return "TIME\tAMOUNT\tFROM", []string{moment(item.GetTime()), amount(item.GetCents()), cmp.Or(item.GetWalletTransactionId(), origin)}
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
				item.GetId(), owed + when(settled.GetTakenTime() != nil, ", and the wallet took it too"), amount(cents), item.GetExternalId(),
				moment(settled.GetTime()), settled.GetAuthor(), settled.GetReason(),
			}
		}
		return "DEBIT\tOWED\tAMOUNT\tPLAYER\tTABLE\tROUND\tAGE\tFAILURES\tLAST ERROR", []string{
			item.GetId(), owed, amount(cents), item.GetExternalId(), item.GetTableId(), fmt.Sprint(item.GetRound()),
			time.Since(item.GetOwedTime().AsTime()).Round(time.Second).String(), fmt.Sprint(item.GetFailures()), item.GetLastError(),
		}
	case *pb.RetryOwedResponse:
		return "SENDING", []string{fmt.Sprint(item.GetCount())}
	case *pb.EndSessionResponse:
		return "ACCOUNT\tSESSION\tPAID OUT\tIN PLAY", []string{
			item.GetAccount().GetId(), cmp.Or(when(item.GetDone(), "ended"), when(item.GetCalledOff(), "resumed"), "ending"), amount(item.GetTransfer().GetAmountCents()), amount(item.GetAccount().GetInPlayCents()),
		}
	case changeRow:
		return changeHeading, item.cells()
	case *pb.Token:
		return "TOKEN\tROLE\tACCOUNT\tLABEL\tEXPIRES", []string{
			item.GetId(), lastWord(item.GetRole()) + when(item.GetRevoked(), ", revoked"), item.GetAccountId(), item.GetLabel(), moment(item.GetExpireTime()),
		}
	// These stand alone, so that a script can keep them.
	case *pb.CreateLaunchResponse:
		return "", []string{cmp.Or(item.GetUrl(), item.GetCode())}
	case *pb.CreateTokenResponse:
		return "", []string{item.GetSecret()}
	case *pb.GetCheckpointResponse:
		return "", []string{strings.TrimSpace(item.GetCheckpoint())}
	case *pb.GetHouseCheckpointResponse:
		return "", []string{strings.TrimSpace(item.GetCheckpoint())}
	case *pb.GetInfoResponse:
		return "VERSION\tMONEY\tGUESTS\tPUBLIC KEY", []string{
			item.GetVersion(), cmp.Or(item.GetCurrency(), "play money"), cmp.Or(when(item.GetGuests(), "yes"), "no"), item.GetPublicKey(),
		}
	default:
		return "", []string{protojson.Format(item)}
	}
}

func describeTable(table *pb.Table) string {
	lines := []string{"game\t" + table.GetGame(), "status\t" + lastWord(table.GetStatus()) + when(table.GetChangePending(), ", change pending")}
	for _, key := range slices.Sorted(maps.Keys(table.GetOptions())) {
		lines = append(lines, key+"\t"+table.GetOptions()[key])
	}
	for _, seat := range table.GetSeats() {
		lines = append(lines, fmt.Sprintf("seat %d\t%s", seat.GetPosition(), seat.GetName())+
			when(seat.GetAway(), ", away")+when(seat.GetUnseated(), ", unseated once the match is over"))
	}
	return strings.TrimSpace(strings.Join(lines, "\n") + "\n\n" + paragraphs(table.GetRules()))
}

// lastWord is the word that tells an enum's value from the others.
func lastWord(value fmt.Stringer) string {
	name := value.String()
	return strings.ToLower(name[strings.LastIndex(name, "_")+1:])
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// amountsIn writes amounts of money that has some smallest unit.
func amountsIn(unitCents int64) func(cents int64) string {
	return func(cents int64) string { return paigow.Cents(cents).In(paigow.Cents(unitCents)) }
}

func moment(t *timestamppb.Timestamp) string { return when(t != nil, t.AsTime().Format(time.RFC3339)) }
