package heap

import "golang.org/x/sys/unix"

// These are only hints about memory that the caller holds: nothing depends on the answer.

func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

func populate(memory []byte) { _ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) }
