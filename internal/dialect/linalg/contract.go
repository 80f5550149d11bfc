package linalg

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
)

// Contract is the sum of products that its maps describe: a loop that the init lacks is summed over.
var Contract = named("contract", 2, contractNest, multiplyAdd, ir.AttrSlot{Name: "indexing_maps", Kind: mapList},
	ir.AttrSlot{Name: castAttr.Name, Kind: castAttr.Kind, Default: typeFn.Case("cast_signed"), Optional: true})

func init() { Contract.Rules = []*ir.Rule{{Name: "contraction-maps", Check: verifyContraction}} }

func contractNest(op *ir.Op) Nest {
	maps := op.Attr(mapsSlot).Members()
	init := maps[len(maps)-1].AffineMap()
	nest := Nest{maps, Iterators(init.NumDims)}
	for loop := range nest.Iterators {
		if !slices.Contains(init.Results, affine.Dim(loop)) {
			nest.Iterators[loop] = Reduction
		}
	}
	return nest
}

// verifyContraction checks that each loop runs over the init or over both inputs, and that one is summed over.
func verifyContraction(op *ir.Op) error {
	maps := op.Attr(mapsSlot).Members()
	if len(maps) != op.NumOperands() || len(maps) == 0 {
		return op.Errorf("expected the number of indexing_map (%d) to be equal to the number of input/output operands (%d)", len(maps), op.NumOperands())
	}
	uses := make([]int, maps[0].AffineMap().NumDims)
	for i, attr := range maps {
		switch m, t := attr.AffineMap(), op.Operand(i).Type(); {
		case !isProjection(attr):
			return op.Failf("provided affine_map is not a projected permutation")
		case !t.IsShaped() && len(m.Results) > 0:
			return op.Failf("affine_map specifies shaped access while operand has non-shaped type")
		case t.IsShaped() && t.Rank() != len(m.Results):
			return op.Failf("ranks of shaped operand and results of corresponding affine_map differ")
		case m.NumDims != len(uses):
			return op.Failf("iteration spaces of provided affine_maps differ")
		}
		for _, index := range attr.AffineMap().Results {
			uses[index.Position]++
		}
	}
	iterators := contractNest(op).Iterators
	for loop, count := range uses {
		switch {
		case count == 0:
			return op.Failf("iteration space dim at index %d not used to access any operand", loop)
		case count == 1 && iterators[loop] == Reduction:
			return op.Failf("iteration space dim at index %d is neither a contracting dim nor of parallel iteration type", loop)
		}
	}
	if !slices.Contains(iterators, Reduction) {
		return op.Failf("'indexing_maps' do not specify a contracting dimension")
	}
	return nil
}
