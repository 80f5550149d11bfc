package linalg

import (
	"slices"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/layout"
	"tosa-opt/internal/syntax"
)

// The attribute slots of Pack and Unpack.
const (
	outerOrderSlot = iota
	tiledAxesSlot
	tilesSlot
)

var (
	sourceAndDest = ir.Slots(ir.RankedTensor, "source", "dest")
	tilingAttrs   = []ir.AttrSlot{
		outerOrderSlot: {
			Name: "outer_dims_perm", Kind: ir.DenseI64Array, Default: ir.Array(ir.I64, nil), Optional: true,
		},
		tiledAxesSlot: {Name: "inner_dims_pos", Kind: ir.DenseI64Array},
		tilesSlot:     {Name: "static_inner_tiles", Kind: ir.DenseI64Array},
	}
)

const tilingFormat = "(`outer_dims_perm` `=` ints($outer_dims_perm)^)? `inner_dims_pos` `=` ints($inner_dims_pos) " +
	"`inner_tiles` `=` sizes($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) `->` type($dest, $result)"

// Pack cuts some axes of a tensor into tiles, which become its last axes; see TilingOp.
var Pack = ir.Define(ir.OpDef{
	Name: "linalg.pack",
	Operands: slices.Concat(sourceAndDest,
		[]ir.Slot{{Name: "padding_value", Arity: ir.Optional}, ir.Indices("inner_tiles")}),
	Attrs:   slices.Concat(tilingAttrs, []ir.AttrSlot{ir.SegmentSizes}),
	Results: ir.Slots(ir.RankedTensor, "result"),
	Traits:  ir.Pure,
	Syntax: syntax.Form("$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? " +
		tilingFormat),
	ResultName: ir.Named("pack"),
	Verify:     verifyPack,
})

// Unpack is the reverse of Pack. It leaves out the padding that does not fit its second operand.
var Unpack = ir.Define(ir.OpDef{
	Name:       "linalg.unpack",
	Operands:   slices.Concat(sourceAndDest, []ir.Slot{ir.Indices("inner_tiles")}),
	Attrs:      tilingAttrs,
	Results:    ir.Slots(ir.RankedTensor, "result"),
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source " + tilingFormat),
	ResultName: ir.Named("unpack"),
	Verify:     func(op *ir.Op) error { return TilingOp{op}.verify(op.Operand(1).Type(), op.Operand(0).Type()) },
})

// TilingOp is a view of a Pack or an Unpack. The packed tensor has an outer axis for each
// of the plain one, which counts tiles if that is tiled, and then an axis for each tile.
type TilingOp struct{ *ir.Op }

// TiledAxes returns the axes of the plain tensor that are cut, in the order of their tiles.
func (t TilingOp) TiledAxes() []int64 { return t.Attr(tiledAxesSlot).Ints() }

// Tiles returns the size of the tile for each of TiledAxes.
func (t TilingOp) Tiles() tensor.Sizes {
	return tensor.MixedSizes(t.Attr(tilesSlot).Ints(), t.tileOperands())
}

func (t TilingOp) tileOperands() ir.Uses { return t.OperandSegment(len(t.Def.Operands) - 1) }

// OuterOrder returns the axis of the plain tensor that each outer axis stands for.
func (t TilingOp) OuterOrder() []int64 {
	order := t.Attr(outerOrderSlot).Ints()
	if len(order) == 0 {
		order = make([]int64, min(t.Operand(0).Type().Rank(), t.Operand(1).Type().Rank()))
		for axis := range order {
			order[axis] = int64(axis)
		}
	}
	return order
}

// PackedShape returns the least shape that holds a plain one in tiles of the given sizes. Any size may be ir.Dynamic.
func (t TilingOp) PackedShape(plain, tiles []int64) []int64 {
	outer := slices.Clone(plain)
	for i, axis := range t.TiledAxes() {
		switch size := plain[axis]; {
		case size == ir.Dynamic || tiles[i] == ir.Dynamic:
			outer[axis] = ir.Dynamic
		case size > 0:
			outer[axis] = (size-1)/tiles[i] + 1
		}
	}
	return append(layout.Permute(outer, t.OuterOrder()), tiles...)
}

// PaddingOf returns the element with which a Pack completes its tiles, or nil.
func PaddingOf(pack *ir.Op) *ir.Value {
	if padding := pack.OperandSegment(len(sourceAndDest)); len(padding) > 0 {
		return padding[0].Value()
	}
	return nil
}

// knownTiles has the sizes that constants give, and ir.Dynamic for the others.
func (t TilingOp) knownTiles() []int64 {
	var known []int64
	for _, tile := range t.Tiles() {
		known = append(known, tile.Folded().N)
	}
	return known
}

func (t TilingOp) verify(plain, packed *ir.Type) error {
	axes, order, tiles := t.TiledAxes(), t.Attr(outerOrderSlot).Ints(), t.Attr(tilesSlot).Ints()
	switch {
	case t.Type() != t.Operand(1).Type():
		return t.Errorf("failed to verify that result type matches type of dest")
	case ir.CountDynamic(tiles) != len(t.tileOperands()):
		return t.Failf("expected %d dynamic inner_tiles values", ir.CountDynamic(tiles))
	case slices.Contains(t.knownTiles(), 0):
		return t.Failf("invalid zero tile factor")
	case slices.ContainsFunc(tiles, func(size int64) bool { return size < 0 && size != ir.Dynamic }):
		return t.Failf("invalid negative tile factor")
	case !areAxes(axes, plain.Rank()):
		return t.Failf("invalid inner_dims_pos vector")
	case !areAxes(order, plain.Rank()):
		return t.Failf("invalid outer_dims_perm vector")
	case len(order) != 0 && len(order) != plain.Rank():
		return t.Failf("outer_dims_perm must be a permutation or empty")
	case len(tiles) != len(axes):
		return t.Failf("tiling factors must equal the number of dimensions to tile")
	case packed.Rank() != plain.Rank()+len(tiles):
		return t.Failf("packed rank != (unpacked rank + num tiling factors), got %d != %d",
			packed.Rank(), plain.Rank()+len(tiles))
	}
	for i, tile := range t.Tiles() {
		if size := packed.Dim(plain.Rank() + i); size != ir.Dynamic && !tile.Is(size) {
			return t.Failf("mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type")
		}
	}
	if want := t.PackedShape(plain.Shape(), tiles); !ir.CompatibleSizes(want, packed.Shape()) {
		return t.Failf("expected '%s' for the packed domain value, got '%s'", plain.WithShape(want), packed)
	}
	return nil
}

func verifyPack(op *ir.Op) error {
	t, plain, packed := TilingOp{op}, op.Operand(0).Type(), op.Type()
	if err := t.verify(plain, packed); err != nil {
		return err
	}
	if padding := PaddingOf(op); padding != nil {
		if padding.Type() != plain.Elem() {
			return op.Errorf("expected padding_value has '%s' but got: '%s'", plain.Elem(), padding.Type())
		}
		return nil
	}
	for i, axis := range t.TiledAxes() {
		divisor := t.knownTiles()[i]
		if divisor == ir.Dynamic { // the number of tiles must divide the size too
			divisor = packed.Dim(slices.Index(t.OuterOrder(), axis))
		}
		if size := plain.Dim(int(axis)); size != ir.Dynamic && divisor > 0 && size%divisor != 0 {
			return op.Errorf("invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set")
		}
	}
	return nil
}
