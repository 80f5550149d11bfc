package files

import (
	"os"
	"os/exec"
)

// children are the running processes that an interrupt is passed on to. The lock of the drafts guards them.
var children = map[*os.Process]bool{}

// StartChild starts a command that is to get any signal which ends this process, until forget is called.
func StartChild(command *exec.Cmd) (forget func(), err error) {
	watchSignals()
	drafts.Lock()
	defer drafts.Unlock()
	if err := command.Start(); err != nil {
		return nil, err
	}
	children[command.Process] = true
	return func() {
		drafts.Lock()
		defer drafts.Unlock()
		delete(children, command.Process)
	}, nil
}

// signalChildren is for after Abandon.
func signalChildren(s os.Signal) {
	for child := range children {
		if child.Signal(s) != nil { // Windows can only kill
			_ = child.Kill()
		}
	}
}
