package dot

import (
	"math"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/scalar"
)

// Epilogue is what a layer does around its sums of products. Its tensors are by channel: the
// sum at a position takes their element at that position, modulo their length. Any may be nil.
type Epilogue struct {
	// Start is what each sum starts as, in place of zero. Bias is added to the finished sum.
	Start, Bias *interp.Tensor
	// Integers are then scaled as by tosa.rescale, and get a zero point. They need a Multiplier and a Shift.
	Multiplier, Shift *interp.Tensor
	DoubleRound       bool
	ZeroPoint         int
	// Bounds come last. Those of integers must lie within a signed byte, which the results then are.
	Bounds
	// MayWrap allows integer sums to wrap around.
	MayWrap bool
}

// Bounds are what a run of minima and maxima with constants comes to.
type Bounds struct{ Low, High float64 }

// Unbounded returns the bounds that change no number.
func Unbounded() Bounds { return Bounds{math.Inf(-1), math.Inf(1)} }

// AtLeast returns the bounds after a further maximum.
func (b Bounds) AtLeast(n float64) Bounds { return Bounds{max(b.Low, n), max(b.High, n)} }

// AtMost returns the bounds after a further minimum.
func (b Bounds) AtMost(n float64) Bounds { return Bounds{min(b.Low, n), min(b.High, n)} }

// FitByte reports whether all within the bounds is a signed byte.
func (b Bounds) FitByte() bool { return b.Low >= math.MinInt8 && b.High <= math.MaxInt8 }

// suitKernel reports whether the processor's minimum and maximum give the right zero, and no bound is NaN.
func (b Bounds) suitKernel() bool {
	return b.Low <= b.High && b.High != 0 && (b.Low != 0 || !math.Signbit(b.Low))
}

// epilogueWork is the cost of finishing one sum.
const epilogueWork = 3.0 / interp.VectorDiscount

// Fused is Accumulate and then an epilogue, a block at a time, for an interp.Fusion. The tensor of the sum needs
// no elements, and each of its positions must be in the view. The result has its shape.
//
// It returns nil for types and layouts that have no kernel, and if anything might be undefined or is NaN.
func Fused(s *interp.Step, sum interp.View, a, b Factor, e Epilogue) (result *interp.Tensor) {
	v, ok := newVectorProduct(sum, a, b)
	if !ok || !e.suits(v) {
		return nil
	}
	elem := sum.Tensor.Elem
	if !elem.IsFloat() {
		elem = scalar.Type{Width: 8}
		if !e.MayWrap && mayOverflow(sum, e.greatestAddend(), a, b) {
			return nil
		}
	}
	s.KeepCharges()
	s.Prepay(v.work()+epilogueWork*float64(interp.Count(sum.Tensor.Shape)), func() {
		if simd.PanelWidth() == 0 {
			return
		}
		v.epilogue, v.sum.Tensor = &e, s.Blank(elem, sum.Tensor.Shape...)
		if v.run(s) {
			result = v.sum.Tensor
		}
	})
	return result
}

func (e *Epilogue) greatestAddend() float64 { return greatestIn(e.Start) + greatestIn(e.Bias) }

func (e *Epilogue) suits(v *vectorProduct) bool {
	for _, t := range []*interp.Tensor{e.Start, e.Bias, e.Multiplier, e.Shift} {
		// All rows of a block must have the same channel in each column.
		isUneven := func(axis int) bool { return v.sum.Strides[axis]%t.Len() != 0 }
		if t != nil && (t.Len() == 0 || slices.ContainsFunc(v.rows, isUneven)) {
			return false
		}
	}
	if !v.integers {
		return e.Multiplier == nil && e.suitKernel()
	}
	if e.Multiplier == nil || !e.FitByte() {
		return false
	}
	for channel := range max(e.Multiplier.Len(), e.Shift.Len()) {
		scale := e.scaleAt(channel)
		if scale.Check() != scalar.Defined || scale.Multiplier > math.MaxInt32 ||
			byChannel(e.Shift, channel, 0) != uint64(scale.Shift) {
			return false
		}
	}
	return true
}

func byChannel(t *interp.Tensor, position int, otherwise uint64) uint64 {
	if t == nil {
		return otherwise
	}
	return t.At(position % t.Len())
}

func (e *Epilogue) scaleAt(position int) scalar.Scale {
	return scalar.Scale{
		Multiplier:  e.Multiplier.Elem.Signed(byChannel(e.Multiplier, position, 0)),
		Shift:       uint8(byChannel(e.Shift, position, 0)),
		DoubleRound: e.DoubleRound,
	}
}

// load readies a workspace for the columns from a position on.
func (e *Epilogue) load(w *workspace, position, columns int) {
	const negativeZero = 1 << 31 // adding it changes no float
	k := &w.epilogue
	k.Integers, k.ZeroPoint = e.Multiplier != nil, int32(e.ZeroPoint)
	if k.Integers {
		k.Low, k.High = uint32(int32(e.Low)), uint32(int32(e.High))
	} else {
		k.Low, k.High = math.Float32bits(float32(e.Low)), math.Float32bits(float32(e.High))
	}
	for column := range columns {
		w.start[column] = uint32(byChannel(e.Start, position+column, 0))
		if k.Integers {
			w.start[column] += uint32(byChannel(e.Bias, position+column, 0)) // the order of integers does not matter
			k.SetScale(column, e.scaleAt(position+column))
		} else {
			k.Bias[column] = uint32(byChannel(e.Bias, position+column, negativeZero))
		}
	}
}
