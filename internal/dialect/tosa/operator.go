// Package tosa defines the Tensor Operator Set Architecture as LLVM 22 spells it: its operators, types and attributes,
// and constructors for the code that rewrites them.
//
// Each file ops_*.go is the home of a family of operators. It holds their definitions, their views, and their shape
// functions. A view such as Convolution wraps an operation and names its operands and attributes. A shape function
// gives the sizes of the results, and holds the conditions of the specification.
//
// The more lenient checks of mlir-opt are in package verify, folds in package simplify, and shape inference in package infer.
package tosa

import (
	"iter"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const dialectName = "tosa"

// Is reports whether op belongs to TOSA.
func Is(op *ir.Op) bool { return op.Def.Dialect == dialectName }

// Operator is what an operation of TOSA has beyond its ir.OpDef.
type Operator struct {
	// Since is the LLVM release that brought the operator, or 0 if every release that is read has it.
	Since  int
	Family Family
	Types  *Support
	shape  shapeFunction
	// Parameters is how many of its last operands must be constants, unless the target has the extension `dynamic`.
	Parameters int
}

// The values of Since for an operator that every release has, and for one that LLVM 22 lacks.
const always, later = 0, 23

// HasShapeFunction reports whether the operator gives sizes to ResultShape and conditions to Check.
func (o Operator) HasShapeFunction() bool { return o.shape != nil }

// Family is a set of the traits by which passes choose operators.
type Family uint8

// The traits of operators.
const (
	// Elementwise is what MLIR calls an elementwise operator, which Mul, Cast, Rescale and Table are not.
	Elementwise  Family = 1 << iota
	Broadcasting        // it has several data operands, whose sizes of 1 stretch to the result's
	Comparing           // it gives a boolean for each element
	Reducing            // it combines the elements along an axis, and leaves that with size 1
	OnShapes            // it computes a shape from others
)

var operators ir.OpTable[Operator]

// OperatorOf returns the operator with a definition. For any other definition, all its fields are zero.
func OperatorOf(def *ir.OpDef) Operator { return operators.Get(def) }

// Has reports whether op is an operator with any of the traits.
func Has(op *ir.Op, traits Family) bool { return operators.Get(op.Def).Family&traits != 0 }

// Operators yields the operators that have all of the traits.
func Operators(traits Family) iter.Seq[*ir.OpDef] {
	return func(yield func(*ir.OpDef) bool) {
		for def := range ir.DefinitionsIn(dialectName) {
			if operators.Get(def).Family&traits == traits && !yield(def) {
				return
			}
		}
	}
}

// define registers an operator in the usual custom form, unless it has one of its own or is a constant tensor.
func define(name string, def ir.OpDef, operator Operator) *ir.OpDef {
	def.Name = dialectName + "." + name
	if def.Syntax == nil && name != "const" {
		def.Syntax = syntax.Functional
	}
	made := ir.Define(def)
	operators.Set(made, operator)
	return made
}

// pure is define for an operator without effects.
func pure(name string, def ir.OpDef, operator Operator) *ir.OpDef {
	def.Traits |= ir.Pure
	return define(name, def, operator)
}

func output(t *ir.TypeConstraint) []ir.Slot { return ir.Slots(t, "output") }

// MovesData reports whether each element of the result of op is one of its operands'.
func MovesData(op *ir.Op) bool {
	return slices.Contains([]*ir.OpDef{Identity, Reshape, Reverse, Slice, Tile, Transpose, Concat, Pad, Gather, RowGather, Scatter}, op.Def)
}
