package printer

import (
	"cmp"
	"encoding/binary"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/hextext"
)

// resourceSection writes `{-# ... #-}`, unless that would be empty.
func (p *printer) resourceSection(trailer *ir.Trailer) {
	trailer = cmp.Or(trailer, &ir.Trailer{})
	blobs := slices.DeleteFunc(p.aliases.withMentioned(trailer), p.leavesOut)
	if p.LocalScope || len(blobs)+len(trailer.Dialects)+len(trailer.External) == 0 {
		return
	}
	var dialects, sections []func()
	if len(blobs) > 0 {
		dialects = append(dialects, func() { p.group("builtin", len(blobs), func(i int) { p.blob(blobs[i]) }) })
	}
	addSection := func(name string, groups []func()) {
		if len(groups) > 0 {
			sections = append(sections, func() { p.group(name, len(groups), func(i int) { groups[i]() }) })
		}
	}
	addSection("dialect_resources", append(dialects, p.carriedGroups(trailer.Dialects)...))
	addSection("external_resources", p.carriedGroups(trailer.External))
	p.Text("\n{-#")
	p.lines(len(sections), func(i int) { sections[i]() })
	p.Text("#-}\n")
}

func (d *document) leavesOut(blob *ir.Resource) bool {
	return !blob.IsHeld() ||
		d.ElideResources != nil && int64(2*(ir.AlignmentBytes+blob.Size())+len(`"0x"`)) > *d.ElideResources
}

func (p *printer) blob(resource *ir.Resource) {
	p.buf = append(ir.AppendName(p.buf, resource.Name), `: "0x`...)
	p.buf = hextext.Append(p.buf, binary.LittleEndian.AppendUint32(nil, resource.Alignment))
	if digits, ok := resource.SourceHex(); ok {
		p.buf = p.appendUncopied(p.buf, digits)
	} else {
		p.buf = p.appendHex(p.buf, resource.Bytes())
	}
	p.Text(`"`)
}

func (p *printer) carriedGroups(groups []ir.ResourceGroup) (writers []func()) {
	for _, group := range groups {
		writers = append(writers, func() {
			p.group(group.Owner, len(group.Entries), func(i int) {
				entry := group.Entries[i]
				p.buf = p.appendUncopied(append(ir.AppendName(p.buf, entry.Key), ": "...), entry.Value)
			})
		})
	}
	return writers
}

func (p *printer) group(name string, count int, item func(int)) {
	p.Text(name + ": {")
	p.lines(count, item)
	p.Text("}")
}

// lines writes items with commas between them, each on an indented line, and starts the line after them.
func (p *printer) lines(count int, item func(int)) {
	p.Indented(func() {
		for i := range count {
			if i > 0 {
				p.Text(",")
			}
			p.Newline()
			item(i)
		}
	})
	p.Newline()
}
