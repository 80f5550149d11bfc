package ir

import (
	"cmp"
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

// RegionsWithArguments returns the regions whose arguments the text names. Their first blocks have no label.
func (t *Text) RegionsWithArguments() map[int]bool {
	regions := map[int]bool{}
	for _, echo := range t.Echoes {
		regions[echo.Region] = true
	}
	for _, piece := range t.Pieces {
		if piece.Kind == ArgumentPiece {
			regions[piece.Region] = true
		}
	}
	return regions
}

// mayDefine reports whether an unknown operation in the table may be a symbol that user names.
func (t *SymbolTable) mayDefine(user *Op) bool {
	if t.ofUnknown == nil {
		t.ofUnknown = map[string]bool{}
		for member := range user.SymbolScope().Body().Ops() {
			if text := member.Def.Text; text != nil && len(text.Symbols) > 0 {
				t.ofUnknown[text.Symbols[0].str] = true
			}
			if member.Has(Unregistered) && member.Attr(0).Get("sym_name").Is(StringAttr) {
				t.ofUnknown[member.Attr(0).Get("sym_name").str] = true
			}
		}
	}
	return slices.ContainsFunc(user.SymbolRefs(), func(ref *Attr) bool { return t.ofUnknown[ref.str] })
}

// Distinct returns the attribute that equals no other but those with its number in the file.
func Distinct(number int64, referenced *Attr) *Attr {
	text := fmt.Sprintf("distinct[%d]<%s>", number, referenced)
	if referenced == Unit {
		text = fmt.Sprintf("distinct[%d]<>", number)
	}
	return internAttr(Attr{
		kind: VerbatimAttr, attrParts: &attrParts{str: text, members: referenced.appendSymbols(nil)},
	})
}

// This file holds what passes must know of the operations that have no definition, in generic form or as text.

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

// SurveyUnregistered is for a codec to call, once it has read a module that holds unknown operations.
func SurveyUnregistered(module *Op) {
	isolateUnregistered(module)
	trailer := cmp.Or(module.Trailer(), &Trailer{})
	trailer.keptSymbols = map[string]bool{}
	for op := range module.Nested() {
		refs := op.SymbolRefs()
		if len(refs) == 0 || !op.Has(Unregistered) && !op.InUnregistered() {
			continue
		}
		for _, ref := range refs {
			trailer.keptSymbols[ref.str] = true
			for _, nested := range ref.members {
				trailer.keptSymbols[nested.str] = true
			}
		}
	}
	module.SetTrailer(trailer)
}

// HoldsUnregistered reports whether the outermost module of a file had unknown operations when it was read.
func (op *Op) HoldsUnregistered() bool { return op.Trailer() != nil && op.Trailer().keptSymbols != nil }

// MustKeepType reports whether an unknown operation in the file of op names a symbol, or holds one that does.
// Such a use cannot be retyped, so the symbol cannot be either.
func (op *Op) MustKeepType(symbol string) bool {
	for op.Parent() != nil {
		op = op.Parent()
	}
	return op.HoldsUnregistered() && op.Trailer().keptSymbols[symbol]
}

// isolateUnregistered marks as Isolated the unknown operations with regions that stand in a module,
// or in one another, and use no value from outside. Passes can then work on each as on a function.
func isolateUnregistered(container *Op) {
	for _, region := range container.Regions() {
		for _, block := range region.blocks {
			for op := range block.Ops() {
				if op.Has(Unregistered) && len(op.Regions()) > 0 && isClosed(op) {
					def := *op.Def
					def.Traits |= Isolated
					op.Def = &def
				}
				if op.Has(Isolated) && op.Has(Unregistered|HasSymbols) {
					isolateUnregistered(op)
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

// FindCarried returns the first attribute with a name, such as "spirv.target_env", in an unknown operation, or nil.
func (op *Op) FindCarried(name string) (found *Attr) {
	visit := func(a *Attr) bool {
		if found == nil && a.Name() == name {
			found = a
		}
		return found == nil
	}
	if op.IsOpaque() {
		for _, a := range op.Def.Text.Attrs {
			a.Walk(visit)
		}
	}
	for _, entry := range op.NamedAttrs() {
		entry.Value.Walk(visit)
	}
	return found
}
