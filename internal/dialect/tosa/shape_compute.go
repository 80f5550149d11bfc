package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// inputAndAxis returns nil unless the input is known to have the axis.
func (q *query) inputAndAxis() (Shape, int) {
	sizes, axis := q.input(), Axis(q.Op)
	if axis >= 0 && axis < len(sizes) {
		return sizes, axis
	}
	if sizes != nil {
		q.fail("has axis %d, which shape %s lacks", axis, sizes)
	}
	return nil, 0
}

func reducedShape(q *query) Shape {
	sizes, axis := q.inputAndAxis()
	if sizes != nil {
		sizes[axis] = 1
	}
	return sizes
}

func argMaxShape(q *query) Shape {
	sizes, axis := q.inputAndAxis()
	if sizes == nil {
		return nil
	}
	return slices.Delete(sizes, axis, axis+1)
}

func matMulShape(q *query) Shape {
	named := q.laidOut("NHC", "NCW")
	q.zeroPoints(2)
	return named.shape("NHW")
}

func transposedMatMulShape(q *query) Shape {
	named := q.laidOut("NHC", "DWC")
	q.zeroPoints(2)
	return q.sharingBatches(&named)
}

func blockScaledMatMulShape(q *query) Shape {
	named := q.laidOut(blockScaledLayouts[:]...)
	q.blocks(named.size('C'), named.size('S'))
	return q.sharingBatches(&named)
}

// sharingBatches returns NHW for a product whose second factor has D batches: as many as the first, or one for all.
func (q *query) sharingBatches(named *namedSizes) Shape {
	if d := named.size('D'); !named.of('N').admit(unlessBroadcast(d)) {
		q.fail("expect B matrix batch size to be broadcast compatible with A, got D=%d vs N=%d", d, named.size('N'))
	}
	return named.shape("NHW")
}

// blocks returns the number of blocks in an axis of some length, which must have a scale for each.
func (q *query) blocks(length, scales int64) int64 {
	switch {
	case length == ir.Dynamic:
		return scales
	case length%BlockLength != 0:
		q.fail("requires whole blocks of %d elements, got %d elements", BlockLength, length)
	case !ir.CompatibleDims(length/BlockLength, scales):
		q.fail("requires %d scales for %d elements, got %d", length/BlockLength, length, scales)
	}
	return length / BlockLength
}

// withLastAxis returns the sizes of an operand that must have an axis, or nil.
func (q *query) withLastAxis(operand int) Shape {
	sizes := q.Shape(q.Operand(operand))
	if sizes != nil && len(sizes) == 0 {
		q.fail("requires %s to have at least rank 1", q.nameOf(operand))
		return nil
	}
	return sizes
}

// toBlockScaledShape gives the data the shape of the input, and the scales one element for each block.
func toBlockScaledShape(q *query) Shape {
	sizes := q.withLastAxis(0)
	if last := len(sizes) - 1; last >= 0 {
		if blocks := q.blocks(sizes[last], ir.Dynamic); q.result == 1 {
			sizes[last] = blocks
		}
	}
	return sizes
}

func fromBlockScaledShape(q *query) Shape {
	sizes := q.withLastAxis(0)
	if sizes == nil {
		if sizes = q.withLastAxis(1); sizes == nil {
			return nil
		}
		sizes = unknownSizes(len(sizes))
	}
	scales, last := q.ranked(1, len(sizes)), len(sizes)-1
	if !ir.CompatibleSizes(sizes[:last], scales[:last]) {
		q.fail("requires a scale for each block of shape %s, got shape %s", sizes, scales)
	}
	scales[last] = productOf(q.blocks(sizes[last], scales[last]), BlockLength)
	for axis := range sizes {
		sizes[axis] = FirstStatic(sizes[axis], scales[axis])
	}
	return sizes
}

func spectrumShape(q *query) Shape {
	named := q.laidOut([]string{"NHW", "NHW"}[:q.NumOperands()]...)
	sizes := named.shape("NHW")
	for i, axis := range imageAxes {
		if size := sizes[i+1]; size != ir.Dynamic && size&(size-1) != 0 {
			q.forbid("expected %s to be a power of two, got %d", axis.name, size)
		}
	}
	return sizes
}

func halfSpectrumShape(q *query) Shape {
	sizes := spectrumShape(q)
	if last := len(sizes) - 1; sizes[last] != ir.Dynamic {
		sizes[last] = sizes[last]/2 + 1
	}
	return sizes
}
