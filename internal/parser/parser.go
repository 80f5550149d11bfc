// Package parser turns MLIR text into IR.
//
// Operations are streamed through a hand-written reader, which gives each custom
// form to its dialect. Types, attributes and affine maps are defined by the
// participle grammar in grammar.go, which sees each distinct text once. Locations and the
// elements of constants bypass it, since they seldom repeat. The parser checks syntax and
// names only: the rest is for ir.Verify.
package parser

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/heap"
)

// Options say how to read.
type Options struct {
	// AllowUnregistered lets the operations of dialects that mlir-opt lacks pass through.
	AllowUnregistered bool
	// Lookup finds the definition for the name of an operation as it is written. The default is ir.Lookup.
	Lookup func(name string) *ir.OpDef
	// OtherSyntax, if set, sees the text after the name of each custom form. It returns
	// the function to read that with, or nil for the one in the definition.
	OtherSyntax func(s *ir.ParseState, ahead string) func(ir.Reader, *ir.ParseState)
	// Outline, if set, is filled with the places of the operations and regions.
	Outline *Outline
}

type parser struct {
	scanner
	source  *diag.Source
	options Options

	builder     ir.Builder
	detached    ir.Builder // for dialects
	values      *valueScope
	region      regionScope
	depth       int
	spent       int // on the text of types and attributes
	opPos       diag.Pos
	regionEnd   int // of the last one that was read
	formEnd     int // of the last operation, without its location
	foreign     foreignState
	sawLocation bool

	// Room that each operation reuses.
	states      []*ir.ParseState
	refStack    []ir.Ref
	typeStack   []*ir.Type
	idleValues  *valueScope
	lastLiteral literal
	line        line

	// What each text has meant so far.
	defs       map[string]*ir.OpDef
	types      map[string]*ir.Type
	attrs      map[string]*ir.Attr
	dicts      recent[dictionary]
	signatures recent[signature]
	lines      []lineSlot
	bodies     map[bodyKey]*ir.Attr

	typeAliases    map[string]*ir.Type
	attrAliases    map[string]*ir.Attr
	laterLocations map[*ir.Attr]laterLocation
	resources      *resourceTable

	lookahead lookahead
	isFork    bool
	chunks    []speculativeChunk
}

// Parse reads a part and returns its module, which is made if the text has none.
// The IR refers to the source text, which must outlive it.
func Parse(part diag.Part, options Options) (*ir.Op, error) {
	if part.Start == 0 { // the first part speaks for all
		heap.Expect(estimateLines(part.Source.Text))
	}
	return run(part, options, func(p *parser) *ir.Op { return p.module(part.Start) })
}

// estimateLines counts only those in some windows of a long text.
func estimateLines(text string) (lines int) {
	const windows, longest = 8, 32 << 10
	share := len(text) / windows
	for i := range windows {
		lines += strings.Count(text[i*share:i*share+min(share, longest)], "\n")
	}
	return lines * max(share, longest) / longest
}

// ParseAttr reads a text that holds one attribute.
func ParseAttr(text string) (*ir.Attr, error) {
	return run((&diag.Source{Text: text}).Whole(), Options{}, (*parser).Attr)
}

func run[T ir.Op | ir.Attr](part diag.Part, options Options, read func(*parser) *T) (result *T, err error) {
	defer func() {
		err = errorOf(recover())
		if err != nil {
			result = nil
		}
	}()
	if options.Lookup == nil {
		options.Lookup = ir.Lookup
	}
	p := newParser(part, options)
	if options.Outline != nil {
		options.Outline.attach(p)
	}
	p.advance(part.Start)
	result = read(p)
	if !p.atEnd() {
		p.Failf(p.Pos(), "unexpected trailing characters")
	}
	return result, nil
}

func newParser(part diag.Part, options Options) *parser {
	size := part.End - part.Start
	return &parser{
		scanner: scanner{text: part.Source.Text[:part.End]}, source: part.Source, options: options,
		values: &valueScope{}, region: regionScope{defaultDialect: "builtin"},
		defs: map[string]*ir.OpDef{}, types: map[string]*ir.Type{}, attrs: map[string]*ir.Attr{},
		dicts: newRecent[dictionary](size), signatures: newRecent[signature](size),
		lines:  make([]lineSlot, 4*slotsFor(size)),
		bodies: map[bodyKey]*ir.Attr{}, typeAliases: map[string]*ir.Type{}, attrAliases: map[string]*ir.Attr{},
		laterLocations: map[*ir.Attr]laterLocation{}, resources: newResourceTable(),
	}
}

func (p *parser) module(start int) *ir.Op {
	p.detached.Loc.Pos = diag.At(start)
	if start == 0 {
		p.detached.Loc.Attr = ir.NewFileLineColLoc(p.source.Name, 0, 0)
	}
	module := p.detached.Create(ir.Lookup("builtin.module"), ir.OperationState{})
	p.detached.Loc = ir.Loc{}
	body := p.builder.NewBlock(module.Region(0))
	for !p.atEnd() {
		switch c := p.peek(); {
		case c == '#' || c == '!':
			p.aliasDefinition()
		case p.At("{-#"):
			p.fileMetadata()
		default:
			p.member(body)
		}
	}
	p.requireLabels()
	p.requireDefined()
	p.resolveLocations(module)
	only := body.First()
	trailer := &p.resources.trailer
	trailer.ImplicitModule = only == nil || only != body.Last() || only.Def.ID != module.Def.ID
	if !trailer.ImplicitModule {
		only.Detach()
		module = only
	}
	trailer.HasLocations = p.sawLocation
	module.SetTrailer(trailer)
	p.finishForeign(module)
	return module
}

func (p *parser) aliasDefinition() {
	pos, name := p.Pos(), p.take(p.suffixEnd(p.pos))
	isType, name := name[0] == '!', name[1:]
	if strings.Contains(name, ".") {
		p.Failf(pos, "names with a '.' are reserved for dialect-defined names")
	}
	if isType && p.typeAliases[name] != nil || !isType && p.attrAliases[name] != nil {
		p.Failf(pos, "redefinition of alias id '%s'", name)
	}
	p.Expect("=")
	if isType {
		p.Accept("type") // as it was written before LLVM 15
		p.typeAliases[name] = p.Type()
	} else {
		p.attrAliases[name] = p.Attr()
	}
}
