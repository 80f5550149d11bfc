package edit_test

import (
	"io"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/commands/edit"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// change is what an edit is asked to do.
type change struct {
	syntax release.Release
	pass   string
}

func (c change) job(tb testing.TB) driver.Job {
	tb.Helper()
	job := driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Syntax: c.syntax}
	job.SplitMarker, job.AllowUnregistered = driver.DefaultMarker, true
	if name, options, _ := strings.Cut(c.pass, "="); name != "" {
		if err := job.Pipeline.AddPass(name, options); err != nil {
			tb.Fatal(err)
		}
	}
	return job
}

func (c change) edit(tb testing.TB, text string) (result string, skipped int, err error) {
	tb.Helper()
	editor := edit.New(c.job(tb))
	result, err = editor.Rewrite(&diag.Source{Name: "input", Text: text}, io.Discard)
	return result, editor.Skipped(), err
}

// sides returns the two texts of a listing in which a line that begins with - or + belongs to only one.
func sides(listing string) (before, after string) {
	for line := range strings.Lines(strings.TrimPrefix(listing, "\n")) {
		switch line[0] {
		case '-':
			before += line[1:]
		case '+':
			after += line[1:]
		default:
			before, after = before+line, after+line
		}
	}
	return before, after
}

func TestEdits(t *testing.T) {
	for _, c := range cases {
		for _, ending := range []string{"\n", "\r\n"} {
			before, want := sides(strings.ReplaceAll(strings.TrimPrefix(c.listing, "\n"), "\n", ending))
			got, skipped, err := c.edit(t, before)
			if err != nil || got != want || skipped != c.skipped {
				t.Errorf("%s, with %q: skipped %d, %v\n%s", c.name, ending, skipped, diag.List(err), got)
			}
		}
	}
}

func TestLastLineNeedsNoEnding(t *testing.T) {
	for _, c := range cases {
		before, want := sides(c.listing)
		got, _, err := c.edit(t, strings.TrimSuffix(before, "\n"))
		if err != nil || strings.TrimSuffix(got, "\n") != strings.TrimSuffix(want, "\n") {
			t.Errorf("%s: %v\n%s", c.name, err, got)
		}
	}
}

func TestManyCommentsOfErasedOperationsStay(t *testing.T) {
	const comment = "  // a line that is long enough for a thousand to outgrow any gap\n"
	listing := "func.func @f() {\n" + strings.Repeat(comment+"-  arith.constant 1 : i32\n", 1000) + "  return\n}\n"
	before, want := sides(listing)
	got, _, err := canonicalize.edit(t, before)
	if err != nil || got != want {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestInvalidPartFailsTheFile(t *testing.T) {
	_, _, err := change{}.edit(t, "func.func private @f()\n// -----\nfunc.func @g(")
	if list := diag.List(err); len(list) != 1 || list[0].Pos.Offset() < len("func.func private @f()\n// -----") {
		t.Errorf("got %v", list)
	}
}
