package inplace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tosa-opt/internal/driver"
)

// find returns the named files, and the .mlir files in the named folders.
func find(paths []string) (found []string, failures []error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			found = append(found, path) // reading it says what is wrong, if anything is
			continue
		}
		inside, errs := findIn(path)
		found, failures = append(found, inside...), append(failures, errs...)
	}
	return distinct(found), failures
}

// findIn follows no link inside a folder, and passes over hidden files and folders.
func findIn(folder string) (found []string, failures []error) {
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			failures = append(failures, err)
			return nil
		}
		isHidden := path != root && strings.HasPrefix(entry.Name(), ".")
		switch {
		case isHidden && entry.IsDir():
			return filepath.SkipDir
		case !isHidden && entry.Type().IsRegular() && filepath.Ext(path) == driver.Text.Extension:
			found = append(found, path)
		}
		return nil
	})
	if found == nil {
		failures = append(failures, fmt.Errorf("no %s file in %s", driver.Text.Extension, folder))
	}
	return found, failures
}

// distinct keeps the first path to each file. Two jobs on one file, as through a hard link, would race.
func distinct(paths []string) (first []string) {
	seenPaths := map[string]bool{}
	seenBySize := map[int64][]fs.FileInfo{}
	for _, path := range paths {
		if seenPaths[path] {
			continue
		}
		seenPaths[path] = true
		if info, err := os.Stat(path); err == nil {
			seen := seenBySize[info.Size()]
			if slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
				continue
			}
			seenBySize[info.Size()] = append(seen, info)
		}
		first = append(first, path)
	}
	return first
}
