package syntax

import (
	"slices"

	"tosa-opt/internal/ir"
)

// builtinDirectives are those that any format can call.
var builtinDirectives = []*Directive{
	// type($a) is the type of each value in a slot.
	// type($a, $b, elem($c)) is one type, from which all of theirs follow.
	{Name: "type", Read: readTypes, Write: writeTypes},
	{Name: "elem", Derive: (*ir.Type).Elem},
	{Name: "bool", Derive: func(t *ir.Type) *ir.Type { return t.WithElem(ir.I1) }},
	// infer($result, $from) has no text: results take the type of an attribute, or the types of operands.
	{Name: "infer", Read: inferTypes},
	{ // (A, B) -> R, for all operands and results
		Name: "signature", Completes: true,
		Read:  func(r ir.Reader, s *ir.ParseState, _ []Arg) { r.Signature(s, allRefs(s)) },
		Write: func(w ir.Writer, op *ir.Op, _ []Arg) { w.Signature(op) },
	},
	{ // -> R, or -> (R, S), or nothing
		Name: "arrow", OwnSpace: true,
		Read:  func(r ir.Reader, s *ir.ParseState, _ []Arg) { s.Pending[allResults].Types = ReadArrow(r) },
		Write: func(w ir.Writer, op *ir.Op, _ []Arg) { WriteArrow(w, op) },
	},
	{
		Name: "attr-dict", OwnSpace: true,
		Read:  func(r ir.Reader, s *ir.ParseState, _ []Arg) { r.AttrDict(s) },
		Write: func(w ir.Writer, op *ir.Op, _ []Arg) { w.AttrDict(op) },
	},
	{
		Name: "attr-dict-with-keyword", OwnSpace: true,
		Read:  func(r ir.Reader, s *ir.ParseState, _ []Arg) { readKeywordAttrDict(r, s) },
		Write: func(w ir.Writer, op *ir.Op, _ []Arg) { w.KeywordAttrDict(op, attributesKeyword) },
	},
	{ // the one region
		Name:  "region",
		Read:  func(r ir.Reader, s *ir.ParseState, _ []Arg) { r.Region(s) },
		Write: func(w ir.Writer, op *ir.Op, _ []Arg) { w.Region(op.Region(0), ir.WholeRegion) },
	},
	{ // edge($operands) is ^block(%a : A)
		Name: "edge",
		Read: func(r ir.Reader, s *ir.ParseState, args []Arg) { *args[0].Pending(s) = ReadEdge(r, s) },
		Write: func(w ir.Writer, op *ir.Op, args []Arg) {
			WriteEdge(w, ir.Edge{Branch: op, Index: args[0].slot - op.Def.FirstBranchSlot})
		},
	},
	{ // sizes($operands, $array) is [1, %a, 2]
		Name: "sizes",
		Read: func(r ir.Reader, s *ir.ParseState, args []Arg) {
			numbers, dynamic := ReadSizes(r)
			args[0].Pending(s).Refs = dynamic
			args[1].Set(s, ir.Array(ir.I64, numbers))
		},
		Write: func(w ir.Writer, op *ir.Op, args []Arg) {
			WriteSizes(w, args[1].Attr(op).Ints(), args[0].Operands(op))
		},
	},

	// The other ways to spell an attribute.
	attrDirective("int", "", // 3, without its type
		func(r ir.Reader, slot *ir.AttrSlot) *ir.Attr { return ir.Int(slot.Kind.Type, r.Int()) },
		func(w ir.Writer, a *ir.Attr) { w.Int(a.Int()) }),
	attrDirective("ints", "[", // [1, 2], for a dense array
		func(r ir.Reader, slot *ir.AttrSlot) *ir.Attr { return ir.Array(slot.Kind.Type, ReadInts(r)) },
		func(w ir.Writer, a *ir.Attr) { WriteSizes(w, a.Ints(), nil) }),
	attrDirective("body", "<", // <a, b>, for a dialect's attribute
		func(r ir.Reader, slot *ir.AttrSlot) *ir.Attr { return r.AttrBody(slot.Kind.Name) },
		func(w ir.Writer, a *ir.Attr) { w.Text(a.Str()[len(a.Name()):]) }),
	attrDirective("quoted", `"`, // "Case", for an enumeration
		func(r ir.Reader, slot *ir.AttrSlot) *ir.Attr { return ReadQuotedCase(r, slot.Name, slot.Kind.Enum) },
		func(w ir.Writer, a *ir.Attr) { w.Text(`"` + a.Body() + `"`) }),
	attrDirective("symbol", "@", readSymbol, writeSymbol), // @name, for a string or a reference
	{ // public, private or nested
		Name: "visibility", Read: readVisibility, Write: writeVisibility,
		Ahead: func(r ir.Reader) bool { return ir.IsVisibility(r.PeekKeyword()) },
	},
}

func attrDirective(
	name, opening string, read func(ir.Reader, *ir.AttrSlot) *ir.Attr, write func(ir.Writer, *ir.Attr),
) *Directive {
	d := &Directive{
		Name:  name,
		Read:  func(r ir.Reader, s *ir.ParseState, args []Arg) { args[0].Set(s, read(r, args[0].AttrSlot)) },
		Write: func(w ir.Writer, op *ir.Op, args []Arg) { write(w, args[0].Attr(op)) },
	}
	if opening != "" {
		d.Ahead = func(r ir.Reader) bool { return r.At(opening) }
	}
	return d
}

var (
	operandsDirective = &Directive{
		Read:  readOperands,
		Write: func(w ir.Writer, op *ir.Op, args []Arg) { w.Operands(args[0].Operands(op)) },
		Ahead: func(r ir.Reader) bool { return r.At("%") },
	}
	wholeAttrDirective = attrDirective("", "", func(r ir.Reader, _ *ir.AttrSlot) *ir.Attr {
		return r.Attr()
	}, ir.Writer.Attr)
	// A unit attribute is said by the keyword of its group.
	unitDirective = &Directive{Read: func(_ ir.Reader, s *ir.ParseState, args []Arg) { args[0].Set(s, ir.Unit) }}
)

// plainDirective returns what follows a bare $name or `operands`.
func plainDirective(arg Arg) *Directive {
	switch {
	case arg.role != attrRole:
		return operandsDirective
	case arg.Kind == ir.AnyUnit:
		return unitDirective
	default:
		return wholeAttrDirective
	}
}

func readOperands(r ir.Reader, s *ir.ParseState, args []Arg) {
	if args[0].isOne {
		args[0].Pending(s).Refs = r.OneOperand()
	} else {
		args[0].Pending(s).Refs = r.Operands()
	}
}

func readTypes(r ir.Reader, s *ir.ParseState, args []Arg) {
	if first := args[0]; len(args) == 1 && !first.isOne {
		if first.role == resultRole || len(first.Refs(s)) > 0 {
			first.Pending(s).Types = r.Types()
		}
		return
	}
	pos, t := r.Pos(), r.Type()
	for _, arg := range args {
		own := t
		if arg.derivation != nil {
			own = arg.derivation.Derive(t)
			if own == nil {
				r.Failf(pos, "type '%s' has no %s", t, arg.derivation.Name)
			}
		}
		arg.Pending(s).Type = own
	}
}

func writeTypes(w ir.Writer, op *ir.Op, args []Arg) {
	switch first := args[0]; {
	case len(args) > 1 || first.isOne:
		w.Type(first.Type(op))
	case first.role == operandRole:
		w.OperandTypes(first.Operands(op))
	case op.NumResults() == 1:
		w.Type(op.Type()) // the usual case, without the slice of ResultTypes
	default:
		w.Types(op.ResultTypes()[max(first.slot, 0):])
	}
}

func inferTypes(r ir.Reader, s *ir.ParseState, args []Arg) {
	results, from := args[0].Pending(s), args[1]
	if from.role != attrRole {
		results.Type, results.Types = from.Pending(s).Type, from.Pending(s).Types
		return
	}
	results.Type = s.Get(from.Name).Type()
	if results.Type == nil {
		r.Failf(s.Pos, "%s must be an integer, float, or elements attribute", from.Name)
	}
}

// ReadQuotedCase reads a case of an enumeration as a string literal.
func ReadQuotedCase(r ir.Reader, attrName string, enum *ir.Enum) *ir.Attr {
	pos, word := r.Pos(), r.Quoted()
	if !slices.Contains(enum.Cases, word) {
		r.Failf(pos, "invalid %s attribute specification: %q", attrName, word)
	}
	return enum.Case(word)
}

func readSymbol(r ir.Reader, slot *ir.AttrSlot) *ir.Attr {
	if slot.Kind == ir.AnyString {
		return ir.String(r.SymbolName())
	}
	return ir.Symbol(r.SymbolName())
}

func writeSymbol(w ir.Writer, a *ir.Attr) {
	if a.Is(ir.StringAttr) {
		w.SymbolName(a.Str())
	} else {
		w.Attr(a)
	}
}

func readVisibility(r ir.Reader, s *ir.ParseState, args []Arg) {
	if !ir.IsVisibility(r.PeekKeyword()) {
		r.Expectedf(r.Pos(), "'public', 'private', or 'nested'")
	}
	args[0].Set(s, ir.String(r.Keyword()))
}

func writeVisibility(w ir.Writer, op *ir.Op, args []Arg) {
	if visibility := args[0].Attr(op); visibility != nil {
		w.Text(visibility.Str())
	} else {
		w.Text("public")
	}
}
