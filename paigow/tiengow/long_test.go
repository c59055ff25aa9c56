//go:build long

package tiengow

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestLongTheManualGivesTheDefaultBotsGain(t *testing.T) {
	mean, standardError := againstRandom(t, 20_000)
	figure := fmt.Sprintf("%.2f units a deal (95%% interval %.2f to %.2f)", mean, mean-1.959964*standardError, mean+1.959964*standardError)
	if !strings.Contains(string(must(os.ReadFile("../../docs/developer/bots.md"))), figure) {
		t.Errorf("the manual does not say %q", figure)
	}
}
