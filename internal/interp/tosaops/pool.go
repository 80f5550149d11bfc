package tosaops

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{
		tosa.MaxPool2D: maxPool, tosa.MaxPool2DAdaptive: maxPool, tosa.AvgPool2D: averagePool,
		tosa.AvgPool2DAdaptive: averagePool,
	})
}

func maxPool(s *step) *tensor {
	return pool(s, s.In[0], func(greatest uint64, _ int) uint64 { return greatest })
}

func averagePool(s *step) *tensor {
	p := tosa.Pool{Op: s.Op}
	in, out, acc := s.In[0].Elem, s.ResultElem(), s.Elem(p.AccType())
	domainOf(acc).require(s, in)
	domainOf(acc).require(s, out)
	wide := s.Cast(s.In[0], acc)
	if acc.IsFloat() {
		return pool(s, wide, func(sum uint64, count int) uint64 {
			mean, _ := scalar.DivF(scalar.Same(acc), sum, acc.FromFloat(float64(count)), 0)
			return out.FromFloat(acc.Float(mean))
		})
	}
	inputZero := in.Int(only(s, s.Of(p.InputZP())))
	outputZero := out.Int(only(s, s.Of(p.OutputZP())))
	return pool(s, wide, func(sum uint64, count int) uint64 {
		s.Require(count > 0, "a window holds only padding")
		mean, why := scalar.Reciprocal32(int64(count)).Apply(acc.Int(sum) - int64(count)*inputZero)
		s.Require(why == scalar.Defined, why.String())
		return out.FromInt(min(max(mean+outputZero, out.Int(out.Lowest())), out.Int(out.Highest())))
	})
}

// pool folds each window, without its padding. Then finish gives the element, knowing how many went into it.
func pool(s *step, input *tensor, finish func(total uint64, count int) uint64) *tensor {
	shape, windows := input.Shape, tosa.Pool{Op: s.Op}.Windows(fromValues{s})
	height, width, channels := shape[1], shape[2], shape[3]
	rows, columns := windows[0], windows[1]
	f, result := foldOf(s.Op, input.Elem), s.Blank(s.ResultElem(), resultShape(s)...)
	if channels == 0 {
		return result
	}
	outHeight, outWidth := result.Shape[tosa.HeightAxis], result.Shape[tosa.WidthAxis]
	work := (1 + f.work()*float64(min(int(rows.Kernel), height)*min(int(columns.Kernel), width))) * float64(channels)
	onePixel := interp.RowMajor([]int{channels})
	s.Spread(shape[0]*outHeight*outWidth, work, func(batches interp.Batches) {
		interp.WithColumns(foldColumns, func(scratch []interp.Column) {
			reader := interp.View{Tensor: input, Layout: onePixel}.Cursor()
			writer := interp.View{Tensor: result, Layout: onePixel}.Cursor()
			reader.Seek(0, channels)
			writer.Seek(0, channels)
			for start, count := range batches {
				for pixel := start; pixel < start+count; pixel++ {
					image := pixel / (outHeight * outWidth)
					top, bottom := covered(rows, pixel/outWidth%outHeight, height)
					left, right := covered(columns, pixel%outWidth, width)
					totals := f.across(s, scratch, reader, channels, func(yield func(int) bool) {
						for y := top; y < bottom; y++ {
							for x := left; x < right; x++ {
								if !yield(((image*height+y)*width + x) * channels) {
									return
								}
							}
						}
					})
					for c, total := range totals {
						totals[c] = finish(total, (bottom-top)*(right-left))
					}
					writer.Store(totals, pixel*channels)
				}
			}
		})
	})
	return result
}

// covered returns the range of an axis that lies under the window at one of its places.
func covered(w tosa.Window, place, size int) (start, end int) {
	first := place*int(w.Stride) - int(w.Before)
	return min(max(first, 0), size), min(max(first+int(w.Kernel), 0), size)
}
