package ir

import "tosa-opt/internal/support/diag"

// Syntax describes a custom form: all that follows the name of an operation. Package syntax makes them.
type Syntax interface {
	// Bind returns the form for one kind of operation.
	Bind(*OpDef) Form
}

// Form reads and writes the custom form of one kind of operation.
type Form struct {
	Read  func(Reader, *ParseState)
	Write func(Writer, *Op)
	// Spelled holds the attributes that the form spells itself, and not in its dictionary.
	Spelled SlotSet
	// Fits, if set, reports whether the form can say all of an operation. Any other is written in generic form.
	Fits func(*Op) bool
}

// SlotSet is a set of attribute slots.
type SlotSet uint64

// Add puts a slot in the set.
func (s *SlotSet) Add(slot int) { *s |= 1 << slot }

// Has reports whether a slot is in the set.
func (s SlotSet) Has(slot int) bool { return s&(1<<slot) != 0 }

// Form returns the custom form of a definition that has a Syntax.
func (d *OpDef) Form() *Form {
	if form := d.form.Load(); form != nil {
		return form
	}
	form := d.Syntax.Bind(d)
	d.form.Store(&form)
	return &form
}

// ParseState is an operation while it is being read.
type ParseState struct {
	Def      *OpDef
	Pos      diag.Pos
	Spelling Spelling
	OperationState
	// Pending and EntryArgs hold what one piece of a form has read for a later one.
	Pending   []Pending
	EntryArgs []Argument
}

// Pending is what a form has said so far of some operands or results: their names, and a type for each or one for all.
type Pending struct {
	Refs  []Ref
	Types []*Type
	Type  *Type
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
	// Expectedf is Failf for text that is not in the form that is being read. The message begins with "expected".
	Expectedf(pos diag.Pos, format string, args ...any)
	// Explain calls read. If that abandons the parse, the message is a second error, where reading stopped.
	Explain(message string, read func())
	// At reports whether the next token is the given keyword, or begins with the given punctuation.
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
	Signature(s *ParseState, operands []Ref)
	Attr() *Attr
	// ElementsOf reads a constant that is written without its type.
	ElementsOf(t *Type) *Attr
	// AttrBody reads the `<...>` of the named dialect attribute, as custom forms write it without its name.
	AttrBody(name string) *Attr
	// AttrDict reads a dictionary into s, if one is next.
	AttrDict(s *ParseState)

	Operand() Ref
	// OneOperand is Operand as a list.
	OneOperand() []Ref
	// Operands reads any number of operands with commas between them. It stops in front
	// of a comma that no operand follows.
	Operands() []Ref
	// Resolve adds operands of one type to s.
	Resolve(s *ParseState, t *Type, operands ...Ref)
	// ResolveEach adds operands to s, each with its own type. The counts must agree.
	ResolveEach(s *ParseState, types []*Type, operands []Ref)
	// Argument reads `%name: type`, then an optional dictionary and location.
	Argument() Argument
	// Region reads `{...}` and adds it to s. Given arguments, the entry block has those and no label.
	Region(s *ParseState, args ...Argument) *Region
	// Successor reads ^name and adds it to s.
	Successor(s *ParseState)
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
	// Elements writes a constant without its type.
	Elements(a *Attr)
	// AttrDict writes a space and the dictionary of op, unless that is empty without
	// the attributes that the form spells or that have their defaults.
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
