package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// swaps lists tokens that are easily taken for each other: Go's own, and the names of what lowerings emit.
const swaps = `<,<= >,>= ==,!= &&,|| +,- *,/ <<,>> &,| true,false min,max
	SGT,SGE SLT,SLE UGT,UGE ULT,ULE OGT,OGE OLT,OLE EQ,NE UnorderedGT,UnorderedGE UnorderedEQ,UnorderedNE
	AddI,SubI AddF,SubF MulF,DivF AndI,OrI MaxSI,MinSI MaxUI,MinUI MaximumF,MinimumF ShRSI,ShRUI DivSI,DivUI ExtSI,ExtUI`

func swapped(word string) (string, bool) {
	for pair := range strings.FieldsSeq(swaps) {
		switch one, other, _ := strings.Cut(pair, ","); word {
		case one:
			return other, true
		case other:
			return one, true
		}
	}
	return "", false
}

// mutant is the change of one token, in the least expression that can be switched at run time.
type mutant struct {
	*source
	number   int
	expr     ast.Expr
	at       token.Pos
	from, to string
}

func (m *mutant) String() string {
	position := m.fset.Position(m.at)
	line := strings.Split(m.text, "\n")[position.Line-1]
	return fmt.Sprintf("%s: %q to %q in %s", position, m.from, m.to, strings.TrimSpace(line))
}

// mutants lists every change to a file. Constants are changed where they are used, and not where they must be constant.
func (s *source) mutants() (all []*mutant) {
	ast.PreorderStack(s.file, nil, func(node ast.Node, stack []ast.Node) bool {
		add := func(at token.Pos, from, to string) {
			all = append(all, &mutant{
				source: s, expr: s.switchable(node.(ast.Expr), stack), at: at, from: from, to: to,
			})
		}
		swap := func(at token.Pos, word string) {
			if other, ok := swapped(word); ok {
				add(at, word, other)
			}
		}
		if len(stack) > 0 {
			if pair, ok := stack[len(stack)-1].(*ast.KeyValueExpr); ok && pair.Key == node {
				return false
			}
		}
		switch n := node.(type) {
		case *ast.GenDecl:
			return n.Tok == token.VAR
		case *ast.ArrayType:
			return false
		case *ast.BinaryExpr:
			swap(n.OpPos, n.Op.String())
		case *ast.UnaryExpr:
			if n.Op == token.NOT || n.Op == token.SUB {
				add(n.OpPos, n.Op.String(), "")
			}
		case *ast.BasicLit:
			if value, err := strconv.ParseInt(n.Value, 0, 64); err == nil {
				add(n.Pos(), n.Value, fmt.Sprint(value+1))
			}
		case *ast.Ident:
			swap(n.Pos(), n.Name)
		}
		return true
	})
	return all
}

// switchable widens an expression to the name or the call of a builtin that it is part of, and to the
// whole of a constant.
func (s *source) switchable(expr ast.Expr, stack []ast.Node) ast.Expr {
	for i := len(stack) - 1; i >= 0; i-- {
		outer, ok := stack[i].(ast.Expr)
		selector, isSelector := outer.(*ast.SelectorExpr)
		if !ok || s.info.Types[outer].Value == nil && !s.info.Types[expr].IsBuiltin() &&
			(!isSelector || selector.Sel != expr) {
			break
		}
		expr = outer
	}
	return expr
}

func (m *mutant) span() (start, end int) { return m.offset(m.expr.Pos()), m.offset(m.expr.End()) }

// changed returns the expression with the token changed.
func (m *mutant) changed() string {
	start, end := m.span()
	return m.text[start:m.offset(m.at)] + m.to + m.text[m.offset(m.at)+len(m.from):end]
}

func (m *mutant) typeName() string { return m.spell(m.info.Types[m.expr].Type) }

// compiles is false for a change such as a sum of strings to a difference.
func (m *mutant) compiles() bool {
	if !m.info.Types[m.expr].IsValue() {
		return false
	}
	_, err := types.Eval(m.fset, m.pkg, m.expr.Pos(), fmt.Sprintf("func() %s { return %s }", m.typeName(), m.changed()))
	return err == nil
}
