package bytecode

import (
	"encoding/binary"
	"strconv"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/hextext"
)

// resourceEntry is a resource that has been located.
type resourceEntry struct {
	key  string
	kind byte
	data cursor
}

// readResources reads the groups of resources that belong to tools, and then those that belong to dialects.
func (r *reader) readResources(offsets, data *cursor) {
	if offsets.left() == 0 {
		return
	}
	entry := func(c *cursor) resourceEntry {
		key, size, kind := r.keptString(c), c.number(), c.byte()
		return resourceEntry{key, kind, data.stretch(size)}
	}
	for range offsets.count() {
		r.trailer.External = append(r.trailer.External, r.carried(offsets, r.keptString(offsets), list(offsets, entry)))
	}
	keys := map[string]bool{}
	for offsets.left() > 0 {
		dialect, entries := *r.dialect(offsets), list(offsets, entry)
		if dialect != builtinDialect {
			r.spend(offsets, len(dialect))
			r.trailer.Dialects = append(r.trailer.Dialects, r.carried(offsets, dialect, entries))
			r.resources = append(r.resources, make([]*ir.Resource, len(entries))...)
			continue
		}
		for _, e := range entries {
			if e.kind != blobResource || keys[e.key] {
				e.data.failf("the resource %.200q is repeated, or is no blob", e.key)
			}
			keys[e.key], r.resources = true, append(r.resources, e.blob())
		}
	}
}

// carried spells the resources of an owner that is not known as a text would.
// One without data is only a name, and is left out.
func (r *reader) carried(c *cursor, owner string, entries []resourceEntry) ir.ResourceGroup {
	if string(ir.AppendName(nil, owner)) != owner {
		c.failf("%.200q cannot be the owner of resources", owner)
	}
	group := ir.ResourceGroup{Owner: owner}
	for _, e := range entries {
		if e.data.left() > 0 {
			group.Entries = append(group.Entries, ir.ResourceEntry{Key: e.key, Value: r.spell(&e)})
			e.data.requireEnd("a resource")
		}
	}
	return group
}

func (r *reader) spell(e *resourceEntry) string {
	switch e.kind {
	case boolResource:
		return strconv.FormatBool(e.data.byte() != 0)
	case stringResource:
		return string(ir.AppendQuoted(nil, r.keptString(&e.data)))
	case blobResource:
		alignment, data := e.data.alignedBlob()
		return string(append(hextext.Append(hextext.Append([]byte(blobOpening),
			binary.LittleEndian.AppendUint32(nil, alignment)), data), '"'))
	default:
		e.data.failf("unknown kind %d of resource", e.kind)
		return ""
	}
}

func (c *cursor) alignedBlob() (uint32, []byte) {
	alignment, size := c.number(), c.number()
	c.align(alignment)
	return uint32(alignment), c.bytes(size)
}

// blob returns a resource, which has no data if the entry is empty.
func (e *resourceEntry) blob() *ir.Resource {
	if e.key == ir.Elided.Name {
		return ir.Elided
	}
	resource := &ir.Resource{Name: e.key}
	if c := &e.data; c.left() > 0 {
		alignment, data := c.alignedBlob()
		resource.Alignment = alignment
		resource.SetBytes(data)
		c.requireEnd("a resource")
	}
	return resource
}

func (r *reader) resourceAttr(c *cursor) *ir.Attr {
	t, resource := r.typ(c), *at(c, r.resources, c.number(), "resource")
	if !t.IsShaped() || resource == nil {
		c.failf("expected a shaped type, and a resource of the builtin dialect")
	}
	r.spend(c, len(resource.Name)+t.TextSize())
	return resource.As(t)
}
