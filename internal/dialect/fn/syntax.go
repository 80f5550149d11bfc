package fn

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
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
func (s *signature) store(state *ir.ParseState, name string) {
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

// FunctionSyntax returns the form of a function, given the formats of what stands before and after its signature.
func FunctionSyntax(before, behind string) ir.Syntax {
	return syntax.Form(before+" symbol($sym_name) parameters($function_type, $arg_attrs, $res_attrs) "+
		behind+" attr-dict-with-keyword function-body",
		&syntax.Directive{Name: "parameters", OwnSpace: true, Read: readSignature, Write: writeSignature},
		&syntax.Directive{Name: "function-body", OwnSpace: true, Read: readBody, Write: writeBody})
}

// CallSyntax is the form of a call by name.
var CallSyntax = syntax.Form("symbol($callee) `(` operands `)` attr-dict `:` signature")

// asCalled gives operands and results the types that the type of a callee has for them.
var asCalled = &syntax.Directive{Name: "as-called", Read: func(_ ir.Reader, s *ir.ParseState, args []syntax.Arg) {
	callee := args[0].Pending(s).Type
	args[1].Pending(s).Types, args[2].Pending(s).Types = callee.Inputs(), callee.Results()
}}

// readSignature reads `(arguments) -> results`. Arguments that have names are left for the body.
func readSignature(r ir.Reader, s *ir.ParseState, slots []syntax.Arg) {
	var inputs, results signature
	r.List("(", ")", func() {
		switch named := r.At("%"); {
		case inputs.types != nil && named != (s.EntryArgs != nil):
			r.Failf(r.Pos(), "either all arguments have names or none has")
		case named:
			arg := r.Argument()
			s.EntryArgs = append(s.EntryArgs, arg)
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
	slots[0].Set(s, ir.TypeOf(ir.Function(inputs.types, results.types)))
	inputs.store(s, slots[1].Name)
	results.store(s, slots[2].Name)
}

func readBody(r ir.Reader, s *ir.ParseState, _ []syntax.Arg) {
	if !r.At("{") || r.At("{-#") {
		return
	}
	if pos, body := r.Pos(), r.Region(s, s.EntryArgs...); body.Entry() == nil {
		r.Expectedf(pos, "non-empty function body")
	}
}

func writeBody(w ir.Writer, op *ir.Op, _ []syntax.Arg) {
	if op.Body() != nil {
		w.Text(" ")
		w.Region(op.Region(0), ir.HideEntryArgs)
	}
}

func writeSignature(w ir.Writer, op *ir.Op, slots []syntax.Arg) {
	t, argAttrs, resultAttrs := slots[0].Attr(op).Type(), slots[1].Attr(op), slots[2].Attr(op)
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
