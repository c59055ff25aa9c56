//go:build linux

package child

import (
	"os"
	"os/exec"
	"syscall"
)

func attributes(cmd *exec.Cmd) *syscall.SysProcAttr {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	return cmd.SysProcAttr
}

// tieToThread has the kernel send the signal when the thread that starts the command dies.
func tieToThread(cmd *exec.Cmd, end syscall.Signal) { attributes(cmd).Pdeathsig = end }

// Unprivileged has a command work in a folder, as nobody if the tests run as root.
func Unprivileged(cmd *exec.Cmd, folder string) error {
	const nobody = 65534
	cmd.Dir = folder
	if os.Geteuid() != 0 {
		return nil
	}
	attributes(cmd).Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	return os.Chown(folder, nobody, nobody)
}
