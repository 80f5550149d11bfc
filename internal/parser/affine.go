package parser

import (
	"tosa-opt/internal/diag"
	"tosa-opt/internal/ir"
)

var affineFactors = map[string]ir.AffineKind{"*": ir.AffineMul, "floordiv": ir.AffineFloorDiv, "ceildiv": ir.AffineCeilDiv, "mod": ir.AffineMod}

// affineScope builds the expressions of one map or set.
type affineScope struct {
	*parser
	names    map[string]*ir.AffineExpr
	operands int // in the expression so far
}

func (p *parser) declareAffine(pos diag.Pos, inputs inputsNode) *affineScope {
	scope := &affineScope{parser: p, names: map[string]*ir.AffineExpr{}}
	declare := func(names []string, expr func(int) *ir.AffineExpr) {
		for i, name := range names {
			if scope.names[name] != nil {
				p.Failf(pos, "redefinition of identifier '%s'", name)
			}
			scope.names[name] = expr(i)
		}
	}
	declare(inputs.Dims, ir.AffineDim)
	declare(inputs.Symbols, ir.AffineSym)
	return scope
}

func (p *parser) buildMap(pos diag.Pos, node *mapNode) *ir.Attr {
	scope := p.declareAffine(pos, node.Inputs)
	results := make([]*ir.AffineExpr, len(node.Results))
	for i, result := range node.Results {
		results[i] = scope.expression(result)
	}
	return ir.Map(len(node.Inputs.Dims), len(node.Inputs.Symbols), results...)
}

func (p *parser) buildSet(pos diag.Pos, node *setNode) *ir.Attr {
	scope := p.declareAffine(pos, node.Inputs)
	set := &ir.AffineMap{NumDims: len(node.Inputs.Dims), NumSymbols: len(node.Inputs.Symbols)}
	for _, constraint := range node.Constraints {
		greater, lesser := scope.expression(constraint.Left), scope.expression(constraint.Right)
		if constraint.Relation == "<" {
			greater, lesser = lesser, greater
		}
		set.Results, set.IsEquality = append(set.Results, greater.Sub(lesser)), append(set.IsEquality, constraint.Relation == "=")
	}
	if set.Results == nil {
		set.Results, set.IsEquality = []*ir.AffineExpr{ir.AffineConst(0)}, []bool{true}
	}
	return ir.IntegerSet(set)
}

func (s *affineScope) expression(node *sumNode) *ir.AffineExpr {
	s.operands = 0
	expr := s.sum(node)
	s.spendText(posOf(node.First.First.Pos), s.operands*len(expr.String())/2) // its nodes have half its text on average
	return expr
}

func (s *affineScope) sum(node *sumNode) *ir.AffineExpr {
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

func (s *affineScope) product(node *productNode) *ir.AffineExpr {
	total := s.atom(node.First)
	for _, factor := range node.Factors {
		kind, operand := affineFactors[factor.Operator], s.atom(factor.Atom)
		if operand.HasDims && (kind != ir.AffineMul || total.HasDims) {
			s.Failf(posOf(factor.Pos), "non-affine expression: an operand of '%s' has to be either a constant or symbolic", factor.Operator)
		}
		total = ir.AffineBinary(kind, total, operand)
	}
	return total
}

func (s *affineScope) atom(node *atomNode) *ir.AffineExpr {
	if s.operands++; s.operands > maxAffineOperands {
		s.Failf(posOf(node.Pos), "affine expression has more than %d operands", maxAffineOperands)
	}
	var expr *ir.AffineExpr
	switch {
	case node.Group != nil:
		expr = s.sum(node.Group)
	case node.Number != "":
		expr = ir.AffineConst(s.int64Of(posOf(node.Pos), node.Number))
	default:
		if expr = s.names[node.Name]; expr == nil {
			s.Failf(posOf(node.Pos), "use of undeclared identifier '%s'", node.Name)
		}
	}
	if len(node.Signs)%2 == 1 {
		return expr.Times(-1)
	}
	return expr
}
