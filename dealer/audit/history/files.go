package history

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/paigow/paigow/dealer/audit/history/internal/reading"
)

// A File is a part of a hand history.
type File struct {
	// Name is what findings call it.
	Name string
	// Open is called once, when the file's turn comes.
	Open func() (io.ReadCloser, error)
	// Size is in bytes, or 0 if that is not known. A file that has a size and can seek is skipped if an earlier one has the same bytes.
	Size int64
	// MayBeOther has the file left out if it is no hand history, and not refused. The report names it.
	MayBeOther bool
}

// tableExtensions are those of files that hold tables, whether or not an audit can read them.
var tableExtensions = strings.Fields(".csv .tsv .xlsx .xlsm .xls .xlsb .ods .numbers .zip .gz")

// FilesAt lists the file at a path, or all those in a folder and the folders within it, in the order of their names.
// It passes over hidden files, and the locks that a spreadsheet leaves.
func FilesAt(path string) (files []File, _ error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []File{fileAt(path, info)}, nil
	}
	if files, err = addFolder(nil, path, nil); err == nil && len(files) == 0 {
		return nil, fmt.Errorf("the folder %s has no files", path)
	}
	return files, err
}

// addFolder follows links, but not one to a folder that this one is within.
func addFolder(files []File, folder string, within []fs.FileInfo) ([]File, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	byNumber := collate.New(language.Und, collate.Numeric) // so that day 9 comes before day 10
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return byNumber.CompareString(a.Name(), b.Name()) })
	for _, entry := range entries {
		if isClutter(entry.Name()) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		switch {
		case err != nil:
		case info.Mode().IsRegular():
			file := fileAt(path, info)
			file.MayBeOther = !slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(path)))
			files = append(files, file)
		case info.IsDir() && !slices.ContainsFunc(within, func(outer fs.FileInfo) bool { return os.SameFile(outer, info) }):
			files, err = addFolder(files, path, append(within, info))
		}
		if err != nil {
			return nil, err
		}
		if len(files) > reading.MaxFiles {
			return nil, fmt.Errorf("%s has more than the limit of %d files", folder, reading.MaxFiles)
		}
	}
	return files, nil
}

func isClutter(name string) bool {
	isOfTheSystem := name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini"
	return isOfTheSystem || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$")
}

func fileAt(path string, info fs.FileInfo) File {
	file := File{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
	if info.Mode().IsRegular() {
		file.Size = info.Size()
	}
	return file
}
