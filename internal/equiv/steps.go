package equiv

import (
	"cmp"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
)

// discontinuousOps are the operations outside TOSA that round or decide.
// Their results jump, and a wrong one often differs only at the jumps.
var discontinuousOps = []*ir.OpDef{
	arith.CmpI, arith.CmpF, arith.FPToSI, arith.FPToUI, arith.SIToFP, arith.UIToFP, arith.TruncF,
	arith.DivSI, arith.DivUI, arith.ShRSI, arith.ShRUI,
	math.Floor, math.Ceil, math.Round, math.RoundEven, math.Trunc,
}

func isDiscontinuous(op *ir.Op) bool {
	switch tosa.NumericsOf(op).Jumps {
	case tosa.Always:
		return true
	case tosa.OnIntegers:
		return !op.Type().Scalar().IsFloat()
	default:
		return slices.Contains(discontinuousOps, op.Def)
	}
}

// stepsIn returns the results of the layers that round or decide.
func stepsIn(root *ir.Op) (steps []*ir.Value) {
	for op := range root.Nested() {
		if !isDiscontinuous(op) {
			continue
		}
		for !trace.IsLayer(op) {
			op = op.Parent()
		}
		steps = append(steps, op.Results()...)
	}
	return steps
}

// canStraddle reports whether there is a jump to look for, in a function that is quick enough for the dozens of
// runs that it takes.
func (s *source) canStraddle(attempts int) bool {
	const mostWorkPerAttempt = 2e5
	return len(s.steps) > 0 && len(s.kept) > 0 && s.original.work < mostWorkPerAttempt*float64(attempts)
}

// bisectToThreshold moves two inputs towards each other by bisection, until they are neighbours on both sides of a
// jump in the original.
// That finds thresholds and the ties of roundings through any arithmetic that comes before them.
func (s *source) bisectToThreshold(near, far []*interp.Tensor) (_, _ []*interp.Tensor) {
	step := pick(s.random, s.steps)
	start, end := s.valueOf(step, near), s.valueOf(step, far)
	if start == nil || end == nil {
		return near, far
	}
	d := interp.Compare(end, start, interp.Tolerance{})
	if d == nil || d.Count == 0 {
		return near, far
	}
	// In an elementwise function each element can find a jump of its own. Half of the searches assume that.
	watched, separately := pick(s.random, d.First), s.random.IntN(2) == 0
	const mostHalvings = 65
	for range mostHalvings {
		middle, moved := s.between(near, far)
		if !moved {
			break
		}
		reached := s.valueOf(step, middle)
		for k, p := range s.params {
			for i := 0; p.fixed == nil && i < middle[k].Len(); i++ {
				element, side := watched, far[k]
				if separately && middle[k].Len() == start.Len() {
					element = i
				}
				if reached != nil && reached.Len() == start.Len() && reached.At(element) == start.At(element) {
					side = near[k]
				}
				side.Set(i, middle[k].At(i))
			}
		}
	}
	return near, far
}

// between returns the input halfway between two, and whether that is a new one.
func (s *source) between(near, far []*interp.Tensor) (middle []*interp.Tensor, moved bool) {
	for k, p := range s.params {
		t := interp.NewTensor(p.drawnAs, near[k].Shape...)
		from, to := near[k].Converted(p.drawnAs), far[k].Converted(p.drawnAs)
		for i := range t.Len() {
			a, b := inputs.Ordinal(t.Elem, from.At(i)), inputs.Ordinal(t.Elem, to.At(i))
			half := a>>1 + b>>1 + a&b&1
			t.Set(i, inputs.FromOrdinal(t.Elem, half))
			moved = moved || half != a && half != b
		}
		middle = append(middle, cmp.Or(p.fixed, t.Converted(p.elem)))
	}
	return middle, moved
}

// valueOf returns the first tensor that a value of the original gets for an input, or nil.
func (s *source) valueOf(v *ir.Value, args []*interp.Tensor) (t *interp.Tensor) {
	_, _ = s.original.call(args, interp.Hooks{OnResults: func(op *ir.Op, results []*interp.Tensor) {
		if op == v.Op() && t == nil {
			t = copyOf(results[v.Index()])
		}
	}})
	return t
}
