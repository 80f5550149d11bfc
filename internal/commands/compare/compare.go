// Package compare shows how two models differ, whatever their formats, their releases and the names of their values.
//
// Each becomes a listing: its lines in the newest dialect, with every constant written where it is used.
// The listings are aligned as those of --diff are, and the weights of aligned lines are then compared.
package compare

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
	"tosa-opt/internal/support/textdiff"
)

// Files writes how the models in two files differ. If they do, it returns driver.ErrReported.
func Files(job *driver.Job, oldPath, newPath string) error {
	if oldPath == files.Stdio && newPath == files.Stdio {
		return errors.New("only one of the two can be standard input")
	}
	older, newer, err := readBoth(oldPath, newPath)
	if err != nil {
		return err
	}
	differs, err := writeDiff(job, older, newer)
	if differs {
		return driver.ErrReported
	}
	return err
}

// Version is one side of what git compares: a path in the repository, and the file that holds its contents.
type Version struct{ Name, File string }

// ForGit is Files as git's external diff. A difference is no error, since git would stop at it.
// Nor is a file that cannot be read as a model: that is compared as text.
func ForGit(job *driver.Job, oldVersion, newVersion Version) error {
	older, newer, err := readBoth(oldVersion.File, newVersion.File)
	if err != nil {
		return err
	}
	older.Name, newer.Name = "a/"+oldVersion.Name, "b/"+newVersion.Name
	quiet := *job
	quiet.Stderr = io.Discard
	_, err = writeDiff(&quiet, older, newer)
	if !errors.Is(err, driver.ErrReported) {
		return err
	}
	var patch bytes.Buffer
	if driver.FormatOf(older) == driver.Text && driver.FormatOf(newer) == driver.Text {
		textdiff.WritePatch(&patch, newVersion.Name, older.Text, newer.Text)
	} else if older.Text != newer.Text {
		fmt.Fprintf(&patch, "Binary files %s and %s differ\n", older.Name, newer.Name)
	}
	_, err = patch.WriteTo(job.Stdout)
	return err
}

func readBoth(oldPath, newPath string) (older, newer *diag.Source, err error) {
	older, errOld := files.Read(oldPath)
	newer, errNew := files.Read(newPath)
	return older, newer, cmp.Or(errOld, errNew)
}

func writeDiff(job *driver.Job, oldSource, newSource *diag.Source) (differs bool, err error) {
	older, errOld := list(job, oldSource)
	newer, errNew := list(job, newSource)
	if err := cmp.Or(errOld, errNew); err != nil {
		return false, err
	}
	lines := diffLines(older, newer)
	changes := changedWeights(lines, older, newer)
	if len(changes) == 0 && !slices.ContainsFunc(lines, textdiff.Line.IsChanged) {
		return false, nil
	}
	for i, line := range lines {
		if !line.IsChanged() {
			lines[i].Old = line.New // so that it shows who uses what was added
		}
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", oldSource.Name, newSource.Name)
	textdiff.WriteUnified(&out, lines)
	for _, change := range changes {
		fmt.Fprintln(&out, change)
	}
	_, err = out.WriteTo(job.Stdout)
	return err == nil, err
}

func diffLines(older, newer []line) []textdiff.Line {
	lines := textdiff.SplitChangedUses(align(older, newer), true)
	if slices.ContainsFunc(lines, textdiff.Line.IsChanged) {
		return lines
	}
	// No line was added or removed, so the printer has numbered the values alike. Any other name is then a change,
	// even one that SplitChangedUses has taken for a declaration in the text of an unknown operation.
	return textdiff.Align(mapped(older, line.String), mapped(newer, line.String), textdiff.AppendWhole)
}

// align first pairs the lines whose weights are equal too, which tells apart layers that are otherwise alike.
// It then pairs what is left between those.
func align(older, newer []line) (aligned []textdiff.Line) {
	exact := textdiff.Align(mapped(older, line.key), mapped(newer, line.key), textdiff.AppendWhole)
	removed, added := 0, 0
	alignRest := func() {
		if removed+added > 0 {
			before := mapped(older[:removed], line.String)
			after := mapped(newer[:added], line.String)
			aligned = append(aligned, textdiff.Align(before, after, textdiff.AppendWithoutValues)...)
		}
		older, newer = older[removed:], newer[added:]
		removed, added = 0, 0
	}
	for _, l := range exact {
		switch l.Change {
		case textdiff.Removed:
			removed++
		case textdiff.Added:
			added++
		case textdiff.Kept:
			alignRest()
			aligned = append(aligned, textdiff.Line{Change: textdiff.Kept, Old: older[0].text, New: newer[0].text})
			older, newer = older[1:], newer[1:]
		}
	}
	alignRest()
	return aligned
}

func mapped(lines []line, text func(line) string) []string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = text(l)
	}
	return texts
}
