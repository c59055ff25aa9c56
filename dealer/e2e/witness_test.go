package e2e_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/internal/crowd"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
	"github.com/paigow/paigow/dealer/internal/pgtest"
	"github.com/paigow/paigow/dealer/internal/witnesstest"
)

func originOf(t *testing.T, house *dt.House) string {
	return strings.Fields(houseCheckpoint(t, house))[0]
}

// awaitCosigned waits until all that has been changed so far is in a checkpoint that some witnesses have cosigned.
func awaitCosigned(t *testing.T, house *dt.House, names ...string) {
	t.Helper()
	changesOf(t, house, &pb.ListChangesRequest{Action: "log.begin"})
	for _, name := range names {
		crowd.Eventually(t, name+" cosigns", func() bool { return strings.Contains(houseCheckpoint(t, house), "— "+name+" ") })
	}
}

// witnessedAudit asks the witnesses that the store names.
func witnessedAudit(t *testing.T, config dealer.Config) *audit.Report {
	t.Helper()
	records, err := dealer.OpenRecords(t.Context(), config)
	dt.Must(t, err)
	testimonies, err := audit.AskWitnesses(t.Context(), records.All(t.Context()), nil)
	dt.Must(t, err)
	dt.Must(t, records.Close())
	return auditOf(t, config, audit.Options{Witnesses: testimonies})
}

func isWitnessed(t *testing.T, config dealer.Config, words string) {
	t.Helper()
	if report := witnessedAudit(t, config); len(report.Findings) > 0 || !strings.Contains(fmt.Sprint(report.Notes), words) {
		t.Errorf("the audit gives %+v, without %q", report, words)
	}
}

func TestWitnessesCosignAGrowingLog(t *testing.T) {
	t.Parallel()
	first, second := witnesstest.Start(t, "first.example"), witnesstest.Start(t, "second.example")
	config := withTables(dt.Table("t", "tiles", ""))
	config.Witnesses = []audit.Witness{first.Config, second.Config}
	one, other := dealerPair(t, pgtest.Shared(t), config, nil)
	hasFinding(t, witnessedAudit(t, one.Config), audit.Unwitnessed, "does not know the log")
	first.AddLog(originOf(t, one), one.PublicKey())
	second.AddLog(originOf(t, one), one.PublicKey())

	for _, house := range []*dt.House{one, other, one} {
		player := house.Guest("Mei").Sit("t")
		dt.Play(player)
		player.Leave()
		awaitCosigned(t, house, "first.example", "second.example")
	}
	isWitnessed(t, one.Config, "The witness second.example+")
	audited, err := other.Operator.Audit(t.Context(), &pb.AuditRequest{Explain: true, Checkpoints: []string{houseCheckpoint(t, one)}})
	dt.Must(t, err)
	if audited.GetFindingCount() > 0 || !strings.Contains(fmt.Sprint(audited.GetExplanation().GetNotes()), "has cosigned") {
		t.Errorf("the dealer's own audit gives %v and %v", audited.GetFindings(), audited.GetExplanation().GetNotes())
	}

	second.Stop()
	dt.Play(one.Guest("Li").Sit("t"))
	awaitCosigned(t, one, "first.example")
	isWitnessed(t, one.Config, "could not be asked")
	second.Resume()
	awaitCosigned(t, one, "second.example")
}

func TestAWitnessShowsUpAStoreThatWasTakenBackWithItsKey(t *testing.T) {
	t.Parallel()
	witness, config := witnesstest.Start(t, "witness.example"), withTables(dt.Table("t", "tiles", ""))
	config.Witnesses = []audit.Witness{witness.Config}
	house := dt.Start(t, config)
	origin := originOf(t, house)
	witness.AddLog(origin, house.PublicKey())
	mei := house.Guest("Mei").Sit("t")
	house.Stop()
	config.Data = t.TempDir()
	dt.Must(t, os.CopyFS(config.Data, os.DirFS(house.Data())))
	backup := dealer.Config{Data: t.TempDir()}
	dt.Must(t, dealer.BackUp(t.Context(), house.Config, backup.Data))
	house.Restart()
	dt.Play(mei)
	house.Stop()
	isWitnessed(t, house.Config, "has cosigned")
	isWitnessed(t, backup, "")

	// The whole folder is the older one, so nothing in it is amiss.
	dt.CheckBooks(t, config)
	hasFinding(t, witnessedAudit(t, config), audit.Rewritten, "the store was taken back")
	older := dt.Start(t, config)
	crowd.Eventually(t, "the dealer raises the alarm", func() bool {
		return regexp.MustCompile(`paigow_witness_disagrees\{witness="witness.example\S+ 1`).MatchString(scrape(t, older).body)
	})
	older.Guest("Li")
	older.Stop()
	hasFinding(t, witnessedAudit(t, config), audit.Rewritten, "the log was rewritten")

	// A restore starts a log that the witness must be told of, and so does a new key.
	restored := config
	restored.Data, restored.SigningKey = t.TempDir(), house.Data()+"/signing.key"
	dt.Must(t, errorOf(dealer.Restore(t.Context(), restored, backup.Data)))
	restored.SigningKey = ""
	hasFinding(t, witnessedAudit(t, restored), audit.Unwitnessed, "was restored")
	house = dt.Start(t, restored)
	witness.AddLog(originOf(t, house), house.PublicKey())
	awaitCosigned(t, house, "witness.example")
	house.Stop()
	rotation, err := dealer.RotateKey(t.Context(), restored)
	dt.Must(t, err)
	house.Restart()
	witness.AddKey(originOf(t, house), rotation.PublicKey)
	awaitCosigned(t, house, "witness.example")
	isWitnessed(t, restored, "has cosigned")
}

func TestAWitnessThatNeverAnswersDelaysNothing(t *testing.T) {
	t.Parallel()
	asked := make(chan struct{}, 100)
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		asked <- struct{}{}
		<-r.Context().Done()
	}))
	t.Cleanup(silent.Close)
	config := withTables(dt.Table("t", "tiles", ""))
	config.Witnesses = []audit.Witness{{URL: silent.URL, Key: "silent.example+00000000+AQ" + strings.Repeat("A", 42)}}
	house := dt.Start(t, config)
	<-asked
	before := houseCheckpoint(t, house)
	dt.Play(house.Guest("Mei").Sit("t"))
	crowd.Eventually(t, "the log is signed meanwhile", func() bool { return houseCheckpoint(t, house) != before })
	scrape(t, house).is(t, http.StatusOK, `paigow_witness_silent_seconds{witness="silent.example+`)
}

func TestAFaultyWitnessIsRefusedWithItsLine(t *testing.T) {
	t.Parallel()
	const key = "w+00000000+AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
	for entry, words := range map[string]string{
		"{url: witness.example, key: " + key + "}":           "line 3: a witness's url is of the form",
		"{url: 'http://witness.example', key: " + key + "}":  "use https",
		"{url: 'https://witness.example', key: nonsense}":    "the key of the witness at witness.example",
		"{url: 'https://witness.example', key: " + key + "}": "listed twice",
	} {
		config, err := dealer.Files{}.Config(yamlFile(t, "witnesses:\n- {url: 'http://127.0.0.1:1', key: "+key+"}\n- "+entry))
		dt.Must(t, err)
		_ = failsToStart(t, config, words)
	}
}
