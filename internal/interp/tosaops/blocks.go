package tosaops

import (
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() {
	interp.Define(tosa.CastToBlockScaled, toBlocks)
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{
		tosa.CastFromBlockScaled: fromBlocks, tosa.MatMulTBlockScaled: multiplyBlocks,
	})
}

// blockElements returns the reader of the narrow elements of an operand. Each is exact as a float32.
func blockElements(s *step, operand int) func(i int) float32 {
	t, unit := s.In[operand], 1.0
	if s.Operand(operand).Type().Elem() == tosa.MXInt8 {
		unit = tosa.MXInt8Unit
	}
	return func(i int) float32 { return float32(t.Number(i) * unit) }
}

func fromBlocks(s *step) *tensor {
	floats.require(s, s.ResultElem())
	data := blockElements(s, 0)
	scales := blockElements(s, 1)
	result := s.New(s.ResultElem(), resultShape(s)...)
	s.Each(result.Len(), 8, func(i int) {
		result.Set(i, result.Elem.FromFloat(float64(float32(data(i)*scales(i/tosa.BlockLength)))))
	})
	return result
}

// multiplyBlocks sums each block on its own, and scales that sum. The conversions keep Go from fusing operations.
func multiplyBlocks(s *step) *tensor {
	floats.require(s, s.ResultElem())
	a := blockElements(s, 0)
	aScales := blockElements(s, 1)
	b := blockElements(s, 2)
	bScales := blockElements(s, 3)
	result := s.New(s.ResultElem(), resultShape(s)...)
	height := result.Shape[1]
	width := result.Shape[2]
	blocks := s.In[1].Shape[2]
	matrices := s.In[2].Shape[0]
	s.Each(result.Len(), float64(8*blocks*tosa.BlockLength), func(i int) {
		aRow, bRow := i/width, i/(height*width)%matrices*width+i%width
		var total float32
		for block := range blocks {
			x, y, sum := aRow*blocks+block, bRow*blocks+block, float32(0)
			for k := range tosa.BlockLength {
				sum += float32(a(x*tosa.BlockLength+k) * b(y*tosa.BlockLength+k))
			}
			total += float32(sum * float32(aScales(x)*bScales(y)))
		}
		result.Set(i, result.Elem.FromFloat(float64(total)))
	})
	return result
}

func toBlocks(s *step) []*tensor {
	input, narrow := s.In[0], s.Type().Elem()
	floats.require(s, input.Elem)
	data := s.New(s.ResultElem(), resultShape(s)...)
	scales := s.New(s.Elem(s.Result(1).Type()), shapeOfResult(s, 1)...)
	s.Each(scales.Len(), 12*tosa.BlockLength, func(block int) {
		first, greatest := block*tosa.BlockLength, 0.0
		for k := range tosa.BlockLength {
			greatest = max(greatest, math.Abs(input.Number(first+k)))
		}
		scale := blockScale(greatest, narrow)
		scales.Set(block, scales.Elem.FromFloat(scale))
		for k := range tosa.BlockLength {
			data.Set(first+k, narrowed(input.Number(first+k)/scale, narrow))
		}
	})
	return []*tensor{data, scales}
}

// blockScale returns the least power of two that keeps a block's greatest magnitude from overflowing a narrow type.
func blockScale(greatest float64, narrow *ir.Type) float64 {
	if math.IsNaN(greatest) || math.IsInf(greatest, 0) {
		return math.NaN()
	}
	limit, inclusive := tosa.BlockLimit(narrow)
	scale := math.Ldexp(1, -tosa.MaxScaleExponent)
	for scale < math.Ldexp(1, tosa.MaxScaleExponent) &&
		(greatest > limit*scale || greatest == limit*scale && !inclusive) {
		scale *= 2
	}
	return scale
}

// narrowed rounds to a narrow type. One that has no NaN takes zero for it, since the block's scale is NaN too.
func narrowed(x float64, narrow *ir.Type) uint64 {
	switch elem := narrow.Scalar(); {
	case math.IsNaN(x) && (!elem.IsFloat() || elem.Format.NaN() == 0):
		return 0
	case elem.IsFloat():
		return elem.FromFloat(x)
	default:
		return elem.FromInt(int64(min(max(math.RoundToEven(x/tosa.MXInt8Unit), math.MinInt8), math.MaxInt8)))
	}
}
