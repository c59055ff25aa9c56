package history

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"iter"

	"github.com/paigow/paigow/dealer/audit"
)

// MarshalJSON gives what [Report.WriteJSON] writes.
func (r *Report) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	err := r.WriteJSON(&text)
	return text.Bytes(), err
}

// WriteJSON writes the report on one line, one finding at a time, since a million in one buffer take more memory than the audit.
// With several currencies it leaves out the amounts that would add them up.
func (r *Report) WriteJSON(w io.Writer) error {
	object := newObjectWriter(w)
	object.field("rows", r.Rows)
	object.field("rounds", r.Rounds)
	object.findings("findings", r.All())
	var total any = r.Total
	if r.Currencies == nil {
		object.field("overpaid_cents", r.OverpaidCents)
		object.field("underpaid_cents", r.UnderpaidCents)
	} else {
		object.field("currencies", r.Currencies)
		total = map[string]int64{"rows": r.Total.Rows, "findings": r.Total.Findings}
	}
	object.field("kinds", r.Kinds)
	object.field("causes", r.Causes)
	object.field("suspects", r.Suspects)
	object.field("hints", r.Hints)
	object.field("notes", r.Notes)
	object.field("unread_columns", r.UnreadColumns)
	object.field("scope", r.Scope)
	object.field("total", total)
	object.field("tables", r.Tables)
	object.field("dealers", r.Dealers)
	object.field("players", r.Players)
	if r.AllTiles != nil {
		object.field("all_tiles", r.AllTiles)
	}
	if r.BankerTiles != nil {
		object.field("banker_tiles", r.BankerTiles)
	}
	return object.close()
}

// An objectWriter writes a JSON object on one line, field by field. It keeps its first error for close.
type objectWriter struct {
	out     *bufio.Writer
	encoded bytes.Buffer
	encoder *json.Encoder
	fields  int
	err     error
}

func newObjectWriter(w io.Writer) *objectWriter {
	o := &objectWriter{out: bufio.NewWriter(w)}
	o.encoder = json.NewEncoder(&o.encoded)
	o.encoder.SetEscapeHTML(false)
	o.write("{")
	return o
}

func (o *objectWriter) write(text string) {
	if o.err == nil {
		_, o.err = o.out.WriteString(text)
	}
}

func (o *objectWriter) value(value any) {
	o.encoded.Reset()
	if o.err == nil {
		o.err = o.encoder.Encode(value)
	}
	if o.err == nil {
		_, o.err = o.out.Write(bytes.TrimSuffix(o.encoded.Bytes(), []byte("\n")))
	}
}

func (o *objectWriter) key(name string) {
	if o.fields > 0 {
		o.write(",")
	}
	o.fields++
	o.value(name)
	o.write(":")
}

func (o *objectWriter) field(name string, value any) {
	o.key(name)
	o.value(value)
}

func (o *objectWriter) findings(name string, findings iter.Seq[audit.Finding]) {
	o.key(name)
	o.write("[")
	separator := ""
	for finding := range findings {
		o.write(separator)
		o.value(finding)
		separator = ","
	}
	o.write("]")
}

func (o *objectWriter) close() error {
	o.write("}\n")
	if o.err != nil {
		return o.err
	}
	return o.out.Flush()
}
