// Package bufferization defines the operations of MLIR's bufferization dialect
// that join tensors to buffers.
package bufferization

import (
	"slices"

	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/ir"
)

var (
	aTensor = []ir.Slot{{Name: "tensor", Type: ir.AnyTensor}}
	aBuffer = []ir.Slot{{Name: "buffer", Type: memref.AnyRank}}
)

// ToBuffer is a buffer that holds a tensor.
var ToBuffer = crossing("to_buffer", ir.Pure, aTensor, aBuffer, "read_only")

// ToTensor is what a buffer holds.
var ToTensor = crossing("to_tensor", ir.ReadOnly, aBuffer, aTensor, "restrict", "writable")

// crossing defines an operation that is written `%a flags {attrs} : A to R`.
func crossing(name string, traits ir.Trait, from, to []ir.Slot, flags ...string) *ir.OpDef {
	def := ir.OpDef{Name: "bufferization." + name, Operands: from, Results: to, Traits: traits, Verify: verifyCrossing}
	def.Syntax = ir.Syntax{Parse: parseCrossing, Print: printCrossing}
	for _, flag := range flags {
		def.Attrs = append(def.Attrs, ir.Flag(flag))
	}
	return ir.Define(def)
}

func parseCrossing(r ir.Reader, s *ir.OpState) {
	operand := r.Operand()
	for _, flag := range s.Def.Attrs {
		if r.Accept(flag.Name) {
			s.Set(flag.Name, ir.Unit)
		}
	}
	r.Resolve(s, ir.ReadAttrsAndType(r, s), operand)
	r.Expect("to")
	s.Types = append(s.Types, r.Type())
}

func printCrossing(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
	for i, flag := range op.Def.Attrs {
		if op.HasAttr(i) {
			w.Text(" " + flag.Name)
		}
	}
	ir.WriteTypePair(w, op, " to ")
}

func verifyCrossing(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	if from.Elem() != to.Elem() || from.HasRank() != to.HasRank() || !slices.Equal(from.Shape(), to.Shape()) {
		return op.Errorf("failed to verify that specified tensor and buffer types match")
	}
	return nil
}
