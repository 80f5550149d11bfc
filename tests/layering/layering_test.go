// Package layering holds the imports of the program to the table of packages in docs/architecture.md.
package layering

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	internalFolder = "../../internal"
	internalPrefix = "tosa-opt/internal/"
)

// rows gives the row of each entry in the table's first column: a package, or `parent/*` for all below one.
type rows map[string]int

func readRows(t *testing.T) rows {
	t.Helper()
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, packages, _ := strings.Cut(string(page), "\n## Packages\n")
	packages, _, _ = strings.Cut(packages, "\n## ")
	table, entry := rows{}, regexp.MustCompile("`([^`]+)`")
	for row, firstCell := range regexp.MustCompile("(?m)^\\| `[^|]*").FindAllString(packages, -1) {
		for _, match := range entry.FindAllStringSubmatch(firstCell, -1) {
			table[match[1]] = row
		}
	}
	return table
}

// entryFor returns the closest entry that covers a package, or "".
func (r rows) entryFor(name string) string {
	if _, ok := r[name]; ok {
		return name
	}
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		if _, ok := r[parent+"/*"]; ok {
			return parent + "/*"
		}
	}
	return ""
}

// readImports returns the internal packages that each one imports outside its tests.
func readImports(t *testing.T) map[string][]string {
	t.Helper()
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS(internalFolder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		folder := filepath.Join(internalFolder, name)
		if sources, err := filepath.Glob(filepath.Join(folder, "*.go")); len(sources) == 0 {
			return err
		}
		pkg, err := build.ImportDir(folder, 0)
		imports[name] = nil
		for _, imported := range pkg.Imports {
			if short, ok := strings.CutPrefix(imported, internalPrefix); ok {
				imports[name] = append(imports[name], short)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestImportsFollowTheTable(t *testing.T) {
	table := readRows(t)
	var used []string
	for name, imports := range readImports(t) {
		own := table.entryFor(name)
		if own == "" {
			t.Errorf("the table has no row for %s", name)
			continue
		}
		used = append(used, own)
		for _, imported := range imports {
			if other := table.entryFor(imported); table[other] >= table[own] {
				t.Errorf("%s imports %s, which is not above it", name, imported)
			}
		}
	}
	for entry := range table {
		if !slices.Contains(used, entry) {
			t.Errorf("the table names %s, which is no package", entry)
		}
	}
}
