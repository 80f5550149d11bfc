package linalg

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The custom forms of Map and Reduce. Each abbreviates a body of one operation to its name.
var (
	mapSyntax    = payloadSyntax(func(inputs, _ []*ir.Value) []*ir.Value { return inputs })
	reduceSyntax = payloadSyntax(func(inputs, inits []*ir.Value) []*ir.Value { return slices.Concat(inits, inputs) })
)

// payloadSyntax is told which arguments the operation of an abbreviated body takes.
func payloadSyntax(operands func(inputs, inits []*ir.Value) []*ir.Value) ir.Syntax {
	parse := func(r ir.Reader, s *ir.ParseState) {
		if !r.Accept("{") {
			var args []ir.Argument
			readDestinationStyle(r, s)
			r.List("(", ")", func() { args = append(args, r.Argument()) })
			r.Region(s, args...)
			return
		}
		pos, name := r.Pos(), r.Keyword()
		payload := ir.ParseState{Def: ir.Lookup(name)}
		if payload.Def == nil {
			r.Failf(pos, "custom op '%s' is unknown", name)
		}
		r.AttrDict(&payload)
		r.Expect("}")
		inputs := readDestinationStyle(r, s)
		addBody(r, s, pos, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
			payload.Operands, payload.Types = operands(args[:inputs], args[inputs:]), ir.TypesOf(args[len(args)-1:])
			return b.Create(payload.Def, payload.OperationState).Results()
		})
	}
	return &syntax.Irregular{Spells: axesNames, Read: parse, Write: func(w ir.Writer, op *ir.Op) {
		args, inputs := op.Body().Args(), Structured{op}.NumInputs()
		payload := op.Body().First()
		short := isWholeBody(payload) &&
			slices.Equal(payload.Operands().Values(), operands(args[:inputs], args[inputs:]))
		if short {
			w.Text(" { " + payload.Name())
			writePayloadAttrs(w, payload)
			w.Text(" }")
		}
		printAxesAndAttrs(w, op)
		if !short {
			w.Indented(func() { writeLongBody(w, op) })
		}
	}}
}

// isWholeBody reports whether the first operation of a body computes from operands the one value that is yielded next.
func isWholeBody(payload *ir.Op) bool {
	yield := payload.Block().Last()
	// Only a known operation can be made again from its name.
	if payload.Has(ir.Unregistered) || payload.Next() != yield ||
		payload.NumOperands() == 0 || len(payload.Regions()) > 0 {
		return false
	}
	return yield.NumOperands() == 1 && yield.Operand(0).Op() == payload
}

func writePayloadAttrs(w ir.Writer, payload *ir.Op) {
	attrs := slices.DeleteFunc(payload.NamedAttrs(), func(e ir.NamedAttr) bool {
		return e.Name == "fastmath" && e.Value.Body() == "none"
	})
	if len(attrs) > 0 {
		w.Text(" ")
		w.Attr(ir.Dict(attrs...))
	}
}

func writeLongBody(w ir.Writer, op *ir.Op) {
	w.Newline()
	w.Text("(")
	for i, arg := range op.Body().Args() {
		if i > 0 {
			w.Text(", ")
		}
		w.Argument(arg, nil)
	}
	w.Text(") ")
	w.Region(op.Region(0), ir.HideEntryArgs)
}
