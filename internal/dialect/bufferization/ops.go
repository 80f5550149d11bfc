// Package bufferization defines the operations of MLIR's bufferization dialect
// that join tensors to buffers, and that say who frees those.
package bufferization

import (
	"slices"

	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

var (
	aTensor = []ir.Slot{{Name: "tensor", Type: ir.AnyTensor}}
	aBuffer = []ir.Slot{{Name: "buffer", Type: memref.AnyRank}}
)

// ToBuffer is a buffer that holds a tensor.
var ToBuffer = crossing("to_buffer", ir.Pure, aTensor, aBuffer, "read_only")

// ToTensor is what a buffer holds.
var ToTensor = crossing("to_tensor", ir.ReadOnly, aBuffer, aTensor, "restrict", "writable")

// crossing defines an operation between a tensor and a buffer.
func crossing(name string, traits ir.Trait, from, to []ir.Slot, flags ...string) *ir.OpDef {
	def := ir.OpDef{Name: "bufferization." + name, Operands: from, Results: to, Traits: traits, Verify: verifyCrossing}
	for _, flag := range flags {
		def.Attrs = append(def.Attrs, ir.Flag(flag))
	}
	def.Syntax = syntax.Form("operands" + FlagsFormat(&def) + " attr-dict `:` type(operands) `to` type(results)")
	return ir.Define(def)
}

// FlagsFormat returns the piece of a format that spells the flags of ToBuffer or ToTensor.
func FlagsFormat(def *ir.OpDef) (format string) {
	for _, flag := range def.Attrs {
		format += " (`" + flag.Name + "` $" + flag.Name + "^)?"
	}
	return format
}

func verifyCrossing(op *ir.Op) error {
	from, to := op.Operand(0).Type(), op.Type()
	if from.Elem() != to.Elem() || from.HasRank() != to.HasRank() || !slices.Equal(from.Shape(), to.Shape()) {
		return op.Errorf("failed to verify that specified tensor and buffer types match")
	}
	return nil
}
