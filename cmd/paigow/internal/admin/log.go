package admin

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
)

func (a *admin) logCommands() []*cobra.Command {
	request := &pb.ListChangesRequest{}
	log := a.command("log", "List who changed what, from the house log", "log --table boardwalk",
		func(ctx context.Context, _ []string) ([]proto.Message, error) {
			if request.GetAccountId() == "" {
				if err := cli.RefuseFlags(a.cmd, "without --account", "currency"); err != nil {
					return nil, err
				}
				return a.readLog(ctx, request)
			}
			accounts, err := a.accounts(ctx, request.GetAccountId())
			if err != nil {
				return nil, err
			}
			var requests []*pb.ListChangesRequest
			for _, account := range accounts {
				request.AccountId = account.GetId()
				requests = append(requests, proto.CloneOf(request))
			}
			return a.readLog(ctx, requests...)
		})
	log.Long = "List the changes in the house log, the earliest first. With --way it prints the way's texts in full.\n" +
		"With --json it writes one object, with the changes and the cursor to give --after next time."
	flags := a.addCurrency(log).Flags()
	flags.StringVar(&request.TableId, "table", "", "only those of the table with this `id`")
	flags.StringVar(&request.AccountId, "account", "", "only those of this `account`")
	flags.StringVar(&request.Way, "way", "", "only those of the way with this `name`")
	flags.StringVar(&request.Author, "author", "", "only those by this `author`: a token's label or id, or 'config file'")
	flags.StringVar(&request.Action, "action", "", "only those with this `action`, such as token.issue")
	flags.StringVar(&request.After, "after", "", "only those after this `cursor`")

	checkpoint := a.command("checkpoint", "Print the house log's latest checkpoint, which covers every table", "checkpoint > monday.txt",
		func(ctx context.Context, _ []string) ([]proto.Message, error) {
			return one(a.Dealer.GetHouseCheckpoint(ctx, &pb.GetHouseCheckpointRequest{}))
		})
	return []*cobra.Command{log, checkpoint}
}

// readLog gives the changes that any of some requests asks for: every page as one for JSON, and otherwise a row for each change.
func (a *admin) readLog(ctx context.Context, requests ...*pb.ListChangesRequest) (rows []proto.Message, _ error) {
	all := &pb.ListChangesResponse{Cursor: requests[0].GetAfter()}
	var latest int64
	// It ends only when no request has more, so that the cursor passes over nothing.
	for more := true; more; {
		more = false
		for _, request := range requests {
			page, err := a.Operator.ListChanges(ctx, request)
			if err != nil {
				return nil, err
			}
			request.After = page.GetCursor()
			for _, change := range page.GetChanges() {
				more = true
				all.Changes = append(all.Changes, change)
				if change.GetNumber() > latest {
					latest = change.GetNumber()
					all.Cursor = page.GetCursor()
				}
			}
		}
	}
	slices.SortFunc(all.Changes, func(a, b *pb.Change) int { return cmp.Compare(a.GetNumber(), b.GetNumber()) })
	if a.json {
		return one(all, nil)
	}
	for _, change := range all.GetChanges() {
		rows = append(rows, changeRow{change, requests[0].GetWay() != ""})
	}
	return rows, nil
}

// A changeRow is a change as the terminal shows it.
type changeRow struct {
	*pb.Change
	// withTexts has a way's files printed under it.
	withTexts bool
}

const changeHeading = "CHANGE\tTIME\tAUTHOR\tACTION\tSUBJECT\tVALUES"

func (c changeRow) cells() []string {
	author := c.GetAuthor()
	if id := c.GetTokenId(); id != "" && id != author {
		author += " (" + id + ")"
	}
	var values []string
	if account := c.GetAccountId(); account != "" && account != c.GetSubject() {
		values = append(values, "account "+account)
	}
	if table := c.GetTableId(); table != "" && table != c.GetSubject() {
		values = append(values, "table "+table)
	}
	names := maps.Clone(c.GetAfter())
	if names == nil {
		names = c.GetBefore()
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if described := c.describeValue(name); described != "" {
			values = append(values, described)
		}
	}
	if c.GetErased() {
		values = append(values, "personal values erased")
	}
	return []string{fmt.Sprint(c.GetNumber()), moment(c.GetTime()), author, c.GetAction(), c.GetSubject(), strings.Join(values, ", ")}
}

// describeValue is empty for one that was and is nothing, or that stayed as it was beside others that changed.
func (c changeRow) describeValue(name string) string {
	before, replaced := c.GetBefore()[name]
	after, given := c.GetAfter()[name]
	switch {
	case replaced && given:
		return name + " " + shortValue(before) + " → " + shortValue(after)
	case replaced:
		return name + " " + shortValue(before)
	case after == "" || c.GetAction() == "config.change" && len(c.GetBefore()) > 0:
		return ""
	default:
		return name + " " + shortValue(after)
	}
}

// shortValue keeps a value to its own part of one line.
func shortValue(value string) string {
	const longest = 70
	if runes := []rune(value); len(runes) > longest {
		value = string(runes[:longest]) + "…"
	}
	if value == "" || strings.ContainsFunc(value, func(r rune) bool { return r == ',' || r == ' ' || !unicode.IsPrint(r) }) {
		return strconv.Quote(value)
	}
	return value
}

// texts is the file that a way was given, indented.
func (c changeRow) texts() (lines []string) {
	if !c.withTexts {
		return nil
	}
	for line := range strings.Lines(c.GetAfter()["text"]) {
		lines = append(lines, "    "+strings.Map(printableOrSpace, strings.TrimRight(line, "\r\n")))
	}
	return lines
}

func printableOrSpace(r rune) rune {
	if unicode.IsPrint(r) {
		return r
	}
	return ' '
}
