package ir

import "sync"

// alignmentDigits is the length of the 32-bit alignment that opens a blob.
const alignmentDigits = 8

// Resource is a named blob in the `{-# ... #-}` section of a file.
type Resource struct {
	Name string
	// Hex is the blob in upper case: its alignment, then its data. It is empty if
	// the file does not hold the blob.
	Hex string

	mu    sync.Mutex
	views map[*Type]*Attr
}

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
		r.views[t] = &Attr{kind: ResourceAttr, typ: t, resource: r, styled: true}
	}
	return r.views[t]
}

// elementsAs returns nil unless the blob is there and holds exactly the elements of t.
func (r *Resource) elementsAs(t *Type) *Elements {
	if len(r.Hex) <= alignmentDigits || !t.IsStatic() || !t.Storage().IsNumber() {
		return nil
	}
	digits, stride := r.Hex[alignmentDigits:], 2*t.Scalar().Size()
	if len(digits)%stride != 0 || int64(len(digits)/stride) != t.NumElements() {
		return nil
	}
	view := r.As(t)
	r.mu.Lock()
	defer r.mu.Unlock()
	if view.elements == nil {
		view.elements = &Elements{typ: t, scalar: t.Scalar(), hex: digits}
	}
	return view.elements
}
