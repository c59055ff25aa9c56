package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// An Answer is a command's result: text for people, and its fields for --json.
type Answer interface{ Print(io.Writer) }

// WriteAnswer writes one answer, as text or as a line of JSON.
func WriteAnswer(w io.Writer, a Answer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(a)
	}
	// A buffer keeps the first failed write, which print has no way to report.
	buffered := bufio.NewWriter(w)
	a.Print(buffered)
	return buffered.Flush()
}

// WriteMessage writes one of the API's messages as a line of JSON.
func WriteMessage(w io.Writer, message proto.Message) error {
	text, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(message)
	if err != nil {
		return err
	}
	// The library varies its spacing on purpose.
	var line bytes.Buffer
	if err := json.Compact(&line, text); err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, line.String())
	return err
}
