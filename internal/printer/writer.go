package printer

import (
	"bytes"
	"strconv"

	"tosa-opt/internal/ir"
)

var _ ir.Writer = (*printer)(nil)

func (p *printer) Text(text string) { p.buf = append(p.buf, text...) }

func (p *printer) Int(n int64) { p.buf = strconv.AppendInt(p.buf, n, 10) }

func (p *printer) Newline() {
	const spaces = "                "
	p.buf = append(p.buf, '\n')
	for left := p.indent; left > 0; left -= len(spaces) {
		p.Text(spaces[:min(left, len(spaces))])
	}
}

// separate puts a comma in front of item i of a list, unless it is the first.
func (p *printer) separate(i int) {
	if i > 0 {
		p.buf = append(p.buf, ',', ' ')
	}
}

func (p *printer) SymbolName(name string) { p.buf = ir.AppendName(append(p.buf, '@'), name) }

func (p *printer) Type(t *ir.Type) { p.buf = t.Append(p.buf, p) }

func (p *printer) Types(types []*ir.Type) { p.buf = ir.AppendTypes(p.buf, types, p) }

func (p *printer) OperandTypes(operands ir.Uses) {
	for i := range operands {
		p.separate(i)
		p.Type(operands[i].Value().Type())
	}
}

func (p *printer) ResultTypes(types []*ir.Type) { p.buf = ir.AppendResultTypes(p.buf, types, p) }

func (p *printer) Signature(op *ir.Op) {
	p.Text("(")
	p.OperandTypes(op.Operands())
	p.Text(") -> ")
	if op.NumResults() == 1 {
		p.ResultTypes([]*ir.Type{op.Type()})
	} else {
		p.ResultTypes(op.ResultTypes())
	}
}

func (p *printer) Attr(a *ir.Attr) { p.buf = a.Append(p.buf, p) }

func (p *printer) Elements(a *ir.Attr) {
	p.Attr(a)
	p.buf = bytes.TrimSuffix(p.buf, a.Type().Append([]byte(" : "), p))
}

func (p *printer) AttrDict(op *ir.Op) {
	if others := op.Discardable().Entries(); len(op.Def.Attrs) > 0 || len(others) > 0 {
		p.dictionary(op, " {", "}", customSlots, others)
	}
}

func (p *printer) KeywordAttrDict(op *ir.Op, keyword string) {
	p.dictionary(op, " "+keyword+" {", "}", customSlots, op.Discardable().Entries())
}

func (p *printer) Value(v *ir.Value) {
	if p.recording != nil {
		p.recording.noteValue(len(p.buf), v)
		return
	}
	var member int32
	p.buf, member = p.names.appendGroup(p.buf, v)
	if member >= 0 {
		p.Text("#")
		p.Int(int64(member))
	}
}

func (p *printer) Operands(operands ir.Uses) {
	for i := range operands {
		p.separate(i)
		p.Value(operands[i].Value())
	}
}

func (p *printer) Argument(arg *ir.Value, attrs *ir.Attr) {
	p.Value(arg)
	p.Text(": ")
	p.Type(arg.Type())
	if len(attrs.Entries()) > 0 {
		p.Text(" ")
		p.Attr(attrs)
	}
	if p.shows(arg.Loc()) {
		p.buf = append(p.place(arg.Loc()).AppendPlace(append(p.buf, " loc("...), p), ')')
	}
}

func (p *printer) Successor(b *ir.Block) {
	p.Text("^bb")
	p.Int(int64(b.Mark))
}

func (p *printer) Indented(write func()) {
	p.indent += indentStep
	write()
	p.indent -= indentStep
}
