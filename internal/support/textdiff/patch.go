package textdiff

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// AppendWhole is the key for Align that takes lines as they are.
func AppendWhole(key []byte, line string) []byte { return append(key, line...) }

// WritePatch writes what turns one text of a file into another as `git apply` reads it, or nothing if they are equal.
func WritePatch(out *bytes.Buffer, path, before, after string) {
	if before == after {
		return
	}
	fmt.Fprintf(out, "--- %s\n+++ %s\n", patchPath("a/"+path), patchPath("b/"+path))
	WriteUnified(out, Align(patchLines(before), patchLines(after), AppendWhole))
}

func patchLines(text string) []string {
	lines := slices.Collect(strings.Lines(text))
	for i, line := range lines {
		var isEnded bool
		lines[i], isEnded = strings.CutSuffix(line, "\n")
		if !isEnded {
			lines[i] += "\n\\ No newline at end of file"
		}
	}
	return lines
}

// patchPath quotes a path, or ends it with a tab, where git does.
func patchPath(path string) string {
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", `\t`, "\n", `\n`, "\r", `\r`).Replace(path)
	switch {
	case escaped != path:
		return `"` + escaped + `"`
	case strings.Contains(path, " "):
		return path + "\t"
	default:
		return path
	}
}
