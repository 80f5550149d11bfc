package driver

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// A reproducer is a module with a pipeline among its external resources, under these names.
const (
	reproducerOwner = "mlir_reproducer"
	pipelineKey     = "pipeline"
	threadingKey    = "disable_threading"
	verifyEachKey   = "verify_each"
)

// Reproducers says which of MLIR's reproducers a job writes, and whether it runs one.
type Reproducers struct {
	// Always and OnFailure name the files to write.
	Always, OnFailure string
	// Local narrows the one for a failure to the pass that failed, and the module as that pass found it.
	Local bool
	// Run puts the pipeline that a part holds in front of the job's.
	Run bool
}

type reproducerFile struct{ path, text string }

func save(reproducers []reproducerFile) (err error) {
	for _, r := range reproducers {
		err = errors.Join(err, files.Write(r.path, func(out io.Writer) error {
			_, err := io.WriteString(out, r.text)
			return err
		}))
	}
	return err
}

// passRun is the run of the passes on one part.
type passRun struct {
	pipeline *passes.Pipeline
	manager  passes.Manager
	// unfinished is the local reproducer of the first pass that has begun and not succeeded.
	unfinished string
	// input is a copy of the part from before the passes, if a reproducer is asked for.
	input Unit
}

// adoptReproducer takes the settings of a reproducer out of its module.
func (r *passRun) adoptReproducer(module *ir.Op) (err error) {
	trailer := cmp.Or(module.Trailer(), &ir.Trailer{})
	i := slices.IndexFunc(trailer.External, isReproducer)
	if i < 0 {
		return nil
	}
	for _, entry := range trailer.External[i].Entries {
		value, _ := parser.ParseAttr(entry.Value) // the codec has read it before
		switch isText := value.Is(ir.StringAttr); {
		case entry.Key == pipelineKey && isText:
			r.pipeline, err = r.pipeline.Behind(value.Str())
		case entry.Key == verifyEachKey && !isText:
			r.manager.SkipVerifier = !value.Bool()
		case entry.Key == threadingKey && !isText: // the result never depends on it
		default:
			err = errors.New("the key is unknown, or its value is of the wrong kind")
		}
		if err != nil {
			return diag.Errorf(diag.NoPos, "'%s' of the %s resource: %v", entry.Key, reproducerOwner, err)
		}
	}
	trailer.External = slices.Delete(trailer.External, i, i+1)
	return nil
}

func isReproducer(group ir.ResourceGroup) bool { return group.Owner == reproducerOwner }

// attach makes a reproducer of a module.
func (r *passRun) attach(module *ir.Op, pipeline string) {
	trailer := *cmp.Or(module.Trailer(), &ir.Trailer{})
	trailer.External = append(slices.DeleteFunc(slices.Clone(trailer.External), isReproducer), ir.ResourceGroup{
		Owner: reproducerOwner,
		Entries: []ir.ResourceEntry{
			{Key: pipelineKey, Value: ir.String(pipeline).String()},
			{Key: threadingKey, Value: strconv.FormatBool(r.manager.Sequential)},
			{Key: verifyEachKey, Value: strconv.FormatBool(!r.manager.SkipVerifier)},
		},
	})
	module.SetTrailer(&trailer)
}

// keepStateOfFailure prints the module before each pass. Its observer comes first, so that it learns of a success last.
func (r *passRun) keepStateOfFailure(options printer.Options) {
	observe := func(pass *passes.Instance, op *ir.Op, _ *passes.Context) func() error {
		if r.unfinished != "" {
			return func() error { return nil }
		}
		module, pipeline := nestIn(op, pass.Text(false))
		trailer := module.Trailer()
		r.attach(module, pipeline)
		r.unfinished = printer.String(module, options)
		module.SetTrailer(trailer)
		return func() error {
			r.unfinished = ""
			return nil
		}
	}
	r.manager.Observers = append([]passes.Observer{observe}, r.manager.Observers...)
	r.manager.Sequential = true
}

// nestIn returns the outermost module around op, and the pipeline for it that runs a pass on the operations like op.
func nestIn(op *ir.Op, pass string) (module *ir.Op, pipeline string) {
	pipeline = pass
	if op.Has(ir.Unregistered) {
		pipeline = passes.OnFunction + "(" + pass + ")"
	}
	for ; op != nil; module, op = op, op.Parent() {
		if !op.Has(ir.Unregistered) {
			pipeline = op.Name() + "(" + pipeline + ")"
		}
	}
	return module, pipeline
}

// reproducerStyle is how the job prints, less what would leave out a part of the module.
func (j *Job) reproducerStyle(source *diag.Source) printer.Options {
	return printer.Options{Generic: j.Print.Generic, DebugInfo: j.Print.DebugInfo, Source: source}
}

// withReproducers gives out the reproducers that are asked for, and returns the failure of the passes, which
// then names its own.
func (j *Job) withReproducers(part diag.Part, run *passRun, out *outcome, failure error) error {
	always, onFailure := j.Reproducers.Always, j.Reproducers.OnFailure
	if failure == nil {
		onFailure = ""
	}
	if always == "" && onFailure == "" {
		return failure
	}
	run.attach(run.input.Module, run.pipeline.Text(false))
	whole, _, err := Job{Input: j.Input, Print: j.reproducerStyle(part.Source)}.serialized(part.Source, run.input)
	if err != nil {
		return errors.Join(failure, err)
	}
	if always != "" {
		out.reproducers = append(out.reproducers, reproducerFile{always, whole})
	}
	if onFailure != "" {
		out.reproducers = append(out.reproducers, reproducerFile{onFailure, cmp.Or(run.unfinished, whole)})
		_ = diag.List(failure)[0].Notef(diag.NoPos, "reproducer generated at `%s`", onFailure)
	}
	return failure
}
