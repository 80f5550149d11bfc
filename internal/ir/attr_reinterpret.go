package ir

// Reinterpreted returns a typed attribute with the same bits and another element type of the same width.
func (a *Attr) Reinterpreted(elem *Type) *Attr {
	switch t := a.Type().WithElem(elem); a.Kind() {
	case IntegerAttr:
		return Number(t, a.Bits())
	case DenseAttr:
		return Dense(t, a.Elements().Bytes())
	case ResourceAttr:
		return a.Resource().As(t)
	case SparseAttr:
		indices, values := a.Members()[0], a.Members()[1]
		return Sparse(t, indices, values.Reinterpreted(elem))
	case TypeAttr:
		return TypeOf(t)
	default:
		return Verbatim(a.Str(), t)
	}
}
