package houseway

import "github.com/paigow/paigow/internal/wayfile"

// MaxFileSize is the most bytes that [Parse] accepts.
const MaxFileSize = 2 << 20

// Parse compiles a way from YAML rules or a CSV table, told apart by content.
// File names the way in errors, and names the way itself if it has no name of
// its own; it may be empty. Resolve finds the way that this one extends; nil
// means [Named]. An error gives the file, the line and the cause.
func Parse(file string, data []byte, resolve func(name string) (*Way, error)) (*Way, error) {
	src := wayfile.Source(file)
	if len(data) > MaxFileSize {
		return nil, src.Fault(0, "the file is larger than %d MiB, which no way for tiles needs", MaxFileSize>>20)
	}
	if resolve == nil {
		resolve = Named
	}
	text, err := wayfile.Decode(data)
	if err != nil {
		return nil, src.Fault(0, "%w", err)
	}
	var t *table
	if rows, found := wayfile.FindTable(text, "tiles", "front", "rear"); found {
		t, err = compileCSV(src, rows)
	} else if wayfile.NamedAsTable(file) {
		err = src.Fault(1, "a way's table needs a header row with the columns tiles, front and rear")
	} else {
		t, err = compileYAML(src, text, resolve)
	}
	if err != nil {
		return nil, err
	}
	return t.way(), nil
}

// Load compiles the way in a file, fetched with read (os.ReadFile will do).
// The way may extend a shipped way, or another file named relative to its own.
func Load(path string, read func(path string) ([]byte, error)) (*Way, error) {
	return wayfile.Game[Way]{Named: Named, Parse: Parse}.Load(path, read)
}
