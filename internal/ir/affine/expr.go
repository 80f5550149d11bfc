// Package affine is the algebra of affine expressions, maps and sets. Expressions are
// interned and kept in the simplified form that MLIR prints.
package affine

import (
	"fmt"
	"strconv"

	"tosa-opt/internal/support/intern"
)

// Kind tells the nodes of an affine expression apart.
type Kind uint8

// The kinds of affine expression: five with two operands, then three leaves.
const (
	Add Kind = iota
	Mul
	Mod
	FloorDiv
	CeilDiv
	Constant
	Dimension
	Symbol
)

var operators = [...]string{Add: "+", Mul: "*", Mod: "mod", FloorDiv: "floordiv", CeilDiv: "ceildiv"}

// Operator returns how a kind with two operands is written.
func (k Kind) Operator() string { return operators[k] }

// Expr is an interned affine expression. Its fields are for reading.
type Expr struct {
	Kind     Kind
	Value    int64 // of a constant
	Position int   // of a dimension or a symbol
	LHS, RHS *Expr
	HasDims  bool
	text     string
}

var (
	exprs     intern.Table[Expr]
	firstDims = func() (dims [8]*Expr) {
		for i := range dims {
			dims[i] = leaf(Expr{Kind: Dimension, Position: i, HasDims: true}, "d", int64(i))
		}
		return dims
	}()
)

// Dim returns the expression d<position>.
func Dim(position int) *Expr {
	if position < len(firstDims) {
		return firstDims[position]
	}
	return leaf(Expr{Kind: Dimension, Position: position, HasDims: true}, "d", int64(position))
}

// Sym returns the expression s<position>.
func Sym(position int) *Expr {
	return leaf(Expr{Kind: Symbol, Position: position}, "s", int64(position))
}

// Const returns a constant expression.
func Const(value int64) *Expr {
	return leaf(Expr{Kind: Constant, Value: value}, "", value)
}

func leaf(e Expr, letter string, number int64) *Expr {
	var room [24]byte
	key := strconv.AppendInt(append(room[:0], letter...), number, 10)
	if found := exprs.Find(key); found != nil {
		return found
	}
	return exprs.Add(key, func(made *Expr, text string) {
		*made = e
		made.text = text
	})
}

// node joins two expressions as they are.
func node(kind Kind, lhs, rhs *Expr) *Expr {
	return exprs.Add(fmt.Appendf(nil, "%d %p %p", kind, lhs, rhs), func(made *Expr, _ string) {
		*made = Expr{Kind: kind, LHS: lhs, RHS: rhs, HasDims: lhs.HasDims || rhs.HasDims}
		made.text = made.spell()
	})
}

func (e *Expr) String() string { return e.text }

func (e *Expr) spell() string {
	if e.Kind == Mul && e.RHS.isConstant(-1) {
		return "-" + e.LHS.operandText()
	}
	if e.Kind != Add {
		return e.LHS.operandText() + " " + operators[e.Kind] + " " + e.RHS.operandText()
	}
	term, factor := e.RHS.splitFactor()
	switch {
	case e.RHS.Kind == Constant && e.RHS.Value < 0:
		return e.LHS.text + " - " + e.RHS.text[1:]
	case factor == -1 && term.Kind == Add:
		return e.LHS.text + " - " + term.operandText()
	case factor == -1:
		return e.LHS.text + " - " + term.text
	case factor < 0:
		return e.LHS.text + " - " + term.operandText() + " * " + e.RHS.RHS.text[1:]
	default:
		return e.LHS.text + " + " + e.RHS.text
	}
}

func (e *Expr) operandText() string {
	if e.LHS != nil {
		return "(" + e.text + ")"
	}
	return e.text
}

func (e *Expr) isConstant(value int64) bool {
	return e.Kind == Constant && e.Value == value
}

// withConstant reports whether e is `LHS kind c`, and returns c.
func (e *Expr) withConstant(kind Kind) (int64, bool) {
	if e.Kind != kind || e.RHS.Kind != Constant {
		return 0, false
	}
	return e.RHS.Value, true
}

// splitFactor writes e as term * factor.
func (e *Expr) splitFactor() (term *Expr, factor int64) {
	if factor, ok := e.withConstant(Mul); ok {
		return e.LHS, factor
	}
	return e, 1
}

// IsLinear reports whether e is a sum of multiples of dimensions and of terms without any, so that strides describe it.
func (e *Expr) IsLinear() bool {
	switch {
	case !e.HasDims || e.Kind == Dimension:
		return true
	case e.Kind == Add, e.Kind == Mul && e.LHS.HasDims != e.RHS.HasDims:
		return e.LHS.IsLinear() && e.RHS.IsLinear()
	default:
		return false
	}
}

// Eval returns the value of e, or false if it divides by a number that is not positive.
func (e *Expr) Eval(dims, symbols []int64) (int64, bool) {
	switch e.Kind {
	case Constant:
		return e.Value, true
	case Dimension:
		return dims[e.Position], true
	case Symbol:
		return symbols[e.Position], true
	default:
		lhs, lhsOK := e.LHS.Eval(dims, symbols)
		rhs, rhsOK := e.RHS.Eval(dims, symbols)
		value, ok := evaluate(e.Kind, lhs, rhs)
		return value, ok && lhsOK && rhsOK
	}
}

func evaluate(kind Kind, a, b int64) (int64, bool) {
	switch {
	case kind == Add:
		return a + b, true
	case kind == Mul:
		return a * b, true
	case b <= 0:
		return 0, false
	}
	quotient, remainder := a/b, a%b
	if remainder < 0 {
		quotient, remainder = quotient-1, remainder+b
	}
	if kind == Mod {
		return remainder, true
	}
	if kind == CeilDiv && remainder > 0 {
		quotient++
	}
	return quotient, true
}

// Substitute returns e with each dimension and symbol replaced, simplified.
func (e *Expr) Substitute(dims, symbols []*Expr) *Expr {
	switch e.Kind {
	case Constant:
		return e
	case Dimension:
		return dims[e.Position]
	case Symbol:
		return symbols[e.Position]
	default:
		return Binary(e.Kind, e.LHS.Substitute(dims, symbols), e.RHS.Substitute(dims, symbols))
	}
}
