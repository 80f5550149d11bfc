// Package textdiff shows how two texts differ, by lines or within one line.
package textdiff

import (
	"fmt"
	"strings"
	"time"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	contextLines = 3
	// patience bounds the search for the shortest diff; after it, the diff is longer but still right.
	patience = 5 * time.Second
)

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

// Align pairs the lines of two texts that have equal keys.
func Align(before, after []string, key func(string) string) []Line {
	codes := map[string]rune{}
	encode := func(lines []string) []rune {
		const firstFree = 0xE000 // past the surrogates, which are not characters
		runes := make([]rune, len(lines))
		for i, line := range lines {
			k := key(line)
			if codes[k] == 0 {
				codes[k] = firstFree + rune(len(codes))
			}
			runes[i] = codes[k]
		}
		return runes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = patience
	var aligned []Line
	for _, run := range differ.DiffMainRunes(encode(before), encode(after), false) {
		for range run.Text {
			line := Line{Change: Kept}
			if run.Type == diffmatchpatch.DiffInsert {
				line.Change = Added
			} else {
				line.Old, before = before[0], before[1:]
			}
			if run.Type == diffmatchpatch.DiffDelete {
				line.Change = Removed
			} else {
				line.New, after = after[0], after[1:]
			}
			aligned = append(aligned, line)
		}
	}
	return aligned
}

// Unified returns the hunks of a unified diff, or "" if every line is kept. Kept lines are shown as they were.
func Unified(lines []Line) string {
	shown := make([]bool, len(lines)+1)
	for i, line := range lines {
		for j := max(i-contextLines, 0); line.Change != Kept && j < min(i+contextLines+1, len(lines)); j++ {
			shown[j] = true
		}
	}
	var out strings.Builder
	var current hunk
	for i, line := range lines {
		if current.add(line); !shown[i] {
			current = current.next()
		} else if !shown[i+1] {
			out.WriteString(current.String())
			current = current.next()
		}
	}
	return out.String()
}

// hunk is a run of lines, and the number of lines of each text before it.
type hunk struct {
	oldBefore, newBefore int
	oldCount, newCount   int
	body, added          []byte // added lines wait for the removed ones beside them
}

func (h *hunk) next() hunk {
	return hunk{oldBefore: h.oldBefore + h.oldCount, newBefore: h.newBefore + h.newCount}
}

func (h *hunk) add(line Line) {
	switch line.Change {
	case Added:
		h.added, h.newCount = fmt.Appendf(h.added, "+%s\n", line.New), h.newCount+1
		return
	case Kept:
		h.body, h.added, h.newCount = append(h.body, h.added...), nil, h.newCount+1
	case Removed:
	}
	h.body, h.oldCount = fmt.Appendf(h.body, "%c%s\n", line.Change, line.Old), h.oldCount+1
}

func (h *hunk) String() string {
	return fmt.Sprintf("@@ -%d,%d +%d,%d @@\n%s%s", h.oldBefore+min(h.oldCount, 1), h.oldCount, h.newBefore+min(h.newCount, 1), h.newCount, h.body, h.added)
}

// Inline marks what one line has in place of another as [-removed-]{+added+}.
func Inline(before, after string) string {
	formats := map[diffmatchpatch.Operation]string{diffmatchpatch.DiffEqual: "%s", diffmatchpatch.DiffDelete: "[-%s-]", diffmatchpatch.DiffInsert: "{+%s+}"}
	differ := diffmatchpatch.New()
	var out strings.Builder
	for _, run := range differ.DiffCleanupSemantic(differ.DiffMain(before, after, false)) {
		fmt.Fprintf(&out, formats[run.Type], run.Text)
	}
	return out.String()
}
