// Package equiv tests that two programs compute the same values, by running both on the same inputs.
// That can show a difference; it never proves that there is none.
//
// A test draws inputs from a source, and a judge decides whether rounding explains results that are not the same.
package equiv

import (
	"slices"

	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/dialects" // either program may use any of them
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
)

// Options say how to test.
type Options struct {
	Limits interp.Limits
	Seed   uint64
	// Trials is the number of inputs on which to compare a function. Zero leaves that to the time which a run takes.
	Trials int64
	// Tolerance, if it is not negative, is the share by which floats may differ, in place of what rounding explains.
	// Integers may differ by that many steps.
	Tolerance float64
	// FillElided makes up the constants that the programs leave out.
	FillElided bool
	// Inputs, if there are any, are the arguments of one function; see inputs.Reader.
	// Function names it as for interp.Choose.
	Inputs   []string
	Function string
	// SaveInputs, if set, is the folder that gets the arguments which show a difference.
	SaveInputs string
	// OnTolerated is the hook of that name for both programs.
	OnTolerated func(op *ir.Op, reason string)

	// sizes, unless nil, carries sizes that suit each function from pass to pass.
	// They are hard to find once it is lowered.
	sizes map[string]shapes
	// trustsSignature is for passes, which narrow an argument only on the user's word that it fits.
	trustsSignature bool
}

// DefaultOptions are those of the command line.
var DefaultOptions = Options{Limits: interp.DefaultLimits, Seed: 1, Tolerance: -1}

// Modules tests each function of the original against the changed one of its name, unless skip says
// that there is no need. A private function may have gone.
func Modules(
	original, changed []interp.Function, options Options, skip func(original, changed interp.Function) bool,
) (verdicts []Verdict) {
	byPath := map[string][]interp.Function{}
	for _, f := range changed {
		byPath[f.Path] = append(byPath[f.Path], f)
	}
	for _, f := range original {
		namesakes := byPath[f.Path] // more than one if modules have no names
		if len(namesakes) == 0 {
			if f.IsPublic() {
				verdicts = append(verdicts, Verdict{
					Function: f, Outcome: NotCompared, Reason: "the changed program has no such function",
				})
			}
			continue
		}
		byPath[f.Path] = namesakes[1:]
		if skip != nil && skip(f, namesakes[0]) {
			continue
		}
		if own, err := options.forFunction(f); err != nil {
			verdicts = append(verdicts, Verdict{Function: f, Outcome: NotCompared, Reason: err.Error()})
		} else {
			verdicts = append(verdicts, Functions(f, namesakes[0], own))
		}
	}
	return verdicts
}

// forFunction drops the inputs unless they are meant for a function.
func (o Options) forFunction(f interp.Function) (Options, error) {
	if len(o.Inputs) == 0 {
		return o, nil
	}
	chosen, err := interp.Choose(slices.Collect(interp.Functions(interp.Outermost(f.Module))), o.Function)
	if err == nil && (chosen.Module != f.Module || chosen.SymbolName() != f.SymbolName()) {
		o.Inputs = nil
	}
	return o, err
}

// Functions tests that changed gives what original gives, wherever that is defined.
func Functions(original, changed interp.Function, options Options) Verdict {
	original, changed = calledLike(original, changed), calledLike(changed, original)
	t := &test{
		Verdict: Verdict{Function: original}, judge: newJudge(original, changed, options), trials: int(options.Trials),
	}
	t.trustsSignature = options.trustsSignature
	var err error
	t.source, err = newSource(t.original, t.changed, options)
	if err != nil {
		t.Outcome, t.Reason = NotCompared, err.Error()
		return t.Verdict
	}
	t.source.inherited = options.sizes[original.SymbolName()]
	t.run()
	if options.sizes != nil && len(t.source.kept) > 0 {
		options.sizes[original.SymbolName()] = t.source.kept[0]
	}
	if t.Outcome == Different && options.SaveInputs != "" {
		t.save(options.SaveInputs)
	}
	return t.Verdict
}

// Filler returns what interp.Hooks.Elided is to be for some programs; see inputs.NewFiller.
func (o Options) Filler(programs ...*ir.Op) func(*ir.Type, string) *interp.Tensor {
	if !o.FillElided {
		return nil
	}
	return inputs.NewFiller(o.Seed, programs...).Fill
}
