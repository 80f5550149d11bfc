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
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

type (
	step   = interp.Step
	tensor = interp.Tensor
)

func init() {
	for def := range ir.DefinitionsIn("arith") {
		interp.DefineElementwise(def, arithFormulas)
	}
	for def := range ir.DefinitionsIn("math") {
		interp.DefineElementwise(def, func(op *ir.Op) []interp.Formula {
			return formulas(vectorOps[op.Def], math.Kernel(op), math.SecondKernel(op))
		})
	}
	for def := range ir.DefinitionsIn("index") {
		interp.DefineElementwise(def, func(op *ir.Op) []interp.Formula { return formulas(nil, index.Kernel(op)) })
	}
	interp.DefineFormula(arith.Select, interp.Formula{Kernel: scalar.Select, Vector: simd.Select, Selects: true})
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{
		arith.Constant: constant, index.Constant: constant, util.UnfoldableConstant: constant,
		index.BoolConstant: constant, index.SizeOf: func(*step) *tensor { return interp.Index(ir.Index.Width()) },
		affine.Apply: evaluate(slices.Min), affine.Min: evaluate(slices.Min), affine.Max: evaluate(slices.Max),
	})
	interp.Define(ub.Poison, interp.Single(poison))
	interp.Define(util.OptimizationBarrier, interp.PassThrough)
	interp.Define(builtin.UnrealizedCast, recast)
}

// vectorOps stand for the kernels of the operations that lowered models spend their time in.
var vectorOps = map[*ir.OpDef]simd.Op{
	arith.AddI: simd.AddI, arith.SubI: simd.SubI, arith.MulI: simd.MulI,
	arith.AndI: simd.AndI, arith.OrI: simd.OrI, arith.XOrI: simd.XOrI,
	arith.ShLI: simd.ShLI, arith.ShRSI: simd.ShRSI, arith.ShRUI: simd.ShRUI,
	arith.MaxSI: simd.MaxSI, arith.MinSI: simd.MinSI, arith.MaxUI: simd.MaxUI, arith.MinUI: simd.MinUI,
	arith.ExtSI: simd.ExtSI, arith.IndexCast: simd.ExtSI, arith.ExtUI: simd.ExtUI,
	arith.TruncI: simd.ExtUI, arith.SIToFP: simd.SIToFP,
	arith.AddF: simd.AddF, arith.SubF: simd.SubF, arith.MulF: simd.MulF, arith.DivF: simd.DivF, arith.NegF: simd.NegF,
	arith.MaximumF: simd.MaximumF, arith.MaxNumF: simd.MaximumF,
	arith.MinimumF: simd.MinimumF, arith.MinNumF: simd.MinimumF,
	math.AbsF: simd.AbsF, math.Fma: simd.FMA,
}

func arithFormulas(op *ir.Op) []interp.Formula {
	kernel, promises := promisingKernel(op)
	vector := vectorOps[op.Def]
	switch {
	case promises || !arith.RoundsToNearestEven(op): // no vector kernel does either
		vector = nil
	case op.Def == arith.CmpI || op.Def == arith.CmpF:
		vector = simd.Comparing(kernel)
	}
	return formulas(vector, kernel, arith.SecondKernel(op))
}

// formulas returns one for each kernel up to the first that is nil. The vector operation stands for the first.
func formulas(vector simd.Op, kernels ...scalar.Kernel) (list []interp.Formula) {
	for _, kernel := range kernels {
		if kernel == nil {
			break
		}
		list = append(list, interp.Formula{Kernel: kernel, Vector: vector, Poisons: true})
		vector = nil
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
		results[i], ok = interp.Recast(t, from, to)
		if !ok {
			s.Unsupportedf("nothing says how '%s' becomes '%s'", from, to)
		}
	}
	return results
}
