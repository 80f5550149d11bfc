package interp

import "tosa-opt/internal/ir"

// Semantics computes the results of an operation. It may return operands as they are.
type Semantics func(*Step) []*Tensor

// Single returns the semantics of an operation with one result.
func Single(compute func(*Step) *Tensor) Semantics {
	return func(s *Step) []*Tensor { return []*Tensor{compute(s)} }
}

// PassThrough is the semantics of an operation that gives back its operands.
func PassThrough(s *Step) []*Tensor { return s.In }

type meaning struct {
	semantics   Semantics
	elementwise func(*ir.Op) []Formula
}

var meanings ir.OpTable[meaning]

// Define gives an operation its meaning. It is for package initialization.
func Define(def *ir.OpDef, semantics Semantics) { meanings.Set(def, meaning{semantics: semantics}) }

// DefineAll is Define for a table of operations with one result.
func DefineAll(table map[*ir.OpDef]func(*Step) *Tensor) {
	for def, compute := range table {
		Define(def, Single(compute))
	}
}

// IsDefined reports whether an operation has a meaning.
func IsDefined(def *ir.OpDef) bool { return meanings.Get(def).semantics != nil }

var guards ir.OpTable[func(*Step)]

// Guard has a check of the operands run before the meaning of an operation. It is for package initialization.
func Guard(def *ir.OpDef, check func(*Step)) { guards.Set(def, check) }
