//go:build !linux

package child

import (
	"os/exec"
	"syscall"
)

func tieToThread(*exec.Cmd, syscall.Signal) {}

// Unprivileged has a command work in a folder. Only on Linux does it give up root.
func Unprivileged(cmd *exec.Cmd, folder string) error {
	cmd.Dir = folder
	return nil
}
