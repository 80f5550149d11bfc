package bytecode

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"math/bits"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
)

// maxAlignment bounds the padding that a text can ask for.
const maxAlignment = 1 << 20

// resourceWriter fills the two sections of resources: a list of the keys of each owner, and their data.
type resourceWriter struct {
	*writer
	offsets   []byte
	data      pieces
	alignment int
}

// resourceSections must come after the operations, which name the builtin resources.
func (w *writer) resourceSections(module *ir.Op) *resourceWriter {
	w.current = module
	trailer, r := cmp.Or(module.Trailer(), &ir.Trailer{}), &resourceWriter{writer: w, alignment: 1}
	r.offsets = appendNumbers(nil, len(trailer.External))
	for _, group := range trailer.External {
		r.addCarried(w.strings.of(group.Owner), group.Entries)
	}
	// An attribute counts through the resources of all dialects, so the builtin ones are first.
	if len(w.resources.items) > 0 {
		r.offsets = appendNumbers(r.offsets, w.dialects.of(builtinDialect), len(w.resources.items))
	}
	for _, resource := range w.resources.items {
		start := r.data.size
		if resource.IsHeld() {
			r.addBlob(resource.Name, resource.Alignment, resource.Bytes())
		}
		r.endEntry(resource.Name, blobResource, start)
	}
	for _, group := range trailer.Dialects {
		r.addCarried(w.dialects.of(group.Owner), group.Entries)
	}
	return r
}

func (r *resourceWriter) endEntry(key string, kind byte, start int) {
	r.offsets = append(appendNumbers(r.offsets, r.strings.of(key), r.data.size-start), kind)
}

func (r *resourceWriter) addBlob(key string, alignment uint32, data []byte) {
	if bits.OnesCount32(alignment) != 1 || alignment > maxAlignment {
		r.refusef("the alignment %d of the resource '%s' is not a power of two up to %d", alignment, key, maxAlignment)
		return
	}
	r.data.add(appendNumbers(nil, int(alignment), len(data)))
	r.data.pad(int(alignment))
	r.data.add(data)
	r.alignment = max(r.alignment, int(alignment))
}

func (r *resourceWriter) addCarried(owner int, entries []ir.ResourceEntry) {
	r.offsets = appendNumbers(r.offsets, owner, len(entries))
	for _, entry := range entries {
		start := r.data.size
		r.endEntry(entry.Key, r.addSpelled(entry), start)
	}
}

// addSpelled adds the value of an entry, and returns the kind that its spelling shows.
func (r *resourceWriter) addSpelled(entry ir.ResourceEntry) (kind byte) {
	if digits, isBlob := strings.CutPrefix(entry.Value, blobOpening); isBlob {
		if data, err := hex.DecodeString(strings.TrimSuffix(digits, `"`)); err == nil &&
			len(data) >= ir.AlignmentBytes {
			r.addBlob(entry.Key, binary.LittleEndian.Uint32(data), data[ir.AlignmentBytes:])
			return blobResource
		}
	}
	value, err := parser.ParseAttr(entry.Value)
	switch {
	case err != nil:
		r.refusef("in the resource '%s', %v", entry.Key, err)
	case value.Is(ir.StringAttr):
		r.data.add(appendNumbers(nil, r.strings.of(value.Str())))
		return stringResource
	default:
		r.data.add([]byte{byte(value.Bits())})
	}
	return boolResource
}
