package e2e_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// A beforeRotation is a dealer with a finished round, a dealt one with a hidden move, and a bet that is not yet dealt.
type beforeRotation struct {
	*dt.House
	mei, li, an *dt.Player
	receipt     *pb.Receipt
	hidden      *pb.ActRequest
	commitment  string
	saved       []string
}

func readyToRotate(t *testing.T, db string) *beforeRotation {
	config := withTables(dt.Table("dealt", "tiles", "way=standard"), dt.Table("open", "tiles", ""))
	config.DB, config.Grace = db, time.Hour
	b := &beforeRotation{House: dt.Start(t, config)}
	dt.Must(t, errorOf(b.Operator.InstallWay(t.Context(), &pb.InstallWayRequest{Name: "ours", Source: []byte(fixtureWay)})))
	b.mei = b.Customer("Mei").Sit("dealt")
	b.li = b.Customer("Li").Sit("dealt")
	b.an = b.Customer("An").Sit("open")
	dt.Play(b.mei, b.li)
	b.receipt = receiptOf(t, b.mei, "dealt")
	b.hidden = playToAHiddenMove(t, b.mei, b.li)
	b.commitment = b.mei.View().GetCommitment()
	b.Customer("Slow").Sit("open")
	b.an.Do(dt.Bet(10_00))
	b.saved = []string{houseCheckpoint(t, b.House), b.receipt.GetCheckpoint()}
	return b
}

func (b *beforeRotation) carriesOnUnder(t *testing.T, key, earlier string) {
	ctx := t.Context()
	info, err := b.Client.Dealer.GetInfo(ctx, &pb.GetInfoRequest{})
	dt.Must(t, err)
	if info.GetPublicKey() != key || key == earlier || !slices.Equal(info.GetEarlierPublicKeys(), []string{earlier}) {
		t.Fatalf("the dealer says %v", info)
	}
	for key, receipt := range map[string]*pb.Receipt{earlier: b.receipt, key: receiptOf(t, b.mei, "dealt")} {
		verifier, err := audit.NewVerifier(key)
		dt.Must(t, err)
		if _, fault := verifier.Verify(receipt); fault != nil {
			t.Errorf("under %s: %v", key, fault)
		}
	}
	dt.Must(t, errorOf(b.mei.Dealer.Act(ctx, b.hidden)))
	if result := dt.Play(b.mei, b.li); result.GetCommitment() != b.commitment || b.Balance(b.an.Account) != 10000_00 {
		t.Errorf("the dealt round ended as %v, and the open bet left %d", result, b.Balance(b.an.Account))
	}
	dt.Must(t, setOptions(t, b.House, "open", "way=ours"))
	if report := auditOf(t, b.Config, audit.Options{PublicKey: key, Checkpoints: b.saved}); len(report.Findings) > 0 {
		t.Errorf("the audit gives %v", report.Findings)
	}
	changed(t, logHas(t, b.House, &pb.ListChangesRequest{Action: "key.replace"}, "key.replace by command line")[0], "key", earlier, key)
}

func TestPlayGoesOnUnderANewKey(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, newDB func(testing.TB) string) {
		ctx, b := t.Context(), readyToRotate(t, newDB(t))
		_, err := dealer.RotateKey(ctx, b.Config)
		isBadConfig(t, err, "before changing the key")

		b.Stop()
		// A row that the old key did not vouch for gains nothing by the new one.
		execSQL(t, b.Config, `UPDATE tokens SET role = 4 WHERE account_id = '`+b.an.Account+`'`)
		var rotation *dealer.Rotation
		crowd.Eventually(t, "the database sees that its dealer has gone", func() bool {
			rotation, err = dealer.RotateKey(ctx, b.Config)
			return err == nil || !strings.Contains(err.Error(), "being served")
		})
		dt.Must(t, err)
		old := b.Config
		old.SigningKey = rotation.EarlierFile
		_ = failsToStart(t, old, "is not this database's")

		b.Restart()
		refused(t, errorOf(b.an.Operator.ListAccounts(ctx, &pb.ListAccountsRequest{})), codes.Unauthenticated, "TOKEN_INVALID",
			"not one that")
		execSQL(t, b.Config, `UPDATE tokens SET role = 1 WHERE account_id = '`+b.an.Account+`'`)
		b.carriesOnUnder(t, rotation.PublicKey, rotation.EarlierPublicKey)
	})
}

func TestABackupFromBeforeARotationIsRestoredWithTheEarlierKey(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	house := dt.Start(t, withTables())
	backup := t.TempDir()
	house.Stop()
	dt.Must(t, dealer.BackUp(ctx, house.Config, backup))
	rotation, err := dealer.RotateKey(ctx, house.Config)
	dt.Must(t, err)
	isBadConfig(t, errorOf(dealer.Restore(ctx, dealer.Config{Data: t.TempDir(), SigningKey: rotation.File}, backup)), rotation.EarlierFile)

	config := dealer.Config{Data: t.TempDir(), SigningKey: rotation.EarlierFile}
	dt.Must(t, errorOf(dealer.Restore(ctx, config, backup)))
	dt.CheckBooks(t, config)
}

func TestAKeyIsNotChangedWhileAnAccountIsOnHold(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, withTables())
	mei := house.Launch("Mei")
	house.Stop()
	execSQL(t, house.Config, `UPDATE accounts SET external_id = 'Li' WHERE external_id = 'Mei'`)
	_, err := dealer.RotateKey(t.Context(), house.Config)
	isBadConfig(t, err, mei.Account+" in accounts")

	execSQL(t, house.Config, `UPDATE accounts SET external_id = 'Mei' WHERE external_id = 'Li'`)
	dt.Must(t, errorOf(dealer.RotateKey(t.Context(), house.Config)))
	house.Restart()
	if house.Launch("Mei").Account != mei.Account {
		t.Error("she has another account")
	}
}
