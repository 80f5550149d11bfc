package ir

// IsLinear reports whether e is a sum of multiples of dimensions and of terms without any, so that strides describe it.
func (e *AffineExpr) IsLinear() bool {
	switch {
	case !e.HasDims || e.Kind == AffineDimension:
		return true
	case e.Kind == AffineAdd, e.Kind == AffineMul && e.LHS.HasDims != e.RHS.HasDims:
		return e.LHS.IsLinear() && e.RHS.IsLinear()
	default:
		return false
	}
}
