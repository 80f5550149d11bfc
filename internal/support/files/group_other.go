//go:build !unix

package files

import (
	"os"
	"os/exec"
)

// OwnGroup does nothing where there are no process groups.
func OwnGroup(*exec.Cmd) {}

func signalGroup(leader *os.Process, s os.Signal) { signalProcess(leader, s) }
