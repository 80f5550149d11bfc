package inputs

import (
	"math/rand/v2"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// Indexing is how a program uses the integers of a value to pick elements.
type Indexing struct {
	// Limit is the number of valid indices. It is 0 if the value holds none, and 1 if the size is not known.
	Limit int64
	// Distinct is set if no index may come twice in a row, as for a scatter.
	Distinct bool
}

// IndexingOf follows a value to the gathers and scatters that it feeds.
func IndexingOf(v *ir.Value) Indexing {
	const longestArithmetic = 4
	if v.Type().Scalar().IsFloat() {
		return Indexing{}
	}
	return indexingOf(v, longestArithmetic)
}

func indexingOf(v *ir.Value, depth int) (all Indexing) {
	for use := range finalUses(v) {
		if x := indexingAt(use, depth); x.Limit > 0 {
			if all.Limit == 0 || x.Limit < all.Limit {
				all.Limit = x.Limit
			}
			all.Distinct = all.Distinct || x.Distinct
		}
	}
	return all
}

func indexingAt(use *ir.Use, depth int) Indexing {
	switch op := use.Owner(); op.Def {
	case tosa.Gather, tosa.Scatter, tosa.RowGather:
		x := tosa.Indexing{Op: op}
		if use.Value() != x.Indices() {
			return Indexing{}
		}
		limit := max(tosa.DimOf(x.Values().Type(), 1), 1)
		if op.Def == tosa.RowGather {
			limit -= min(greatest(x.RowCount(), limit), limit) - 1
		}
		return Indexing{limit, op.Def == tosa.Scatter}
	case tensor.Extract:
		return Indexing{Limit: max(op.Operand(0).Type().Dim(use.Index()-1), 1)}
	case tosa.Add, tosa.Mul, tosa.ReduceSum:
		if depth > 0 && use.Index() < len(tosa.DataOperands(op)) {
			return before(use, indexingOf(op.Result(0), depth-1))
		}
	}
	return Indexing{}
}

// before returns the valid indices for an operand, given those for the result. Exporters use such arithmetic to
// flatten the indices of several axes into one.
func before(use *ir.Use, after Indexing) Indexing {
	if after.Limit == 0 {
		return after
	}
	last := after.Limit - 1
	switch op := use.Owner(); op.Def {
	case tosa.Add:
		last -= greatest(op.Operand(1-use.Index()), (last+1)/2)
	case tosa.Mul:
		last /= max(greatest(op.Operand(1-use.Index()), after.Limit), 1)
	default:
		last /= max(tosa.DimOf(use.Value().Type(), tosa.Axis(op)), 1)
	}
	return Indexing{max(last, 0) + 1, after.Distinct}
}

// greatest returns the greatest element of a constant, and at least 0. For any other value it returns otherwise.
func greatest(v *ir.Value, otherwise int64) (most int64) {
	if v.Constant() == nil || v.Constant().Elements() == nil {
		return otherwise
	}
	for elements, i := v.Constant().Elements(), 0; i < elements.Len(); i++ {
		most = max(most, elements.Int(i))
	}
	return most
}

// Fill sets the elements of t to valid indices, and returns it.
func (x Indexing) Fill(t *interp.Tensor, random *rand.Rand) *interp.Tensor {
	limit := min(x.Limit-1, t.Elem.MaxSigned()) + 1
	start := random.Int64N(limit)
	for i := range t.Len() {
		switch {
		case x.Distinct:
			t.Set(i, uint64((start+int64(i))%limit))
		case random.IntN(8) == 0: // mistakes show at the first and the last
			t.Set(i, uint64(random.Int64N(2)*(limit-1)))
		default:
			t.Set(i, uint64(random.Int64N(limit)))
		}
	}
	return t
}
