package files

import (
	"iter"
	"os"
	"path/filepath"
)

// links yields a path, and then each that it leads to through symbolic links, even if no file is there yet.
func links(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		const mostLinks = 40
		for count := 0; count < mostLinks && yield(path); count++ {
			next, err := os.Readlink(path)
			if err != nil {
				return
			}
			if !filepath.IsAbs(next) {
				folder, _ := filepath.Split(path)
				next = folder + next
			}
			path = next
		}
	}
}

// followLinks returns the path that writing to path would reach.
func followLinks(path string) (last string) {
	for last = range links(path) {
		continue
	}
	return last
}

func isSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// Overwrites reports whether writing to one path would replace what another holds, or is about to hold.
func Overwrites(a, b string) bool {
	if a == Stdio || b == Stdio || isDevice(a) {
		return false
	}
	folderA, nameA := filepath.Split(followLinks(a))
	folderB, nameB := filepath.Split(followLinks(b))
	return isSameFile(a, b) || nameA == nameB && isSameFile(folderA+".", folderB+".")
}
