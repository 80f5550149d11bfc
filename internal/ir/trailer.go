package ir

// Trailer is what the resource section of a file holds for code that is only carried along.
type Trailer struct {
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
