package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow/houseway"
)

// loadWay returns a shipped way or compiles a file, and prints the file's
// warnings. A shipped name comes first: ./standard is the file of that name.
func loadWay(nameOrFile string, warnings io.Writer) (*houseway.Way, error) {
	if way, err := houseway.Named(nameOrFile); err == nil {
		return way, nil
	}
	if _, err := os.Stat(nameOrFile); errors.Is(err, fs.ErrNotExist) {
		return nil, badInput(fmt.Errorf("%q is neither a file nor a shipped way (%s)", nameOrFile, strings.Join(houseway.Names(), ", ")))
	}
	way, err := houseway.Load(nameOrFile, func(path string) ([]byte, error) { return readAtMost(path, houseway.MaxFileSize+1) })
	if err != nil {
		return nil, badInput(err)
	}
	for _, warning := range way.Warnings() {
		fmt.Fprintln(warnings, "paigow: warning:", warning)
	}
	return way, nil
}

// readAtMost keeps a wrong file, however large, from filling memory.
func readAtMost(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, size))
	return data, errors.Join(err, file.Close())
}

// completeWays offers the shipped ways and any other words, and then files.
func completeWays(others ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(append(houseway.Names(), others...), cobra.ShellCompDirectiveDefault)
}
