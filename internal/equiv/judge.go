package equiv

import (
	"fmt"
	"math"
	"slices"

	"tosa-opt/internal/equiv/rounding"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
)

// judge decides whether the changed program gives what the original could give, if each of its operations
// rounded in another way that is allowed. So the tolerance comes from the original alone. It takes two steps:
//
//  1. The original runs in step with the changed program. Each inexact operation takes over the result of
//     its partner there, if that is within its allowance. Error then does not pile up from layer to layer.
//  2. The operations that are left are shaken by their allowances, in several runs. How far that moves an
//     element of a result is its tolerance, whatever lies between: cancellation, a cast, a comparison or a branch.
type judge struct {
	original, changed *program
	// share is Options.Tolerance.
	share float64
	// pairings are learnt once, on the first arguments. Those are ordinary, so no two values are alike by chance.
	pairings  []pairing
	firstArgs []*interp.Tensor
	// heldNumber says for each observed value, by its name, whether it has ever held anything but NaN.
	heldNumber map[string]bool
}

func newJudge(original, changed interp.Function, options Options) *judge {
	j := &judge{
		original: newProgram(original, original, options), changed: newProgram(changed, original, options),
		share: options.Tolerance, heldNumber: map[string]bool{},
	}
	j.original.elided = options.Filler(original.Op, original.Module, changed.Module)
	j.changed.elided = j.original.elided
	j.original.watched = sharedBuffers(original, changed)
	j.changed.watched = j.original.watched
	if options.Tolerance < 0 && original.HeldIn == nil {
		j.original.signedZeros = rounding.SignedZeros(original.Op)
	}
	return j
}

// ruling is what one input has shown. The zero value is agreement.
type ruling struct {
	// reason says what differs, and divergence where that starts.
	reason     string
	divergence *trace.Divergence
	// fragile is an error that the original meets if it rounds in another way. Then no result is wrong.
	fragile *interp.Fault
	// blind is set if any result would have passed.
	blind bool
}

// rule judges one input. If the changed program has no defined result, actual means nothing.
func (j *judge) rule(args []*interp.Tensor, expected, actual observation, undefined bool) ruling {
	if j.firstArgs == nil {
		j.firstArgs = args
	}
	c := &comparison{actual: actual, expected: expected, isSPIRV: j.changed.isSPIRV, share: j.share}
	if !undefined && c.mismatch() == nil {
		return ruling{blind: j.isBlind(c)}
	}
	if j.pairings == nil {
		j.learnPairings()
	}
	theirs := j.traceChanged(args)
	var rulings []ruling
	for _, partners := range j.pairings {
		r := j.ruleInStep(args, *c, theirs, partners, undefined)
		if r.reason == "" {
			return r
		}
		rulings = append(rulings, r)
	}
	return rulings[0]
}

// ruleInStep judges results that are not the same, by one pairing.
// Each pairing is a way in which the original may round.
func (j *judge) ruleInStep(
	args []*interp.Tensor, c comparison, theirs tracedRun, partners pairing, undefined bool,
) ruling {
	steps := j.inStep(args, theirs, partners)
	if steps.failure != nil {
		return ruling{fragile: steps.failure}
	}
	c.centre = steps.seen
	fragile := j.shake(args, steps, &c, undefined)
	switch m := c.mismatch(); {
	case fragile != nil:
		return ruling{fragile: fragile}
	case undefined:
		return ruling{reason: "it has no defined result where the original has one"}
	case m == nil:
		return ruling{blind: j.isBlind(&c)}
	case m.index < 0 || !c.centre.hasShapesOf(c.expected):
		return ruling{reason: m.reason}
	default:
		return ruling{
			reason: m.reason, divergence: trace.Diverge(steps.trace, theirs.Trace,
				c.centre[m.index].Tensor, theirs.seen[m.index].Tensor),
		}
	}
}

// Many shakes make sure that an element which lies at a threshold crosses it in one of them.
// A large function gets the fewest.
const fewestShakes, mostShakes = 10, 48

// shake widens the tolerances of a comparison until it holds, or more runs would not help.
// It returns an error of the original if that, and not a difference, is what the input has shown.
func (j *judge) shake(args []*interp.Tensor, steps *steppedRun, c *comparison, undefined bool) *interp.Fault {
	var errs []*interp.Fault
	runs, start := 0, j.original.work
	for ; steps.loose && runs < mostShakes && (runs < fewestShakes || j.original.work-start < largeWork); runs++ {
		if !undefined && c.mismatch() == nil {
			return nil
		}
		seen, failure := j.shaken(args, steps, runs)
		switch {
		case failure == nil:
			c.widen(seen)
		case undefined:
			return failure
		default:
			errs = append(errs, failure)
		}
	}
	if 2*len(errs) > runs && c.mismatch() != nil {
		return errs[0]
	}
	return nil
}

// isBlind reports whether a comparison that has held could not have failed. A function that ignores
// its arguments is known in full after one call, so there NaN is a result like any other.
func (j *judge) isBlind(c *comparison) bool {
	if !slices.ContainsFunc(j.original.Body().Args(), (*ir.Value).IsUsed) {
		return false
	}
	hasElements, sees := false, false
	for k, v := range c.expected {
		if v.isAsGiven {
			continue
		}
		hasNumber := v.Len() == 0
		for i := 0; i < v.Len() && (!hasNumber || !sees); i++ {
			size := math.Abs(v.Number(i))
			hasNumber = hasNumber || !math.IsNaN(size)
			sees = sees || c.radius(k, i) <= size/2 && c.radius(k, i) != rounding.Any
		}
		hasElements, j.heldNumber[v.String()] = hasElements || v.Len() > 0, j.heldNumber[v.String()] || hasNumber
	}
	return hasElements && !sees
}

// alwaysNaN returns a caveat for each value that has never held a number.
func (j *judge) alwaysNaN() (caveats []string) {
	for name, hasNumber := range j.heldNumber {
		if !hasNumber {
			caveats = append(caveats, fmt.Sprintf("%s is NaN on every input", name))
		}
	}
	slices.Sort(caveats)
	return caveats
}
