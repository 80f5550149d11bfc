package heap

import "syscall"

// adviseHugePages is only a hint about memory that the caller holds: nothing depends on the answer.
func adviseHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
