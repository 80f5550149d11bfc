package fn

import (
	"slices"

	"tosa-opt/internal/ir"
)

// signature gathers the arguments or the results of a function.
type signature struct {
	types []*ir.Type
	attrs []*ir.Attr
}

func (s *signature) add(t *ir.Type, attrs *ir.Attr) {
	s.types, s.attrs = append(s.types, t), append(s.attrs, attrs)
}

// read adds `type {attrs}`.
func (s *signature) read(r ir.Reader) {
	s.add(r.Type(), nil)
	if r.At("{") {
		s.attrs[len(s.attrs)-1] = r.Attr()
	}
	if r.At("loc") {
		r.Attr() // a declaration has no block argument to keep it on
	}
}

// store sets the list of dictionaries, unless all are empty.
func (s *signature) store(state *ir.OpState, name string) {
	if !slices.ContainsFunc(s.attrs, func(a *ir.Attr) bool { return len(a.Entries()) > 0 }) {
		return
	}
	for i, a := range s.attrs {
		if a == nil {
			s.attrs[i] = ir.Dict()
		}
	}
	state.Set(name, ir.List(s.attrs...))
}

// ReadSignature reads `@name(arguments) -> results` into the attributes of a function, and
// returns the arguments if they have names.
func ReadSignature(r ir.Reader, s *ir.OpState) (args []ir.Argument) {
	s.Set("sym_name", ir.String(r.SymbolName()))
	var inputs, results signature
	r.List("(", ")", func() {
		switch named := r.At("%"); {
		case inputs.types != nil && named != (args != nil):
			r.Failf(r.Pos(), "either all arguments have names or none has")
		case named:
			arg := r.Argument()
			args = append(args, arg)
			inputs.add(arg.Type, arg.Attrs)
		default:
			inputs.read(r)
		}
	})
	if r.Accept("->") {
		if r.At("(") {
			r.List("(", ")", func() { results.read(r) })
		} else {
			results.add(r.Type(), nil)
		}
	}
	s.Set("function_type", ir.TypeOf(ir.Function(inputs.types, results.types)))
	inputs.store(s, "arg_attrs")
	results.store(s, "res_attrs")
	return args
}

// ReadBody reads the attributes and the body that may follow a signature.
func ReadBody(r ir.Reader, s *ir.OpState, args []ir.Argument) {
	ir.ReadKeywordAttrDict(r, s)
	if !r.At("{") || r.At("{-#") {
		return
	}
	pos, body := r.Pos(), r.Region(s, args...)
	if body.Entry() == nil {
		r.Failf(pos, "expected non-empty function body")
	}
}

func parseFunc(r ir.Reader, s *ir.OpState) {
	if ir.IsVisibility(r.PeekKeyword()) {
		s.Set("sym_visibility", ir.String(r.Keyword()))
	}
	ReadBody(r, s, ReadSignature(r, s))
}

// WriteSignature is the reverse of ReadSignature.
func WriteSignature(w ir.Writer, op *ir.Op) {
	t, argAttrs, resultAttrs := op.Named("function_type").Type(), op.Named("arg_attrs"), op.Named("res_attrs")
	w.SymbolName(op.SymbolName())
	writeList(w, t.Inputs(), argAttrs, op.Body())
	if len(t.Results()) == 0 {
		return
	}
	w.Text(" -> ")
	if len(memberAt(resultAttrs, 0).Entries()) == 0 && len(t.Results()) == 1 {
		w.ResultTypes(t.Results())
	} else {
		writeList(w, t.Results(), resultAttrs, nil)
	}
}

// writeList writes types in parentheses, each with its attributes, and as the arguments of entry if there is one.
func writeList(w ir.Writer, types []*ir.Type, attrs *ir.Attr, entry *ir.Block) {
	w.Text("(")
	for i, t := range types {
		if i > 0 {
			w.Text(", ")
		}
		dict := memberAt(attrs, i)
		if entry != nil {
			w.Argument(entry.Arg(i), dict)
			continue
		}
		w.Type(t)
		if len(dict.Entries()) > 0 {
			w.Text(" ")
			w.Attr(dict)
		}
	}
	w.Text(")")
}

func memberAt(list *ir.Attr, i int) *ir.Attr {
	if list == nil {
		return nil
	}
	return list.Members()[i]
}

// WriteBody is the reverse of ReadBody.
func WriteBody(w ir.Writer, op *ir.Op) {
	w.KeywordAttrDict(op, "attributes")
	if op.Body() != nil {
		w.Text(" ")
		w.Region(op.Region(0), ir.HideEntryArgs)
	}
}

func printFunc(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	if op.HasAttr(visibilitySlot) {
		w.Text(op.Attr(visibilitySlot).Str() + " ")
	}
	WriteSignature(w, op)
	WriteBody(w, op)
}

// CallSyntax is `@callee(%a) {attrs} : (A) -> R`, for an operation whose first attribute is its callee.
var CallSyntax = ir.Syntax{
	Parse: func(r ir.Reader, s *ir.OpState) {
		s.Set("callee", ir.Symbol(r.SymbolName()))
		operands := ir.ReadOperandsIn(r, "(", ")")
		r.AttrDict(s)
		r.Expect(":")
		r.Signature(s, operands)
	},
	Print: func(w ir.Writer, op *ir.Op) {
		w.Text(" ")
		w.Attr(op.Attr(0))
		ir.WriteOperandsIn(w, "(", op.Operands(), ")")
		w.AttrDict(op)
		w.Text(" : ")
		w.Signature(op)
	},
}

func parseConstant(r ir.Reader, s *ir.OpState) {
	r.AttrDict(s)
	s.Set("value", ir.Symbol(r.SymbolName()))
	r.Expect(":")
	s.Types = append(s.Types, r.Type())
}

func printConstant(w ir.Writer, op *ir.Op) {
	w.AttrDict(op)
	w.Text(" " + op.Attr(0).String() + " : ")
	w.Type(op.Type())
}

func parseCallIndirect(r ir.Reader, s *ir.OpState) {
	callee, operands := r.Operand(), ir.ReadOperandsIn(r, "(", ")")
	t := ir.ReadAttrsAndType(r, s)
	r.Resolve(s, t, callee)
	r.ResolveEach(s, t.Inputs(), operands)
	s.Types = append(s.Types, t.Results()...)
}

func printCallIndirect(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Group(0))
	ir.WriteOperandsIn(w, "(", op.Group(1), ")")
	ir.WriteAttrsAndType(w, op, op.Operand(0).Type())
}
