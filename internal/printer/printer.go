// Package printer turns IR into text, byte for byte as mlir-opt 22 does.
//
// It names the values and finds the aliases first, and then streams the
// operations, giving each custom form to its dialect.
package printer

import (
	"io"
	"math"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/hextext"
	"tosa-opt/internal/support/parallel"
)

// How much text gathers before it is written. A small buffer stays in the cache, and costs few fresh pages.
// But that of a batch must hold all of it, or the batch would wait for its turn.
const (
	flushSize      = 64 << 10
	batchFlushSize = 512 << 10
)

// Options say how to print. The zero value is mlir-opt's default.
type Options struct {
	// Generic prints every operation in generic form.
	Generic bool
	// NoProperties prints the attributes of a generic form in one dictionary, without `<{...}>`.
	NoProperties bool
	// BytePerBoolean gives each boolean of a hex constant a byte, and not a bit.
	BytePerBoolean bool
	// LocalScope prints no aliases and no resource section.
	LocalScope bool
	// DebugInfo prints locations. Source turns the positions of those that had none into lines and columns.
	DebugInfo bool
	Source    *diag.Source
	// GivenLocations prints, without DebugInfo, those locations that the input gave. A bare name gets no alias.
	GivenLocations bool
	// ElideElements, if set, is the most elements that a constant may have and still be printed.
	ElideElements *int64
	// ElideResources, if set, is the most characters that a blob may have and still be printed.
	ElideResources *int64
	// LongestList, if set, is the most elements that a constant may have and not be printed in hex.
	LongestList *int
	// Abridge, if set, returns what is printed in place of the digits of a constant in hex.
	Abridge func(constant *ir.Attr) string
	// NamesFromLocations names a value after the name in its location.
	NamesFromLocations bool
	// UniqueNumbers gives no two values the same number.
	UniqueNumbers bool
	// Unwrapped prints the one operation in a module in place of the module.
	Unwrapped bool
}

// document is what is known of the whole text before any of it is written.
type document struct {
	Options
	names   nameTable
	aliases aliasTable
}

// printer writes a stretch of a document.
type printer struct {
	*document
	out     io.Writer
	err     error
	buf     []byte
	flushAt int
	indent  int
	// large has long blocks written on all cores.
	large bool
	// defaultDialect is the prefix that the operations of the current region leave out.
	defaultDialect string
	templates      ir.Twins[*template]
	// recording, if set, is told of values and regions, and those are not written.
	recording *template
}

// Print writes op, which must have passed the verifier unless options.Generic is set.
// It uses the marks of the values and blocks inside op.
func Print(out io.Writer, op *ir.Op, options Options) error {
	doc, trailer := &document{Options: options}, op.Trailer()
	if options.Unwrapped {
		op = op.Body().First()
	}
	weight := weightUpTo(op, largeWeight)
	p := &printer{document: doc, out: out, defaultDialect: "builtin", large: weight >= largeWeight}
	p.flushAt = flushSize
	if weight*bytesPerOperation >= flushSize { // a file may have thousands of smaller parts
		p.reserve(flushSize)
	}
	surveys := []func(*ir.Op){doc.nameAll, doc.collectAliases}
	if p.large {
		parallel.Each(len(surveys), func(i int) { surveys[i](op) })
	} else {
		for _, survey := range surveys {
			survey(op)
		}
	}
	p.aliasDefinitions(false)
	p.keptAliasDefinitions()
	p.operation(op)
	p.Text("\n")
	p.aliasDefinitions(true)
	p.resourceSection(trailer)
	p.flush()
	return p.err
}

// String returns the text of op.
func String(op *ir.Op, options Options) string {
	var text strings.Builder
	_ = Print(&text, op, options) // a strings.Builder cannot fail
	return text.String()
}

// Quote returns op in generic form for a message, with the names that its values have in the function around it.
func Quote(op *ir.Op) string {
	const mostElements = 16
	scope := op
	for scope.Parent() != nil && !scope.Has(ir.Isolated) {
		scope = scope.Parent()
	}
	var text strings.Builder
	p := &printer{
		document: &document{Options: Options{Generic: true, ElideElements: new(int64(mostElements))}}, out: &text,
	}
	p.flushAt = flushSize
	p.nameAll(scope)
	p.operation(op)
	p.flush()
	return text.String()
}

// reserve makes the buffer at once, since growing it would leave four times its size as garbage.
func (p *printer) reserve(size int) {
	p.buf = make([]byte, 0, size+size/4)
	p.flushAt = size
}

func (p *printer) flush() {
	p.write(p.buf)
	p.buf = p.buf[:0]
}

func (p *printer) write(text []byte) {
	if p.err == nil && len(text) > 0 {
		_, p.err = p.out.Write(text)
	}
}

// appendUncopied is append for a text that may be huge, which goes straight from the input to the output.
func (p *printer) appendUncopied(buf []byte, text string) []byte {
	if len(text) < p.flushAt/8 {
		return append(buf, text...)
	}
	p.write(buf)
	p.write(hextext.BytesOf(text))
	return buf[:0]
}

// appendHex is hextext.Append for data that may be huge, which it writes out piece by piece.
func (p *printer) appendHex(buf, data []byte) []byte {
	for piece := range slices.Chunk(data, flushSize/2) {
		buf = hextext.Append(buf, piece)
		if len(buf) >= p.flushAt {
			p.write(buf)
			buf = buf[:0]
		}
	}
	return buf
}

// Restyle implements ir.Style.
func (p *printer) Restyle(buf []byte, a *ir.Attr) ([]byte, bool) {
	switch {
	case p.elides(a):
		return ir.Elided.As(a.Type()).Append(buf, p), true
	case p.Abridge != nil && a.Is(ir.DenseAttr) && p.spellsAsHex(a.Elements()):
		return a.Type().Append(append(buf, `dense<"0x`+p.Abridge(a)+`"> : `...), p), true
	case p.BytePerBoolean && a.Is(ir.SparseAttr) && a.Type().Scalar().Width == 1:
		return a.Type().Append(append(a.AppendElements(buf, math.MaxInt), " : "...), p), true
	case p.BytePerBoolean && a.Is(ir.DenseAttr) && a.Type().Scalar().Width == 1 && p.spellsAsHex(a.Elements()):
		return a.Type().Append(append(p.appendHex(append(buf, `dense<"0x`...), a.Elements().Bytes()), `"> : `...),
			p), true
	case p.LongestList != nil && (a.Is(ir.DenseAttr) || a.Is(ir.SparseAttr)):
		return a.Type().Append(append(a.AppendElements(buf, *p.LongestList), " : "...), p), true
	case a.Is(ir.DenseAttr):
		digits, ok := a.Elements().SourceHex()
		if !ok {
			return buf, false
		}
		buf = p.appendUncopied(append(buf, `dense<"0x`...), digits)
		return a.Type().Append(append(buf, `"> : `...), p), true
	default:
		name, ok := p.aliases.names[a]
		return append(buf, name...), ok
	}
}

func (d *document) spellsAsHex(e *ir.Elements) bool {
	if d.LongestList == nil {
		return e.IsSpelledAsHex()
	}
	return !e.IsSplat() && e.Len() > max(*d.LongestList, 0)
}

func (d *document) elides(a *ir.Attr) bool {
	return d.ElideElements != nil && (a.Is(ir.DenseAttr) || a.Is(ir.SparseAttr)) &&
		a.Type().NumElements() > *d.ElideElements
}

// shows reports whether a location is printed.
func (d *document) shows(loc ir.Loc) bool {
	return d.DebugInfo || d.GivenLocations && loc.Attr != nil && loc.Attr != ir.UnknownLoc
}

// place returns the attribute that stands for a location.
func (d *document) place(loc ir.Loc) *ir.Attr {
	switch {
	case loc.Attr != nil:
		return loc.Attr
	case loc.Pos == diag.NoPos || d.Source == nil || d.Source.Describe != nil:
		return ir.UnknownLoc
	default:
		line, column := d.Source.LineColumn(loc.Pos)
		return ir.NewFileLineColLoc(d.Source.Name, int64(line), int64(column))
	}
}
