package heap

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Guard has fail called, with a short error, when the job does not fit a limit on its memory. Fail must not return.
//
// A program in Go cannot catch that itself. Under `ulimit` the runtime ends it at the allocation that is
// refused, so the job runs in a child process, and Guard ends this one as that ends. In a cgroup
// the kernel kills it as it touches its pages, which is slow enough to see coming.
func Guard(fail func(error)) {
	if !adoptStderr() && roomInProcess() != Unlimited {
		supervise(fail)
	}
	time.AfterFunc(pollInterval, func() { watchCgroup(fail) })
}

const pollInterval = 10 * time.Millisecond

var errNoRoom = errors.New("out of memory")

func watchCgroup(fail func(error)) {
	room := roomInCgroup(os.DirFS("/"))
	if room == Unlimited {
		return
	}
	// The margin is about what two cores can touch between two looks.
	room += currentUsage().private
	bound := room - min(room/8, 64<<20)
	for range time.Tick(pollInterval) {
		if currentUsage().private <= bound {
			continue
		}
		debug.FreeOSMemory()
		if currentUsage().private > bound {
			fail(fmt.Errorf("%w: the job needs more than the %d MiB that its cgroup leaves", errNoRoom, room>>20))
		}
	}
}

// stderrVariable tells a supervised process the descriptor of the user's standard error.
// Its own descriptor 2 leads to the supervisor, and only the runtime writes there.
const stderrVariable = "TOSA_OPT_SUPERVISED_STDERR"

// adoptStderr reports whether this process is supervised.
func adoptStderr() bool {
	descriptor, err := strconv.Atoi(os.Getenv(stderrVariable))
	if err != nil {
		return false
	}
	_ = os.Unsetenv(stderrVariable) // the programs that it starts are not
	unix.CloseOnExec(descriptor)
	os.Stderr = os.NewFile(uintptr(descriptor), os.Stderr.Name())
	return true
}

// supervise runs the same command again, and ends as that does. It returns only if it cannot start it.
func supervise(fail func(error)) {
	const firstFree = 100 // above those that a shell script names
	stderr, err := unix.FcntlInt(os.Stderr.Fd(), unix.F_DUPFD, firstFree)
	if err != nil {
		return
	}
	var report bytes.Buffer
	child := &exec.Cmd{
		Path: "/proc/self/exe", Args: os.Args, Env: append(os.Environ(), fmt.Sprint(stderrVariable, "=", stderr)),
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: &report,
		// However this process ends, the child is told to, and can remove its temporary files.
		SysProcAttr: &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM},
	}
	runtime.LockOSThread() // that signal is sent when the starting thread ends
	if child.Start() != nil {
		runtime.UnlockOSThread()
		_ = unix.Close(stderr)
		return
	}
	_ = child.Wait() // the state says how it ended
	// Any other report is shown whole, so a new wording of the runtime's loses nothing.
	if regexp.MustCompile(`out of memory|cannot allocate|errno=1[12]`).Match(report.Bytes()) {
		limit := min(resourceLimit(unix.RLIMIT_AS), resourceLimit(unix.RLIMIT_DATA))
		fail(fmt.Errorf("%w: the job needs more than the %d MiB that ulimit allows", errNoRoom, limit>>20))
	}
	_, _ = report.WriteTo(os.Stderr)
	if status, ok := child.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		const signalBase = 128 // as a shell reports it
		os.Exit(signalBase + int(status.Signal()))
	}
	os.Exit(child.ProcessState.ExitCode())
}
