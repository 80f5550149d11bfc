// Package textdiff shows how two texts differ, by lines or within one line, and printed IR by its structure.
package textdiff

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const contextLines = 3

// Change says which of two texts has a line.
type Change byte

// The changes, as a unified diff marks them.
const (
	Kept    Change = ' '
	Removed Change = '-'
	Added   Change = '+'
)

// Line is a line of the old text, of the new, or of both.
type Line struct {
	Change   Change
	Old, New string
}

// IsChanged reports whether only one of the texts has the line.
func (l Line) IsChanged() bool { return l.Change != Kept }

// WriteUnified writes the hunks of a unified diff, or nothing if every line is kept. Kept lines are shown as they were.
func WriteUnified(out *bytes.Buffer, lines []Line) {
	oldBefore, newBefore := 0, 0
	for {
		first := slices.IndexFunc(lines, Line.IsChanged)
		if first < 0 {
			return
		}
		last := first
		for i := first; i < len(lines) && i <= last+2*contextLines+1; i++ {
			if lines[i].IsChanged() {
				last = i
			}
		}
		start, end := max(first-contextLines, 0), min(last+contextLines+1, len(lines))
		hunk := lines[start:end]
		oldCount, newCount := len(hunk)-count(hunk, Added), len(hunk)-count(hunk, Removed)
		oldBefore, newBefore = oldBefore+start, newBefore+start
		// An empty range is named by the line before it.
		oldStart, newStart := oldBefore+min(oldCount, 1), newBefore+min(newCount, 1)
		fmt.Fprintf(out, "@@ -%d,%d +%d,%d @@\n", oldStart, oldCount, newStart, newCount)
		writeHunk(out, hunk)
		lines, oldBefore, newBefore = lines[end:], oldBefore+oldCount, newBefore+newCount
	}
}

func count(lines []Line, change Change) (n int) {
	for _, line := range lines {
		if line.Change == change {
			n++
		}
	}
	return n
}

// writeHunk puts the added lines after the removed ones beside them.
func writeHunk(out *bytes.Buffer, lines []Line) {
	var added []string
	put := func(change Change, texts ...string) {
		for _, text := range texts {
			out.WriteByte(byte(change))
			out.WriteString(text)
			out.WriteByte('\n')
		}
	}
	for _, line := range lines {
		switch line.Change {
		case Added:
			added = append(added, line.New)
		case Removed:
			put(Removed, line.Old)
		case Kept:
			put(Added, added...)
			put(Kept, line.Old)
			added = added[:0]
		}
	}
	put(Added, added...)
}

// Inline marks what one line has in place of another as [-removed-]{+added+}.
func Inline(before, after string) string {
	formats := map[diffmatchpatch.Operation]string{
		diffmatchpatch.DiffEqual: "%s", diffmatchpatch.DiffDelete: "[-%s-]", diffmatchpatch.DiffInsert: "{+%s+}",
	}
	differ := diffmatchpatch.New()
	var out strings.Builder
	for _, run := range differ.DiffCleanupSemantic(differ.DiffMain(before, after, false)) {
		fmt.Fprintf(&out, formats[run.Type], run.Text)
	}
	return out.String()
}
