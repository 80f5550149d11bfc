package files

import (
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"
)

// Interrupts returns the signals that ask the process to end, except for those that it was started to
// ignore, as by nohup.
func Interrupts() []os.Signal {
	return slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, signal.Ignored)
}

// watchSignals makes an interrupt remove the temporary files and reach the children, before it ends the process.
var watchSignals = sync.OnceFunc(func() {
	interrupts := make(chan os.Signal, 1)
	for _, s := range Interrupts() {
		signal.Notify(interrupts, s)
	}
	go func() {
		s := <-interrupts
		Abandon()
		for _, passOn := range children {
			passOn(s)
		}
		for _, folder := range scratchFolders {
			_ = os.RemoveAll(folder) // there is no one left to tell
		}
		// A shell stops its script only if the signal itself has ended the program. Windows cannot send one.
		signal.Reset(s)
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
			time.Sleep(time.Second)
		}
		os.Exit(1)
	}()
})

// Abandon removes all drafts, for a process that is about to end early. No write succeeds after it.
func Abandon() {
	drafts.Lock() // never released
	for d := range drafts.open {
		d.remove()
	}
}

// scratchFolders are those that an interrupt removes. The lock of the drafts guards them.
var scratchFolders []string

// MakeScratch returns the absolute path of a new temporary folder. The caller removes it, unless an interrupt does.
func MakeScratch(prefix string) (string, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	watchSignals()
	drafts.Lock()
	defer drafts.Unlock()
	folder, err := os.MkdirTemp(parent, prefix)
	if err == nil {
		scratchFolders = append(scratchFolders, folder)
	}
	return folder, err
}
