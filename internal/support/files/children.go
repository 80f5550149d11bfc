package files

import (
	"os"
	"os/exec"
)

// children has what passes a signal on to each running process. The lock of the drafts guards it.
var children = map[*exec.Cmd]func(os.Signal){}

// StartChild starts a command that is to get any signal which ends this process, until forget is called.
func StartChild(command *exec.Cmd) (forget func(), err error) { return start(command, signalProcess) }

// StartGroup is StartChild for a command with a context. A signal, or the end of the context, also reaches
// all that the command has started.
func StartGroup(command *exec.Cmd) (forget func(), err error) {
	OwnGroup(command)
	return start(command, signalGroup)
}

func start(command *exec.Cmd, send func(*os.Process, os.Signal)) (forget func(), err error) {
	watchSignals()
	drafts.Lock()
	defer drafts.Unlock()
	if err := command.Start(); err != nil {
		return nil, err
	}
	children[command] = func(s os.Signal) { send(command.Process, s) }
	return func() {
		drafts.Lock()
		defer drafts.Unlock()
		delete(children, command)
	}, nil
}

func signalProcess(process *os.Process, s os.Signal) {
	if process.Signal(s) != nil { // Windows can only kill
		_ = process.Kill()
	}
}
