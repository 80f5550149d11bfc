package driver

import (
	"errors"
	"fmt"
	"io"

	"tosa-opt/internal/driver/delegate"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// firstBytecodeRelease is the first whose tools read bytecode.
const firstBytecodeRelease release.Release = 16

// relay takes one module through a pipeline, back and forth between us and the tool.
type relay struct {
	caller
	source  *diag.Source
	unit    *Unit
	manager passes.Manager
	// latest is what the tool has last written, unless a pass of ours has run since.
	latest []byte
	// isBehind is set while the unit does not hold that.
	isBehind bool
}

// runPipeline runs the passes on a unit. If the tool has written the result, it is in out, and the unit is spent.
func (j *Job) runPipeline(source *diag.Source, unit *Unit, run *passRun, out *outcome) error {
	plan := j.plan(run.pipeline)
	if !plan.UsesTool() {
		return run.manager.Run(run.pipeline, unit.Module, &out.Context)
	}
	r := &relay{
		caller: caller{Job: j, plan: plan, places: delegate.PlacesIn(source, unit.Module), out: out},
		source: source, unit: unit, manager: run.manager,
	}
	for i, stage := range plan.Stages {
		if err := r.runStage(stage, i == len(plan.Stages)-1 && j.DelegatesOutput(plan) && !out.unwrapped); err != nil {
			return err
		}
	}
	if out.isDelegated() {
		return nil
	}
	return r.catchUp()
}

func (r *relay) runStage(stage delegate.Stage, writesResult bool) error {
	if !stage.Delegated {
		if err := r.catchUp(); err != nil {
			return err
		}
		r.latest = nil
		return r.manager.Run(passes.PipelineOf(stage.Passes...), r.unit.Module, &r.out.Context)
	}
	if r.Delegation.Stepwise {
		var err error
		stage.Passes, err = r.step(stage.Passes)
		if err != nil || len(stage.Passes) == 0 && !writesResult {
			return err
		}
	}
	if !writesResult {
		return r.advance(stage)
	}
	input, err := r.input(r.Delegation.isBatched)
	switch {
	case err != nil:
		return err
	case r.Delegation.isBatched:
		return r.wait(stage, input)
	default:
		return r.finishWith(stage, input)
	}
}

// unreadableError says that the tool has written what we cannot read.
type unreadableError struct{ error }

// step runs each pass in a call of its own, under the observers. It returns those that are left once
// there is nothing to observe.
func (r *relay) step(leaves []passes.Leaf) (left []passes.Leaf, err error) {
	manager := r.manager
	manager.SkipVerifier = true // reading has verified it
	r.isObserved = true
	defer func() { r.isObserved = false }()
	for i, leaf := range leaves {
		if r.isBehind || r.out.TestsHaveEnded && r.Delegation.OnlyTests {
			return leaves[i:], nil
		}
		observed := leaf.OnWholeModule(func(*ir.Op, *passes.Context) error {
			if err := r.advance(delegate.Stage{Passes: leaves[i : i+1]}); err != nil {
				return err
			}
			return r.catchUp()
		})
		err = manager.Run(passes.PipelineOf(observed), r.unit.Module, &r.out.Context)
		if errors.As(err, new(unreadableError)) {
			err = r.endObserving(leaf.Pass.Name, err)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// endObserving tells the user that the observers see no more. It fails if they were to test, and never have.
func (r *relay) endObserving(pass string, reason error) error {
	verb, isTesting := "shown", r.CheckConversion != nil && !r.out.TestsHaveEnded
	if isTesting {
		verb = "tested"
	}
	d := diag.Advicef(diag.NoPos, "nothing was %s from pass '%s' on", verb, pass).Notef(diag.NoPos, "%v", reason)
	if isTesting && r.plan.Stages[0].Passes[0].Pass.Name == pass {
		return diag.Errorf(diag.NoPos, "%s: %v", d.Message, reason)
	}
	r.out.Report(d)
	return nil
}

// advance has the tool run a stage, and keeps its result unread.
func (r *relay) advance(stage delegate.Stage) error {
	input, err := r.input(false)
	if err != nil {
		return err
	}
	r.latest, err = r.call(stage, input, false)
	r.isBehind = true
	return err
}

// input returns what writes the module for the tool.
func (r *relay) input(asText bool) (func(io.Writer) error, error) {
	if r.latest != nil {
		return sending(r.latest), nil
	}
	version, err := r.Delegation.Tool.Version()
	if err != nil {
		return nil, err
	}
	unit := *r.unit
	restoreAmbiguousNames(unit.Module)
	if r.Delegation.Stepwise {
		unit.Module = unit.Module.Copy() // writing spoils it, and the observers may still look at it
	}
	target, style := version.Target(unit.origin.Release()), release.CustomText
	if !asText && target >= firstBytecodeRelease && !needsText(unit.Module) {
		style = release.Binary
	}
	output, err := r.convert(unit, target, style)
	if err != nil {
		return nil, err
	}
	if style == release.Binary {
		if encoded, err := Bytecode.encode(r.source, output); err == nil {
			return func(w io.Writer) error {
				_, err := encoded.WriteTo(w)
				return err
			}, nil
		}
	}
	options := printing(output, printer.Options{Generic: style == release.Binary, DebugInfo: true, Source: r.source})
	return func(w io.Writer) error { return printer.Print(w, output.Module, options) }, nil
}

// needsText reports whether bytecode would not do. Only text keeps an unknown operation as the user wrote it.
// And LLVM uses a blob of bytecode where it lies, which on standard input is not aligned to much.
func needsText(module *ir.Op) bool {
	const alignmentOfInput = 16
	needed := module.HoldsUnregistered()
	visit := func(a *ir.Attr) bool {
		needed = needed || a.Is(ir.ResourceAttr) && a.Resource().Alignment > alignmentOfInput
		return !needed
	}
	for op := range module.Nested() {
		for _, attr := range op.NamedAttrs() {
			attr.Value.Walk(visit)
		}
	}
	return needed
}

// catchUp makes the unit hold what the tool has last written. Its module stays the same operation, which the
// observers know.
func (r *relay) catchUp() error {
	if !r.isBehind {
		return nil
	}
	in := Input{AllowUnregistered: true}
	if version, _ := r.Delegation.Tool.Version(); !version.IsSnapshot { // the call has reported any error
		in.Release = version.Release
	}
	written := &diag.Source{Name: r.Delegation.Tool.Name, Text: string(r.latest)}
	read, err := in.Read(written.Whole())
	if err != nil {
		return unreadableError{fmt.Errorf("what the delegate '%s' has written cannot be read: %s",
			written.Name, diag.List(err)[0].Message)}
	}
	r.places.Restore(read.Module, r.Print.DebugInfo)
	module := r.unit.Module
	module.Region(0).TakeBlocks()
	module.Region(0).Insert(0, read.Module.Region(0).TakeBlocks()...)
	module.Rebuild(module.Def, read.Module.NamedAttrs())
	module.SetTrailer(read.Module.Trailer())
	module.SetWaiver(read.Module.Waiver())
	r.unit.origin, r.isBehind = read.origin, false
	return nil
}
