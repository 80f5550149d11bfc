package parser

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

var affineFactors = map[string]affine.Kind{
	"*": affine.Mul, "floordiv": affine.FloorDiv, "ceildiv": affine.CeilDiv, "mod": affine.Mod,
}

// affineScope builds the expressions of one map or set.
type affineScope struct {
	*parser
	names    map[string]*affine.Expr
	operands int // in the expression so far
}

func (p *parser) declareAffine(pos diag.Pos, inputs inputsNode) *affineScope {
	scope := &affineScope{parser: p, names: map[string]*affine.Expr{}}
	declare := func(names []string, expr func(int) *affine.Expr) {
		for i, name := range names {
			if scope.names[name] != nil {
				p.Failf(pos, "redefinition of identifier '%s'", name)
			}
			scope.names[name] = expr(i)
		}
	}
	declare(inputs.Dims, affine.Dim)
	declare(inputs.Symbols, affine.Sym)
	return scope
}

func (p *parser) buildMap(pos diag.Pos, node *mapNode) *ir.Attr {
	scope := p.declareAffine(pos, node.Inputs)
	results := make([]*affine.Expr, len(node.Results))
	for i, result := range node.Results {
		results[i] = scope.expression(result)
	}
	return ir.Map(len(node.Inputs.Dims), len(node.Inputs.Symbols), results...)
}

func (p *parser) buildSet(pos diag.Pos, node *setNode) *ir.Attr {
	scope := p.declareAffine(pos, node.Inputs)
	set := &affine.Map{NumDims: len(node.Inputs.Dims), NumSymbols: len(node.Inputs.Symbols)}
	for _, constraint := range node.Constraints {
		greater, lesser := scope.expression(constraint.Left), scope.expression(constraint.Right)
		if constraint.Relation == "<" {
			greater, lesser = lesser, greater
		}
		set.Results, set.IsEquality = append(set.Results, greater.Sub(lesser)), append(set.IsEquality,
			constraint.Relation == "=")
	}
	if set.Results == nil {
		set.Results, set.IsEquality = []*affine.Expr{affine.Const(0)}, []bool{true}
	}
	return ir.IntegerSet(set)
}

func (s *affineScope) expression(node *sumNode) *affine.Expr {
	s.operands = 0
	expr := s.sum(node)
	s.spendText(syntax.PosOf(node.First.First.Pos),
		s.operands*len(expr.String())/2) // its nodes have half its text on average
	return expr
}

func (s *affineScope) sum(node *sumNode) *affine.Expr {
	total := s.product(node.First)
	for _, term := range node.Terms {
		if term.Sign == "+" {
			total = total.Add(s.product(term.Product))
		} else {
			total = total.Sub(s.product(term.Product))
		}
	}
	return total
}

func (s *affineScope) product(node *productNode) *affine.Expr {
	total := s.atom(node.First)
	for _, factor := range node.Factors {
		kind, operand := affineFactors[factor.Operator], s.atom(factor.Atom)
		if operand.HasDims && (kind != affine.Mul || total.HasDims) {
			s.Failf(syntax.PosOf(factor.Pos),
				"non-affine expression: an operand of '%s' has to be either a constant or symbolic", factor.Operator)
		}
		total = affine.Binary(kind, total, operand)
	}
	return total
}

func (s *affineScope) atom(node *atomNode) *affine.Expr {
	s.operands++
	if s.operands > maxAffineOperands {
		s.Failf(syntax.PosOf(node.Pos), "affine expression has more than %d operands", maxAffineOperands)
	}
	var expr *affine.Expr
	switch {
	case node.Group != nil:
		expr = s.sum(node.Group)
	case node.Number != "":
		expr = affine.Const(s.int64Of(syntax.PosOf(node.Pos), node.Number))
	default:
		expr = s.names[node.Name]
		if expr == nil {
			s.Failf(syntax.PosOf(node.Pos), "use of undeclared identifier '%s'", node.Name)
		}
	}
	if len(node.Signs)%2 == 1 {
		return expr.Times(-1)
	}
	return expr
}
