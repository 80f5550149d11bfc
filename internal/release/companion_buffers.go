package release

import (
	"strings"

	"tosa-opt/internal/dialect/bufferization"
	"tosa-opt/internal/ir"
)

// Until LLVM 20, the operations between tensors and buffers named only the type of the buffer.
var (
	toBufferOfOneType = rewording{bufferization.ToBuffer, ir.Syntax{Parse: parseCrossing, Print: printCrossing}, hasOneType}
	toTensorOfOneType = rewording{bufferization.ToTensor, ir.Syntax{Parse: parseCrossing, Print: printCrossing}, hasOneType}
)

func hasOneType(ahead string) bool {
	line, _, _ := strings.Cut(ahead, "\n")
	return strings.Contains(line, ":") && !strings.Contains(line, " to ")
}

// parseCrossing reads `%a flags {attrs} : memref<...>`.
func parseCrossing(r ir.Reader, s *ir.OpState) {
	operand := r.Operand()
	for _, flag := range s.Def.Attrs {
		if r.Accept(flag.Name) {
			s.Set(flag.Name, ir.Unit)
		}
	}
	buffer := ir.ReadAttrsAndType(r, s)
	from, to := ir.Unranked(ir.TensorType, buffer.Elem()), buffer
	if buffer.HasRank() {
		from = ir.Tensor(buffer.Shape(), buffer.Elem())
	}
	if s.Def.ID == bufferization.ToTensor.ID {
		from, to = to, from
	}
	r.Resolve(s, from, operand)
	s.Types = append(s.Types, to)
}

func printCrossing(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
	for i, flag := range op.Def.Attrs {
		if op.HasAttr(i) {
			w.Text(" " + flag.Name)
		}
	}
	buffer := op.Type()
	if buffer.IsTensor() {
		buffer = op.Operand(0).Type()
	}
	ir.WriteAttrsAndType(w, op, buffer)
}
