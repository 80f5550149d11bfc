//go:build !unix

package files

import (
	"os"
	"os/exec"
)

// ownGroup does nothing where there are no process groups.
func ownGroup(*exec.Cmd) {}

func signalGroup(leader *os.Process, s os.Signal) { signalProcess(leader, s) }
