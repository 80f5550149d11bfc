package syntax

import "tosa-opt/internal/ir"

// The pieces of which directives and irregular forms are made.
// Each that reads has its reverse beside it, here or in ir.Writer.

// WriteOperands writes a space and the operands, if there are any.
func WriteOperands(w ir.Writer, operands ir.Uses) {
	if len(operands) > 0 {
		w.Text(" ")
		w.Operands(operands)
	}
}

// ReadAttrsAndType reads `{attrs} : T`.
func ReadAttrsAndType(r ir.Reader, s *ir.ParseState) *ir.Type {
	r.AttrDict(s)
	r.Expect(":")
	return r.Type()
}

// WriteAttrsAndType writes ` {attrs} : T`.
func WriteAttrsAndType(w ir.Writer, op *ir.Op, t *ir.Type) {
	w.AttrDict(op)
	w.Text(" : ")
	w.Type(t)
}

// ReadTypedOperands reads `%a, %b : A, B` or nothing, and returns the number of operands.
func ReadTypedOperands(r ir.Reader, s *ir.ParseState) int {
	operands := r.Operands()
	if len(operands) > 0 {
		r.Expect(":")
		r.ResolveEach(s, r.Types(), operands)
	}
	return len(operands)
}

// WriteTypedOperands writes `%a, %b : A, B`.
func WriteTypedOperands(w ir.Writer, operands ir.Uses) {
	w.Operands(operands)
	w.Text(" : ")
	w.OperandTypes(operands)
}

// ReadOperandsIn reads operands between two brackets.
func ReadOperandsIn(r ir.Reader, open, end string) []ir.Ref {
	r.Expect(open)
	operands := r.Operands()
	r.Expect(end)
	return operands
}

// WriteOperandsIn writes operands between two brackets.
func WriteOperandsIn(w ir.Writer, open string, operands ir.Uses, end string) {
	w.Text(open)
	w.Operands(operands)
	w.Text(end)
}

// ReadAssignments reads `(%arg = %initial, ...)`. The caller gives the arguments their types.
func ReadAssignments(r ir.Reader) (args []ir.Argument, initial []ir.Ref) {
	r.List("(", ")", func() {
		args = append(args, ir.Argument{Ref: r.Operand()})
		r.Expect("=")
		initial = append(initial, r.Operand())
	})
	return args, initial
}

// WriteAssignments writes `(%arg = %initial, ...)`.
func WriteAssignments(w ir.Writer, args []*ir.Value, initial ir.Uses) {
	w.Text("(")
	for i := range min(len(args), len(initial)) {
		if i > 0 {
			w.Text(", ")
		}
		w.Value(args[i])
		w.Text(" = ")
		w.Value(initial[i].Value())
	}
	w.Text(")")
}

const attributesKeyword = "attributes"

// readKeywordAttrDict reads `attributes {attrs}`, if that is next.
func readKeywordAttrDict(r ir.Reader, s *ir.ParseState) {
	if r.Accept(attributesKeyword) {
		r.AttrDict(s)
	}
}

// ReadArrow reads `-> R` or `-> (R, S)`, if an arrow is next.
func ReadArrow(r ir.Reader) []*ir.Type {
	if r.Accept("->") {
		return r.ResultTypes()
	}
	return nil
}

// WriteArrow writes ` -> R` or ` -> (R, S)`, if op has results.
func WriteArrow(w ir.Writer, op *ir.Op) {
	if op.NumResults() == 0 {
		return
	}
	w.Text(" -> ")
	if op.NumResults() == 1 && op.Type().Kind() != ir.FunctionType {
		w.Type(op.Type()) // the usual case, without the slice of ResultTypes
	} else {
		w.ResultTypes(op.ResultTypes())
	}
}

// ReadInts reads `[1, 2]`.
func ReadInts(r ir.Reader) (numbers []int64) {
	r.List("[", "]", func() { numbers = append(numbers, r.Int()) })
	return numbers
}

// ReadSizes reads `[1, %a, 2]`. The numbers have ir.Dynamic for each operand.
func ReadSizes(r ir.Reader) (numbers []int64, dynamic []ir.Ref) { return ReadSizesIn(r, "[", "]") }

// ReadSizesIn is ReadSizes with other brackets.
func ReadSizesIn(r ir.Reader, open, end string) (numbers []int64, dynamic []ir.Ref) {
	numbers = make([]int64, 0, 8)
	r.List(open, end, func() {
		if r.At("%") {
			numbers, dynamic = append(numbers, ir.Dynamic), append(dynamic, r.Operand())
		} else {
			numbers = append(numbers, r.Int())
		}
	})
	return numbers, dynamic
}

// WriteSizes writes `[1, %a, 2]`.
func WriteSizes(w ir.Writer, numbers []int64, dynamic ir.Uses) {
	WriteSizesIn(w, "[", numbers, dynamic, "]")
}

// WriteSizesIn is WriteSizes with other brackets.
func WriteSizesIn(w ir.Writer, open string, numbers []int64, dynamic ir.Uses, end string) {
	w.Text(open)
	for i, n := range numbers {
		if i > 0 {
			w.Text(", ")
		}
		if n == ir.Dynamic && len(dynamic) > 0 {
			w.Value(dynamic[0].Value())
			dynamic = dynamic[1:]
		} else {
			w.Int(n)
		}
	}
	w.Text(end)
}

// ReadEdge reads `^block(%a : A)`. It adds the block to s, and returns the operands.
func ReadEdge(r ir.Reader, s *ir.ParseState) (operands ir.Pending) {
	r.Successor(s)
	if r.Accept("(") {
		operands.Refs = r.Operands()
		if len(operands.Refs) > 0 {
			r.Expect(":")
			operands.Types = r.Types()
		}
		r.Expect(")")
	}
	return operands
}

// WriteEdge writes `^block(%a : A)`.
func WriteEdge(w ir.Writer, edge ir.Edge) {
	w.Successor(edge.Target())
	if len(edge.Operands()) > 0 {
		w.Text("(")
		WriteTypedOperands(w, edge.Operands())
		w.Text(")")
	}
}
