package store

import (
	"context"
	"database/sql"
	"math"

	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/ledger"
)

// A Refund is what is stored of a stake that came back with no result.
type Refund struct {
	Entry *pb.Entry
	// Author is set if one of the staff made the entry.
	Author string
	// Notice is what the player was told. It is nil if they asked for the stake back.
	Notice *pb.Notice
}

var postingKinds = map[pb.TransferKind]pb.PostingKind{
	pb.TransferKind_TRANSFER_KIND_DEPOSIT:    pb.PostingKind_POSTING_KIND_DEPOSIT,
	pb.TransferKind_TRANSFER_KIND_WITHDRAWAL: pb.PostingKind_POSTING_KIND_WITHDRAWAL,
	pb.TransferKind_TRANSFER_KIND_ADJUSTMENT: pb.PostingKind_POSTING_KIND_ADJUSTMENT,
}

// KindOf says what a posting was for. For a refund, and for the stake that one gave back, it gives that too.
func (s *Store) KindOf(ctx context.Context, p *pb.Posting) (kind pb.PostingKind, refund *Refund, err error) {
	err = s.read(ctx, func(ctx context.Context, q Querier) (err error) {
		switch {
		case p.GetTransferId() != 0:
			var ofTransfer pb.TransferKind
			ofTransfer, err = first(ctx, q, scanValue[pb.TransferKind], `SELECT kind FROM transfers WHERE id = $1`, p.GetTransferId())
			kind = postingKinds[ofTransfer]
		case p.GetWalletTransactionId() != "":
			kind = pb.PostingKind_POSTING_KIND_WALLET
		case ledger.IsPlayer(p.GetAccountId()):
			kind, refund, err = kindAtTable(ctx, q, p)
		}
		return err
	})
	return kind, refund, err
}

// selectOwnPostings is followed by a condition on the sequence. The || keeps the database to the table's postings near it.
const selectOwnPostings = selectPostings + `WHERE table_id = $1 AND account_id || '' = $2 AND `

func kindAtTable(ctx context.Context, q Querier, p *pb.Posting) (pb.PostingKind, *Refund, error) {
	// It is 0 while the round has no result.
	end, err := first(ctx, q, scanValue[int64],
		`SELECT last_sequence FROM rounds WHERE table_id = $1 AND round = $2`, p.GetTableId(), p.GetRound())
	switch {
	case err != nil:
		return 0, nil, err
	case p.GetCents() < 0:
		refund, err := refundOfStake(ctx, q, p, end)
		return pb.PostingKind_POSTING_KIND_STAKE, refund, err
	case p.GetSequence() != end:
		refund, err := readRefund(ctx, q, p)
		return pb.PostingKind_POSTING_KIND_REFUND, refund, err
	}
	stake, err := first(ctx, q, scanPosting, selectOwnPostings+`sequence < $3 ORDER BY sequence DESC LIMIT 1`,
		p.GetTableId(), p.GetAccountId(), p.GetSequence())
	switch gain := p.GetCents() + stake.GetCents(); {
	case gain > 0:
		return pb.PostingKind_POSTING_KIND_WIN, nil, err
	case gain == 0:
		return pb.PostingKind_POSTING_KIND_PUSH, nil, err
	default:
		return pb.PostingKind_POSTING_KIND_REMAINDER, nil, err
	}
}

// refundOfStake is nil unless the player's next posting at the table came before the entry that ended the round.
func refundOfStake(ctx context.Context, q Querier, stake *pb.Posting, end int64) (*Refund, error) {
	if end == 0 {
		end = math.MaxInt64
	}
	next, err := first(ctx, q, scanPosting, selectOwnPostings+`sequence > $3 AND sequence < $4 ORDER BY sequence LIMIT 1`,
		stake.GetTableId(), stake.GetAccountId(), stake.GetSequence(), end)
	if err != nil || next.GetCents() <= 0 {
		return nil, err
	}
	refund, err := readRefund(ctx, q, next)
	// The round may have ended since its end was looked for.
	if err != nil || refund.Entry.GetResult() != nil {
		return nil, err
	}
	return refund, nil
}

func readRefund(ctx context.Context, q Querier, p *pb.Posting) (*Refund, error) {
	refund := &Refund{Entry: &pb.Entry{}}
	_, err := first(ctx, q, func(rows *sql.Rows) (*Refund, error) {
		var body, beside, notice []byte
		if err := rows.Scan(&body, &beside, &notice); err != nil {
			return nil, err
		}
		refund.Author = readBeside(beside).GetAuthor()
		if len(notice) > 0 {
			refund.Notice = &pb.Notice{}
			if err := proto.Unmarshal(notice, refund.Notice); err != nil {
				return nil, err
			}
		}
		return refund, proto.Unmarshal(body, refund.Entry)
	}, `SELECT body, beside, (SELECT body FROM notices WHERE account_id = $1 AND time = $2 AND table_id = $3 AND sequence = $4)
		FROM entries WHERE table_id = $3 AND sequence = $4`, p.GetAccountId(), micros(p.GetTime()), p.GetTableId(), p.GetSequence())
	return refund, err
}
