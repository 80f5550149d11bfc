package equiv

import (
	"maps"
	"slices"

	"tosa-opt/internal/equiv/rounding"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// pairing gives inexact values of the original their partners: the values of the changed program that hold
// the same numbers.
type pairing map[*ir.Value]*ir.Value

// learnPairings goes by the numbers alone, so it also pairs an operator with its lowering.
//
// Several values may hold a partner's numbers. The first is right if the others are later layers that
// changed nothing on this input, as a clamp does.
// The last is right if the others are steps of a formula, as the sides of a select are.
func (j *judge) learnPairings() {
	theirs := j.traceChanged(j.firstArgs)
	pool := candidates{
		Trace: theirs.Trace, byForm: map[form][]*trace.Value{}, byContent: map[content][]*trace.Value{},
	}
	for _, v := range theirs.Values {
		if v.Turn == 0 {
			pool.add(v)
		}
	}
	first, last := pairing{}, pairing{}
	_, _ = j.callRounding(j.firstArgs, func(r inexactResult) *interp.Tensor {
		partner := theirs.At(trace.Key{Static: first[r.Static], Turn: r.Turn})
		if r.Turn == 0 {
			partner = pool.partnerOf(r)
		}
		if partner == nil || !r.admits(partner.Tensor) {
			return r.Tensor
		}
		if r.Turn == 0 {
			first[r.Static], last[r.Static] = partner.Static, pool.lastLike(partner).Static
		}
		return partner.Reshaped(r.Shape...)
	}, func(*interp.Step, []*interp.Tensor) {}, nil)
	j.pairings = slices.CompactFunc([]pairing{first, last}, maps.Equal)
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
	byForm    map[form][]*trace.Value
	byContent map[content][]*trace.Value
	// reached is the order of the last partner. The next one is most likely near it.
	reached int
}

// content is what values share that hold the same numbers.
type content struct {
	// firstHolder is the first value of the run with these bytes.
	firstHolder *trace.Value
	elem        scalar.Type
	// def is set for a featureless tensor, which counts as the same only if the same operation has made it.
	def *ir.OpDef
}

func (c *candidates) contentOf(t *interp.Tensor, static *ir.Value) content {
	key := content{elem: t.Elem}
	if holders := c.Holding(t); len(holders) > 0 {
		key.firstHolder = holders[0]
	}
	if op := static.Op(); op != nil && isFeatureless(t) {
		key.def = op.Def
	}
	return key
}

func (c *candidates) add(v *trace.Value) {
	form, content := formOf(v.Tensor), c.contentOf(v.Tensor, v.Static)
	c.byForm[form] = append(c.byForm[form], v)
	c.byContent[content] = append(c.byContent[content], v)
}

// partnerOf returns the first value with the same bits, or else the nearest within the allowance, or nil.
func (c *candidates) partnerOf(r inexactResult) (partner *trace.Value) {
	defer func() {
		if partner != nil {
			c.reached = partner.Order
		}
	}()
	if same := c.byContent[c.contentOf(r.Tensor, r.Static)]; len(same) > 0 {
		return same[0]
	}
	const fewestElements, window = 4, 128 // fewer elements are too often close by chance
	if isFeatureless(r.Tensor) || r.Len() < fewestElements {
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

// lastLike returns the last value that holds the same as a partner, unless anything might.
func (c *candidates) lastLike(partner *trace.Value) *trace.Value {
	if isFeatureless(partner.Tensor) {
		return partner
	}
	same := c.byContent[c.contentOf(partner.Tensor, partner.Static)]
	return same[len(same)-1]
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
