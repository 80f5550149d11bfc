package ir

import (
	"fmt"
	"slices"
)

// Text is the custom form of an operation that no dialect here defines: what the file
// says after its name, with holes for all that a printer names or a pass may change.
type Text struct {
	Pieces []Piece
	// Symbols are the symbols that it names, whether it uses or defines them.
	Symbols []*Attr
	// Attrs are the attributes of known dialects in the heading of a symbol, such as the target of a gpu.module.
	Attrs []*Attr
	// Operations are the names of those that stand in it as text, and Unread says why they do.
	Operations []string
	Unread     error
	// Locations has the range of pieces of each `loc(...)`.
	Locations [][2]int
	// Ambiguous are the operands and results whose names may instead declare an argument of a region.
	// The text is right in both readings as long as each has a plain name that no other of them has.
	Ambiguous []AmbiguousName
	Echoes    []Echo
}

// AmbiguousName is a value whose name in a Text may also be a declaration.
type AmbiguousName struct {
	Piece
	// DefinedLater is set if the value came after the operation. It must stay there, or the declaration would clash.
	DefinedLater bool
}

// Echo is an argument that a region has only in the IR. It is printed with the name of a value from outside,
// which it may or may not be. Passes see an argument, and so fold nothing through it.
type Echo struct {
	Region, Argument int
	Of               Piece
}

// ValueAt returns the operand or the result that a piece of the text of op stands for.
func (op *Op) ValueAt(piece Piece) *Value {
	if piece.Kind == ResultPiece {
		return op.Result(piece.Index)
	}
	return op.Operand(piece.Index)
}

// WithoutLocations returns a text in which every location is unknown.
func (t *Text) WithoutLocations() *Text {
	stripped := *t
	stripped.Pieces = slices.Clone(t.Pieces)
	for _, extent := range t.Locations {
		clear(stripped.Pieces[extent[0]:extent[1]])
		stripped.Pieces[extent[0]].Text = UnknownLoc.String()
	}
	return &stripped
}

// Piece is a stretch of a Text.
type Piece struct {
	Kind PieceKind
	Text string // for an operand, its name in the input
	// Index numbers an operand, a result, a successor, a region or an argument of Region.
	// For a line break it is the indentation.
	Index, Region int
	// Attr is what an alias stands for; that of a type is a TypeAttr. An alias without one is only text.
	Attr *Attr
}

// PieceKind tells text from the kinds of hole.
type PieceKind uint8

// The kinds of piece.
const (
	LiteralPiece PieceKind = iota
	LineBreakPiece
	OperandPiece
	ResultPiece
	SuccessorPiece
	ArgumentPiece
	RegionPiece
	AliasPiece
)

// DescribeOpaque returns the definition of one operation that is kept as text. The name is as
// it was written, so it lacks its dialect where the enclosing operation allows that.
func DescribeOpaque(name string, text *Text) *OpDef {
	def := DescribeUnregistered(name)
	def.Text = text
	return def
}

// IsOpaque reports whether op is in a custom form that is kept as text. Such an operation is
// Unregistered, has no attributes and no generic form, and shares its definition only with its copies.
func (op *Op) IsOpaque() bool { return op.Def.Text != nil }

// Untyped is the type of a value that only opaque operations define and use.
var Untyped = NewDialectType("tosa_opt.untyped", "", nil)

// DeclaresArguments reports whether the text names the arguments of a region, whose first block then has no label.
func (t *Text) DeclaresArguments(region int) bool {
	return slices.ContainsFunc(t.Echoes, func(e Echo) bool { return e.Region == region }) ||
		slices.ContainsFunc(t.Pieces, func(p Piece) bool { return p.Kind == ArgumentPiece && p.Region == region })
}

// mayDefine reports whether an unknown operation in a symbol table may be the symbol that user names.
func mayDefine(table, user *Op) bool {
	for _, ref := range user.SymbolRefs() {
		for member := range table.Body().Ops() {
			if text := member.Def.Text; text != nil && len(text.Symbols) > 0 && text.Symbols[0].str == ref.str ||
				member.Has(Unregistered) && member.Attr(0).Get("sym_name") == String(ref.str) {
				return true
			}
		}
	}
	return false
}

// Distinct returns the attribute that equals no other but those with its number in the file.
func Distinct(number int64, referenced *Attr) *Attr {
	text := fmt.Sprintf("distinct[%d]<%s>", number, referenced)
	if referenced == Unit {
		text = fmt.Sprintf("distinct[%d]<>", number)
	}
	return internAttr(Attr{kind: VerbatimAttr, attrParts: &attrParts{str: text, members: referenced.appendSymbols(nil)}})
}
