package bytecode

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
)

func (r *reader) builtinAttr(c *cursor) *ir.Attr {
	switch code := c.number(); code {
	case listCode:
		return ir.List(list(c, r.member)...)
	case dictCode:
		return r.dict(c)
	case stringCode:
		return ir.String(r.keptString(c))
	case typedStringCode:
		return ir.TypedString(r.keptString(c), r.memberType(c))
	case flatSymbolCode:
		return ir.Symbol(r.name(c))
	case symbolCode:
		return ir.Symbol(r.name(c), list(c, r.innerSymbol)...)
	case typeAttrCode:
		return ir.TypeOf(r.memberType(c))
	case unitCode:
		return ir.Unit
	case integerCode, floatCode:
		return r.numberAttr(c, code == floatCode)
	case resourceCode:
		return r.resourceAttr(c)
	case denseArrayCode:
		return r.denseArray(c)
	case denseCode:
		return r.dense(c)
	case denseStringsCode:
		return r.denseStrings(c)
	case sparseCode:
		return r.sparse(c)
	case distinctCode:
		referenced := r.member(c)
		r.numDistinct++
		return ir.Distinct(r.numDistinct-1, referenced)
	default:
		place := r.place(c, code)
		if place.TextSize() > parser.MaxText {
			c.failf("this location expands to more than %d MiB of text", parser.MaxText>>20)
		}
		return place
	}
}

func (r *reader) keptString(c *cursor) string {
	text := r.string(c)
	r.spend(c, len(text))
	return text
}

// name reads a string attribute, whose text is to be kept again.
func (r *reader) name(c *cursor) string {
	text := r.attrOf(c, ir.StringAttr, "a string").Str()
	r.spend(c, len(text))
	return text
}

func (r *reader) innerSymbol(c *cursor) *ir.Attr {
	a := r.member(c)
	if !a.Is(ir.SymbolAttr) || len(a.Members()) > 0 {
		c.failf("expected the name of a symbol")
	}
	return a
}

func (r *reader) dict(c *cursor) *ir.Attr {
	entries := list(c, func(c *cursor) ir.NamedAttr { return ir.NamedAttr{Name: r.name(c), Value: r.member(c)} })
	slices.SortFunc(entries, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	for i, entry := range entries {
		if entry.Name == "" || i > 0 && entry.Name == entries[i-1].Name {
			c.failf("the key '%s' of a dictionary is empty or repeated", entry.Name)
		}
	}
	return ir.Dict(entries...)
}

func (r *reader) location(c *cursor) *ir.Attr { return r.attrOf(c, ir.LocationAttr, "a location") }

// locationIfPrinted reads the location of an operation or an argument. It is nil if the options skip it.
func (r *reader) locationIfPrinted(c *cursor) *ir.Attr {
	start := c.pos
	if e := at(c, r.attrs, c.number(), "attribute"); r.options.SkipFilePlaces &&
		e.dialect != nil && *e.dialect == builtinDialect {
		if body := (cursor{r.file[:e.end], e.start}); body.number() == filePointCode {
			return nil
		}
	}
	c.pos = start
	return r.location(c)
}

func (r *reader) place(c *cursor, code uint64) *ir.Attr {
	switch code {
	case unknownLocCode:
		return ir.UnknownLoc
	case filePointCode:
		return ir.NewFileLineColLoc(r.name(c), int64(c.number()), int64(c.number()))
	case fileRangeCode:
		const mostNumbers = 4
		file, numbers := r.name(c), list(c, func(c *cursor) int64 { return int64(c.number()) })
		if len(numbers) > mostNumbers {
			c.failf("a range in a file has %d numbers", len(numbers))
		}
		if len(numbers) == 0 {
			return ir.NewFileLineColLoc(file, 0, 0)
		}
		return ir.NewFileLineColLoc(file, numbers...)
	case namedLocCode:
		return ir.NewNameLoc(r.name(c), r.location(c))
	case callSiteCode:
		return ir.NewCallSiteLoc(r.location(c), r.location(c))
	case fusedCode, annotatedFusedCode:
		var metadata *ir.Attr
		places := list(c, r.fusedMember)
		if code == annotatedFusedCode {
			metadata = r.attr(c)
		}
		return ir.NewFusedLoc(metadata, places...)
	default:
		c.failf("unknown kind %d of builtin attribute", code)
		return nil
	}
}

// fusedMember reads a location whose own members may be copied out of it.
func (r *reader) fusedMember(c *cursor) *ir.Attr {
	const pointerSize = 8
	place := r.location(c)
	r.spend(c, pointerSize*len(place.Members()))
	return place
}
