//go:build unix

package reduce

import (
	"os/exec"
	"syscall"
)

// ownGroup makes stopping a shell stop all that it has started. It also hides the terminal's
// interrupt from the command, whose death a test such as `! compiler "$1"` would take for the error.
func ownGroup(shell *exec.Cmd) {
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
}
