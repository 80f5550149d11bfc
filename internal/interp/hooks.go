package interp

import "tosa-opt/internal/ir"

// Hooks let a caller watch a machine and take part in its run. Any may be nil.
type Hooks struct {
	// OnResults sees what each operation computes. Once it returns, the machine may write over that.
	OnResults func(op *ir.Op, results []*Tensor)
	// OnAssertion sees the value that each assertion tests, and its failure or nil.
	OnAssertion func(op *ir.Op, tested *Tensor, failure *Difference)
	// OnPrint sees the text that an operation prints, and the value in it or nil.
	OnPrint func(op *ir.Op, printed *Tensor, text string)
	// OnTolerated sees each operation that the run goes on from although its result is unpredictable;
	// see Step.Tolerate.
	OnTolerated func(op *ir.Op, reason string)
	// Intercept sees each operation once it has run, while Step.Of still gives every value that it or its regions use.
	// It may put other tensors of the same shapes in results, and the run goes on with those. It may keep any tensor,
	// and knows one by the address of its bytes: with this hook, the machine never writes twice to the same memory.
	Intercept func(s *Step, results []*Tensor)
	// Rounding sees each operation on floats that is compiled. Those reach no other hook. It may return nil.
	Rounding func(op *ir.Op) Rounder
	// Elided gives values to a constant that the file leaves out. The machine does not write to them.
	Elided func(static *ir.Type, name string) *Tensor
}

// Rounder returns what is to stand for the result that an operation has computed from some operands.
type Rounder func(result uint64, operands [3]uint64) uint64
