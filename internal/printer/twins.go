package printer

import (
	"bytes"
	"slices"

	"tosa-opt/internal/ir"
)

// template is the text of an operation, and of its twins, around their operands and regions.
type template struct {
	text  []byte
	holes []hole
	// isUnusable is set if the form has written what a twin would not have.
	isUnusable bool
	op         *ir.Op
}

// hole is the place of an operand, or else of the one region.
type hole struct {
	offset  int
	operand int // or -1
	style   ir.RegionStyle
	generic bool
}

// longestTemplate leaves out weights, which would be copied.
const longestTemplate = 1024

// formOrTemplate writes op from its name on. The second of some twins leaves a template for the rest.
func (p *printer) formOrTemplate(op *ir.Op) {
	known, isRepeat := p.templates.Find(op)
	if isRepeat && *known == nil && op.Weight() == 1 && hasDistinctOperands(op) {
		*known = p.templateOf(op)
	}
	if known == nil || *known == nil || (*known).isUnusable {
		p.form(op)
		return
	}
	t, done := *known, 0
	for _, h := range t.holes {
		p.buf = append(p.buf, t.text[done:h.offset]...)
		done = h.offset
		if h.operand >= 0 {
			p.Value(op.Operand(h.operand))
		} else {
			p.region(op.Region(0), h.style, h.generic)
		}
	}
	p.buf = append(p.buf, t.text[done:]...)
}

func hasDistinctOperands(op *ir.Op) bool {
	values := op.Operands().Values()
	for i, v := range values {
		if slices.Contains(values[:i], v) {
			return false
		}
	}
	return true
}

func (p *printer) templateOf(op *ir.Op) *template {
	t := &template{op: op}
	recorder := printer{document: p.document, out: t, defaultDialect: p.defaultDialect, recording: t}
	recorder.buf, recorder.flushAt = make([]byte, 0, bytesPerOperation), flushSize
	recorder.form(op)
	t.isUnusable = t.isUnusable || len(recorder.buf) > longestTemplate || bytes.IndexByte(recorder.buf, '\n') >= 0
	if !t.isUnusable {
		t.text = recorder.buf
	}
	return t
}

// Write is only reached by a text that is too long to keep.
func (t *template) Write(text []byte) (int, error) {
	t.isUnusable = true
	return len(text), nil
}

func (t *template) noteValue(offset int, v *ir.Value) {
	operand := slices.Index(t.op.Operands().Values(), v)
	t.isUnusable = t.isUnusable || operand < 0
	t.holes = append(t.holes, hole{offset: offset, operand: operand})
}

func (t *template) noteRegion(offset int, style ir.RegionStyle, generic bool) {
	t.holes = append(t.holes, hole{offset: offset, operand: -1, style: style, generic: generic})
}
