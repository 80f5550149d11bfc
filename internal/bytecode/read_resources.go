package bytecode

import "tosa-opt/internal/ir"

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
		key, size, kind := r.string(c), c.number(), c.byte()
		return resourceEntry{key, kind, data.stretch(size)}
	}
	for range offsets.count() {
		r.externalResources(r.string(offsets), list(offsets, entry))
	}
	keys := map[string]bool{}
	for offsets.left() > 0 {
		dialect := *r.dialect(offsets)
		for _, e := range list(offsets, entry) {
			switch {
			case dialect != builtinDialect:
				e.data.failf("resources of dialect '%s' are not supported", dialect)
			case e.kind != blobResource || keys[e.key]:
				e.data.failf("the resource '%s' is repeated, or is no blob", e.key)
			}
			keys[e.key], r.resources = true, append(r.resources, e.blob())
		}
	}
}

func (r *reader) externalResources(string, []resourceEntry) {}

// blob returns a resource, which has no data if the entry is empty.
func (e *resourceEntry) blob() *ir.Resource {
	if e.key == ir.Elided.Name {
		return ir.Elided
	}
	resource := &ir.Resource{Name: e.key}
	if c := &e.data; c.left() > 0 {
		alignment, size := c.number(), c.number()
		c.align(alignment)
		resource.Alignment = uint32(alignment)
		resource.SetBytes(c.bytes(size))
		c.requireEnd("a resource")
	}
	return resource
}

func (r *reader) resourceAttr(c *cursor) *ir.Attr {
	t, resource := r.typ(c), *at(c, r.resources, c.number(), "resource")
	if !t.IsShaped() {
		c.failf("elements literal must be a shaped type")
	}
	r.spend(c, len(resource.Name)+t.TextSize())
	return resource.As(t)
}
