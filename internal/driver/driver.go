// Package driver does the main job from file to file: it reads each part of a
// file, verifies it, runs the passes, and prints the result or the diagnostics.
package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/files"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parallel"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/passes/watch"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
)

// ErrReported is the error of a job that has already shown why it failed.
var ErrReported = errors.New("errors were reported")

// Job is one run of the tool.
type Job struct {
	Input
	Pipeline *passes.Pipeline
	Manager  passes.Manager
	Print    printer.Options
	// Syntax, unless it is zero, is the LLVM release to write every part for.
	Syntax release.Release
	// CheckConversion, if set, compares a module with what is read back after a conversion between releases.
	CheckConversion func(original, converted *ir.Op, where string) error
	// Emit, if set, is the format to write in place of text.
	Emit *BinaryFormat
	// Timing, if set, is charged with reading and writing.
	Timing *watch.Timing
	// OutputMarker stands between the results of the parts.
	OutputMarker string
	// VerifyDiagnostics compares diagnostics with expected-* comments, and shows only the differences.
	VerifyDiagnostics bool

	Output, Stdout, Stderr io.Writer
	Colored                bool
}

// outcome is all that one part has produced.
type outcome struct {
	passes.Context
	release.Output // without a module if there is nothing to print
	encoded        io.WriterTo
	failed         bool
}

// Run does the job. Parts are worked on in parallel, and come out in their order.
func (j *Job) Run(source *diag.Source) error {
	j.printsNoLocations = !j.Print.DebugInfo && j.Emit == nil
	j.onlyWritesBack = j.Syntax == 0 && j.Emit == nil && j.Pipeline.IsEmpty()
	parts := j.Parts(source)
	if j.Emit != nil && len(parts) > 1 {
		return fmt.Errorf("--emit-%s writes one module, and %s has %d parts", j.Emit.Name, source.Name, len(parts))
	}
	outcomes := make([]outcome, len(parts))
	parallel.Each(len(parts), func(i int) { j.process(parts[i], &outcomes[i]) })
	if err := files.CheckInputs(); err != nil {
		return err
	}
	var verdict error
	for i := range outcomes {
		if err := j.show(source, &outcomes[i], i > 0); err != nil {
			return err
		}
		if outcomes[i].failed {
			verdict = ErrReported
		}
	}
	return verdict
}

func (j *Job) process(part diag.Part, out *outcome) {
	err := j.withReproducer(part, j.transform(part, out))
	out.Diagnostics, out.failed = append(out.Diagnostics, diag.List(err)...), err != nil
	if j.VerifyDiagnostics {
		out.Diagnostics = diag.CheckExpected(part, out.Diagnostics)
		out.failed = len(out.Diagnostics) > 0
	}
}

func (j *Job) transform(part diag.Part, out *outcome) (err error) {
	defer diag.CatchPanic(&err, diag.NoPos, func() string { return "outside any pass" })
	stop := j.Timing.Measure("Parser")
	unit, err := j.Read(part)
	stop()
	if err != nil {
		return err
	}
	if j.Pipeline.Contains(interpretsTOSA) {
		unit.NoteUnknownAttrs(&out.Stderr)
	}
	manager := j.Manager
	manager.Waiver = unit.Waiver
	if err := manager.Run(j.Pipeline, unit.Module, &out.Context); err != nil {
		unit.origin.Explain(err)
		return err
	}
	defer j.Timing.Measure("Output")()
	return j.spell(part.Source, unit, out)
}

func (j *Job) show(source *diag.Source, out *outcome, separate bool) error {
	renderer := diag.Renderer{Source: source, Colored: j.Colored}
	for _, d := range out.Diagnostics {
		out.Stderr.WriteString(renderer.Render(d))
	}
	if out.Notice != "" {
		out.Stderr.WriteString("tosa-opt: " + out.Notice + "\n")
	}
	var marker bytes.Buffer
	if separate && j.OutputMarker != "" {
		marker.WriteString(j.OutputMarker + "\n")
	}
	err := errors.Join(drain(&out.Stderr, j.Stderr), drain(&marker, j.Output), drain(&out.Stdout, j.Stdout))
	if err != nil || out.Module == nil {
		return err
	}
	defer j.Timing.Measure("Output")()
	return j.write(source, out)
}

func drain(from *bytes.Buffer, to io.Writer) error {
	_, err := from.WriteTo(to)
	return err
}
