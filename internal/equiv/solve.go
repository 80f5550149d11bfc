package equiv

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// solved gives the dynamic sizes one after another a value that breaks no condition of a TOSA operator, as
// far as the sizes so far show. It returns nil at a dead end; another order may get past that.
func (s *sizer) solved() shapes {
	type place struct{ param, axis int }
	var open []place
	partial := make([]tosa.Shape, len(s.params))
	for i, p := range s.params {
		partial[i] = slices.Clone(p.shape)
		if p.unranked {
			partial[i] = slices.Repeat([]int64{ir.Dynamic}, pick(s.random, s.ranks))
		}
		for axis, size := range partial[i] {
			if size == ir.Dynamic {
				open = append(open, place{i, axis})
			}
		}
	}
	if len(open) == 0 || !s.canRun(partial) {
		return nil
	}
	for _, i := range s.random.Perm(len(open)) {
		size := &partial[open[i].param][open[i].axis]
		if !slices.ContainsFunc(s.candidates(), func(n int) bool { *size = int64(n); return s.canRun(partial) }) {
			return nil
		}
	}
	guess := make(shapes, len(partial))
	for i, shape := range partial {
		guess[i] = interp.Convert[int](shape)
	}
	return guess
}

// candidates returns sizes in the order to try them: small ones at random, those of the types, and then all up to a
// large picture's.
func (s *sizer) candidates() []int {
	const small, large = 6, 300
	sizes := s.random.Perm(small)
	for i := range sizes {
		sizes[i]++
	}
	sizes = append(sizes, s.sizes...)
	for n := small + 1; n <= large; n++ {
		sizes = append(sizes, n)
	}
	return sizes
}

// canRun reports whether no operator refuses arguments of which some sizes are known.
// After a second or so of asking, it says no.
func (s *sizer) canRun(partial []tosa.Shape) bool {
	const mostChecks = 1e6
	var known infer.Known
	for i, arg := range s.function.Body().Args() {
		if arg.Type().IsTensor() {
			known.Learn(arg, partial[i])
		}
	}
	for op := range s.function.Body().Ops() {
		s.checks++
		if s.checks > mostChecks || tosa.Is(op) && known.Check(op, tosa.OfItsRelease) != nil {
			return false
		}
	}
	return true
}
