package main

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func TestARoundIsToldFromTheStoreTheDealerOrItsReceipt(t *testing.T) {
	// The hands are dealt with no time to set them.
	d := startServing(t, "--config",
		scratchFile(t, "casino.yaml", "grace: 1ns\ntables: [{id: pit, options: {set-timeout: 1s, alone-timeout: 1ms}}]"))
	s := auditScene{T: t}
	client, err := api.Dial(d.address, api.Options{})
	s.check(err)
	defer func() { s.check(client.Close()) }()
	guest, err := client.Dealer.CreateGuest(t.Context(), &pb.CreateGuestRequest{Name: "<b>Ada</b>"})
	s.check(err)
	player := client.As(guest.GetToken()).Dealer
	seat, err := player.Sit(t.Context(), &pb.SitRequest{TableId: "pit"})
	s.check(err)
	_, err = player.Act(t.Context(), api.NewAct(seat.GetView(), &pb.Move{Kind: &pb.Move_Bet{Bet: &pb.Bet{WagerCents: 25_00}}}))
	s.check(err)
	watch, err := player.Watch(t.Context(), &pb.WatchRequest{TableId: "pit"})
	s.check(err)
	for round := int64(1); round == 1; {
		next, err := watch.Recv()
		s.check(err)
		round = next.GetView().GetRound()
	}

	const late = "(seat 1) had run out of time, so the dealer moved for them, and set the hands the house way: "
	text := s.expect(cli.ExitDone, "<b>Ada</b> "+late, "", "round", "pit", "1", "--data", d.data)
	s.expect(cli.ExitDone, text, "", "round", "pit", "1", "--data", d.data, "--server", d.address, "--key", d.key)
	if page := s.expect(cli.ExitDone, "&lt;b&gt;Ada&lt;/b&gt; "+late, "", "round", "pit", "1", "--data", d.data,
		"--html"); strings.Contains(page, "<b>") {
		t.Error("a name is markup")
	}
	told := &pb.Telling{}
	s.check(protojson.Unmarshal([]byte(s.expect(cli.ExitDone, "VERDICT_VERIFIED", "", "round", "pit", "1", "--data", d.data, "--json")),
		told))
	balance, err := player.GetBalance(t.Context(), &pb.GetBalanceRequest{})
	s.check(err)
	if ada := told.GetParties()[0]; ada.GetStakedCents() != 25_00 || ada.GetNetCents() != balance.GetAccount().GetBalanceCents()-10000_00 {
		t.Errorf("%v is not %v", ada, balance)
	}
	s.expect(cli.ExitBadInput, "no finished round 2", "", "round", "pit", "2", "--data", d.data)
	s.expect(cli.ExitBadInput, "not a round's number", "", "round", "1", "pit", "--data", d.data)

	saved := s.expect(cli.ExitDone, "", "", "export", "--data", d.data, "--format", "receipts")
	s.expect(cli.ExitDone, "its signature was not checked", saved, "round", "-")
	s.expect(cli.ExitDone, "Seat 1 had run out of time", saved, "round", "-", "--key", d.key, "--round", "1")
	s.expect(cli.ExitBadInput, "more than one receipt", saved+saved, "round", "-")

	receipt, last := &pb.Receipt{}, &pb.Entry{}
	s.check(protojson.Unmarshal([]byte(saved), receipt))
	s.check(proto.Unmarshal(receipt.Entries[len(receipt.Entries)-1], last))
	last.Movements = append(last.Movements, &pb.Movement{Purse: pb.Purse_PURSE_PLAYER, Position: 1, Cents: 1})
	receipt.Entries[len(receipt.Entries)-1], err = proto.Marshal(last)
	s.check(err)
	s.expect(cli.ExitFaults, "the signed log does not hold this round; and at seat 1, the player got", protojson.Format(receipt), "round",
		"-", "--key", d.key)
}
