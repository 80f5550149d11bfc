// Package equiv tests that two programs compute the same values, by running both on the same inputs.
// That can show a difference; it never proves that there is none.
package equiv

import (
	"errors"
	"slices"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/dialects" // either program may use any of them
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
)

// Options say how hard to test.
type Options struct {
	Limits interp.Limits
	Seed   uint64
	// Trials is the number of inputs on which to compare a function, if time allows.
	Trials int64
	// Tolerance, if it is not negative, replaces the one that follows from the float types.
	Tolerance float64
}

// DefaultOptions are those of the command line.
var DefaultOptions = Options{Limits: interp.DefaultLimits, Seed: 1, Trials: 100, Tolerance: -1}

const (
	// These bound the search for inputs on which the original has a result: all that are skipped, and those that reach a limit.
	mostSkipped, mostExhausted = 500, 12
	// largeWork, in elements, takes about a second.
	largeWork = 2e8
	// impatience shortens the first runs of the original, since an input can make a loop very long.
	impatience = 100
)

// budgets end the test of a large function early: after so much work, in elements, so many inputs are enough.
var budgets = []struct {
	work   float64
	inputs int
}{{1e7, int(inputs.NumStyles)}, {largeWork, 2}, {2e9, 0}}

// Outcome is what testing a function has shown.
type Outcome uint8

// The outcomes.
const (
	Same Outcome = iota
	Different
	NotCompared
)

// Verdict is the result of testing one function.
type Verdict struct {
	Function interp.Function // the original
	Outcome  Outcome
	// Compared and Skipped count the inputs on which the original had a result, and had none.
	Compared, Skipped int
	// Reason says what differs, or why nothing was compared. Inputs spells the arguments that show a difference.
	Reason string
	Inputs []string
	// InOriginal and InChanged are the faults that ended a run, if the reason is one.
	InOriginal, InChanged *interp.Fault
}

// Modules tests each function of the original against the changed one of its name, unless skip says
// that there is no need. A private function may have gone.
func Modules(original, changed []interp.Function, options Options, skip func(original, changed interp.Function) bool) (verdicts []Verdict) {
	byPath := map[string][]interp.Function{}
	for _, f := range changed {
		byPath[f.Path] = append(byPath[f.Path], f)
	}
	for _, f := range original {
		namesakes := byPath[f.Path] // more than one if modules have no names
		if len(namesakes) == 0 {
			if f.IsPublic() {
				verdicts = append(verdicts, Verdict{Function: f, Outcome: NotCompared, Reason: "the changed program has no such function"})
			}
			continue
		}
		byPath[f.Path] = namesakes[1:]
		if skip == nil || !skip(f, namesakes[0]) {
			verdicts = append(verdicts, Functions(f, namesakes[0], options))
		}
	}
	return verdicts
}

// test is the comparison of two functions while it goes on.
type test struct {
	Verdict
	Options
	changed   interp.Function
	source    *source
	tolerance float64
	work      float64
	exhausted int
}

// Functions tests that changed gives what original gives, wherever that is defined.
func Functions(original, changed interp.Function, options Options) Verdict {
	t := &test{Verdict: Verdict{Function: original}, Options: options, changed: changed, tolerance: options.Tolerance}
	if t.tolerance < 0 {
		t.tolerance = max(toleranceOf(original.Op), toleranceOf(changed.Op))
	}
	var err error
	if t.source, err = newSource(original, changed, options); err != nil {
		t.Outcome, t.Reason = NotCompared, err.Error()
		return t.Verdict
	}
	t.search(interp.Limits{Memory: t.Limits.Memory, Steps: t.Limits.Steps / impatience}, mostExhausted)
	if t.needsPatience() {
		t.work, t.exhausted, t.Skipped, t.InOriginal = 0, 0, 0, nil
		t.search(t.Limits, 1)
	}
	if t.Outcome == Same && t.Compared == 0 {
		t.Outcome, t.Reason = NotCompared, "the original has no result for any input that was tried"
	}
	if t.Outcome != NotCompared || t.InChanged != nil {
		t.InOriginal = nil
	}
	return t.Verdict
}

// search tries inputs until the test is over, or the original has reached the limits so many times.
func (t *test) search(limits interp.Limits, times int) {
	hasInputs := len(t.Function.Signature().Inputs()) > 0
	for attempt := 0; !t.isOver() && t.exhausted < times && (hasInputs || attempt == 0); attempt++ {
		args, err := t.source.draw(attempt)
		if err != nil {
			t.Outcome, t.Reason = NotCompared, err.Error()
			return
		}
		t.try(args, limits)
	}
}

func (t *test) isOver() bool {
	for _, budget := range budgets {
		if t.work > budget.work && t.Compared >= budget.inputs {
			return true
		}
	}
	return t.Outcome != Same || int64(t.Compared) >= t.Trials || t.Skipped > mostSkipped+t.Compared || t.work > largeWork && t.needsPatience()
}

// needsPatience reports whether nothing has been compared because the original ran into a limit.
func (t *test) needsPatience() bool {
	return t.Outcome == Same && t.Compared == 0 && t.exhausted > 0
}

func (t *test) try(args []*interp.Tensor, limits interp.Limits) {
	expected, fault := t.run(t.Function, args, limits)
	if fault != nil {
		t.skip(fault)
		return
	}
	t.source.keepShapes()
	actual, fault := t.run(t.changed, args, t.Limits)
	if fault != nil && fault.Kind != interp.Unpredictable {
		t.Outcome, t.Reason, t.InChanged = NotCompared, "the changed function does not run to its end", fault
		return
	}
	if fault == nil && difference(actual, expected, accuracy{t.tolerance, 1}) == "" {
		t.Compared++
		return
	}
	sums, reason := sumsOf(t.Function, args, limits), "it has no defined result where the original has one"
	if fault == nil {
		reason = difference(actual, expected, accuracy{t.tolerance, max(1, sumShare*sums.greatest)})
	}
	switch {
	case sums.overflow != nil:
		t.skip(sums.overflow)
	case reason == "":
		t.Compared++
	default:
		t.Outcome, t.Reason, t.InChanged, t.Inputs = Different, reason, fault, spell(args, t.Function.Signature().Inputs())
	}
}

// skip passes over an input on which the original has no result.
func (t *test) skip(fault *interp.Fault) {
	t.Skipped++
	if t.InOriginal == nil {
		t.InOriginal = fault
	}
	switch fault.Kind {
	case interp.Exhausted:
		t.exhausted++
	case interp.Unsupported:
		t.Outcome, t.Reason, t.InOriginal = NotCompared, "the original cannot be run", fault
	}
}

// run calls a function on arguments for the original, and returns all that can be seen of the call.
func (t *test) run(f interp.Function, args []*interp.Tensor, limits interp.Limits) (observation, *interp.Fault) {
	args = slices.Clone(args)
	for i, to := range f.Signature().Inputs() {
		var ok bool
		if args[i], ok = interp.Recast(args[i], t.Function.Signature().Inputs()[i], to); !ok {
			return observation{}, &interp.Fault{Kind: interp.Unsupported, Diagnostic: f.Failf("argument #%d has become '%s'", i, to)}
		}
	}
	machine := interp.NewMachine(f.Module, limits)
	seen, err := observe(machine, f, args)
	t.work += machine.Work()
	fault, _ := errors.AsType[*interp.Fault](err)
	return seen, fault
}

// spell writes small arguments in full, and only the type of a large one.
func spell(args []*interp.Tensor, types []*ir.Type) []string {
	const mostElements = 64
	spelled := make([]string, len(args))
	for i, arg := range args {
		spelled[i] = "dense<...> : " + arg.TypeLike(types[i]).String()
		if arg.Len() <= mostElements {
			spelled[i] = arg.Literal(types[i])
		}
	}
	return spelled
}

// Diagnostic describes a verdict other than Same, at the original function. The words
// `where` follow its name. The fault in the changed program is left to the caller.
func (v Verdict) Diagnostic(where string) *diag.Diagnostic {
	verb := map[Outcome]string{Different: "differs", NotCompared: "was not compared"}[v.Outcome]
	d := v.Function.Failf("%s %s %s: %s", v.Function.Path, verb, where, v.Reason)
	for i, input := range v.Inputs {
		d = d.Notef(diag.NoPos, "input #%d is %s", i, input)
	}
	if v.InOriginal != nil {
		d = d.Notef(v.InOriginal.Pos, "%s", v.InOriginal.Message)
	}
	return d
}
