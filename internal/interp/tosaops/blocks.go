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
		tosa.Conv2DBlockScaled: convolveBlocks,
	})
	interp.Define(tosa.ReshapeBlockScaled, forEachResult(func(s *step, i int) *tensor {
		return s.In[i].Reshaped(shapeOfResult(s, i)...)
	}))
	interp.Define(tosa.RowGatherBlockScaled, forEachResult(gatherRows))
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
			x, y := aRow*blocks+block, bRow*blocks+block
			total += float32(blockProduct(a, b, x, y) * float32(aScales(x)*bScales(y)))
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
		first := block * tosa.BlockLength
		scale := blockScale(greatestMagnitude(input, first), narrow)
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

// forEachResult returns the meaning of an operator that treats values and their scales alike.
func forEachResult(compute func(s *step, result int) *tensor) interp.Semantics {
	return func(s *step) []*tensor {
		results := make([]*tensor, s.NumResults())
		for i := range results {
			results[i] = compute(s, i)
		}
		return results
	}
}

// roundToBlocks is a cast to a block-scaled type, whose elements are held with their scales multiplied in.
func roundToBlocks(s *step) *tensor {
	input, narrow := s.In[0], tosa.BlockValueType(s.Type().Elem())
	result := s.New(s.ResultElem(), resultShape(s)...)
	s.Each(result.Len()/tosa.BlockLength, 16*tosa.BlockLength, func(block int) {
		first := block * tosa.BlockLength
		scale := blockScale(greatestMagnitude(input, first), narrow)
		for i := first; i < first+tosa.BlockLength; i++ {
			value := narrowNumber(narrowed(input.Number(i)/scale, narrow), narrow)
			result.Set(i, result.Elem.FromFloat(value*scale))
		}
	})
	return result
}

func narrowNumber(bits uint64, narrow *ir.Type) float64 {
	if narrow == tosa.MXInt8 {
		return float64(narrow.Scalar().Int(bits)) * tosa.MXInt8Unit
	}
	return narrow.Scalar().Float(bits)
}

// greatestMagnitude returns that of the block that starts at an element.
func greatestMagnitude(t *tensor, first int) (greatest float64) {
	for k := range tosa.BlockLength {
		greatest = max(greatest, math.Abs(t.Number(first+k)))
	}
	return greatest
}

// convolveBlocks sums each block on its own, as multiplyBlocks does. A block in the padding is zeros with scale 1.
func convolveBlocks(s *step) *tensor {
	floats.require(s, s.ResultElem())
	c := tosa.BlockConvolution{Op: s.Op}
	input, inputScales := blockElements(s, 0), blockElements(s, 1)
	weight, weightScales := blockElements(s, 2), blockElements(s, 3)
	image, bias := s.Of(c.InputScales()).Shape, s.Of(c.Bias())
	windows := c.Windows(fromValues{s})
	result := s.New(s.ResultElem(), resultShape(s)...)
	height, width, filters := result.Shape[1], result.Shape[2], result.Shape[3]
	across, blocks := int(windows[1].Kernel), image[3]
	taps := int(windows[0].Kernel) * across
	place := func(w tosa.Window, out, tap int) int { return out*int(w.Stride) - int(w.Before) + tap*int(w.Dilation) }
	s.Each(result.Len(), float64(8*taps*blocks*tosa.BlockLength), func(i int) {
		pixel, filter := i/filters, i%filters
		var total float32
		for tap := range taps {
			y := place(windows[0], pixel/width%height, tap/across)
			x := place(windows[1], pixel%width, tap%across)
			isInside := y >= 0 && y < image[1] && x >= 0 && x < image[2]
			for block := range blocks {
				b, sum, scale := (filter*taps+tap)*blocks+block, float32(0), float32(1)
				if isInside {
					a := ((pixel/(width*height)*image[1]+y)*image[2]+x)*blocks + block
					sum, scale = blockProduct(input, weight, a, b), inputScales(a)
				}
				total += float32(sum * float32(scale*weightScales(b)))
			}
		}
		result.Set(i, result.Elem.FromFloat(float64(total+float32(bias.Number(filter%bias.Len())))))
	})
	return result
}

// blockProduct returns the dot product of block x of a and block y of b.
func blockProduct(a, b func(int) float32, x, y int) (sum float32) {
	for k := range tosa.BlockLength {
		sum += float32(a(x*tosa.BlockLength+k) * b(y*tosa.BlockLength+k))
	}
	return sum
}
