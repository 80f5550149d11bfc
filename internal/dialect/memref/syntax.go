package memref

import (
	"tosa-opt/internal/ir"
)

// ReadDimsAndSymbols reads `(%d0, %d1)[%s0]`, whose second list is optional, and counts the operands.
func ReadDimsAndSymbols(r ir.Reader, s *ir.OpState) (dims, symbols int) {
	operands := ir.ReadOperandsIn(r, "(", ")")
	dims = len(operands)
	if r.At("[") {
		operands = append(operands[:dims:dims], ir.ReadOperandsIn(r, "[", "]")...)
	}
	r.Resolve(s, ir.Index, operands...)
	return dims, len(operands) - dims
}

// WriteDimsAndSymbols writes `(%d0, %d1)[%s0]`.
func WriteDimsAndSymbols(w ir.Writer, operands ir.Uses, dims int) {
	ir.WriteOperandsIn(w, "(", operands[:dims], ")")
	if len(operands) > dims {
		ir.WriteOperandsIn(w, "[", operands[dims:], "]")
	}
}

func parseAllocation(r ir.Reader, s *ir.OpState) {
	s.Attrs = append(s.Attrs, ir.Segments(ReadDimsAndSymbols(r, s)))
	s.Types = append(s.Types, ir.ReadAttrsAndType(r, s))
}

func printAllocation(w ir.Writer, op *ir.Op) {
	WriteDimsAndSymbols(w, op.Operands(), len(op.Group(0)))
	ir.WriteAttrsAndType(w, op, op.Type())
}

func parseStore(r ir.Reader, s *ir.OpState) {
	element := r.Operand()
	r.Expect(",")
	ir.ReadAccess(r, s, element)
}

func printStore(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands()[:1])
	w.Text(",")
	ir.WriteAccess(w, op, 1)
}

func parseCopy(r ir.Reader, s *ir.OpState) {
	buffers := r.Operands()
	source, target := ir.ReadTypePair(r, s, "to")
	r.ResolveEach(s, []*ir.Type{source, target}, buffers)
}

func printCopy(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
	ir.WriteAttrsAndType(w, op, op.Operand(0).Type())
	w.Text(" to ")
	w.Type(op.Operand(1).Type())
}
