package equiv

import (
	"bytes"
	"slices"
	"sync"

	"tosa-opt/internal/equiv/rounding"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
)

// tracedRun is a call of the changed program, as far as it has come.
type tracedRun struct {
	*trace.Trace
	seen observation
}

func (j *judge) traceChanged(args []*interp.Tensor) tracedRun {
	own, _ := j.changed.arguments(args)
	run := tracedRun{Trace: trace.New(j.changed.Op, own, j.changed.limits.Memory/4)}
	run.seen, _ = j.changed.call(args, interp.Hooks{Intercept: run.Record})
	return run
}

// steppedRun is a call of the original in which inexact operations have taken over the results of their partners.
type steppedRun struct {
	trace   *trace.Trace
	seen    observation
	failure *interp.Fault
	taken   map[trace.Key]*interp.Tensor
	// loose is set if an inexact operation has kept its own result.
	loose bool
}

// inexactResult is a float result of an operation that may round in more than one way.
type inexactResult struct {
	trace.Key
	*interp.Tensor
	// allowance computes that when it is first asked for.
	allowance func() rounding.Allowance
}

// callRounding calls the original. Each inexact result is replaced by what choose returns, and then `after`
// sees all results. The scalars of compiled loops have no partners, and only `inLoops` sees their operations.
func (j *judge) callRounding(
	args []*interp.Tensor, choose func(inexactResult) *interp.Tensor, after func(*interp.Step, []*interp.Tensor),
	inLoops func(*ir.Op) interp.Rounder,
) (observation, *interp.Fault) {
	turns, spare := trace.Turns{}, interp.NewMachine(j.original.Module, j.changed.limits)
	defer func() { j.original.work += spare.Work() }()
	scalars := func(op *ir.Op) interp.Rounder {
		if inLoops == nil || j.share >= 0 || !rounding.IsInexactScalar(op) {
			return nil
		}
		return inLoops(op)
	}
	return j.original.call(args, interp.Hooks{Rounding: scalars, Intercept: func(s *interp.Step, results []*interp.Tensor) {
		if rounding.IsInexact(s.Op) {
			for i, t := range results {
				allowance := sync.OnceValue(func() rounding.Allowance {
					const workPerElement = 16
					j.original.work += workPerElement * float64(t.Len())
					return j.limited(rounding.Allow(spare, s, i, t))
				})
				if t.Elem.IsFloat() {
					results[i] = choose(inexactResult{turns.Next(s.Result(i)), t, allowance})
				}
			}
		}
		after(s, results)
	}})
}

// limited keeps only the freedom of sums that may overflow, if the user has given a tolerance.
func (j *judge) limited(a rounding.Allowance) rounding.Allowance {
	for i := 0; j.share >= 0 && i < len(a); i++ {
		if a[i] != rounding.Any {
			a[i] = 0
		}
	}
	return a
}

func (j *judge) inStep(args []*interp.Tensor, theirs tracedRun, partners pairing) *steppedRun {
	run := &steppedRun{
		trace: trace.New(j.original.Op, args, j.original.limits.Memory/4), taken: map[trace.Key]*interp.Tensor{},
	}
	run.seen, run.failure = j.callRounding(args, func(r inexactResult) *interp.Tensor {
		partner := theirs.At(trace.Key{Static: partners[r.Static], Turn: r.Turn})
		if partner == nil || !r.admits(partner.Tensor) {
			run.loose = true
			return r.Tensor
		}
		run.taken[r.Key] = partner.Reshaped(r.Shape...)
		return run.taken[r.Key]
	}, run.trace.Record, func(*ir.Op) interp.Rounder {
		run.loose = true
		return nil
	})
	return run
}

func (r inexactResult) admits(other *interp.Tensor) bool {
	return other.Elem == r.Elem && other.Len() == r.Len() &&
		(bytes.Equal(other.Bytes(), r.Bytes()) || r.allowance().Admits(r.Tensor, other))
}

// shaken calls the original with each result that has not been taken over off by its allowance.
func (j *judge) shaken(args []*interp.Tensor, steps *steppedRun, shake int) (observation, *interp.Fault) {
	salt := uint64(0)
	return j.callRounding(args, func(r inexactResult) *interp.Tensor {
		if taken := steps.taken[r.Key]; taken != nil && slices.Equal(taken.Shape, r.Shape) {
			return taken
		}
		salt++
		return r.allowance().Shake(r.Tensor, shake, salt)
	}, func(*interp.Step, []*interp.Tensor) {}, func(op *ir.Op) interp.Rounder {
		salt++
		return rounding.ShakeScalar(op, shake, salt)
	})
}
