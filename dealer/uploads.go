package dealer

import (
	"bufio"
	"bytes"

	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/paigow"
)

// uploading reads files that came in a call, and gathers its notes.
func uploading(encoding string, notes *[]string) (f Files, err error) {
	f.Note = func(_, note string) { *notes = append(*notes, note) }
	f.Encoding, err = textfile.ParseEncoding(encoding, `the field "encoding"`)
	return f, err
}

// uploadedWay is [Files.WaySource] for a file that came in a call.
func uploadedWay(file []byte, encoding string, limit int64) (source []byte, notes []string, err error) {
	f, err := uploading(encoding, &notes)
	if err == nil {
		source, err = f.waySource("", bufio.NewReader(bytes.NewReader(file)), limit)
	}
	return source, notes, err
}

// uploadedPayTable is [Files.PayTable] for a file that came in a call.
func uploadedPayTable(file []byte, encoding string) (table paigow.PayTable, notes []string, err error) {
	f, err := uploading(encoding, &notes)
	if err == nil {
		f.upload = bytes.NewReader(file)
		table, err = f.PayTable("the pay table")
	}
	return table, notes, err
}
