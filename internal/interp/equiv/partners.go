package equiv

import (
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/rounding"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// learnPartners finds, for the inexact values of the original, those of the changed program that hold the same numbers.
// It goes by the numbers alone, so it also pairs an operator with its lowering.
func (j *judge) learnPartners() {
	theirs := j.traceChanged(j.firstArgs)
	pool := candidates{Trace: theirs.Trace, byForm: map[form][]*trace.Value{}}
	for _, v := range theirs.Values {
		if v.Turn == 0 {
			pool.byForm[formOf(v.Tensor)] = append(pool.byForm[formOf(v.Tensor)], v)
		}
	}
	j.partners = map[*ir.Value]*ir.Value{}
	_, _ = j.callRounding(j.firstArgs, func(r inexactResult) *interp.Tensor {
		partner := theirs.At(trace.Key{Static: j.partners[r.Static], Turn: r.Turn})
		if r.Turn == 0 {
			partner = pool.partnerOf(r)
		}
		if partner == nil || !r.admits(partner.Tensor) {
			return r.Tensor
		}
		j.partners[r.Static] = partner.Static
		return partner.Reshaped(r.Shape...)
	}, func(*interp.Step, []*interp.Tensor) {})
}

// form is what a tensor must share with its partner.
type form struct {
	elem  scalar.Type
	count int
}

func formOf(t *interp.Tensor) form { return form{t.Elem, t.Len()} }

// candidates are the values of the changed program that may become partners.
type candidates struct {
	*trace.Trace
	byForm map[form][]*trace.Value
	// reached is the order of the last partner. The next one is most likely near it.
	reached int
}

// partnerOf returns the first value with the same bits, or else the nearest within the allowance, or nil.
func (c *candidates) partnerOf(r inexactResult) (partner *trace.Value) {
	defer func() {
		if partner != nil {
			c.reached = partner.Order
		}
	}()
	featureless := isFeatureless(r.Tensor)
	for _, v := range c.Holding(r.Tensor) {
		if op := v.Static.Op(); v.Turn == 0 && v.Elem == r.Elem && (!featureless || op != nil && op.Def == r.Static.Op().Def) {
			return v
		}
	}
	const fewestElements, window = 4, 128 // fewer elements are too often close by chance
	if featureless || r.Len() < fewestElements {
		return nil
	}
	alike := c.byForm[formOf(r.Tensor)]
	near, _ := slices.BinarySearchFunc(alike, c.reached, func(v *trace.Value, order int) int { return v.Order - order })
	least := rounding.Any
	for _, v := range alike[max(near-window, 0):min(near+window, len(alike))] {
		if !r.admits(v.Tensor) {
			continue
		}
		total := 0.0
		for i := range r.Len() {
			total += rounding.Distance(r.Tensor, v.Tensor, i)
		}
		if total < least {
			partner, least = v, total
		}
	}
	return partner
}

// isFeatureless reports whether a tensor is zero, or one number over and over. Any fill or padding may hold the same.
func isFeatureless(t *interp.Tensor) bool {
	for i := range t.Len() {
		if !t.Elem.SameNumber(t.At(i), t.At(0)) {
			return false
		}
	}
	return t.Len() != 1 || t.Number(0) == 0
}
