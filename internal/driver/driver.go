// Package driver does the main job from file to file: it reads each part of a
// file, verifies it, runs the passes, and prints the result or the diagnostics.
package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"tosa-opt/internal/driver/delegate"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/passes/watch"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
	"tosa-opt/internal/support/parallel"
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
	// Emit, if set, is the binary format to write in place of text.
	Emit *Format
	// Timing, if set, is charged with reading and writing.
	Timing *watch.Timing
	// OutputMarker stands between the results of the parts.
	OutputMarker string
	// NoImplicitModule wants one operation in each part, and prints no module around it.
	NoImplicitModule bool
	// VerifyRoundTrip tests that each part reads back as it is from every form in which it can be written.
	VerifyRoundTrip bool
	Messages
	Reproducers Reproducers
	Delegation  Delegation

	Output, Stdout, Stderr io.Writer
	Colored                bool
}

// outcome is all that one part has produced.
type outcome struct {
	passes.Context
	release.Output // without a module if there is nothing to print
	// encoded, if set, is written in place of the module: a binary format, or the result of a delegate.
	encoded io.WriterTo
	waiting *waitingPart
	// unwrapped is set if the module is not to be printed, only what is in it.
	unwrapped   bool
	reproducers []reproducerFile
	failed      bool
}

// Run does the job. Parts are worked on in parallel, and come out in their order.
func (j *Job) Run(source *diag.Source) error {
	j.printsNoLocations = !j.Print.DebugInfo && j.Emit == nil
	j.writesBack = j.Syntax == 0 && j.Emit == nil && j.Pipeline.IsEmpty() && !j.Reproducers.Run
	parts := j.Parts(source)
	if j.Emit != nil && len(parts) > 1 {
		return fmt.Errorf("--emit-%s writes one module, and %s has %d parts", j.Emit.Name, source.Name, len(parts))
	}
	defer j.prepareDelegate(len(parts))()
	outcomes := make([]outcome, len(parts))
	parallel.Each(len(parts), func(i int) { j.process(parts[i], &outcomes[i]) })
	j.finishWaiting(parts, outcomes)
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
	out.Source = part.Source
	module, err := j.transform(part, out)
	if out.waiting == nil {
		j.conclude(part, out, module, err)
	}
}

// conclude turns the error of a part into diagnostics, which may quote its module.
func (j *Job) conclude(part diag.Part, out *outcome, module *ir.Op, err error) {
	err = j.withCrashReport(part, err)
	out.Diagnostics, out.failed = append(out.Diagnostics, diag.List(err)...), err != nil
	if j.QuoteOperations && len(out.Diagnostics) > 0 && !errors.As(err, new(diag.InternalError)) {
		quoteOperations(module, out.Diagnostics)
	}
	if j.VerifyDiagnostics && !errors.As(err, new(delegate.Failure)) {
		out.Diagnostics = diag.CheckExpected(part, out.Diagnostics, j.OnlyExpected)
		out.failed = len(out.Diagnostics) > 0
	} else {
		out.Diagnostics = foldRepeats(out.Diagnostics)
	}
}

// transform also returns the module as far as it has come.
func (j *Job) transform(part diag.Part, out *outcome) (module *ir.Op, err error) {
	defer diag.CatchPanic(&err, diag.NoPos, func() string { return "outside any pass" })
	stop := j.Timing.Measure("Parser")
	unit, err := j.Read(part)
	stop()
	if err != nil {
		return unit.Module, j.delegateUnread(part, out, err)
	}
	if j.VerifyRoundTrip {
		err = j.verifyRoundTrips(part, unit)
	}
	if err != nil {
		return unit.Module, err
	}
	out.unwrapped = j.NoImplicitModule && isImplicit(unit.Module)
	if err := j.checkUnwrapped(unit.Module, out); err != nil {
		return unit.Module, err
	}
	if err := j.runPasses(part, &unit, out); err != nil || out.isDelegated() {
		return unit.Module, err
	}
	if err := j.checkUnwrapped(unit.Module, out); err != nil { // a pass may have erased the operation
		return unit.Module, err
	}
	defer j.Timing.Measure("Output")()
	return unit.Module, j.spell(part.Source, unit, out)
}

// checkUnwrapped fails unless the module that is to be left out holds one operation to print in its place.
func (j *Job) checkUnwrapped(module *ir.Op, out *outcome) error {
	if !out.unwrapped {
		return nil
	}
	if count := len(slices.Collect(module.Body().Ops())); count != 1 {
		return module.Failf("source must contain a single top-level operation, found: %d", count)
	}
	if j.Emit != nil {
		return module.Failf("--emit-%s always writes a module: leave out --no-implicit-module", j.Emit.Name)
	}
	return nil
}

func (j *Job) runPasses(part diag.Part, unit *Unit, out *outcome) error {
	run := passRun{pipeline: j.Pipeline, manager: j.Manager}
	if j.Reproducers.Always != "" || j.Reproducers.OnFailure != "" {
		run.input = Unit{unit.Module.Copy(), unit.origin}
	}
	if j.Reproducers.Run {
		if err := run.adoptReproducer(unit.Module); err != nil {
			return err
		}
	}
	if run.pipeline.Contains(func(pass *passes.Pass) bool { return pass.InterpretsTOSA }) {
		unit.NoteUnknownAttrs(&out.Stderr)
	}
	if j.Reproducers.Local && j.Reproducers.OnFailure != "" {
		run.keepStateOfFailure(j.reproducerStyle(part.Source))
	}
	err := j.runPipeline(part.Source, unit, &run, out)
	if err != nil {
		unit.origin.Explain(err)
	} else if !out.isDelegated() {
		restoreAmbiguousNames(unit.Module)
	}
	return j.withReproducers(part, &run, out, err)
}

func (j *Job) show(source *diag.Source, out *outcome, separate bool) error {
	renderer := diag.Renderer{Source: source, Colored: j.Colored, NoNotes: j.NoNotes}
	for _, d := range out.Diagnostics {
		if !slices.Contains(j.Hidden, d.Severity) {
			out.Stderr.WriteString(renderer.Render(d))
		}
	}
	if out.Notice != "" {
		out.Stderr.WriteString("tosa-opt: " + out.Notice + "\n")
	}
	var marker bytes.Buffer
	if separate && j.OutputMarker != "" {
		marker.WriteString(j.OutputMarker + "\n")
	}
	err := errors.Join(drain(&out.Stderr, j.Stderr), drain(&marker, j.Output),
		drain(&out.Stdout, j.Stdout), save(out.reproducers))
	if err != nil || out.Module == nil && out.encoded == nil {
		return err
	}
	defer j.Timing.Measure("Output")()
	return j.write(source, out)
}

func drain(from *bytes.Buffer, to io.Writer) error {
	_, err := from.WriteTo(to)
	return err
}
