//go:build !linux

package heap

func adviseHugePages([]byte) {}

func populate([]byte) {}

func reserveHugePages(int64) {}

func populateAfter([]byte) {}
