package records

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit"
)

// maxReceiptBytes is far above the longest round of dominoes.
const maxReceiptBytes = 16 << 20

// VerifyCommand is paigow verify.
func VerifyCommand() *cobra.Command {
	var key string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "verify FILE --key KEY",
		Short: "Check receipts with no server",
		Long: "Checks receipts against the dealer's public key, with no server or database. FILE, or - for standard input,\n" +
			"holds one receipt or one a line, as export writes them or as GetReceipt answers. The exit status is 1 if any fails.",
		Example: "  paigow verify receipts.jsonl --key dealer.pub\n" +
			"  paigow export --data ./data --format receipts | paigow verify - --key paigow+1a2b3c4d+AbC…",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, verifier, err := loadPublicKey(key)
			if err != nil {
				return err
			}
			input, err := openInput(cmd, args[0], "verifying")
			if err != nil {
				return err
			}
			a, err := verifyAll(input, verifier)
			if err = input.finish(err); err != nil {
				return err
			}
			return endCheck(cli.WriteAnswer(cmd.OutOrStdout(), a, asJSON), len(a.Findings) > 0)
		},
	}
	cmd.Flags().StringVar(&key, "key", "", "the dealer's public `key`, or a file that holds it")
	cmd.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return cmd
}

var publicKeyText = regexp.MustCompile(`paigow\+[0-9a-f]{8}\+[A-Za-z0-9+/]{44}`)

// loadPublicKey takes a key, or a file that has one in it, such as GetInfo's reply. That may have earlier keys too.
func loadPublicKey(keyOrFile string) (string, *audit.Verifier, error) {
	const example = "which looks like paigow+1a2b3c4d+AbC…; serve prints it"
	if keyOrFile == "" {
		return "", nil, cli.BadInput(errors.New("--key needs the dealer's public key, " + example))
	}
	text := keyOrFile
	data, err := cli.ReadAtMost(keyOrFile, 1<<20)
	if err == nil {
		data, err = io.ReadAll(cli.AsUTF8(bytes.NewReader(data)))
		text = string(data)
	}
	key := strings.Join(publicKeyText.FindAllString(text, -1), " ")
	switch {
	case strings.Contains(text, "PRIVATE+KEY+"):
		return "", nil, cli.BadInput(errors.New("--key is the dealer's secret signing key; give the public one, " + example))
	case key == "" && err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", nil, cli.BadInput(fmt.Errorf("--key: %w", err))
	case key == "":
		err := fmt.Errorf("--key %q is neither a dealer's public key nor a file that holds one, %s", keyOrFile, example)
		return "", nil, cli.BadInput(err)
	}
	verifier, err := audit.NewVerifier(key)
	return key, verifier, cli.BadInput(err)
}

type verifyAnswer struct {
	Receipts int64           `json:"receipts"`
	Verified int64           `json:"verified"`
	Findings []audit.Finding `json:"findings"`
	// last is the last receipt that passed, with its result.
	last   *pb.Receipt
	result *pb.Result
}

func verifyAll(file io.Reader, verifier *audit.Verifier) (*verifyAnswer, error) {
	a := &verifyAnswer{Findings: []audit.Finding{}}
	readable := false
	start, text := textStart(file)
	if start != '{' && start != '[' && start != 0 {
		return nil, errors.New("receipts are JSON, and this is not; a hand history goes to paigow audit")
	}
	err := eachJSONValue(text, func(value []byte, line int, err error) error {
		a.Receipts++
		var receipt *pb.Receipt
		if err == nil {
			receipt, err = parseReceipt(value)
		}
		if err != nil {
			message := "this is not a receipt: " + err.Error()
			a.Findings = append(a.Findings, audit.Finding{Kind: audit.Unreadable, Line: line, Message: message})
			return nil
		}
		readable = true
		if result, fault := verifier.Verify(receipt); fault != nil {
			fault.Line = line
			a.Findings = append(a.Findings, *fault)
		} else {
			a.Verified++
			a.last = receipt
			a.result = result
		}
		return nil
	})
	switch {
	case err == nil && a.Receipts == 0:
		err = errors.New("it holds no receipt")
	case err == nil && !readable:
		err = fmt.Errorf("line %d: %s", a.Findings[0].Line, a.Findings[0].Message)
	}
	return a, err
}

func parseReceipt(value []byte) (*pb.Receipt, error) {
	receipt, reply := &pb.Receipt{}, &pb.GetReceiptResponse{}
	err := protojson.Unmarshal(value, receipt)
	if err != nil && protojson.Unmarshal(value, reply) == nil && reply.GetReceipt() != nil {
		return reply.GetReceipt(), nil
	}
	return receipt, err
}

func (a *verifyAnswer) Print(w io.Writer) {
	for _, finding := range a.Findings {
		fmt.Fprintln(w, finding)
	}
	switch {
	case len(a.Findings) > 0:
		fmt.Fprintf(w, "\n%s of %s failed.\n", cli.Grouped(int64(len(a.Findings))), cli.CountOf(a.Receipts, "receipt"))
		return
	case a.Receipts == 1:
		fmt.Fprintf(w, "Round %d at table %s is verified. Its commitment was %s, and the players' seeds %s.\n",
			a.last.GetRound(), a.last.GetTableId(), a.result.GetCommitment(), strings.Join(a.result.GetClientSeeds(), " "))
	default:
		fmt.Fprintf(w, "All %s are verified.\n", cli.CountOf(a.Receipts, "receipt"))
	}
	fmt.Fprintln(w, "Checked: the dealer's signature, the round's place in the signed log, the commitment, the shuffle, any dice\n"+
		"and delivery, every move, the house's setting, the outcome, the commission and each payout.")
}
