// Package edit applies passes and a change of release to a text, and keeps every byte that they do not concern.
//
// The driver prints the result as the main job would. That text and the user's are then parsed, without an upgrade,
// into the wanted document and the original one. A pairing finds the heir of each original operation: the wanted
// one that takes its place. A naming chooses what each value is called. The writer then follows the wanted
// document, but copies from the original whatever is still right. Its text must parse to the wanted IR.
package edit

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"tosa-opt/internal/commands/inplace"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/parallel"
)

// Editor edits files with the input settings, the pipeline and the release of a job.
type Editor struct {
	// Partial edits the other parts of a file in which some fail.
	Partial bool

	job driver.Job
	// skipped and failed count the parts that were left as they are. A file that fails adds to neither.
	skipped, failed atomic.Int64
}

// New returns an editor, which may work on several files at once.
func New(job driver.Job) *Editor {
	job.Print = printer.Options{GivenLocations: true}
	return &Editor{job: job}
}

// Skipped returns the number of parts that were left as they are, since they are meant to give diagnostics.
func (e *Editor) Skipped() int { return int(e.skipped.Load()) }

// Failed returns the number of parts that Partial has left as they are, since they could not be edited.
func (e *Editor) Failed() int { return int(e.failed.Load()) }

// errIntended says that a part is left as it is, since an edit would spoil what its expected-* comments test.
var errIntended = errors.New("the part is invalid on purpose")

type editedPart struct {
	text     string
	messages strings.Builder
	err      error
}

// Rewrite returns the edited text of a file.
func (e *Editor) Rewrite(source *diag.Source, messages io.Writer) (string, error) {
	parts := inplace.Parts(source, e.job.SplitMarker)
	edited := make([]editedPart, len(parts))
	parallel.Each(len(parts), func(i int) {
		result := &edited[i]
		result.text, result.err = e.editPart(parts[i], &result.messages)
	})

	var out strings.Builder
	var failures []error
	copied, skipped := 0, 0
	for i, part := range parts {
		switch result := &edited[i]; {
		case errors.Is(result.err, errIntended):
			skipped++
		case result.err != nil:
			failures = append(failures, result.err)
		default:
			fmt.Fprint(messages, result.messages.String())
			out.WriteString(source.Text[copied:part.Start])
			out.WriteString(result.text)
			copied = part.End
		}
	}
	if failures != nil && !e.Partial {
		return "", errors.Join(failures...)
	}
	e.show(messages, source, diag.List(errors.Join(failures...)))
	e.failed.Add(int64(len(failures)))
	e.skipped.Add(int64(skipped))
	out.WriteString(source.Text[copied:])
	return out.String(), nil
}

func (e *Editor) show(messages io.Writer, source *diag.Source, diagnostics []*diag.Diagnostic) {
	for _, d := range diagnostics {
		fmt.Fprint(messages, diag.Renderer{Source: source, Colored: e.job.Colored}.Render(d))
	}
}

func (e *Editor) editPart(part diag.Part, messages io.Writer) (text string, err error) {
	defer diag.CatchPanic(&err, diag.At(part.Start), func() string { return "while editing this part" })
	expectsError := slices.ContainsFunc(diag.Expectations(part), func(e diag.Expectation) bool {
		return e.Severity == diag.Error
	})
	if expectsError && e.failsAsExpected(part) {
		return "", errIntended
	}
	r, err := e.revise(part, messages)
	switch {
	case err != nil && expectsError && !errors.As(err, new(diag.InternalError)):
		return "", errIntended
	case err != nil:
		return "", err
	case r == nil:
		return part.Text(), nil
	default:
		return e.rewritePart(part, r)
	}
}

// failsAsExpected reports whether the target release gives the errors that a part expects. Such a part may test
// that an older spelling is refused, and an upgrade would repair it.
func (e *Editor) failsAsExpected(part diag.Part) bool {
	if e.job.Release != 0 {
		return false
	}
	input := e.job.Input
	input.Release = max(e.job.Syntax, release.Default)
	_, err := input.Read(part)
	return err != nil && len(diag.CheckExpected(part, diag.List(err), true)) == 0
}

// printed is a module as the main job writes it.
type printed struct {
	release.Output
	text string
}

// revision is a part as it is printed without the edit, and with it.
type revision struct{ before, after printed }

// revise runs the job on a part. It returns nil if that changes nothing.
func (e *Editor) revise(part diag.Part, messages io.Writer) (*revision, error) {
	unit, err := e.job.Read(part)
	if err != nil || e.job.Syntax == 0 && e.job.Pipeline.IsEmpty() {
		return nil, err
	}
	if unit.Module.Trailer().ImplicitModule {
		unit.Module.Loc.Attr = nil // reading has made it up
	}
	model := driver.Model{Unit: unit, Source: part.Source}
	// A part that no release can express as it is may still be edited. It then has no text before.
	before, _ := printWith(&driver.Job{Print: e.job.Print}, model)

	outcome, err := e.job.RunPasses(part, &model.Unit)
	if err != nil {
		return nil, err
	}
	after, err := printWith(&e.job, model)
	if err != nil {
		return nil, err
	}
	fmt.Fprint(messages, outcome.Stdout.String()+outcome.Stderr.String())
	e.show(messages, part.Source, outcome.Diagnostics)
	// A notice says that the part is not in the release that it was printed for.
	if before.text == after.text && before.Release == after.Release && before.Notice == after.Notice {
		return nil, nil
	}
	if after.Notice != "" {
		fmt.Fprintf(messages, "tosa-opt: %s: %s\n", part.Source.Name, after.Notice)
	}
	return &revision{before, after}, nil
}

func printWith(job *driver.Job, model driver.Model) (printed, error) {
	serialized, err := job.Serialize(model)
	if err != nil {
		return printed{}, err
	}
	var text strings.Builder
	err = serialized.Write(&text)
	return printed{serialized.Output, text.String()}, err
}

// converts reports whether the spellings of the part may not be those of the release that it is written for.
func (r *revision) converts() bool {
	return r.before.Release != r.after.Release || r.before.Notice != ""
}

func (e *Editor) rewritePart(part diag.Part, r *revision) (string, error) {
	original, err := readDocument(e.job.Input, part)
	if err != nil {
		return "", err
	}
	// The printed text may have operations of any release, if one could not be converted.
	input := driver.Input{AllowUnregistered: e.job.AllowUnregistered}
	wanted, err := readDocument(input, (&diag.Source{Text: r.after.text}).Whole())
	if err != nil {
		return "", refusal(part, err)
	}
	// Moving a line could turn an expected-* comment from its operation.
	if !original.isWritten(original.module) && needsModule(wanted.module) && len(diag.Expectations(part)) == 0 {
		if text := withAliasesFirst(original); text != part.Text() {
			return e.editRearranged(part, text)
		}
	}
	pairs := pair(original, wanted, r)
	text := write(pairs, chooseNames(pairs))
	text = withoutUnusedBlobs(text, r)
	text = withoutUnusedLocations(text, part.Text())
	text = withTypeAliases(text, r)

	result, err := readDocument(input, (&diag.Source{Text: text}).Whole())
	if err == nil {
		err = requireFaithful(original, wanted, result)
	}
	if err != nil {
		return "", refusal(part, err)
	}
	return reaim(pairs, result)
}

// editRearranged starts again on a part whose lines have moved, since the positions in its revision are stale.
func (e *Editor) editRearranged(part diag.Part, text string) (string, error) {
	edited, err := e.editPart((&diag.Source{Name: part.Source.Name, Text: text}).Whole(), io.Discard)
	for _, d := range diag.List(err) {
		d.Pos = diag.At(part.Start) // it points into the rearranged text, which the user never sees
	}
	return edited, err
}

func refusal(part diag.Part, reason error) error {
	return diag.Errorf(diag.At(part.Start), "cannot edit this part in place: its new text would not read back").
		Notef(diag.NoPos, "%v", reason).
		Notef(diag.NoPos, "the same flags without 'edit' print the result, but without comments and names")
}
