package rounding

import (
	"math"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// estimate is the allowance of one result while a rule adds it up. A rule learns what it needs, such as the
// sum of the terms' magnitudes, by running the operation itself on other operands.
type estimate struct {
	*interp.Step
	spare  *interp.Machine
	index  int
	result *interp.Tensor
	errors Allowance
}

func (e *estimate) value(i int) float64 { return e.result.Elem.Float(e.result.At(i)) }

func (e *estimate) epsilon() float64 { return e.result.Elem.Format.Epsilon() }

// floatInputs returns the values that the operation reads and that hold floats.
func (e *estimate) floatInputs() (values []*ir.Value) {
	for _, v := range trace.Inputs(e.Op) {
		if e.Of(v).Elem.IsFloat() {
			values = append(values, v)
		}
	}
	return values
}

// with returns the result for operands of which some are replaced, or the real one if that is undefined.
func (e *estimate) with(replaced map[*ir.Value]*interp.Tensor) *interp.Tensor {
	for _, v := range trace.Inputs(e.Op) {
		if replaced[v] == nil {
			replaced[v] = e.Of(v)
		}
	}
	results, err := e.spare.Evaluate(e.Op, replaced)
	if err != nil {
		return e.result
	}
	return results[e.index]
}

// withAll returns the result for a function of every float operand.
func (e *estimate) withAll(f func(float64) float64) *interp.Tensor {
	replaced := map[*ir.Value]*interp.Tensor{}
	for _, v := range e.floatInputs() {
		replaced[v] = mapped(e.Of(v), f)
	}
	return e.with(replaced)
}

func mapped(t *interp.Tensor, f func(float64) float64) *interp.Tensor {
	result := interp.NewTensor(t.Elem, t.Shape...)
	for i := range t.Len() {
		result.Set(i, t.Elem.FromFloat(f(t.Elem.Float(t.At(i)))))
	}
	return result
}

// addUlps allows each finite element some units in its last place, and at least so much in absolute terms.
func (e *estimate) addUlps(units, least float64) {
	format := e.result.Elem.Format
	if format.Width() <= 8 { // such a unit is an eighth or more
		units, least = 1, 0
	}
	smallest, share := format.SmallestNormal(), units*format.Epsilon()
	for i := range e.errors {
		if size := math.Abs(e.value(i)); size <= math.MaxFloat64 {
			const exponentOnly = 0x7FF << 52
			e.errors[i] += max(share*math.Float64frombits(math.Float64bits(max(size, smallest))&exponentOnly), least)
		}
	}
}

// addSensitivity allows what an error of some epsilons in each operand would do to the result.
func (e *estimate) addSensitivity(epsilons float64) {
	for _, v := range e.floatInputs() {
		operand := e.Of(v)
		if operand.Elem.Width <= 8 {
			continue
		}
		factor := 1 - epsilons*operand.Elem.Format.Epsilon()
		nudged := e.with(map[*ir.Value]*interp.Tensor{
			v: mapped(operand, func(x float64) float64 { return x * factor }),
		})
		for i := range e.errors {
			// A step to NaN leaves the domain, as from acosh(1); that says nothing about the error inside it.
			if !math.IsNaN(nudged.Elem.Float(nudged.At(i))) {
				e.errors[i] += Distance(e.result, nudged, i)
			}
		}
	}
}

// addSum allows the error of adding terms in any order, given the sum of their magnitudes and their number.
//
// Each addition may be off by half an epsilon of that sum. In a long sum such errors mostly cancel, and grow
// with the root of the number, unless the terms have one sign; then the sum itself is as large as they are.
func (e *estimate) addSum(accumulator *scalar.Format, magnitude, count func(i int) float64) {
	largest, underflow := largestOf(e.result.Elem.Format), 0.0
	if accumulator.Width() < e.result.Elem.Format.Width() {
		largest, underflow = largestOf(accumulator), accumulator.SmallestNormal()
	}
	if isScaled(e.Result(0)) {
		largest /= Headroom(e.result.Elem.Format)
	}
	for i := range e.errors {
		total, n, size := magnitude(i), count(i), math.Abs(e.value(i))
		if math.IsNaN(total) && math.IsNaN(size) {
			continue // a term is NaN, and so is the sum in every order
		}
		allowed := accumulator.Epsilon() * (min(n/2*total, 2*math.Sqrt(n)*total+n/4*size) + n*underflow)
		if n > 1 && e.result.Elem.Width > 8 {
			allowed = max(allowed, e.epsilon()/2*total) // partial sums may be kept in the result's type
		}
		e.errors[i] += allowed
		if !(total+allowed <= largest) {
			e.errors[i] = Any
		}
	}
	e.addUlps(basicUlps, 0)
}

// freeUnlessFinite lets every element be anything if an operand holds an infinity or NaN, and reports that.
// It is for operations that may multiply by zeros which are not in their definition, such as padding.
func (e *estimate) freeUnlessFinite() bool { return e.freeUnlessWithin(0, math.MaxFloat64) }

// freeUnlessWithin does the same for any magnitude outside a range, zero aside.
func (e *estimate) freeUnlessWithin(least, greatest float64) bool {
	for _, v := range e.floatInputs() {
		for t, i := e.Of(v), 0; i < t.Len(); i++ {
			if size := math.Abs(t.Elem.Float(t.At(i))); size != 0 && !(least <= size && size <= greatest) {
				for i := range e.errors {
					e.errors[i] = Any
				}
				return true
			}
		}
	}
	return false
}

func largestOf(f *scalar.Format) float64 { return f.Decode(f.Largest()) }

// magnitudesOf returns a reader of the absolute values of a tensor's floats.
func magnitudesOf(t *interp.Tensor) func(i int) float64 {
	return func(i int) float64 { return math.Abs(t.Elem.Float(t.At(i))) }
}

func always(x float64) func(int) float64 { return func(int) float64 { return x } }
