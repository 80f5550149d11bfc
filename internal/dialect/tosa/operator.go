// Package tosa defines the Tensor Operator Set Architecture as the newest LLVM has it: its operators, types and
// attributes, and constructors for the code that rewrites them.
//
// Each file ops_*.go is the home of a family of operators. It holds their definitions, their views, and their shape
// functions. A view such as Convolution wraps an operation and names its operands and attributes. A shape function
// gives the sizes of the results, and holds the conditions of the specification.
//
// The files verify*.go hold the checks that mlir-opt makes as it reads, in its order and with its words. They let
// much pass that the specification forbids, since users' tests rely on that. Folds are in package simplify, and
// shape inference is in package infer.
package tosa

import (
	"cmp"
	"iter"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const dialectName = "tosa"

// Is reports whether op belongs to TOSA.
func Is(op *ir.Op) bool { return op.Def.Dialect == dialectName }

// Operator is what an operation of TOSA has beyond its ir.OpDef. Passes, codecs and tests derive from it all that
// they know of an operator, except for its values and its lowering. Only Family and Parameters may be zero.
type Operator struct {
	// Since is the LLVM release that brought the operator.
	Since  int
	Family Family
	// Parameters is how many of its last operands must be constants, unless the target has the extension `dynamic`.
	Parameters int
	Types      *Support
	shape      shapeFunction
	// Rules are named, so that an older release can waive them.
	Rules    []*ir.Rule
	Numerics Numerics
	Level    LevelChecks
	Wire     Wire
}

// always is the Since of an operator that every release has.
const always = 13

// Family is a set of the traits by which passes choose operators.
type Family uint8

// The traits of operators.
const (
	// Elementwise is what MLIR calls an elementwise operator, which Mul, Cast, Rescale and Table are not.
	Elementwise  Family = 1 << iota
	Broadcasting        // it has several data operands, whose sizes of 1 stretch to the result's
	Comparing           // it gives a boolean for each element
	Reducing            // it combines the elements along an axis, and leaves that with size 1
	Locating            // it finds the index of an element along an axis, and drops that axis
	OnShapes            // it computes a shape from others
)

// LevelChecks is a set of the limits of a level that bind an operator. That on the size of a tensor binds nearly all.
type LevelChecks uint16

// The limits.
const (
	Unchecked              LevelChecks = 1 << iota // none, not even that on sizes
	OnlySizes                                      // its ranks are fixed
	RankOfAll                                      // of each tensor and shape
	RankOfTensors                                  // of its input and its result, but not of its shapes
	RankOfCondition                                // of its first operand
	PoolWindow                                     // kernel, stride and padding
	ConvolutionWindow                              // the same, with dilation
	BlockConvolutionWindow                         // the same, as shapes
	TransposedWindow                               // kernel, stride and output padding
	Spectrum                                       // the height and width of a Fourier transform
	ResizeScale
	ListOfOperands
	CustomLists
	ControlFlow // its lists, and its depth of nesting
)

// Wire is how Arm's flatbuffers hold an operator.
type Wire struct {
	Number int
	// Fields names its attributes, and then its bodies, in the order of the schema, with spaces between them.
	Fields string
}

var notOnTheWire = Wire{Number: -1}

// inSlotOrder is the Wire of an operator whose fields are its attributes in their order.
func inSlotOrder(number int, attrs []ir.AttrSlot) Wire {
	names := make([]string, len(attrs))
	for i := range attrs {
		names[i] = attrs[i].Name
	}
	return Wire{number, strings.Join(names, " ")}
}

var (
	operators  ir.OpTable[*Operator]
	noOperator = &Operator{}
)

// OperatorOf returns the operator with a definition. For any other definition, all its fields are zero.
func OperatorOf(def *ir.OpDef) *Operator { return cmp.Or(operators.Get(def), noOperator) }

// Has reports whether op is an operator with any of the traits.
func Has(op *ir.Op, traits Family) bool { return OperatorOf(op.Def).Family&traits != 0 }

// Operators yields the operators that have all of the traits.
func Operators(traits Family) iter.Seq[*ir.OpDef] {
	return func(yield func(*ir.OpDef) bool) {
		for def := range ir.DefinitionsIn(dialectName) {
			if OperatorOf(def).Family&traits == traits && !yield(def) {
				return
			}
		}
	}
}

// define registers an operator in the usual custom form, unless it has one of its own or is a constant tensor.
func define(name string, def ir.OpDef, o Operator) *ir.OpDef {
	if o.Since == 0 || o.Types == nil || o.shape == nil || o.Rules == nil ||
		o.Numerics.Flow == 0 || o.Level == 0 || o.Wire.Number == 0 {
		panic("the definition of tosa." + name + " lacks a field of its Operator")
	}
	def.Name, def.Rules = dialectName+"."+name, o.Rules
	if def.Syntax == nil && name != "const" {
		def.Syntax = syntax.Functional
	}
	made := ir.Define(def)
	operators.Set(made, &o)
	return made
}

// pure is define for an operator without effects.
func pure(name string, def ir.OpDef, operator Operator) *ir.OpDef {
	def.Traits |= ir.Pure
	return define(name, def, operator)
}

func output(t *ir.TypeConstraint) []ir.Slot { return ir.Slots(t, "output") }
