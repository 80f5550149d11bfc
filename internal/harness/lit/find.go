package lit

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Finder says which files in a folder are tests.
type Finder struct {
	Suffixes []string // default: .mlir and .test
	Excludes []string // names of files and folders, besides Inputs
}

// Find returns the files among paths, and the tests in the folders.
func (f Finder) Find(paths []string) ([]string, error) {
	if f.Suffixes == nil {
		f.Suffixes = []string{".mlir", ".test"}
	}
	var tests []string
	for _, root := range paths {
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // so that a link to a folder is followed
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			excluded := path != root && slices.Contains(f.Excludes, entry.Name())
			hasSuffix := slices.ContainsFunc(f.Suffixes, func(suffix string) bool {
				return strings.HasSuffix(path, suffix)
			})
			switch {
			case entry.IsDir() && (excluded || entry.Name() == "Inputs"):
				return filepath.SkipDir
			case !entry.IsDir() && !excluded && (path == root || hasSuffix):
				tests = append(tests, path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if tests == nil {
		return nil, fmt.Errorf("no %s file in %s", strings.Join(f.Suffixes, " or "), strings.Join(paths, ", "))
	}
	return tests, nil
}

// FindConfig returns a file that LLVM's lit would run for one of the tests, or "".
func FindConfig(tests []string) string {
	seen := map[string]bool{}
	for _, test := range tests {
		path, _ := filepath.Abs(test) // without it, there is just no hint
		for folder := filepath.Dir(path); !seen[folder]; folder = filepath.Dir(folder) {
			seen[folder] = true
			for _, name := range []string{"lit.cfg", "lit.cfg.py", "lit.site.cfg",
				"lit.site.cfg.py", "lit.local.cfg", "lit.local.cfg.py"} {
				if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
					return filepath.Join(folder, name)
				}
			}
		}
	}
	return ""
}
