package ir

import (
	"fmt"
	"strconv"
)

// AffineKind tells the nodes of an affine expression apart.
type AffineKind uint8

// The kinds of affine expression: five with two operands, then three leaves.
const (
	AffineAdd AffineKind = iota
	AffineMul
	AffineMod
	AffineFloorDiv
	AffineCeilDiv
	AffineConstant
	AffineDimension
	AffineSymbol
)

var affineOperators = [...]string{AffineAdd: "+", AffineMul: "*", AffineMod: "mod", AffineFloorDiv: "floordiv", AffineCeilDiv: "ceildiv"}

// Operator returns how a kind with two operands is written.
func (k AffineKind) Operator() string { return affineOperators[k] }

// AffineExpr is an interned affine expression. Its fields are for reading.
type AffineExpr struct {
	Kind     AffineKind
	Value    int64 // of a constant
	Position int   // of a dimension or a symbol
	LHS, RHS *AffineExpr
	HasDims  bool
	text     string
}

var (
	affineExprs internTable[AffineExpr]
	firstDims   = func() (dims [8]*AffineExpr) {
		for i := range dims {
			dims[i] = affineLeaf(AffineExpr{Kind: AffineDimension, Position: i, HasDims: true}, "d", int64(i))
		}
		return dims
	}()
)

// AffineDim returns the expression d<position>.
func AffineDim(position int) *AffineExpr {
	if position < len(firstDims) {
		return firstDims[position]
	}
	return affineLeaf(AffineExpr{Kind: AffineDimension, Position: position, HasDims: true}, "d", int64(position))
}

// AffineSym returns the expression s<position>.
func AffineSym(position int) *AffineExpr {
	return affineLeaf(AffineExpr{Kind: AffineSymbol, Position: position}, "s", int64(position))
}

// AffineConst returns a constant expression.
func AffineConst(value int64) *AffineExpr {
	return affineLeaf(AffineExpr{Kind: AffineConstant, Value: value}, "", value)
}

func affineLeaf(e AffineExpr, letter string, number int64) *AffineExpr {
	var room [24]byte
	key := strconv.AppendInt(append(room[:0], letter...), number, 10)
	if found := affineExprs.find(key); found != nil {
		return found
	}
	return affineExprs.add(key, func(made *AffineExpr, text string) {
		*made = e
		made.text = text
	})
}

// affineNode joins two expressions as they are.
func affineNode(kind AffineKind, lhs, rhs *AffineExpr) *AffineExpr {
	return affineExprs.add(fmt.Appendf(nil, "%d %p %p", kind, lhs, rhs), func(made *AffineExpr, _ string) {
		*made = AffineExpr{Kind: kind, LHS: lhs, RHS: rhs, HasDims: lhs.HasDims || rhs.HasDims}
		made.text = made.spell()
	})
}

func (e *AffineExpr) String() string { return e.text }

func (e *AffineExpr) spell() string {
	if e.Kind == AffineMul && e.RHS.isConstant(-1) {
		return "-" + e.LHS.operandText()
	}
	if e.Kind != AffineAdd {
		return e.LHS.operandText() + " " + affineOperators[e.Kind] + " " + e.RHS.operandText()
	}
	term, factor := e.RHS.splitFactor()
	switch {
	case e.RHS.Kind == AffineConstant && e.RHS.Value < 0:
		return e.LHS.text + " - " + e.RHS.text[1:]
	case factor == -1 && term.Kind == AffineAdd:
		return e.LHS.text + " - " + term.operandText()
	case factor == -1:
		return e.LHS.text + " - " + term.text
	case factor < 0:
		return e.LHS.text + " - " + term.operandText() + " * " + e.RHS.RHS.text[1:]
	default:
		return e.LHS.text + " + " + e.RHS.text
	}
}

func (e *AffineExpr) operandText() string {
	if e.LHS != nil {
		return "(" + e.text + ")"
	}
	return e.text
}

func (e *AffineExpr) isConstant(value int64) bool {
	return e.Kind == AffineConstant && e.Value == value
}

// withConstant reports whether e is `LHS kind c`, and returns c.
func (e *AffineExpr) withConstant(kind AffineKind) (int64, bool) {
	if e.Kind != kind || e.RHS.Kind != AffineConstant {
		return 0, false
	}
	return e.RHS.Value, true
}

// splitFactor writes e as term * factor.
func (e *AffineExpr) splitFactor() (term *AffineExpr, factor int64) {
	if factor, ok := e.withConstant(AffineMul); ok {
		return e.LHS, factor
	}
	return e, 1
}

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

// Eval returns the value of e, or false if it divides by a number that is not positive.
func (e *AffineExpr) Eval(dims, symbols []int64) (int64, bool) {
	switch e.Kind {
	case AffineConstant:
		return e.Value, true
	case AffineDimension:
		return dims[e.Position], true
	case AffineSymbol:
		return symbols[e.Position], true
	default:
		lhs, lhsOK := e.LHS.Eval(dims, symbols)
		rhs, rhsOK := e.RHS.Eval(dims, symbols)
		value, ok := evalAffine(e.Kind, lhs, rhs)
		return value, ok && lhsOK && rhsOK
	}
}

func evalAffine(kind AffineKind, a, b int64) (int64, bool) {
	switch {
	case kind == AffineAdd:
		return a + b, true
	case kind == AffineMul:
		return a * b, true
	case b <= 0:
		return 0, false
	}
	quotient, remainder := a/b, a%b
	if remainder < 0 {
		quotient, remainder = quotient-1, remainder+b
	}
	if kind == AffineMod {
		return remainder, true
	}
	if kind == AffineCeilDiv && remainder > 0 {
		quotient++
	}
	return quotient, true
}

// Substitute returns e with each dimension and symbol replaced, simplified.
func (e *AffineExpr) Substitute(dims, symbols []*AffineExpr) *AffineExpr {
	switch e.Kind {
	case AffineConstant:
		return e
	case AffineDimension:
		return dims[e.Position]
	case AffineSymbol:
		return symbols[e.Position]
	default:
		return AffineBinary(e.Kind, e.LHS.Substitute(dims, symbols), e.RHS.Substitute(dims, symbols))
	}
}
