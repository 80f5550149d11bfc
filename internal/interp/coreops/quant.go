package coreops

import (
	"math"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	interp.Define(quant.SCast, interp.Single(func(s *step) *tensor { return s.In[0].As(s.ResultElem()) }))
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{quant.QCast: quantize, quant.DCast: dequantize})
}

// quantize rounds to the nearest stored number, ties to even, and saturates. MLIR leaves the rounding to each pipeline.
func quantize(s *step) *tensor {
	blocks, expressed := blocksOf(s, s.Type()), s.In[0].Elem
	return mapBlocks(s, blocks, func(element uint64, scale, zeroPoint float64) uint64 {
		stored := rounded(expressed,
			rounded(expressed, expressed.Float(element)/rounded(expressed, scale))+rounded(expressed, zeroPoint))
		if format := blocks.Storage.Type.Scalar(); format.IsFloat() {
			return format.FromFloat(min(max(stored, float64(blocks.Storage.Min)), float64(blocks.Storage.Max)))
		}
		s.Require(!math.IsNaN(stored), scalar.NaNToInteger.String())
		return uint64(int64(min(max(math.RoundToEven(stored), float64(blocks.Storage.Min)),
			float64(blocks.Storage.Max))))
	})
}

func dequantize(s *step) *tensor {
	stored, expressed := s.In[0].Elem, s.ResultElem()
	return mapBlocks(s, blocksOf(s, s.Operand(0).Type()), func(element uint64, scale, zeroPoint float64) uint64 {
		number, _ := scalar.Cast(scalar.Types{In: stored, Out: expressed}, element, 0, 0)
		steps := rounded(expressed, expressed.Float(number)-rounded(expressed, zeroPoint))
		return expressed.FromFloat(steps * rounded(expressed, scale))
	})
}

func rounded(t scalar.Type, x float64) float64 { return t.Float(t.FromFloat(x)) }

func blocksOf(s *step, t *ir.Type) *quant.SubChannel {
	blocks := quant.BlocksOf(t, s.In[0].Rank())
	if blocks == nil {
		s.Unsupportedf("'%s' has no scale", t.Elem())
	}
	if err := blocks.Fit(interp.Convert[int64](s.In[0].Shape)); err != nil {
		s.Undefinedf("%v", err)
	}
	return blocks
}

// mapBlocks converts each element of the operand with the scale and the zero point of its block.
func mapBlocks(
	s *step, blocks *quant.SubChannel, convert func(element uint64, scale, zeroPoint float64) uint64,
) *tensor {
	in, out := s.In[0], s.New(s.ResultElem(), s.In[0].Shape...)
	elements := interp.RowMajor(in.Shape)
	scales := interp.RowMajor(interp.Convert[int](blocks.Shape))
	s.Charge(float64(in.Len()) * 4 * interp.Work(scalar.Types{In: in.Elem, Out: out.Elem}))
	for i := range in.Len() {
		block := 0
		for _, b := range blocks.Blocks {
			block += i / elements.Strides[b.Axis] % in.Shape[b.Axis] / int(b.Size) * scales.Strides[b.Axis]
		}
		out.Set(i, out.Elem.Wrap(convert(in.At(i), blocks.Scales[block], float64(blocks.ZeroPoints[block]))))
	}
	return out
}
