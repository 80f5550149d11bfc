package bytecode

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
)

// textAllowance keeps a small file from exhausting the memory. An entry may name
// another many times, and each attribute and type keeps its own text.
func textAllowance(fileSize int) int { return 4*parser.MaxText + 64*fileSize }

// entry is an attribute or a type of the file.
type entry[T ir.Attr | ir.Type] struct {
	decoded *T
	// dialect is the one that has encoded it, or nil if it is text.
	dialect    *string
	start, end int
}

// readEntries finds where each attribute and each type lies.
func (r *reader) readEntries(offsets, data *cursor) {
	r.attrs, r.types = make([]entry[ir.Attr], offsets.count()), make([]entry[ir.Type], offsets.count())
	locate(r, r.attrs, offsets, data)
	locate(r, r.types, offsets, data)
	offsets.requireEnd("the sizes of attributes and types")
}

func locate[T ir.Attr | ir.Type](r *reader, entries []entry[T], offsets, data *cursor) {
	for next := uint64(0); next < uint64(len(entries)); {
		dialect := r.dialect(offsets)
		for range offsets.count() {
			e := at(offsets, entries, next, "entry")
			size, encoded := offsets.flagged()
			e.start = data.pos
			data.bytes(size)
			e.end = data.pos
			next++
			if encoded {
				e.dialect = dialect
			}
		}
	}
}

func (r *reader) attr(c *cursor) *ir.Attr { return r.attrAt(c, c.number()) }

func (r *reader) attrAt(c *cursor, index uint64) *ir.Attr {
	e := at(c, r.attrs, index, "attribute")
	if e.decoded != nil {
		return e.decoded
	}
	body := r.enter(e.start, e.end)
	switch {
	case e.dialect == nil:
		e.decoded = r.parseEntry(body)
	case *e.dialect == builtinDialect:
		e.decoded = r.builtinAttr(body)
	default:
		body.failf("the dialect '%s' has its own encoding of an attribute, which only that dialect can read",
			*e.dialect)
	}
	r.leave(body)
	return e.decoded
}

// attrOf reads an attribute that must be of one kind.
func (r *reader) attrOf(c *cursor, kind ir.AttrKind, what string) *ir.Attr {
	a := r.attr(c)
	if !a.Is(kind) {
		c.failf("expected %s", what)
	}
	return a
}

func (r *reader) typ(c *cursor) *ir.Type { return r.typeAt(c, c.number()) }

func (r *reader) typeAt(c *cursor, index uint64) *ir.Type {
	e := at(c, r.types, index, "type")
	if e.decoded != nil {
		return e.decoded
	}
	body := r.enter(e.start, e.end)
	switch {
	case e.dialect == nil:
		e.decoded = typeIn(body, r.parseEntry(body))
	case *e.dialect == builtinDialect:
		e.decoded = r.builtinType(body)
	case *e.dialect == "quant":
		e.decoded = r.quantType(body)
	default:
		body.failf("the dialect '%s' has its own encoding of a type, which only that dialect can read", *e.dialect)
	}
	r.leave(body)
	return e.decoded
}

// enter returns a cursor on an entry. There is one for each depth, so that an entry allocates none.
func (r *reader) enter(start, end int) *cursor {
	for len(r.cursors) <= r.depth {
		r.cursors = append(r.cursors, new(cursor))
	}
	c := r.cursors[r.depth]
	*c = cursor{r.file[:end], start}
	r.nest(c)
	return c
}

func (r *reader) leave(c *cursor) {
	c.requireEnd("an attribute or a type")
	r.depth--
}

// nest counts one more level of recursion. That also stops an entry that contains itself.
func (r *reader) nest(c *cursor) {
	r.depth++
	if r.depth > parser.MaxNesting {
		c.failf("regions, types or attributes are nested more than %d deep", parser.MaxNesting)
	}
}

// spend accounts for text that is about to be made.
func (r *reader) spend(c *cursor, size int) {
	r.spareText -= size
	if r.spareText < 0 {
		c.failf("the attributes and types up to here expand to more than %d MiB of text",
			textAllowance(len(r.file))>>20)
	}
}

// member and memberType read a part of something that keeps the text of its parts.
func (r *reader) member(c *cursor) *ir.Attr {
	a := r.attr(c)
	r.spend(c, a.TextSize())
	return a
}

func (r *reader) memberType(c *cursor) *ir.Type {
	t := r.typ(c)
	r.spend(c, t.TextSize())
	return t
}

func (r *reader) parseEntry(c *cursor) *ir.Attr {
	text := c.text()
	if reachesOutside(text) {
		c.failf("%.200q is stored as text, which cannot tell which resource or distinct attribute it means", text)
	}
	return parse(c, text)
}

// parse reads an attribute from text. The rare encodings are spelled and given to it too,
// so that the parser alone decides what is valid, and which defaults are left out.
func parse(c *cursor, text string) *ir.Attr {
	a, err := parser.ParseAttr(text)
	if err != nil {
		c.failf("%v, in %.200q", err, text)
	}
	return a
}

func parseType(c *cursor, text string) *ir.Type { return typeIn(c, parse(c, text)) }

func typeIn(c *cursor, a *ir.Attr) *ir.Type {
	if !a.Is(ir.TypeAttr) {
		c.failf("expected a type")
	}
	return a.Type()
}
