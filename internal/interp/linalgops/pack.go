package linalgops

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/interp"
)

func init() {
	interp.Define(linalg.Pack, interp.Single(pack))
	interp.Define(linalg.Unpack, interp.Single(unpack))
}

func pack(s *interp.Step) *interp.Tensor {
	plain, padding := s.In[0], linalg.PaddingOf(s.Op)
	tiles := tiledLayout(s, plain.Shape, s.In[1].Shape)
	whole := s.New(plain.Elem, tiles.whole...)
	if padding != nil {
		whole.Fill(s.Of(padding).At(0))
	}
	s.Require(padding != nil || slices.Equal(whole.Shape, plain.Shape),
		"a tile is not full, and there is no padding value")
	s.Copy(whole.Window(nil, plain.Shape), plain.View())
	return s.Collect(interp.View{Tensor: whole, Layout: tiles.Layout})
}

func unpack(s *interp.Step) *interp.Tensor {
	packed, shape := s.In[0], s.In[1].Shape
	tiles := tiledLayout(s, shape, packed.Shape)
	whole := s.New(packed.Elem, tiles.whole...)
	s.Copy(interp.View{Tensor: whole, Layout: tiles.Layout}, packed.View())
	return s.Collect(whole.Window(nil, shape))
}

// tiling shows a tensor of the shape whole, which is the plain one padded to full tiles, in the packed shape.
type tiling struct {
	interp.Layout
	whole []int
}

func tiledLayout(s *interp.Step, plain, packed []int) tiling {
	op := linalg.TilingOp{Op: s.Op}
	var tiles []int64
	for _, tile := range op.Tiles() {
		if !tile.IsStatic() {
			tile.N = int64(s.Of(tile.Value).Int(0))
		}
		s.Require(tile.N > 0, "the size of a tile is not positive")
		tiles = append(tiles, tile.N)
	}
	if want := interp.Convert[int](op.PackedShape(interp.Convert[int64](plain), tiles)); !slices.Equal(want, packed) {
		s.Undefinedf("shape %s packs to %s, and not to %s", interp.List(plain), interp.List(want), interp.List(packed))
	}
	tileOn, whole := slices.Repeat([]int{1}, len(plain)), make([]int, len(plain))
	for i, axis := range op.TiledAxes() {
		tileOn[axis] = int(tiles[i])
	}
	for i, axis := range op.OuterOrder() {
		whole[axis] = packed[i] * tileOn[axis]
	}
	t, strides := tiling{interp.Layout{Shape: packed}, whole}, interp.RowMajor(whole).Strides
	for _, axis := range op.OuterOrder() {
		t.Strides = append(t.Strides, strides[axis]*tileOn[axis])
	}
	for _, axis := range op.TiledAxes() {
		t.Strides = append(t.Strides, strides[axis])
	}
	return t
}
