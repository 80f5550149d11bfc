//go:build unix

package files

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

// openDescriptor returns a copy of the descriptor that a path such as /dev/stderr or /dev/fd/3 stands for.
// It returns nil for any other path.
func openDescriptor(path string) (*os.File, error) {
	for link := range links(path) {
		number, err := strconv.Atoi(filepath.Base(link))
		if err != nil || !isSameFile(filepath.Dir(link), "/dev/fd") {
			continue
		}
		if number == unix.Stderr {
			number = int(os.Stderr.Fd()) // they differ under a supervisor
		} else if !isInherited(number) {
			return nil, fmt.Errorf("cannot write %s: no such descriptor is open", path)
		}
		copied, err := unix.FcntlInt(uintptr(number), unix.F_DUPFD_CLOEXEC, 0)
		if err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", path, err)
		}
		return os.NewFile(uintptr(copied), path), nil
	}
	return nil, nil
}

// isInherited tells the descriptors of the user's shell from our own, which are all closed on exec.
func isInherited(descriptor int) bool {
	flags, err := unix.FcntlInt(uintptr(descriptor), unix.F_GETFD, 0)
	return err == nil && flags&unix.FD_CLOEXEC == 0
}
