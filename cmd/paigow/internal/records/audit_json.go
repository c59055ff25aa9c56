package records

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/dealer/audit"
	"github.com/paigow/paigow/dealer/audit/history"
)

// streamReport writes a report as JSON one finding at a time, because a
// million findings encoded in one buffer take more memory than the audit.
func streamReport(w io.Writer, report history.Report) error {
	findings := report.All()
	report.Findings = []audit.Finding{}
	var frame, one bytes.Buffer
	if err := cli.WriteAnswer(&frame, historyAnswer{&report}, true); err != nil {
		return err
	}
	const opening = `"findings":[`
	before, after, _ := bytes.Cut(frame.Bytes(), []byte(opening))

	out := bufio.NewWriter(w) // keeps its first error for Flush
	_, _ = out.Write(before)
	_, _ = out.WriteString(opening)
	encoder := json.NewEncoder(&one)
	encoder.SetEscapeHTML(false)
	for finding := range findings {
		if one.Len() > 0 {
			_ = out.WriteByte(',')
		}
		one.Reset()
		if err := encoder.Encode(finding); err != nil {
			return err
		}
		_, _ = out.Write(bytes.TrimSuffix(one.Bytes(), []byte("\n")))
	}
	_, _ = out.Write(after)
	return out.Flush()
}
