package ir

import "tosa-opt/internal/diag"

// Syntax is the custom form of an operation: all that follows its name.
type Syntax struct {
	Parse func(Reader, *OpState)
	Print func(Writer, *Op)
	// Inlines, if set, reports whether the form spells an attribute without Writer.Attr, so that it needs no alias.
	Inlines func(*Attr) bool
}

// OpState is an operation while it is being read.
type OpState struct {
	Def      *OpDef
	Spelling Spelling
	Parts
}

// Ref is the use of a value by name, before its type is known.
type Ref struct {
	Name   string // without the %
	Member int    // the number after #
	Pos    diag.Pos
}

// Argument is the declaration of a block argument.
type Argument struct {
	Ref
	Type  *Type
	Attrs *Attr // a dictionary, or nil
	Loc   *Attr // or nil
}

// Reader is what a dialect parses with. A method that does not find what it
// expects abandons the parse with a located error, so callers check nothing.
type Reader interface {
	// Pos returns the position of the next token.
	Pos() diag.Pos
	// Failf abandons the parse. It does not return.
	Failf(pos diag.Pos, format string, args ...any)
	// Explain calls read. If that abandons the parse, the message is a second error, where reading stopped.
	Explain(message string, read func())
	// At reports whether the next token is the given keyword, or begins with the given
	// punctuation. The x between sizes is punctuation.
	At(token string) bool
	// Accept skips the token if it is next, and reports whether it was.
	Accept(token string) bool
	// Expect skips the token, which must be next.
	Expect(token string)
	// List reads items with commas between them, from open to end. It may be empty.
	List(open, end string, item func())
	// PeekKeyword returns the bare identifier that is next, or "".
	PeekKeyword() string
	Keyword() string
	Int() int64
	Float() float64
	// Quoted reads a string literal.
	Quoted() string
	// SymbolName reads @name.
	SymbolName() string

	Type() *Type
	// Types reads one or more types with commas between them. Like all slices
	// that a Reader returns, they are valid until the operation is made.
	Types() []*Type
	// ResultTypes reads what follows an arrow: one type, or any number in parentheses.
	ResultTypes() []*Type
	// Signature reads `(inputs) -> results`, and adds the operands and result types to s.
	Signature(s *OpState, operands []Ref)
	Attr() *Attr
	// AttrBody reads the `<...>` of the named dialect attribute, as custom forms write it without its name.
	AttrBody(name string) *Attr
	// AttrDict reads a dictionary into s, if one is next.
	AttrDict(s *OpState)

	Operand() Ref
	// Operands reads any number of operands with commas between them. It stops in front
	// of a comma that no operand follows.
	Operands() []Ref
	// Resolve adds operands of one type to s.
	Resolve(s *OpState, t *Type, operands ...Ref)
	// ResolveEach adds operands to s, each with its own type. The counts must agree.
	ResolveEach(s *OpState, types []*Type, operands []Ref)
	// Argument reads `%name: type`, then an optional dictionary and location.
	Argument() Argument
	// Region reads `{...}` and adds it to s. Given arguments, the entry block has those and no label.
	Region(s *OpState, args ...Argument) *Region
	// Successor reads ^name and adds it to s.
	Successor(s *OpState)
	// Builder returns a builder with no insertion point, for what a custom form leaves implicit.
	Builder() *Builder
}

// RegionStyle says what a custom form leaves out of a region.
type RegionStyle uint8

// The region styles, which combine with |.
const (
	WholeRegion    RegionStyle = 0
	HideEntryArgs  RegionStyle = 1 << iota // the form has declared them
	HideTerminator                         // the parser puts it back
)

// Writer is what a dialect prints with. No method adds a space unless it says so.
type Writer interface {
	Text(text string)
	Int(n int64)
	// Newline starts a line at the indentation of the operation.
	Newline()
	// Indented indents the lines that write starts one level further.
	Indented(write func())
	// SymbolName writes @name.
	SymbolName(name string)

	Type(t *Type)
	// Types writes types with commas between them.
	Types(types []*Type)
	// OperandTypes writes the types of operands with commas between them.
	OperandTypes(operands Uses)
	// ResultTypes writes what follows an arrow: one type, or any other number in parentheses.
	ResultTypes(types []*Type)
	// Signature writes `(operand types) -> result types`.
	Signature(op *Op)
	Attr(a *Attr)
	// AttrDict writes a space and the dictionary of op, unless that is empty without
	// the attributes that are InSyntax or have their defaults.
	AttrDict(op *Op)
	// KeywordAttrDict is AttrDict with `attributes` or another keyword in front.
	KeywordAttrDict(op *Op, keyword string)

	Value(v *Value)
	// Operands writes operands with commas between them.
	Operands(operands Uses)
	// Argument writes `%name: type`, then its dictionary, which may be nil, and its location.
	Argument(arg *Value, attrs *Attr)
	Region(r *Region, style RegionStyle)
	Successor(b *Block)
}

var (
	typeSyntaxes = map[string]func(Reader) *Type{}
	attrSyntaxes = map[string]func(Reader) *Attr{}
)

// DefineType registers how to read what follows `!name`. A dialect type without
// such a function is kept as text. It is for package initialization.
func DefineType(name string, parse func(Reader) *Type) { typeSyntaxes[name] = parse }

// DefineAttr is DefineType for what follows `#name`.
func DefineAttr(name string, parse func(Reader) *Attr) { attrSyntaxes[name] = parse }

// TypeSyntax returns what DefineType registered, or nil.
func TypeSyntax(name string) func(Reader) *Type { return typeSyntaxes[name] }

// AttrSyntax returns what DefineAttr registered, or nil.
func AttrSyntax(name string) func(Reader) *Attr { return attrSyntaxes[name] }
