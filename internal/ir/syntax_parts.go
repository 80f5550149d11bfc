package ir

// The pieces of which custom forms are made. Each that reads has its reverse beside it, here or in Writer.

// WriteOperands writes a space and the operands, if there are any.
func WriteOperands(w Writer, operands Uses) {
	if len(operands) > 0 {
		w.Text(" ")
		w.Operands(operands)
	}
}

// ReadAttrsAndType reads `{attrs} : T`.
func ReadAttrsAndType(r Reader, s *OpState) *Type {
	r.AttrDict(s)
	r.Expect(":")
	return r.Type()
}

// WriteAttrsAndType writes ` {attrs} : T`.
func WriteAttrsAndType(w Writer, op *Op, t *Type) {
	w.AttrDict(op)
	w.Text(" : ")
	w.Type(t)
}

// ReadTypedOperands reads `%a, %b : A, B` or nothing, and returns the number of operands.
func ReadTypedOperands(r Reader, s *OpState) int {
	operands := r.Operands()
	if len(operands) > 0 {
		r.Expect(":")
		r.ResolveEach(s, r.Types(), operands)
	}
	return len(operands)
}

// WriteTypedOperands writes `%a, %b : A, B`.
func WriteTypedOperands(w Writer, operands Uses) {
	w.Operands(operands)
	w.Text(" : ")
	w.OperandTypes(operands)
}

// ReadOperandsIn reads operands between two brackets.
func ReadOperandsIn(r Reader, open, end string) []Ref {
	r.Expect(open)
	operands := r.Operands()
	r.Expect(end)
	return operands
}

// WriteOperandsIn writes operands between two brackets.
func WriteOperandsIn(w Writer, open string, operands Uses, end string) {
	w.Text(open)
	w.Operands(operands)
	w.Text(end)
}

// ReadAssignments reads `(%arg = %initial, ...)`. The caller gives the arguments their types.
func ReadAssignments(r Reader) (args []Argument, initial []Ref) {
	r.List("(", ")", func() {
		args = append(args, Argument{Ref: r.Operand()})
		r.Expect("=")
		initial = append(initial, r.Operand())
	})
	return args, initial
}

// WriteAssignments writes `(%arg = %initial, ...)`.
func WriteAssignments(w Writer, args []*Value, initial Uses) {
	w.Text("(")
	for i := range min(len(args), len(initial)) {
		if i > 0 {
			w.Text(", ")
		}
		w.Value(args[i])
		w.Text(" = ")
		w.Value(initial[i].value)
	}
	w.Text(")")
}

// ReadAccess reads `%source[%i, %j] {attrs} : T` and returns T. Any elements of T that
// were read before become the first operands.
func ReadAccess(r Reader, s *OpState, elements ...Ref) *Type {
	source, indices := r.Operand(), ReadOperandsIn(r, "[", "]")
	t := ReadAttrsAndType(r, s)
	r.Resolve(s, t.Elem(), elements...)
	r.Resolve(s, t, source)
	r.Resolve(s, Index, indices...)
	return t
}

// WriteAccess writes ` %source[%i, %j] {attrs} : T` for the operands from source on.
func WriteAccess(w Writer, op *Op, source int) {
	WriteOperands(w, op.Operands()[source:source+1])
	WriteOperandsIn(w, "[", op.Operands()[source+1:], "]")
	WriteAttrsAndType(w, op, op.Operand(source).Type())
}

// ReadTypePair reads `{attrs} : A word B`.
func ReadTypePair(r Reader, s *OpState, word string) (first, second *Type) {
	first = ReadAttrsAndType(r, s)
	r.Expect(word)
	return first, r.Type()
}

// WriteTypePair writes ` {attrs} : A word R` for the first operand and the result; word has its spaces.
func WriteTypePair(w Writer, op *Op, word string) {
	WriteAttrsAndType(w, op, op.Operand(0).Type())
	w.Text(word)
	w.Type(op.Type())
}

// ReadKeywordAttrDict reads `attributes {attrs}`, if that is next.
func ReadKeywordAttrDict(r Reader, s *OpState) {
	if r.Accept("attributes") {
		r.AttrDict(s)
	}
}

// ReadResults reads `-> R` or `-> (R, S)`, if an arrow is next.
func ReadResults(r Reader, s *OpState) {
	if r.Accept("->") {
		s.Types = append(s.Types, r.ResultTypes()...)
	}
}

// WriteResults writes ` -> R` or ` -> (R, S)`, if op has results.
func WriteResults(w Writer, op *Op) {
	if op.NumResults() == 0 {
		return
	}
	w.Text(" -> ")
	if op.NumResults() == 1 && op.Type().kind != FunctionType {
		w.Type(op.Type()) // the usual case, without the slice of ResultTypes
	} else {
		w.ResultTypes(op.ResultTypes())
	}
}

// ReadInts reads `[1, 2]`.
func ReadInts(r Reader) (numbers []int64) {
	r.List("[", "]", func() { numbers = append(numbers, r.Int()) })
	return numbers
}

// ReadEdge reads `^block(%a : A)`, and returns the number of operands.
func ReadEdge(r Reader, s *OpState) (count int) {
	r.Successor(s)
	if r.Accept("(") {
		count = ReadTypedOperands(r, s)
		r.Expect(")")
	}
	return count
}

// WriteEdge writes lead and then `^block(%a : A)`, for one successor of op.
func WriteEdge(w Writer, lead string, op *Op, index int) {
	edge := Edge{op, index}
	w.Text(lead)
	w.Successor(edge.Target())
	if len(edge.Operands()) > 0 {
		w.Text("(")
		WriteTypedOperands(w, edge.Operands())
		w.Text(")")
	}
}
