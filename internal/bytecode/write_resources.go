package bytecode

import (
	"math/bits"

	"tosa-opt/internal/ir"
)

// maxAlignment bounds the padding that a text can ask for.
const maxAlignment = 1 << 20

func (w *writer) resource(r *ir.Resource) int {
	if r.IsHeld() && (bits.OnesCount32(r.Alignment) != 1 || r.Alignment > maxAlignment) {
		w.refusef("the alignment %d of the resource '%s' is not a power of two up to %d", r.Alignment, r.Name, maxAlignment)
		return 0
	}
	return w.resources.of(r)
}

func (w *writer) addResources(file *pieces) {
	data, alignment := &pieces{}, 1
	offsets := appendNumbers(nil, 0)
	if len(w.resources.items) > 0 {
		offsets = appendNumbers(offsets, w.dialects.of(builtinDialect), len(w.resources.items))
	}
	for _, r := range w.resources.items {
		start := data.size
		if r.IsHeld() {
			data.add(appendNumbers(nil, int(r.Alignment), r.Size()))
			data.pad(int(r.Alignment))
			data.add(r.Bytes())
			alignment = max(alignment, int(r.Alignment))
		}
		offsets = append(appendNumbers(offsets, w.strings.of(r.Name), data.size-start), blobResource)
	}
	file.addSection(resourceOffsetSection, piecesOf(offsets), 1)
	file.addSection(resourceSection, data, alignment)
}
