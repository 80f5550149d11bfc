//go:build unix

package files

import (
	"os"
	"os/exec"
	"syscall"
)

// OwnGroup makes the end of a command's context kill all that the command has started.
// It also hides the terminal's interrupt from the command.
func OwnGroup(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}

func signalGroup(leader *os.Process, s os.Signal) {
	if number, ok := s.(syscall.Signal); ok {
		_ = syscall.Kill(-leader.Pid, number) // the group may have ended
	}
}
