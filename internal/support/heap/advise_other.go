//go:build !linux

package heap

func adviseHugePages([]byte) {}

func populate(_, _ uintptr) {}

func roomForHugePages() int64 { return 0 }
