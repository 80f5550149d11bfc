package ir

import "fmt"

// Text is the custom form of an operation that no dialect here defines: what the file
// says behind its name, with holes for all that a printer names or a pass may change.
type Text struct {
	Pieces []Piece
	// Symbols are the symbols that it names, whether it uses or defines them.
	Symbols []*Attr
	// Operations are the names of those that stand in it as text, and Unread says why they do.
	Operations []string
	Unread     error
}

// Piece is a stretch of a Text.
type Piece struct {
	Kind PieceKind
	Text string
	// Index numbers an operand, a successor, a region or an argument of Region. For a line break it is the indentation.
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
	for _, piece := range t.Pieces {
		if piece.Kind == ArgumentPiece && piece.Region == region {
			return true
		}
	}
	return false
}

// InUnregistered reports whether an unknown operation lies between op and the nearest known symbol table.
// That may be a symbol table too, so what a symbol means at op cannot be told.
func (op *Op) InUnregistered() bool {
	for around := op.Parent(); around != nil && !around.Has(HasSymbols); around = around.Parent() {
		if around.Has(Unregistered) {
			return true
		}
	}
	return false
}

// IsolateUnregistered marks as Isolated the unknown operations with regions that stand in a module,
// or in one another, and use no value from outside. Passes can then work on each as on a function.
// A codec calls it once it has read a module that holds such operations.
func IsolateUnregistered(container *Op) {
	for _, region := range container.Regions() {
		for _, block := range region.blocks {
			for op := range block.Ops() {
				if op.Has(Unregistered) && len(op.Regions()) > 0 && isClosed(op) {
					def := *op.Def
					def.Traits |= Isolated
					op.Def = &def
				}
				if op.Has(Isolated) && op.Has(Unregistered|HasSymbols) {
					IsolateUnregistered(op)
				}
			}
		}
	}
}

func isClosed(op *Op) bool {
	for inner := range op.Nested() {
		for i := range inner.NumOperands() {
			if home := inner.Operand(i).Block(); home == nil || !op.Contains(home.Parent()) {
				return false
			}
		}
	}
	return true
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
