package records

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
)

// loadCheckpoints reads signed checkpoints as text, or from JSON that has them: GetCheckpoint's reply, or receipts.
func loadCheckpoints(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	start, text := textStart(file)
	read := checkpointsInText
	if start == '{' {
		read = checkpointsInJSON
	}
	checkpoints, err := read(text)
	if err == nil && checkpoints == nil {
		return nil, errors.New("it holds no checkpoint, which begins paigow/house/ or paigow/tables/")
	}
	return checkpoints, err
}

func checkpointsInJSON(text io.Reader) (checkpoints []string, err error) {
	seen := map[string]bool{}
	err = eachJSONValue(text, func(value []byte, _ int, err error) error {
		if err != nil {
			return err
		}
		var saved struct {
			Checkpoint string
			Receipt    struct{ Checkpoint string }
		}
		if err := json.Unmarshal(value, &saved); err != nil {
			return err
		}
		if signed := saved.Checkpoint + saved.Receipt.Checkpoint; signed != "" && !seen[signed] {
			checkpoints = append(checkpoints, signed)
			seen[signed] = true
		}
		return nil
	})
	return checkpoints, err
}

var checkpointStart = regexp.MustCompile(`paigow/(house|tables)/`)

func checkpointsInText(text io.Reader) (checkpoints []string, err error) {
	all, err := io.ReadAll(io.LimitReader(text, maxReceiptBytes))
	if err != nil {
		return nil, err
	}
	starts := checkpointStart.FindAllIndex(all, -1)
	for i, start := range starts {
		end := len(all)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		checkpoints = append(checkpoints, string(all[start[0]:end]))
	}
	return checkpoints, nil
}
