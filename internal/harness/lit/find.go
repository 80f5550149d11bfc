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
	Excludes []string // names of files and folders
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
			isNamed := path == root
			switch {
			case entry.IsDir() && !isNamed && f.skipsFolder(entry.Name()):
				return filepath.SkipDir
			case !entry.IsDir() && (isNamed || f.isTest(entry.Name())):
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

// skipsFolder includes Output, where LLVM's lit leaves the temporary files of the tests.
func (f Finder) skipsFolder(name string) bool {
	return slices.Contains(f.Excludes, name) || slices.Contains([]string{"Inputs", "Output", ".git", ".svn"}, name)
}

// isTest passes over hidden files, such as an editor's lock file, as LLVM's lit does.
func (f Finder) isTest(name string) bool {
	hasSuffix := slices.ContainsFunc(f.Suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	return hasSuffix && !strings.HasPrefix(name, ".") && !slices.Contains(f.Excludes, name)
}

var configNames = [...]string{
	"lit.cfg", "lit.cfg.py", "lit.site.cfg", "lit.site.cfg.py", "lit.local.cfg", "lit.local.cfg.py",
}

// FindConfig returns a file that LLVM's lit would run for one of the tests, or "".
func FindConfig(tests []string) string {
	seen := map[string]bool{}
	for _, test := range tests {
		path, _ := filepath.Abs(test) // without it, there is just no hint
		for folder := filepath.Dir(path); !seen[folder]; folder = filepath.Dir(folder) {
			seen[folder] = true
			for _, name := range configNames {
				if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
					return filepath.Join(folder, name)
				}
			}
		}
	}
	return ""
}
