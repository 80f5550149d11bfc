package corehistory

import (
	"tosa-opt/internal/dialect/bufferization"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/syntax"
)

// Until LLVM 20, the operations between tensors and buffers named only the type of the buffer.
var (
	toBufferOfOneType = change.RewordingOf(bufferization.ToBuffer,
		oneTypeSyntax(bufferization.ToBuffer), change.EndsWithout("to"))
	toTensorOfOneType = change.RewordingOf(bufferization.ToTensor,
		oneTypeSyntax(bufferization.ToTensor), change.EndsWithout("to"))
)

func oneTypeSyntax(def *ir.OpDef) ir.Syntax {
	return syntax.Form("operands"+bufferization.FlagsFormat(def)+" attr-dict `:` type($buffer, contents($tensor))",
		bufferContents)
}

var bufferContents = &syntax.Directive{Name: "contents", Derive: func(buffer *ir.Type) *ir.Type {
	if !buffer.HasRank() {
		return ir.Unranked(ir.TensorType, buffer.Elem())
	}
	return ir.Tensor(buffer.Shape(), buffer.Elem())
}}
