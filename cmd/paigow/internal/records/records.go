// Package records is the commands that read and check what was dealt: audit, verify, round, export, report and reconcile.
package records

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer"
)

// records are a dealer's, from its store or over the network.
type records interface {
	All(ctx context.Context) iter.Seq2[*pb.Record, error]
	Export(ctx context.Context, request *pb.ExportRequest, send func(*pb.ExportResponse) error) error
	Report(ctx context.Context, request *pb.GetReportRequest) (*pb.GetReportResponse, error)
	Evidence(ctx context.Context, tableID string, round int64) (*pb.Evidence, error)
	Currencies(ctx context.Context) ([]string, error)
	Close() error
}

// recordsFlags say where to find a dealer's records.
type recordsFlags struct {
	cli.ServerFlags
	data, db string
}

var recordsFlagNames = []string{"data", "db", "server", "token", "token-file", "tls", "tls-ca"}

func (f *recordsFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.data, "data", "",
		"read the store in this data `folder`; with --server, the folder that has its operator's token")
	cmd.Flags().StringVar(&f.db, "db", "", "read the store at this postgres:// `URL`")
	f.Add(cmd, "read from the dealer at this gRPC `address`")
	cmd.MarkFlagsMutuallyExclusive("db", "server")
	cli.CompleteFlag(cmd, "data", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
}

func (f *recordsFlags) given() bool { return f.data != "" || f.db != "" || f.Server != "" }

func (f *recordsFlags) open(cmd *cobra.Command) (records, error) {
	if f.Server != "" {
		client, _, err := f.ConnectAsStaff(cmd.Context(), f.data)
		return servedRecords{client}, err
	}
	if err := cli.RefuseFlags(cmd, "without --server", "token", "token-file", "tls", "tls-ca"); err != nil {
		return nil, err
	}
	stored, err := dealer.OpenRecords(cmd.Context(), dealer.Config{Data: f.data, DB: f.db})
	if errors.Is(err, dealer.ErrConfig) {
		err = cli.BadInput(err)
	}
	return stored, err
}

type servedRecords struct{ *api.Client }

func (s servedRecords) All(ctx context.Context) iter.Seq2[*pb.Record, error] {
	return func(yield func(*pb.Record, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		stream, err := s.Operator.ReadRecords(ctx, &pb.ReadRecordsRequest{})
		if err != nil {
			yield(nil, err)
			return
		}
		for {
			part, err := stream.Recv()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(nil, err)
				return
			}
			for _, record := range part.GetRecords() {
				if !yield(record, nil) {
					return
				}
			}
		}
	}
}

func (s servedRecords) Export(ctx context.Context, request *pb.ExportRequest, send func(*pb.ExportResponse) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := s.Operator.Export(ctx, request)
	if err != nil {
		return err
	}
	for {
		response, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := send(response); err != nil {
			return err
		}
	}
}

func (s servedRecords) Report(ctx context.Context, request *pb.GetReportRequest) (*pb.GetReportResponse, error) {
	stream, err := s.Operator.ReadReport(ctx, &pb.ReadReportRequest{Report: request})
	if err != nil {
		return nil, err
	}
	report := &pb.GetReportResponse{}
	for {
		response, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return report, nil
		} else if err != nil {
			return nil, err
		}
		proto.Merge(report, response.GetPart())
	}
}

func (s servedRecords) Currencies(ctx context.Context) (codes []string, _ error) {
	caller, err := s.Operator.GetCaller(ctx, &pb.GetCallerRequest{})
	for _, currency := range caller.GetCurrencies() {
		codes = append(codes, currency.GetCode())
	}
	return codes, err
}

func (s servedRecords) Evidence(ctx context.Context, tableID string, round int64) (*pb.Evidence, error) {
	response, err := s.Operator.TellRound(ctx, &pb.TellRoundRequest{TableId: tableID, Round: round})
	return cmp.Or(response.GetEvidence(), &pb.Evidence{}), err
}
