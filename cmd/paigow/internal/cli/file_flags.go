package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/internal/housefile"
	"github.com/paigow/paigow/internal/textfile"
)

type encodingFlag struct{ textfile.Encoding }

func (*encodingFlag) Type() string { return "name" }

func (f *encodingFlag) Set(name string) (err error) {
	f.Encoding, err = textfile.ParseEncoding(name, "--encoding")
	return err
}

// AddEncoding is for every command that reads a file which people write. It may be called twice.
func AddEncoding(cmd *cobra.Command) {
	if cmd.Flags().Lookup("encoding") == nil {
		flag := new(encodingFlag)
		_ = flag.Set("") // no name is UTF-8
		cmd.Flags().Var(flag, "encoding", "the encoding of files with no byte-order mark, such as big5 or gbk (default utf-8)")
		CompleteWords(cmd, "encoding", "utf-8", "big5", "gbk", "gb18030", "shift_jis", "windows-1252")
	}
}

// FilesOf reads files as the command's --encoding says, with any notes on standard error.
func FilesOf(cmd *cobra.Command) housefile.Files {
	files := housefile.Files{Note: func(path, note string) { fmt.Fprintf(cmd.ErrOrStderr(), "paigow: note: %s: %s\n", path, note) }}
	if flag := cmd.Flags().Lookup("encoding"); flag != nil {
		files.Encoding = flag.Value.(*encodingFlag).Encoding
	}
	return files
}

// ReadConfig reads a config file as the command's --encoding says.
func ReadConfig(cmd *cobra.Command, path string) (dealer.Config, error) {
	return dealer.Files(FilesOf(cmd)).Config(path)
}

// AddDecimal is for a command that reads amounts from a file.
func AddDecimal(cmd *cobra.Command, mark *string) {
	cmd.Flags().StringVar(mark, "decimal", "", "the decimal `mark`, point or comma, if the file's amounts do not show it")
	CompleteWords(cmd, "decimal", "point", "comma")
}

// ParseDecimal gives the mark that --decimal names, or 0 for none.
func ParseDecimal(name string) (byte, error) {
	mark, known := map[string]byte{"": 0, "point": '.', ".": '.', "comma": ',', ",": ','}[name]
	if !known {
		return 0, fmt.Errorf("--decimal %q is neither point nor comma", name)
	}
	return mark, nil
}
