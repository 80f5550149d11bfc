package heap

import "golang.org/x/sys/unix"

// These are only hints: they change no byte, and nothing depends on the answer.

func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

func populate(address, size uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, address, size, unix.MADV_POPULATE_WRITE)
}

// roomForHugePages returns how many bytes may be reserved.
func roomForHugePages() int64 {
	var system unix.Sysinfo_t
	if unix.Sysinfo(&system) != nil {
		return 0
	}
	return int64(system.Totalram) * int64(system.Unit) / 4
}
