package equiv

import (
	"fmt"

	"tosa-opt/internal/interp"
)

const (
	// usualTrials is the number of inputs for a function that is quick to run.
	usualTrials = 100
	// A function with few elements meets few values in that many. So it is probed with more, up to these totals.
	mostProbes, probedElements, probedWork = 1000, 4096, 2e6
	// These bound the search for inputs on which the original has a result: all that are skipped, and those
	// that reach a limit.
	mostSkipped, mostExhausted = 2000, 12
	// skipsPerTrial is how much longer the search goes on for each input that it finds, if their number has
	// been asked for.
	skipsPerTrial = 100
	// largeWork, in elements, takes about a second.
	largeWork = 2e8
	// impatience divides the limit on steps at first, since an input can make a loop very long.
	// The original gets the whole limit only if no input has run to its end without it.
	impatience = 100
)

// budgets end the test of a large function early: after so much work, in elements, so many inputs are enough.
var budgets = []struct {
	work   float64
	inputs int
}{{1e7, len(firstRound)}, {largeWork, 2}, {2e9, 0}}

// test is the comparison of two functions while it goes on.
type test struct {
	Verdict
	*judge
	source *source
	// trials is zero unless the user has given it.
	trials, probes, exhausted int
	// blind is set once an input has been skipped because any result would have passed.
	blind           bool
	trustsSignature bool
	// searchWork is what it took to find sizes that suit the original. The budgets start after that.
	searchWork float64
}

func (t *test) run() {
	limits := t.original.limits
	t.original.limits.Steps /= impatience
	t.search(mostExhausted)
	if t.needsPatience() {
		t.original.limits = limits
		t.original.work = 0
		t.exhausted = 0
		t.Skipped = 0
		t.InOriginal = nil
		t.search(1)
	}
	switch {
	case t.Outcome != Same:
	case t.Compared == 0 && t.blind:
		t.Outcome, t.InOriginal = NotCompared, nil
		t.Reason = "on every input that was tried, the original's results are NaN or lost in rounding, so no difference could have shown"
	case t.Compared == 0:
		t.Outcome, t.Reason = NotCompared, "the original has no result for any input that was tried"
	case t.source.lostInputs() != "" && !t.trustsSignature:
		t.Outcome, t.Reason, t.InOriginal = NotCompared, t.source.lostInputs(), nil
	default:
		t.Caveats = t.alwaysNaN()
		if t.Compared < t.trials && t.source.varies() {
			t.Caveats = append(t.Caveats,
				fmt.Sprintf("only %d of the %d inputs that --trials asks for were found", t.Compared, t.trials))
		}
	}
	if t.Outcome != NotCompared || t.InChanged != nil {
		t.InOriginal = nil
	}
}

// search tries inputs until the test is over, or the original has reached its limits so many times.
func (t *test) search(times int) {
	for attempt := 0; !t.isOver() && t.exhausted < times+t.patienceEarned() &&
		(t.source.varies() || attempt == 0); attempt++ {
		before, searching := t.work(), len(t.source.kept) == 0
		args, err := t.source.draw(attempt)
		if err != nil {
			t.Outcome, t.Reason = NotCompared, err.Error()
			return
		}
		t.try(args)
		if searching && len(t.source.kept) > 0 {
			t.searchWork = before
		}
	}
}

// patienceEarned is how many more runs may reach a limit.
// Under --trials, each input that has been compared allows some.
func (t *test) patienceEarned() int { return min(t.trials, t.Compared) * mostExhausted }

func (t *test) work() float64 { return t.original.work + t.changed.work - t.searchWork }

func (t *test) isOver() bool {
	switch {
	case t.Outcome != Same, t.work() > largeWork && t.needsPatience():
		return true
	case t.trials > 0 && t.Compared > 0:
		return t.Compared >= t.trials || t.Skipped > mostSkipped+skipsPerTrial*t.Compared
	case t.isProbing():
		return t.probes >= mostProbes || t.source.elements >= probedElements || t.work() > probedWork
	}
	for _, budget := range budgets {
		if t.work() > budget.work && t.Compared >= budget.inputs {
			return true
		}
	}
	return t.Skipped > mostSkipped
}

func (t *test) isProbing() bool { return t.trials == 0 && t.Compared >= usualTrials }

// needsPatience reports whether nothing has been compared because the original ran into a limit.
func (t *test) needsPatience() bool { return t.Outcome == Same && t.Compared == 0 && t.exhausted > 0 }

func (t *test) try(args []*interp.Tensor) {
	expected, failure := t.original.call(args, interp.Hooks{})
	if failure != nil {
		t.skip(failure)
		return
	}
	t.source.keepShapes()
	t.changed.resultShapes = expected.shapes()
	actual, failure := t.changed.call(args, interp.Hooks{})
	if failure != nil && failure.Kind != interp.Unpredictable {
		t.Outcome = NotCompared
		t.Reason = "the changed function does not run to its end"
		t.InChanged = failure
		return
	}
	if failure != nil && t.leavesShaderDomain(args, failure) {
		t.skip(failure)
		return
	}
	switch r := t.rule(args, expected, actual, failure != nil); {
	case r.reason != "":
		t.Outcome = Different
		t.Reason = r.reason
		t.InChanged = failure
		t.Inputs = args
		t.Divergence = r.divergence
	case r.fragile != nil:
		t.skip(r.fragile)
	case r.blind:
		t.blind = true
		t.count(&t.Skipped)
	default:
		t.count(&t.Compared)
	}
}

func (t *test) count(tally *int) {
	if t.isProbing() {
		tally = &t.probes
	}
	*tally++
}

// skip passes over an input on which the original has no result.
func (t *test) skip(failure *interp.Fault) {
	t.count(&t.Skipped)
	if t.InOriginal == nil {
		t.InOriginal = failure
	}
	switch failure.Kind {
	case interp.Exhausted:
		t.exhausted++
	case interp.Unsupported:
		t.Outcome, t.Reason, t.InOriginal = NotCompared, "the original cannot be run", failure
	}
}
