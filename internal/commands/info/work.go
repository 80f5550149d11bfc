package info

import (
	"math/big"
	"slices"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
)

// work counts the multiply-adds of convolutions and matrix products, those on padding included.
type work struct {
	known  infer.Known
	counts map[*ir.Op]*big.Int // of functions; nil while one is being counted
	called map[*ir.Op]bool     // other than by a recursion
	tables map[*ir.Op]*ir.SymbolTable
	// guessed is set once an unknown size has been taken for 1, or a loop, a branch or a recursion has been taken once.
	guessed bool
}

func newWork() *work {
	return &work{counts: map[*ir.Op]*big.Int{}, called: map[*ir.Op]bool{}, tables: map[*ir.Op]*ir.SymbolTable{}}
}

// uncalled returns the work in a module, or in a member of one, that no caller has.
// All functions must have been counted.
func (w *work) uncalled(op *ir.Op) *big.Int {
	sum := new(big.Int)
	switch {
	case op.Has(ir.HasSymbols) && op.Body() != nil:
		for member := range op.Body().Ops() {
			sum.Add(sum, w.uncalled(member))
		}
	case surgery.SymbolOf(op) == "":
		return w.ofOperation(op)
	case !w.called[op]:
		return w.of(op)
	}
	return sum
}

// of returns the work of one call of a function.
func (w *work) of(function *ir.Op) *big.Int {
	count, seen := w.counts[function]
	if !seen {
		w.counts[function] = nil
		count = w.inside(function)
		w.counts[function] = count
	} else if count == nil {
		w.guessed, count = true, new(big.Int)
	}
	return count
}

func (w *work) inside(op *ir.Op) *big.Int {
	sum := new(big.Int)
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			for inner := range block.Ops() {
				sum.Add(sum, w.ofOperation(inner))
			}
		}
		w.guessed = w.guessed || len(region.Blocks()) > 1 && sum.Sign() > 0
	}
	return sum
}

func (w *work) ofOperation(op *ir.Op) *big.Int {
	if callee := w.calleeOf(op); callee != nil {
		count := w.of(callee)
		w.called[callee] = w.called[callee] || w.counts[callee] != nil
		return count
	}
	count := w.inside(op)
	w.guessed = w.guessed || count.Sign() > 0 && surgery.Computes(op)
	if tosa.Is(op) {
		_ = w.known.Check(op, tosa.OfItsRelease) // for the sizes that it learns
	}
	if sizes := w.loopsOf(op); sizes != nil {
		for i, size := range sizes {
			if size == ir.Dynamic {
				sizes[i], w.guessed = 1, true
			}
		}
		count.Add(count, product(sizes))
	}
	return count
}

func (w *work) calleeOf(op *ir.Op) *ir.Op {
	if op.Def != fn.Call {
		return nil
	}
	scope := op.SymbolScope()
	if w.tables[scope] == nil {
		w.tables[scope] = ir.Symbols(scope)
	}
	return w.tables[scope].Lookup(fn.Callee(op))
}

// loopsOf returns the trip counts of the loops around an operation's multiply-add, or nil if it has none.
func (w *work) loopsOf(op *ir.Op) []int64 {
	sizes := func(v *ir.Value, axes ...int) (picked []int64) {
		for _, axis := range axes {
			picked = append(picked, w.known.Shape(v).Dim(axis))
		}
		return picked
	}
	// The first two operands of a convolution are its input and its weights.
	switch op.Def {
	case tosa.Conv2D, tosa.DepthwiseConv2D:
		return append(sizes(op.Result(0), 0, 1, 2), sizes(op.Operand(1), 0, 1, 2, 3)...)
	case tosa.Conv3D:
		return append(sizes(op.Result(0), 0, 1, 2, 3), sizes(op.Operand(1), 0, 1, 2, 3, 4)...)
	case tosa.TransposeConv2D:
		return append(sizes(op.Operand(0), 0, 1, 2), sizes(op.Operand(1), 0, 1, 2, 3)...)
	case tosa.MatMul, tosa.MatMulT, tosa.MatMulTBlockScaled:
		return append(sizes(op.Result(0), 0, 1, 2), sizes(op.Operand(0), 2)...)
	}
	if !isContraction(op) {
		return nil
	}
	nest, trips := linalg.Structured{Op: op}.Nest(), []int64{}
	for loop := range nest.Iterators {
		place, _ := nest.Extent(loop)
		trips = append(trips, sizes(op.Operand(place.Operand), place.Axis)...)
	}
	return trips
}

// isContraction reports whether op is of linalg, and sums products of two inputs.
func isContraction(op *ir.Op) bool {
	if !linalg.IsStructured(op) || op.Body() == nil {
		return false
	}
	s := linalg.Structured{Op: op}
	has := func(defs ...*ir.OpDef) bool {
		return slices.ContainsFunc(slices.Collect(op.Body().Ops()), func(inner *ir.Op) bool {
			return slices.Contains(defs, inner.Def)
		})
	}
	return s.NumInputs() >= 2 && slices.Contains(s.Nest().Iterators, linalg.Reduction) &&
		has(arith.MulF, arith.MulI) && has(arith.AddF, arith.AddI)
}
