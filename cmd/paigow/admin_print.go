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
func printItems(w io.Writer, items []proto.Message, asJSON bool) error {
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
		heading, row := describeItem(item)
		if i == 0 && heading != "" {
			fmt.Fprintln(out, heading)
		}
		fmt.Fprintln(out, strings.Join(row, "\t"))
	}
	return out.Flush()
}

func describeItem(item proto.Message) (heading string, row []string) {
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
		return "ACCOUNT\tKIND\tNAME\tEXTERNAL ID\tBALANCE", []string{
			item.GetId(), lastWord(item.GetKind()) + when(item.GetSuspended(), ", suspended"), item.GetName(), item.GetExternalId(), amount(item.GetBalanceCents()),
		}
	case *pb.Transfer:
		return "TRANSFER\tTIME\tKIND\tAMOUNT\tREFERENCE\tREASON\tBY", []string{
			fmt.Sprint(item.GetId()), moment(item.GetCreateTime()), lastWord(item.GetKind()), amount(item.GetAmountCents()), item.GetReference(), item.GetReason(), item.GetAuthor(),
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
		return "TIME\tAMOUNT\tFROM", []string{moment(item.GetTime()), amount(item.GetCents()), origin}
	case *pb.Token:
		return "TOKEN\tROLE\tACCOUNT\tLABEL\tEXPIRES", []string{
			item.GetId(), lastWord(item.GetRole()) + when(item.GetRevoked(), ", revoked"), item.GetAccountId(), item.GetLabel(), moment(item.GetExpireTime()),
		}
	// These two stand alone, so that a script can keep them.
	case *pb.CreateTokenResponse:
		return "", []string{item.GetSecret()}
	case *pb.GetCheckpointResponse:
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

func amount(cents int64) string { return paigow.Cents(cents).String() }

func moment(t *timestamppb.Timestamp) string { return when(t != nil, t.AsTime().Format(time.RFC3339)) }
