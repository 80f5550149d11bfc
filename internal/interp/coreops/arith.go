// Package coreops gives their meaning to the operations of MLIR's general dialects: func, arith,
// math, index, affine, vector, tensor, quant, ub, scf, cf and ml_program, and to IREE's util and check.
package coreops

import (
	"slices"

	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/index"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/ub"
	"tosa-opt/internal/dialect/util"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

type (
	step   = interp.Step
	tensor = interp.Tensor
)

func init() {
	for def := range ir.DefinitionsIn("arith") {
		interp.DefineElementwise(def, func(op *ir.Op) []interp.Formula { return formulas(promisingKernel(op), arith.SecondKernel(op)) })
	}
	for def := range ir.DefinitionsIn("math") {
		interp.DefineElementwise(def, func(op *ir.Op) []interp.Formula { return formulas(math.Kernel(op), math.SecondKernel(op)) })
	}
	for def, formula := range map[*ir.OpDef]interp.Formula{
		arith.Select: {Kernel: scalar.Select, Selects: true},
		index.Mul:    {Kernel: scalar.MulI},
		index.RemU:   {Kernel: scalar.RemUI},
	} {
		interp.DefineFormula(def, formula)
	}
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{
		arith.Constant: constant, index.Constant: constant, util.UnfoldableConstant: constant,
		affine.Apply: evaluate(slices.Min), affine.Min: evaluate(slices.Min), affine.Max: evaluate(slices.Max),
	})
	interp.Define(ub.Poison, interp.Single(poison))
	interp.Define(util.OptimizationBarrier, interp.PassThrough)
	interp.Define(builtin.UnrealizedCast, recast)
}

// formulas returns one for each kernel up to the first that is nil.
func formulas(kernels ...scalar.Kernel) (list []interp.Formula) {
	for _, kernel := range kernels {
		if kernel == nil {
			break
		}
		list = append(list, interp.Formula{Kernel: kernel, Poisons: true})
	}
	return list
}

func constant(s *step) *tensor { return s.Constant(s.Attr(0)) }

func poison(s *step) *tensor {
	if s.Type().IsShaped() && !s.Type().IsStatic() {
		s.Unsupportedf("nothing gives its shape")
	}
	return s.Poison()
}

// evaluate returns the semantics of an operation that picks one of the results of an affine map.
func evaluate(pick func([]int64) int64) func(*step) *tensor {
	return func(s *step) *tensor {
		m, inputs := affine.MapOf(s.Op), interp.Convert[int64](numbers(s.In))
		results := make([]int64, len(m.Results))
		for i, expr := range m.Results {
			var ok bool
			results[i], ok = expr.Eval(inputs[:m.NumDims], inputs[m.NumDims:])
			s.Require(ok, "it divides by a number that is not positive")
		}
		return interp.Index(int(pick(results)))
	}
}

// numbers returns the values of scalar integers.
func numbers(scalars []*tensor) []int {
	list := make([]int, len(scalars))
	for i, t := range scalars {
		list[i] = t.Int(0)
	}
	return list
}

func recast(s *step) []*tensor {
	if len(s.In) != s.NumResults() {
		s.Unsupportedf("it joins or splits values")
	}
	results := make([]*tensor, len(s.In))
	for i, t := range s.In {
		from, to := s.Operand(i).Type(), s.Result(i).Type()
		var ok bool
		if results[i], ok = interp.Recast(t, from, to); !ok {
			s.Unsupportedf("nothing says how '%s' becomes '%s'", from, to)
		}
	}
	return results
}
