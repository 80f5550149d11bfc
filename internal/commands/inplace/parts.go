package inplace

import (
	"path/filepath"
	"strings"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
)

// Parts returns the pieces of a test that are read as modules: those between markers.
// In a test that runs split-file, they lie in its first section, or in one with the name of an MLIR file.
func Parts(source *diag.Source, marker string) (parts []diag.Part) {
	for _, section := range sections(source) {
		for _, part := range (&diag.Source{Text: section.Text()}).Split(marker) {
			parts = append(parts, diag.Part{
				Source: source, Start: section.Start + part.Start, End: section.Start + part.End,
			})
		}
	}
	return parts
}

func sections(source *diag.Source) (found []diag.Part) {
	if !strings.Contains(source.Text, "split-file") {
		return []diag.Part{source.Whole()}
	}
	start, offset, isMLIR := 0, 0, true
	closeSection := func() {
		if isMLIR {
			found = append(found, diag.Part{Source: source, Start: start, End: offset})
		}
	}
	for line := range strings.Lines(source.Text) {
		if name, opens := strings.CutPrefix(line, "//--- "); opens {
			closeSection()
			start = offset + len(line)
			isMLIR = filepath.Ext(strings.TrimSpace(name)) == driver.Text.Extension
		}
		offset += len(line)
	}
	closeSection()
	return found
}
