package ir

import (
	"sync"

	"tosa-opt/internal/support/hextext"
)

// AlignmentBytes is the size of the little-endian alignment that text puts in front of the data of a blob.
const AlignmentBytes = 4

// Resource is a named blob of a file. It holds its data as it was read: as hex digits, or as bytes.
type Resource struct {
	Name string
	// Alignment is what the file asks of the address of the data.
	Alignment uint32

	held bool
	hex  string
	data []byte

	mu    sync.Mutex
	views map[*Type]*Attr
}

// SetHex gives r its data as upper-case hex digits, which it keeps.
func (r *Resource) SetHex(digits string) { r.held, r.hex, r.data = true, digits, nil }

// SetBytes gives r its data, which it keeps.
func (r *Resource) SetBytes(data []byte) { r.held, r.hex, r.data = true, "", data }

// IsHeld reports whether the file holds the data of r.
func (r *Resource) IsHeld() bool { return r.held }

// Size returns the number of bytes in r.
func (r *Resource) Size() int { return len(r.data) + len(r.hex)/2 }

// Bytes returns the data of r. It may be shared: do not change it.
func (r *Resource) Bytes() []byte {
	if r.hex != "" {
		return hextext.Decode(r.hex)
	}
	return r.data
}

// SourceHex returns the digits of the data, if it was read that way.
func (r *Resource) SourceHex() (string, bool) { return r.hex, r.hex != "" }

// Elided stands for the data of constants that a printer left out.
var Elided = &Resource{Name: "__elided__"}

// As returns the constant that reads r as type t.
func (r *Resource) As(t *Type) *Attr {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.views[t] == nil {
		if r.views == nil {
			r.views = map[*Type]*Attr{}
		}
		r.views[t] = &Attr{kind: ResourceAttr, typ: t, styled: true, attrParts: &attrParts{resource: r}}
	}
	return r.views[t]
}

// elementsAs returns nil unless the blob is there and holds exactly the elements of t.
func (r *Resource) elementsAs(t *Type) *Elements {
	if r.Size() == 0 || !t.IsStatic() || !t.Storage().IsNumber() {
		return nil
	}
	if stride := t.Scalar().Size(); r.Size()%stride != 0 || int64(r.Size()/stride) != t.NumElements() {
		return nil
	}
	view := r.As(t)
	r.mu.Lock()
	defer r.mu.Unlock()
	if view.elements == nil {
		view.elements = encoded(t, r.hex, nil)
		view.elements.data = r.data
	}
	return view.elements
}

// Trailer is what a file holds beside its operations: its resource section, and facts that its codec noted.
type Trailer struct {
	// ImplicitModule says that the file has no module of its own, and HasLocations that its text has a `loc(...)`.
	ImplicitModule, HasLocations bool
	// Mentioned are the blobs that are named in text: in an opaque operation, or in an unknown type or attribute.
	Mentioned []*Resource
	// Dialects and External are the resources of other dialects, and those of other tools.
	Dialects, External []ResourceGroup
	// keptSymbols is nil unless the file has unknown operations; see Op.MustKeepType.
	keptSymbols map[string]bool
}

// ResourceGroup is the entries of one owner.
type ResourceGroup struct {
	Owner   string
	Entries []ResourceEntry
}

// ResourceEntry is a key and its value as the file spells it: a quoted string or blob, true or false.
type ResourceEntry struct{ Key, Value string }

// Trailer returns that of the outermost module of a file, or nil.
func (op *Op) Trailer() *Trailer {
	if op.rare == nil {
		return nil
	}
	return op.rare.trailer
}

// SetTrailer gives the outermost module of a file its trailer.
func (op *Op) SetTrailer(t *Trailer) { op.rare.trailer = t }
