package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/tableid"
)

// record adds changes to the house log, in the transaction that makes them. Each has its own signature
// until [Store.SignLog] puts it in the tree, so no write waits for another. Two changes to one row
// come in the right order if each is recorded after that row is locked.
func (s *Store) record(ctx context.Context, q Querier, changes ...*houselog.Change) error {
	var script Script
	if err := s.addChanges(&script, changes...); err != nil {
		return err
	}
	return script.Run(ctx, q)
}

// addChanges is [Store.record] for a script.
func (s *Store) addChanges(script *Script, changes ...*houselog.Change) error {
	for _, c := range changes {
		body, personal, err := c.Encode()
		if err != nil {
			return fmt.Errorf("%w: %w", errDamaged, err)
		}
		signature, err := houselog.SignRecord(s.keys.Signing, body)
		if err != nil {
			return err
		}
		// A copy's changes are filed under its table.
		script.add(`INSERT INTO changes (nonce, body, personal, signature, author, token_id, action, table_id, account_id, way)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (nonce) DO NOTHING`,
			c.Nonce, body, personal, []byte(signature), c.GetAuthor(), c.GetTokenId(), c.GetAction(), tableid.Original(c.GetTableId()),
			c.GetAccountId(), c.GetWay())
	}
	return nil
}

// Record adds a change that is only news, such as one to the config file.
func (s *Store) Record(ctx context.Context, change *houselog.Change) error {
	return s.write(ctx, func(ctx context.Context, q Querier) error { return s.record(ctx, q, change) })
}

const selectChanges = `SELECT COALESCE(number, 0), body, personal FROM changes `

// scanChange reads a change. In place of one that has been altered it gives a change that reports the fact,
// so that the rest can still be read.
func scanChange(rows *sql.Rows) (*houselog.Change, error) {
	var number int64
	var body, personal []byte
	if err := rows.Scan(&number, &body, &personal); err != nil {
		return nil, err
	}
	c, err := houselog.Decode(body, personal)
	if err != nil {
		c = &houselog.Change{Change: &pb.Change{Action: "unreadable", Subject: "this record has been altered; run an audit"}}
	}
	c.Number = number
	return c, nil
}

// A changeFilter builds a query. Each condition repeats that of its partial index, which the database needs to see.
type changeFilter struct {
	conditions []string
	args       []any
}

func (f *changeFilter) add(condition string, arg any) {
	f.args = append(f.args, arg)
	f.conditions = append(f.conditions, strings.ReplaceAll(condition, "?", fmt.Sprint("$", len(f.args))))
}

func (f *changeFilter) match(column, value string) {
	if value != "" {
		f.add(column+` = ? AND `+column+` <> ''`, value)
	}
}

func filterOf(request *pb.ListChangesRequest) *changeFilter {
	f := &changeFilter{}
	f.match("table_id", tableid.Original(request.GetTableId()))
	f.match("account_id", request.GetAccountId())
	f.match("way", request.GetWay())
	f.match("action", request.GetAction())
	if request.GetAction() == "" {
		f.add(`action <> ?`, houselog.TablesCheckpoint)
	}
	switch author := request.GetAuthor(); {
	case author == "":
	case author == houselog.ByDealer:
		f.add(`author = ?`, author)
	case houselog.IsTokenID(author):
		f.match("token_id", author)
	default:
		f.add(`author = ? AND author <> 'dealer'`, author)
	}
	return f
}

const (
	// changesInPage is the size at which a page is full. One more change still fits a client's usual 4 MiB.
	changesInPage = 1 << 20
	// changeBatch is how many are read at a time, since one can hold two ways' files.
	changeBatch = 50
)

// Changes lists the changes that a request asks for, and gives the cursor after them.
func (s *Store) Changes(ctx context.Context, request *pb.ListChangesRequest, most int) (page []*pb.Change, cursor string, err error) {
	// An empty list would look like proof that nobody made such a change, so this is refused.
	if action := request.GetAction(); action != "" && !slices.Contains(houselog.Actions, action) {
		return nil, "", refusal.Invalid.Errorf("%.40q is not an action; they are %s", action, strings.Join(houselog.Actions, ", "))
	}
	after := int64(0)
	beyond := `number > ?`
	order := ``
	if request.GetLatestFirst() {
		after = math.MaxInt64
		beyond = `number < ?`
		order = ` DESC`
	}
	cursor = request.GetAfter()
	if cursor != "" {
		if after, err = s.readChangeCursor(ctx, cursor); err != nil {
			return nil, "", err
		}
	}
	for size := 0; ; {
		f := filterOf(request)
		f.add(beyond, after)
		query := fmt.Sprint(selectChanges, `WHERE `, strings.Join(f.conditions, ` AND `), ` ORDER BY number`, order, ` LIMIT `, changeBatch)
		batch, err := readAll(ctx, s, scanChange, query, f.args...)
		if err != nil {
			return nil, "", err
		}
		for _, c := range batch {
			after, cursor = c.GetNumber(), changeCursor(c)
			if tableid.IsCopy(request.GetTableId()) && c.GetTableId() != request.GetTableId() {
				continue
			}
			shown := c.Shown()
			page = append(page, shown)
			size += proto.Size(shown)
			if len(page) == most || size >= changesInPage {
				return page, cursor, nil
			}
		}
		if len(batch) < changeBatch {
			return page, cursor, nil
		}
	}
}

// A cursor names its change as well as its place, since a restored store gives a lost change's number to another.
func changeCursor(c *houselog.Change) string { return fmt.Sprintf("%d-%x", c.GetNumber(), c.Nonce) }

func (s *Store) readChangeCursor(ctx context.Context, cursor string) (int64, error) {
	place, _, _ := strings.Cut(cursor, "-")
	number, _ := strconv.ParseInt(place, 10, 64)
	c, err := readFirst(ctx, s, scanChange, selectChanges+`WHERE number = $1`, number)
	if err == nil && (c == nil || changeCursor(c) != cursor) {
		err = refusal.Invalid.Errorf("the cursor is not one of this store's. If it was restored from a backup, start again with none")
	}
	return number, err
}

// LatestChange returns the last of the config file's changes that has an action and concerns a way, or none. It is nil if there is none.
func (s *Store) LatestChange(ctx context.Context, action, way string) (*houselog.Change, error) {
	return readFirst(ctx, s, scanChange, selectLatestChange, houselog.ByConfigFile, action, way)
}

// selectLatestChange goes by the place in the tree, since nothing vouches for an id. Changes that wait for a place are the latest.
const selectLatestChange = selectChanges + `WHERE author = $1 AND author <> 'dealer' AND action = $2 AND way = $3
	ORDER BY number DESC NULLS FIRST, id DESC LIMIT 1`
