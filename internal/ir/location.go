package ir

import (
	"encoding/binary"
	"fmt"
	"math"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/intern"
)

// Loc is where an operation or a block argument came from.
type Loc struct {
	Pos  diag.Pos // its place in the input, where diagnostics point
	Attr *Attr    // its `loc(...)`; nil stands for Pos
}

// The forms of a LocationAttr, which Bits returns. Its Members are the locations inside it, and then any metadata.
const (
	UnknownLocKind uint64 = iota
	FileLineColLoc
	NameLoc
	CallSiteLoc
	FusedLoc
	FusedLocWithMetadata
)

// UnknownLoc is `loc(unknown)`.
var UnknownLoc = location(UnknownLocKind, "", nil)

// NewFileLineColLoc returns a place in a file. The numbers are a line; then a column; then
// an end column, or an end line and an end column.
func NewFileLineColLoc(file string, numbers ...int64) *Attr {
	return location(FileLineColLoc, file, numbers)
}

// NewNameLoc returns a name given to a location.
func NewNameLoc(name string, child *Attr) *Attr { return location(NameLoc, name, nil, child) }

// NewCallSiteLoc returns the location of something inlined at a call.
func NewCallSiteLoc(callee, caller *Attr) *Attr {
	return location(CallSiteLoc, "", nil, callee, caller)
}

// NewFusedLoc joins locations, leaving out unknown and repeated ones. The metadata may be nil.
func NewFusedLoc(metadata *Attr, places ...*Attr) *Attr {
	var kept []*Attr
	seen := map[*Attr]bool{UnknownLoc: true}
	for _, place := range places {
		flat := []*Attr{place}
		if place.bits == FusedLoc && metadata == nil {
			flat = place.members
		}
		for _, member := range flat {
			if !seen[member] {
				seen[member], kept = true, append(kept, member)
			}
		}
	}
	if len(kept) == 0 {
		kept = []*Attr{UnknownLoc}
	}
	switch {
	case metadata != nil:
		return location(FusedLocWithMetadata, "", nil, append(kept, metadata)...)
	case len(kept) == 1:
		return kept[0]
	default:
		return location(FusedLoc, "", nil, kept...)
	}
}

var locations intern.Table[Attr]

// location keys a location by the addresses of those inside it, since chains of call sites make their texts long.
func location(form uint64, name string, numbers []int64, children ...*Attr) *Attr {
	key := binary.AppendUvarint(make([]byte, 0, 96), uint64(len(name)))
	key = append(append(key, name...), byte(form))
	for _, n := range numbers {
		key = binary.AppendVarint(key, n)
	}
	size := len(key)
	for _, child := range children {
		key = appendAddress(key, child)
		size += child.TextSize()
	}
	return locations.Add(key, func(made *Attr, _ string) {
		*made = Attr{
			kind: LocationAttr, styled: true, bits: form,
			attrParts: &attrParts{str: name, ints: cloned(numbers), members: cloned(children)},
		}
		made.hiddenSize = uint32(min(size, math.MaxUint32))
	})
}

// AppendPlace appends what stands inside `loc(...)`.
func (a *Attr) AppendPlace(buf []byte, style Style) []byte {
	switch a.bits {
	case FileLineColLoc:
		return appendRange(AppendQuoted(buf, a.str), a.ints)
	case NameLoc:
		buf = AppendQuoted(buf, a.str)
		if a.members[0].bits == UnknownLocKind {
			return buf
		}
		return append(a.members[0].AppendInnerPlace(append(buf, '('), style), ')')
	case CallSiteLoc:
		buf = a.members[0].AppendInnerPlace(append(buf, "callsite("...), style)
		return append(a.members[1].AppendInnerPlace(append(buf, " at "...), style), ')')
	case FusedLoc, FusedLocWithMetadata:
		buf = append(buf, "fused"...)
		places := a.members
		if a.bits == FusedLocWithMetadata {
			places = places[:len(places)-1]
			buf = append(a.members[len(places)].Append(append(buf, '<'), style), '>')
		}
		buf = append(buf, '[')
		for i, place := range places {
			buf = place.AppendInnerPlace(appendComma(buf, i), style)
		}
		return append(buf, ']')
	default:
		return append(buf, "unknown"...)
	}
}

// AppendInnerPlace is AppendPlace, but the style may put an alias there.
func (a *Attr) AppendInnerPlace(buf []byte, style Style) []byte {
	if style != nil {
		if restyled, ok := style.Restyle(buf, a); ok {
			return restyled
		}
	}
	return a.AppendPlace(buf, style)
}

func appendRange(buf []byte, numbers []int64) []byte {
	switch {
	case len(numbers) == 1:
		return fmt.Appendf(buf, ":%d:0", numbers[0])
	case len(numbers) == 2:
		return fmt.Appendf(buf, ":%d:%d", numbers[0], numbers[1])
	case len(numbers) == 3 || numbers[0] == numbers[2]:
		return fmt.Appendf(buf, ":%d:%d to :%d", numbers[0], numbers[1], numbers[len(numbers)-1])
	default:
		return fmt.Appendf(buf, ":%d:%d to %d:%d", numbers[0], numbers[1], numbers[2], numbers[3])
	}
}
