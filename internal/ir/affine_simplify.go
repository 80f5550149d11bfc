package ir

// AffineBinary joins two expressions in the simplified form that MLIR prints:
// constants are folded and stand last, and symbols follow dimensions.
func AffineBinary(kind AffineKind, lhs, rhs *AffineExpr) *AffineExpr {
	if lhs.Kind == AffineConstant && rhs.Kind == AffineConstant {
		if value, ok := evalAffine(kind, lhs.Value, rhs.Value); ok {
			return AffineConst(value)
		}
	}
	if kind <= AffineMul && standsAfter(lhs, rhs) {
		lhs, rhs = rhs, lhs
	}
	var simpler *AffineExpr
	switch {
	case kind == AffineAdd:
		simpler = simplifySum(lhs, rhs)
	case kind == AffineMul:
		simpler = simplifyProduct(lhs, rhs)
	case rhs.Kind == AffineConstant && rhs.Value > 0:
		simpler = simplifyDivision(kind, lhs, rhs)
	}
	if simpler != nil {
		return simpler
	}
	return affineNode(kind, lhs, rhs)
}

// Add returns e + other.
func (e *AffineExpr) Add(other *AffineExpr) *AffineExpr { return AffineBinary(AffineAdd, e, other) }

// Sub returns e - other.
func (e *AffineExpr) Sub(other *AffineExpr) *AffineExpr { return e.Add(other.Times(-1)) }

// Times returns e * factor.
func (e *AffineExpr) Times(factor int64) *AffineExpr {
	return AffineBinary(AffineMul, e, AffineConst(factor))
}

// standsAfter reports whether a belongs behind b in a sum or a product.
func standsAfter(a, b *AffineExpr) bool {
	switch {
	case a.Kind == AffineConstant || b.Kind == AffineConstant:
		return a.Kind == AffineConstant
	case a.Kind == b.Kind && a.LHS == nil:
		return a.Position > b.Position
	default:
		return !a.HasDims && b.HasDims
	}
}

func simplifySum(lhs, rhs *AffineExpr) *AffineExpr {
	if rhs.isConstant(0) {
		return lhs
	}
	lhsTerm, lhsFactor := lhs.splitFactor()
	rhsTerm, rhsFactor := rhs.splitFactor()
	if lhsTerm == rhsTerm {
		return lhsTerm.Times(lhsFactor + rhsFactor)
	}
	if _, ok := lhs.withConstant(AffineAdd); ok {
		if rhs.Kind == AffineConstant {
			return lhs.LHS.Add(lhs.RHS.Add(rhs))
		}
		return lhs.LHS.Add(rhs).Add(lhs.RHS)
	}
	// x - (x floordiv c) * c is x mod c.
	if divisor, ok := rhsTerm.withConstant(AffineFloorDiv); ok && rhsTerm.LHS == lhs && divisor == -rhsFactor {
		return AffineBinary(AffineMod, lhs, rhsTerm.RHS)
	}
	return nil
}

func simplifyProduct(lhs, rhs *AffineExpr) *AffineExpr {
	_, scaled := lhs.withConstant(AffineMul)
	switch {
	case rhs.isConstant(1):
		return lhs
	case rhs.isConstant(0):
		return rhs
	case scaled && rhs.Kind == AffineConstant:
		return lhs.LHS.Times(lhs.RHS.Value * rhs.Value)
	case scaled:
		return AffineBinary(AffineMul, lhs.LHS, rhs).Times(lhs.RHS.Value)
	default:
		return nil
	}
}

// simplifyDivision simplifies a quotient or a remainder by a positive constant.
func simplifyDivision(kind AffineKind, lhs, rhs *AffineExpr) *AffineExpr {
	divisor := rhs.Value
	term, factor := lhs.splitFactor()
	modulus, isRemainder := lhs.withConstant(AffineMod)
	switch {
	case kind == AffineMod && lhs.knownDivisor()%divisor == 0:
		return AffineConst(0)
	case kind == AffineMod && isRemainder && modulus%divisor == 0:
		return AffineBinary(AffineMod, lhs.LHS, rhs)
	case kind != AffineMod && factor%divisor == 0:
		return term.Times(factor / divisor)
	case kind != AffineCeilDiv && lhs.Kind == AffineAdd && (lhs.LHS.knownDivisor()%divisor == 0 || lhs.RHS.knownDivisor()%divisor == 0):
		return AffineBinary(kind, lhs.LHS, rhs).Add(AffineBinary(kind, lhs.RHS, rhs))
	default:
		return nil
	}
}

// knownDivisor returns a number that always divides e.
func (e *AffineExpr) knownDivisor() int64 {
	switch e.Kind {
	case AffineConstant:
		return max(e.Value, -e.Value)
	case AffineMul:
		return e.LHS.knownDivisor() * e.RHS.knownDivisor()
	case AffineAdd, AffineMod:
		a, b := e.LHS.knownDivisor(), e.RHS.knownDivisor()
		for b != 0 {
			a, b = b, a%b
		}
		return a
	default:
		return 1
	}
}
