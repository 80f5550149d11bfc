package bytecode

import (
	"math"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// propertyEntry is the properties of one or more operations, which need not be of one kind.
type propertyEntry struct {
	data cursor
	// named is what the data means to the last kind of operation that used it.
	named    []ir.NamedAttr
	namedFor *opName
}

func (r *reader) readProperties(c *cursor) {
	if c.left() > 0 {
		r.properties = list(c, func(c *cursor) propertyEntry { return propertyEntry{data: c.stretch(c.number())} })
		c.requireEnd("the properties")
	}
}

// propertiesOf reads the index of an operation's properties, and returns them as its attributes. The result is shared.
func (r *reader) propertiesOf(c *cursor, name *opName) []ir.NamedAttr {
	e := at(c, r.properties, c.number(), "list of properties")
	if e.namedFor == name {
		return e.named
	}
	data := e.data
	e.namedFor = name
	switch unknown := name.def.Traits&ir.Unregistered != 0; {
	case name.wasRegistered && unknown:
		e.named = r.packed(c, r.nameProperties(data, name))
	case name.wasRegistered:
		e.named = r.nameProperties(data, name)
	case unknown:
		e.named = []ir.NamedAttr{ir.With(ir.PropertiesSlot, r.attr(&data))}
	default:
		e.named = r.attrOf(&data, ir.DictAttr, "a dictionary of properties").Entries()
	}
	return e.named
}

// packed returns properties as the one attribute in which an unknown operation holds them.
func (r *reader) packed(c *cursor, properties []ir.NamedAttr) []ir.NamedAttr {
	if len(properties) == 0 {
		return nil
	}
	for _, property := range properties {
		r.spend(c, property.Value.TextSize())
	}
	return []ir.NamedAttr{ir.With(ir.PropertiesSlot, ir.Dict(properties...))}
}

// nameProperties finds the layout that the data fits. For a release there is only one to try.
func (r *reader) nameProperties(data cursor, name *opName) []ir.NamedAttr {
	var found []ir.NamedAttr
	fits := false
	for _, l := range r.layouts(name) {
		named, ok := r.follow(data, l)
		switch {
		case ok && !fits:
			found, fits = named, true
		case ok && r.producer.oldest != r.producer.newest && contradict(found, named):
			r.refuseProperties(data, name, "they fit the orders of two releases, which name them differently")
		}
	}
	if !fits && !slices.ContainsFunc(r.layouts(name), func(l layout) bool { return !l.opaque }) {
		r.refuseProperties(data, name, "bytecode does not store their names, and tosa-opt has no list of them")
	}
	if !fits {
		r.refuseProperties(data, name, "they do not fit the list that tosa-opt has for that release")
	}
	return found
}

func (r *reader) layouts(name *opName) []layout {
	if !name.lookedUp {
		name.layouts, name.lookedUp = layoutsOf(name.def.Name, r.producer), true
	}
	return name.layouts
}

// contradict reports whether two readings give one name different values. If not, a property was only renamed.
func contradict(a, b []ir.NamedAttr) bool {
	return slices.ContainsFunc(a, func(x ir.NamedAttr) bool {
		return slices.ContainsFunc(b, func(y ir.NamedAttr) bool { return x.Name == y.Name && x.Value != y.Value })
	})
}

func (r *reader) refuseProperties(data cursor, name *opName, reason string) {
	failure := diag.Errorf(diag.NoPos, "bytecode at offset %d: cannot name the properties of '%s' as %q wrote them: %s",
		data.pos, name.def.Name, r.producerName, reason)
	panic(bailout{failure.Notef(diag.NoPos,
		"have the tool that wrote it keep the names, with --emit-bytecode-version=4 or --mlir-print-op-generic; if it was built on another release, say which with --input-syntax")})
}

// follow reads properties by a layout, and reports whether they fit it exactly.
func (r *reader) follow(data cursor, l layout) ([]ir.NamedAttr, bool) {
	named := make([]ir.NamedAttr, 0, len(l.fields))
	for _, f := range l.fields {
		if sparse := r.version >= versionOfSparseSegments; f.kind == attrSizes && sparse ||
			f.kind == sparseSizes && !sparse {
			continue
		}
		value, ok := r.property(&data, f)
		if !ok {
			return nil, false
		}
		if value != nil {
			named = append(named, ir.With(f.name, value))
		}
	}
	return named, !l.opaque && data.left() == 0
}

// property returns nil for an optional one that is absent.
func (r *reader) property(c *cursor, f field) (value *ir.Attr, ok bool) {
	if c.left() == 0 {
		return nil, false
	}
	switch f.kind {
	case sparseSizes:
		return segmentSizes(c, f.length)
	case plainNumber:
		return ir.Number(ir.I32, c.number()), true
	}
	index, present := c.flaggedIf(f.optional, true)
	if !present || index >= uint64(len(r.attrs)) {
		return nil, !present && index == 0
	}
	value = r.attrAt(c, index)
	return value, f.takes(value)
}

// segmentSizes reads either the first sizes or, with their indices, those that are not zero.
func segmentSizes(c *cursor, length int) (*ir.Attr, bool) {
	const mostIndexBits = 8
	sizes := make([]int64, length)
	count, sparse := c.flagged()
	var indexBits uint64
	if sparse && count > 0 && c.left() > 0 {
		indexBits = c.number()
	}
	if count > uint64(min(length, c.left())) || indexBits > mostIndexBits {
		return nil, false
	}
	for index := range count {
		size := c.number()
		if sparse {
			index, size = size&(1<<indexBits-1), size>>indexBits
		}
		if index >= uint64(length) || size > math.MaxInt32 {
			return nil, false
		}
		sizes[index] = int64(size)
	}
	return ir.Array(ir.I32, sizes), true
}

// unknownAttrs sorts the dictionary of an unknown operation. Where it stands for the properties too,
// those that the operation's release holds as properties become such again.
func (r *reader) unknownAttrs(c *cursor, name *opName, dict *ir.Attr) []ir.NamedAttr {
	var own, others []ir.NamedAttr
	for _, entry := range dict.Entries() {
		r.spend(c, len(entry.Name)+entry.Value.TextSize())
		if name.wasRegistered && r.producer.oldest >= releaseOfProperties &&
			slices.ContainsFunc(r.layouts(name), func(l layout) bool { return l.has(entry.Name) }) {
			own = append(own, entry)
		} else {
			others = append(others, entry)
		}
	}
	return append(others, r.packed(c, own)...)
}
