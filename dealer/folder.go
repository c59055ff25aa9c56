package dealer

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
)

// The files of a data folder.
const (
	databaseFile   = "paigow.db"
	keyFile        = "signing.key"
	tokenFile      = "operator.token"
	lockFile       = "lock"
	checkpointFile = "house.checkpoint"
)

// DefaultData is the user's data folder: ~/.local/share/paigow, or what the system has in its place.
func DefaultData() (string, error) {
	base, err := os.Getenv("XDG_DATA_HOME"), error(nil)
	switch {
	case base != "":
	case runtime.GOOS == "darwin" || runtime.GOOS == "windows":
		base, err = os.UserConfigDir()
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	if err != nil {
		return "", badConfig("there is no default data folder, so name one: %w", err)
	}
	return filepath.Join(base, "paigow"), nil
}

// OperatorToken reads the token that a dealer wrote to its data folder when it first started.
func OperatorToken(data string) (string, error) {
	text, err := os.ReadFile(filepath.Join(data, tokenFile))
	return strings.TrimSpace(string(text)), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

var errFolderInUse = errors.New("another dealer is using the data folder")

// holdFolder keeps other dealers out of a data folder, until it is unlocked or the process ends.
func holdFolder(data string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(data, lockFile))
	held, err := lock.TryLock()
	if err == nil && !held {
		err = fmt.Errorf("%w %s", errFolderInUse, data)
	}
	return lock, err
}

// readOrCreate reads a secret's file, or makes it. The file appears whole and
// durable or not at all, and of two dealers that race, both get the same.
func readOrCreate(path string, create func() (string, error)) (string, error) {
	text, err := os.ReadFile(path)
	if !errors.Is(err, os.ErrNotExist) {
		return strings.TrimSpace(string(text)), err
	}
	fresh, err := create()
	if err != nil {
		return "", err
	}
	if err := writeNew(path, strings.NewReader(fresh)); err != nil && !errors.Is(err, os.ErrExist) {
		return "", err
	}
	text, err = os.ReadFile(path)
	return strings.TrimSpace(string(text)), err
}

// writeNew makes a file that only its owner can read, and fails if there is one.
func writeNew(path string, content io.Reader) error {
	partial, err := os.CreateTemp(filepath.Dir(path), ".partial-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	_, err = io.Copy(partial, content)
	if err = errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.Link(partial.Name(), path); errors.Is(err, os.ErrExist) {
		return err
	} else if err != nil {
		// Some file systems have no links.
		if err := os.Rename(partial.Name(), path); err != nil {
			return err
		}
	}
	return syncFolder(filepath.Dir(path))
}

func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil // which cannot, and need not
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
