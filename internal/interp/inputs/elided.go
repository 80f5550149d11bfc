package inputs

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// Filler makes up the constants that a file leaves out.
// Those of one name and type get the same values, since a pass may merge them.
type Filler struct {
	seed   uint64
	values map[elided]*ir.Value // the first of each
	made   map[elided]*interp.Tensor
}

type elided struct {
	static *ir.Type
	name   string
}

// NewFiller returns a filler that suits each constant to its use in the first of the programs that has it.
func NewFiller(seed uint64, programs ...*ir.Op) *Filler {
	f := &Filler{seed: seed, values: map[elided]*ir.Value{}, made: map[elided]*interp.Tensor{}}
	for _, program := range programs {
		for op := range program.Nested() {
			if !op.Has(ir.Constant) || !op.IsUsed() || !op.Result(0).Constant().Is(ir.ResourceAttr) {
				continue
			}
			a := op.Result(0).Constant()
			if key := (elided{a.Type(), a.Resource().Name}); f.values[key] == nil {
				f.values[key] = op.Result(0)
			}
		}
	}
	return f
}

// Fill is for interp.Hooks.Elided.
func (f *Filler) Fill(static *ir.Type, name string) *interp.Tensor {
	key := elided{static, name}
	if f.made[key] == nil {
		elem, _ := interp.ElemOf(static)
		t, hash := interp.NewTensor(elem, interp.Convert[int](static.Shape())...), fnv.New64a()
		hash.Write([]byte(name + interp.List(t.Shape)))
		random := rand.New(rand.NewPCG(f.seed, hash.Sum64()))
		if v := f.values[key]; v != nil && IndexingOf(v).Limit > 0 {
			f.made[key] = IndexingOf(v).Fill(t, random)
		} else {
			f.made[key] = spanFor(v, t).fill(t, random)
		}
	}
	return f.made[key]
}

// span is a range to draw from evenly.
type span struct{ low, high float64 }

func (s span) fill(t *interp.Tensor, random *rand.Rand) *interp.Tensor {
	for i := range t.Len() {
		if x := s.low + float64((s.high-s.low)*random.Float64()); t.Elem.IsFloat() {
			t.Set(i, t.Elem.FromFloat(x))
		} else {
			t.Set(i, t.Elem.FromInt(int64(math.Floor(x))))
		}
	}
	return t
}

// spanFor returns the range that suits the uses of a constant, which may be nil.
// A use that only some values are valid for comes first.
func spanFor(v *ir.Value, t *interp.Tensor) span {
	chosen := usualSpan(t)
	if v == nil {
		return chosen
	}
	for use := range finalUses(v) {
		switch op := use.Owner(); {
		case op.Def == tosa.Rescale && use.Index() > 0:
			return rescaleSpan(tosa.RescaleOp{Op: op}, use.Value())
		case (op.Def == tosa.Rsqrt || op.Def == tosa.Log || op.Def == tosa.Reciprocal) && t.Elem.IsFloat():
			return positive
		case t.Elem.IsFloat() && termsOf(use) > 0:
			chosen = weightSpan(termsOf(use))
		}
	}
	return chosen
}

// positive suits what a vector of floats may be: a bias, a factor, a mean or a variance.
var positive = span{0.25, 0.75}

func usualSpan(t *interp.Tensor) span {
	if !t.Elem.IsFloat() {
		const most = 64
		return span{max(-most, float64(t.Elem.Int(t.Elem.Lowest()))), min(most, float64(t.Elem.Highest())+1)}
	}
	longest := 1
	for _, size := range t.Shape {
		longest = max(longest, size)
	}
	if longest >= t.Len() {
		return positive
	}
	return weightSpan(int64(max(t.Len()/longest, longest)))
}

// weightSpan has the variance at which a sum of so many products is about as large as its inputs.
func weightSpan(terms int64) span {
	reach := math.Sqrt(3 / float64(terms))
	return span{-reach, reach}
}

// termsOf returns how many elements of an operand go into each sum of products, if it is the weights of one.
func termsOf(use *ir.Use) int64 {
	t := use.Value().Type()
	if !t.IsStatic() || t.NumElements() == 0 {
		return 0
	}
	switch def, isSecond := use.Owner().Def, use.Index() == 1; {
	case isSecond && (def == tosa.Conv2D || def == tosa.Conv3D || def == tosa.TransposeConv2D):
		return t.NumElements() / t.Dim(0)
	case isSecond && def == tosa.DepthwiseConv2D:
		return t.Dim(0) * t.Dim(1)
	case isSecond && def == tosa.MatMul:
		return t.Dim(1)
	case use.Index() == 0 && def == tosa.MatMul, use.Index() < 2 && def == tosa.MatMulT:
		return t.Dim(2)
	default:
		return 0
	}
}

// rescaleSpan gives scales of about 2^-9, which bring the sums of 8-bit products back to 8 bits.
func rescaleSpan(r tosa.RescaleOp, operand *ir.Value) span {
	const scaleBits = 9
	fraction := float64(r.Multiplier().Type().Scalar().Width - 1)
	switch operand {
	case r.Multiplier():
		return span{math.Exp2(fraction - 1), math.Exp2(fraction) - 1}
	case r.Shift():
		return span{fraction + scaleBits - 1, fraction + scaleBits + 1}
	default:
		return span{}
	}
}
