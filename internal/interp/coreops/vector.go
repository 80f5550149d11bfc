package coreops

import (
	"slices"

	"tosa-opt/internal/dialect/vector"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	interp.DefineElementwise(vector.FMA, func(*ir.Op) []interp.Formula { return formulas(nil, scalar.FMA) })
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{
		vector.Broadcast: func(s *step) *tensor { return s.Collect(s.In[0].Broadcast(staticShape(s))) },
		vector.ShapeCast: func(s *step) *tensor { return s.Reshape(s.In[0], staticShape(s)) },
		vector.Reduction: reduceVector,
	})
}

func staticShape(s *step) []int { return interp.Convert[int](s.Type().Shape()) }

// combiner is how one kind of reduction combines integers, and floats.
type combiner struct {
	kind           string
	integer, float scalar.Kernel
}

var combiners = []combiner{
	{"add", scalar.AddI, scalar.AddF}, {"mul", scalar.MulI, scalar.MulF},
	{"and", scalar.AndI, nil}, {"or", scalar.OrI, nil}, {"xor", scalar.XOrI, nil},
	{"minsi", scalar.MinSI, nil}, {"minui", scalar.MinUI, nil},
	{"maxsi", scalar.MaxSI, nil}, {"maxui", scalar.MaxUI, nil},
	{"minimumf", nil, scalar.MinimumF}, {"maximumf", nil, scalar.MaximumF},
	{"minnumf", nil, scalar.MinNumF}, {"maxnumf", nil, scalar.MaxNumF},
}

func reduceVector(s *step) *tensor {
	c := combiners[slices.IndexFunc(combiners, func(c combiner) bool { return c.kind == s.Attr(0).Body() })]
	elements, kernel := s.In[0].Reshaped(s.In[0].Len()), c.integer
	if elements.Elem.IsFloat() {
		kernel = c.float
	}
	if kernel == nil {
		s.Unsupportedf("'%s' does not combine elements of type '%s'", c.kind, s.Type())
	}
	if len(s.In) > 1 {
		elements = s.Concat(0, []*tensor{s.In[1].Reshaped(1), elements})
	}
	s.Charge(float64(elements.Len()))
	total := elements.At(0)
	for i := 1; i < elements.Len(); i++ {
		total, _ = kernel(scalar.Same(elements.Elem), total, elements.At(i), 0)
	}
	return interp.Scalar(elements.Elem, total)
}
