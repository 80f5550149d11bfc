// Package inplace is what the commands that rewrite test files share: finding the files, keeping their
// encodings, replacing them or showing a patch, and keeping expected-* comments aimed.
package inplace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
	"tosa-opt/internal/support/parallel"
	"tosa-opt/internal/support/textdiff"
)

// Rewriter returns the new text of a file. It may run on several at once, and may write messages.
type Rewriter func(source *diag.Source, messages io.Writer) (string, error)

// Batch is one run over many files.
type Batch struct {
	// Diff shows the changes as a patch, and makes none.
	Diff           bool
	Stdout, Stderr io.Writer
	Colored        bool
}

// Tally counts what has become of the files.
type Tally struct {
	Changed, Unchanged, Failed int
	onlyShown                  bool
}

func (t Tally) String() string {
	verb := "changed"
	if t.onlyShown {
		verb = "to change"
	}
	return fmt.Sprintf("%s %s, %d unchanged, %d failed", Count(t.Changed, "file"), verb, t.Unchanged, t.Failed)
}

// Count spells a number of things.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Err returns the error of a batch in which a file has failed.
func (t Tally) Err() error {
	if t.Failed > 0 {
		return driver.ErrReported
	}
	return nil
}

type outcome struct {
	stdout, stderr  bytes.Buffer
	changed, failed bool
}

// Run rewrites the named files and the .mlir files in the named folders. A file that fails stops no other.
func (b Batch) Run(paths []string, rewrite Rewriter) Tally {
	tally := Tally{onlyShown: b.Diff}
	found, failures := find(paths)
	for _, err := range failures {
		fmt.Fprintln(b.Stderr, "tosa-opt: error:", err)
		tally.Failed++
	}
	outcomes := make([]outcome, len(found))
	parallel.Each(len(found), func(i int) {
		out := &outcomes[i]
		err := b.process(found[i], rewrite, out)
		out.failed = err != nil
		if err != nil && !errors.Is(err, driver.ErrReported) {
			fmt.Fprintln(&out.stderr, "tosa-opt: error:", err)
		}
	})
	for i := range outcomes {
		out := &outcomes[i]
		fmt.Fprint(b.Stderr, &out.stderr)
		fmt.Fprint(b.Stdout, &out.stdout)
		switch {
		case out.failed:
			tally.Failed++
		case out.changed:
			tally.Changed++
		default:
			tally.Unchanged++
		}
	}
	return tally
}

func (b Batch) process(path string, rewrite Rewriter, out *outcome) error {
	file, err := files.ReadEditable(path)
	if err != nil {
		return err
	}
	source := file.Source
	if format := driver.FormatOf(source); format != driver.Text {
		return fmt.Errorf("%s is not text: convert it with 'tosa-opt %[1]s -o FILE'", source.Name)
	}
	text, err := guarded(rewrite, source, &out.stderr)
	if err != nil {
		return driver.Report(&out.stderr, diag.Renderer{Source: source, Colored: b.Colored}, err)
	}
	out.changed = text != source.Text
	switch {
	case b.Diff:
		textdiff.WritePatch(&out.stdout, patchName(source.Name), file.Shown(source.Text), file.Shown(text))
		return nil
	case out.changed || path == files.Stdio:
		return file.Replace(text)
	default:
		return nil
	}
}

func guarded(rewrite Rewriter, source *diag.Source, messages io.Writer) (text string, err error) {
	defer diag.CatchPanic(&err, diag.NoPos, func() string { return "while rewriting the file" })
	return rewrite(source, messages)
}

// patchName returns a path as `git apply` wants it: clean, and from the current folder if the file is below that.
func patchName(path string) string {
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return strings.TrimPrefix(filepath.ToSlash(filepath.Clean(path)), "/")
}
