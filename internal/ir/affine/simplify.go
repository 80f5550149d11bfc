package affine

// Binary joins two expressions in the simplified form that MLIR prints:
// constants are folded and stand last, and symbols follow dimensions.
func Binary(kind Kind, lhs, rhs *Expr) *Expr {
	if lhs.Kind == Constant && rhs.Kind == Constant {
		if value, ok := evaluate(kind, lhs.Value, rhs.Value); ok {
			return Const(value)
		}
	}
	if kind <= Mul && standsAfter(lhs, rhs) {
		lhs, rhs = rhs, lhs
	}
	var simpler *Expr
	switch {
	case kind == Add:
		simpler = simplifySum(lhs, rhs)
	case kind == Mul:
		simpler = simplifyProduct(lhs, rhs)
	case rhs.Kind == Constant && rhs.Value > 0:
		simpler = simplifyDivision(kind, lhs, rhs)
	}
	if simpler != nil {
		return simpler
	}
	return node(kind, lhs, rhs)
}

// Add returns e + other.
func (e *Expr) Add(other *Expr) *Expr { return Binary(Add, e, other) }

// Sub returns e - other.
func (e *Expr) Sub(other *Expr) *Expr { return e.Add(other.Times(-1)) }

// Times returns e * factor.
func (e *Expr) Times(factor int64) *Expr {
	return Binary(Mul, e, Const(factor))
}

// standsAfter reports whether a belongs after b in a sum or a product.
func standsAfter(a, b *Expr) bool {
	switch {
	case a.Kind == Constant || b.Kind == Constant:
		return a.Kind == Constant
	case a.Kind == b.Kind && a.LHS == nil:
		return a.Position > b.Position
	default:
		return !a.HasDims && b.HasDims
	}
}

func simplifySum(lhs, rhs *Expr) *Expr {
	if rhs.isConstant(0) {
		return lhs
	}
	lhsTerm, lhsFactor := lhs.splitFactor()
	rhsTerm, rhsFactor := rhs.splitFactor()
	if lhsTerm == rhsTerm {
		return lhsTerm.Times(lhsFactor + rhsFactor)
	}
	if _, ok := lhs.withConstant(Add); ok {
		if rhs.Kind == Constant {
			return lhs.LHS.Add(lhs.RHS.Add(rhs))
		}
		return lhs.LHS.Add(rhs).Add(lhs.RHS)
	}
	// x - (x floordiv c) * c is x mod c.
	if divisor, ok := rhsTerm.withConstant(FloorDiv); ok && rhsTerm.LHS == lhs && divisor == -rhsFactor {
		return Binary(Mod, lhs, rhsTerm.RHS)
	}
	return nil
}

func simplifyProduct(lhs, rhs *Expr) *Expr {
	_, scaled := lhs.withConstant(Mul)
	switch {
	case rhs.isConstant(1):
		return lhs
	case rhs.isConstant(0):
		return rhs
	case scaled && rhs.Kind == Constant:
		return lhs.LHS.Times(lhs.RHS.Value * rhs.Value)
	case scaled:
		return Binary(Mul, lhs.LHS, rhs).Times(lhs.RHS.Value)
	default:
		return nil
	}
}

// simplifyDivision simplifies a quotient or a remainder by a positive constant.
func simplifyDivision(kind Kind, lhs, rhs *Expr) *Expr {
	divisor := rhs.Value
	term, factor := lhs.splitFactor()
	modulus, isRemainder := lhs.withConstant(Mod)
	switch {
	case kind == Mod && lhs.knownDivisor()%divisor == 0:
		return Const(0)
	case kind == Mod && isRemainder && modulus%divisor == 0:
		return Binary(Mod, lhs.LHS, rhs)
	case kind != Mod && factor%divisor == 0:
		return term.Times(factor / divisor)
	case kind != CeilDiv && lhs.Kind == Add &&
		(lhs.LHS.knownDivisor()%divisor == 0 || lhs.RHS.knownDivisor()%divisor == 0):
		return Binary(kind, lhs.LHS, rhs).Add(Binary(kind, lhs.RHS, rhs))
	default:
		return nil
	}
}

// knownDivisor returns a number that always divides e.
func (e *Expr) knownDivisor() int64 {
	switch e.Kind {
	case Constant:
		return max(e.Value, -e.Value)
	case Mul:
		return e.LHS.knownDivisor() * e.RHS.knownDivisor()
	case Add, Mod:
		a, b := e.LHS.knownDivisor(), e.RHS.knownDivisor()
		for b != 0 {
			a, b = b, a%b
		}
		return a
	default:
		return 1
	}
}
