package rounding

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	mathops "tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/vector"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// rule adds up the allowance of a result that holds floats.
type rule func(*estimate)

// basicUlps is the allowance of an operation that IEEE 754 rounds correctly. It leaves room
// for fusing and regrouping such operations, and for computing them in a wider type.
const basicUlps = 2

// rules lists the inexact operations. All others, casts and comparisons among them, must be exact.
var rules ir.OpTable[rule]

// byPrecision has the rule for each inexact class of TOSA's operators.
var byPrecision = map[tosa.Precision]rule{
	tosa.Rounded:     rounded,
	tosa.TwoTermSum:  addition,
	tosa.Elementary:  function(4, 0),
	tosa.ThroughZero: function(4, 1),
	tosa.LongSum:     sum,
	tosa.WindowedSum: convolution,
	tosa.BlockSum:    function(4, 0),
	tosa.Mean:        mean,
	tosa.Product:     product,
	tosa.Fourier:     fourier,
	tosa.Blend:       blend,
}

func init() {
	for def := range tosa.Operators(0) {
		rules.Set(def, byPrecision[tosa.OperatorOf(def).Numerics.Precision])
	}
	for precision, defs := range map[tosa.Precision][]*ir.OpDef{
		tosa.Rounded:    {arith.MulF, arith.DivF, mathops.Sqrt, mathops.Rsqrt, spirv.FMul, spirv.FDiv},
		tosa.TwoTermSum: {arith.AddF, arith.SubF, spirv.FAdd, spirv.FSub},
		tosa.LongSum:    {mathops.Fma, vector.FMA},
		tosa.Elementary: {mathops.Exp, mathops.Exp2, mathops.Cosh, mathops.Cbrt, linalg.Softmax},
		tosa.ThroughZero: {
			mathops.Tanh, mathops.Log, mathops.Log2, mathops.Log10, mathops.Log1p, mathops.ExpM1,
			mathops.Sin, mathops.Cos, mathops.Sincos, mathops.Tan, mathops.Asin,
			mathops.Acos, mathops.Atan, mathops.Atan2,
			mathops.Sinh, mathops.Asinh, mathops.Acosh, mathops.Atanh, mathops.Erf, mathops.Erfc,
		},
	} {
		for _, def := range defs {
			rules.Set(def, byPrecision[precision])
		}
	}
	rules.Set(mathops.PowF, function(8, 0))
	rules.Set(mathops.FPowI, function(8, 0))
}

// ruleOf returns nil for an operation that is exact.
func ruleOf(op *ir.Op) rule {
	if !slices.ContainsFunc(op.ResultTypes(), func(t *ir.Type) bool { return t.Scalar().IsFloat() }) {
		return nil
	}
	switch {
	case linalg.IsStructured(op):
		return ruleOfBody(op)
	case op.Def == tosa.Resize && tosa.ResizeOp{Op: op}.Mode() != tosa.Bilinear:
		return nil
	case op.Def == vector.Reduction:
		return map[string]rule{"add": sum, "mul": product}[op.Attr(0).Body()]
	default:
		return rules.Get(op.Def)
	}
}

func rounded(e *estimate) {
	e.addUlps(basicUlps, 0)
	if e.Def == tosa.Mul && isRegrouped(e.Result(0)) {
		e.freeOverflows()
	}
}

// function is the rule of exp and its kin. Their error grows with their slope, and they may underflow early.
// The floor is an absolute error, in epsilons.
func function(ulps, floor float64) rule {
	return func(e *estimate) {
		e.addUlps(ulps, max(floor*e.epsilon(), e.result.Elem.Format.SmallestNormal()))
		e.addSensitivity(1)
	}
}

// addition is a sum of two terms, since either may be part of a longer one.
func addition(e *estimate) {
	var operands [2]interp.View
	for i := range operands {
		operands[i] = e.In[i].Broadcast(e.result.Shape)
	}
	magnitude := func(i int) (total float64) {
		for _, operand := range operands {
			total += magnitudesOf(operand.Tensor)(operand.Position(i))
		}
		return total
	}
	e.addSum(e.result.Elem.Format, magnitude, always(2))
	for i := range e.errors {
		if magnitude(i) == 0 { // two zeros have one sum, down to its sign
			e.errors[i] = 0
		}
	}
}

func sum(e *estimate) { e.addTerms(e.result.Elem.Format) }

func convolution(e *estimate) {
	accumulator := tosa.Convolution{Op: e.Op}.AccType().Scalar().Format
	least := 0.0
	greatest := math.MaxFloat64
	if accumulator.Width() < e.In[0].Elem.Width { // the operands may be narrowed to it
		least, greatest = accumulator.SmallestNormal(), largestOf(accumulator)
	}
	if e.freeUnlessWithin(least, greatest) {
		e.keepNaNOfInput()
	} else {
		e.addTerms(accumulator)
	}
}

// keepNaNOfInput allows nothing to the elements of a convolution whose window holds a NaN.
// Padding cannot make those a number.
func (e *estimate) keepNaNOfInput() {
	c, zero := tosa.Convolution{Op: e.Op}, func(float64) float64 { return 0 }
	if c.Input() == c.Weight() {
		return
	}
	reached := e.with(map[*ir.Value]*interp.Tensor{
		c.Weight(): mapped(e.Of(c.Weight()), zero),
		c.Input(): mapped(e.Of(c.Input()), func(x float64) float64 {
			return min(math.Abs(x), 0)
		}), // which keeps only NaN
	})
	for i := range e.errors {
		if reached != e.result && math.IsNaN(reached.Number(i)) {
			e.errors[i] = 0
		}
	}
}

// addTerms is addSum for an operation that adds up its operands or their products. Terms that are zero do not count.
func (e *estimate) addTerms(accumulator *scalar.Format) {
	if e.Def == tosa.ReduceSum && accumulator == scalar.BF16 {
		accumulator = scalar.F32
	}
	counts := e.withAll(func(x float64) float64 { return float64(scalar.FromBool(x != 0)) })
	most := float64(e.In[0].Len() + 1) // a narrow type may overflow while it counts
	e.addSum(accumulator, magnitudesOf(e.withAll(math.Abs)), func(i int) float64 {
		return min(counts.Elem.Float(counts.At(i)), most)
	})
}

func mean(e *estimate) {
	pool := tosa.Pool{Op: e.Op}
	count := float64(e.In[0].Shape[tosa.HeightAxis] * e.In[0].Shape[tosa.WidthAxis])
	if !pool.IsAdaptive() {
		count = min(count, float64(ir.NumElements(pool.Kernel())))
	}
	e.addSum(pool.AccType().Scalar().Format, magnitudesOf(e.withAll(math.Abs)), always(count))
}

// product may overflow in some order if its large factors do, and underflow if its small ones do.
func product(e *estimate) {
	large := magnitudesOf(e.withAll(func(x float64) float64 { return max(math.Abs(x), 1) }))
	small := magnitudesOf(e.withAll(func(x float64) float64 {
		return min(math.Abs(x), 1) + float64(scalar.FromBool(x == 0))
	}))
	e.addUlps(basicUlps+float64(e.In[0].Len()/max(e.result.Len(), 1)), 0)
	for i := range e.errors {
		if math.IsInf(large(i), 0) || small(i) < e.result.Elem.Format.SmallestNormal() {
			e.errors[i] = Any
		}
	}
}

// fourier sums a whole image for each element, with sines whose angles have errors of their own.
func fourier(e *estimate) {
	if e.freeUnlessFinite() || e.result.Len() == 0 {
		return
	}
	const angleTerms = 32
	images, height, width := e.In[0].Shape[0], e.In[0].Shape[1], e.In[0].Shape[2]
	totals := make([]float64, images)
	for _, t := range e.In {
		for i := range t.Len() {
			totals[i/(height*width)] += magnitudesOf(t)(i)
		}
	}
	count := angleTerms + (height+width)*(height+width)
	e.addSum(e.result.Elem.Format, func(i int) float64 {
		return totals[i/(e.result.Len()/images)]
	}, always(float64(count)))
}

// blend is bilinear resizing. Its weights have absolute errors, so a large neighbour counts however little it weighs.
func blend(e *estimate) {
	if e.freeUnlessFinite() {
		return
	}
	const terms = 8
	greatest := 0.0
	for i := range e.In[0].Len() {
		greatest = max(greatest, magnitudesOf(e.In[0])(i))
	}
	e.addSum(e.result.Elem.Format, always(greatest), always(terms))
}

// ruleOfBody is for an operation of linalg, and follows the inexact operations in its body.
func ruleOfBody(op *ir.Op) rule {
	var inexact []*ir.OpDef
	for inner := range op.Nested() {
		if rules.Get(inner.Def) != nil {
			inexact = append(inexact, inner.Def)
		}
	}
	if len(inexact) == 0 {
		return nil
	}
	return func(e *estimate) {
		reduces := slices.Contains(linalg.Structured{Op: op}.Nest().Iterators, linalg.Reduction)
		adds := slices.Contains(inexact, arith.AddF)
		switch basic := !slices.ContainsFunc(inexact, func(def *ir.OpDef) bool { return def.Dialect != "arith" }); {
		case reduces && adds:
			sum(e)
		case reduces && basic:
			product(e)
		case basic:
			e.addUlps(basicUlps*float64(len(inexact)), 0)
			e.addSensitivity(1)
		default:
			function(4*float64(len(inexact)), 1)(e)
		}
	}
}
