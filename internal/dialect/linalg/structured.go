// Package linalg defines MLIR's linalg dialect: operations that run a body once for
// each point of a nest of loops. All of them can be read through one view, Structured.
package linalg

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/syntax"
)

// IteratorType says whether a loop is parallel or a reduction.
var IteratorType = syntax.DefineEnum("linalg.iterator_type", "Iterator type", "parallel", "reduction")

// The cases of IteratorType.
var (
	Parallel  = IteratorType.Case("parallel")
	Reduction = IteratorType.Case("reduction")
)

// Nest is the loop nest of a structured operation. Its slices may be shared: do not change them.
type Nest struct {
	// Maps holds an affine map for each operand, from the loops to its indices.
	Maps []*ir.Attr
	// Iterators holds Parallel or Reduction for each loop.
	Iterators []*ir.Attr
}

// Structured is a view of any operation for which IsStructured holds. Its operands are its inputs
// and then its inits, and it has a result for each init that is a tensor. At each point of the nest, its
// body takes the element of each operand that the maps select, and yields the new elements of the inits.
type Structured struct{ *ir.Op }

// structure is what tells one kind of structured operation from another.
type structure struct {
	numInits func(*ir.Op) int
	nest     func(*ir.Op) Nest
}

var (
	structures     ir.OpTable[structure]
	structuredDefs []*ir.OpDef
)

// define completes and registers a kind of structured operation. Its own check runs before the common ones.
func define(def ir.OpDef, s structure) *ir.OpDef {
	def.Results = []ir.Slot{ir.Many(ir.RankedTensor, "result_tensors")}
	def.Regions, def.VerifyRegions = 1, verifyStructured
	def.Traits |= ir.RecursiveEffects | ir.SingleBlock
	if def.Traits&ir.ImpliedRegions != 0 {
		def.Traits |= ir.Local
	}
	made := ir.Define(def)
	structures.Set(made, s)
	structuredDefs = append(structuredDefs, made)
	return made
}

// IsStructured reports whether op is one of StructuredDefs.
func IsStructured(op *ir.Op) bool { return structures.Get(op.Def).nest != nil }

// StructuredDefs returns every kind of structured operation. The slice is shared: do not change it.
func StructuredDefs() []*ir.OpDef { return structuredDefs }

// NumInputs returns how many operands are only read.
func (s Structured) NumInputs() int { return s.NumOperands() - structures.Get(s.Def).numInits(s.Op) }

// Inits returns the operands that the results start from.
func (s Structured) Inits() ir.Uses { return s.Operands()[s.NumInputs():] }

// Nest returns the loops, and how they index the operands.
func (s Structured) Nest() Nest { return structures.Get(s.Def).nest(s.Op) }

// Place is one axis of one operand.
type Place struct{ Operand, Axis int }

// Extent returns the first axis that a loop runs along by itself, whose size is the loop's
// trip count. In an operation that has passed the verifier, each loop has one.
func (n Nest) Extent(loop int) (Place, bool) {
	for operand, m := range n.Maps {
		if axis := slices.Index(m.AffineMap().Results, affine.Dim(loop)); axis >= 0 {
			return Place{operand, axis}, true
		}
	}
	return Place{}, false
}

// Iterators returns the iterators of a nest whose listed loops are reductions.
func Iterators(loops int, reductions ...int) []*ir.Attr {
	iterators := slices.Repeat([]*ir.Attr{Parallel}, loops)
	for _, loop := range reductions {
		iterators[loop] = Reduction
	}
	return iterators
}

// elementOf returns the type that the body sees of an operand. To linalg, a vector is a scalar.
func elementOf(t *ir.Type) *ir.Type {
	if t.IsVector() {
		return t
	}
	return t.Elem()
}

func shapeOf(t *ir.Type) []int64 {
	if t.IsVector() {
		return nil
	}
	return t.Shape()
}

func tensorTypes(values []*ir.Value) []*ir.Type {
	return slices.DeleteFunc(ir.TypesOf(values), func(t *ir.Type) bool { return !t.IsTensor() })
}

func oneInit(*ir.Op) int { return 1 }
