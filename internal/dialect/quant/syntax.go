package quant

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/syntax"
)

// The grammar of the quantized types.
type (
	// uniformNode is `<i8<-127:127>:f32, 0.5:3>`, `<i8:f32:0, {0.5:3, 0.25}>` or `<i8:f32:{1:32}, {{0.5:3, 0.25}}>`.
	uniformNode struct {
		Storage   storageNode    `parser:"'<' @@ ':'"`
		Expressed syntax.Type    `parser:"@@"`
		Axis      *syntax.Number `parser:"( ':' ( @@"`
		Blocks    lexer.Token    `parser:"      | @Body ) ','"`
		Scales    lexer.Token    `parser:"  @Body"`
		Scale     *syntax.Number `parser:"| ',' @@"`
		ZeroPoint *syntax.Number `parser:"  (':' @@)? ) '>'"`
	}
	// calibratedNode is `<f32<-1.0:2.5>>`.
	calibratedNode struct {
		Expressed syntax.Word   `parser:"'<' @@"`
		Low       syntax.Number `parser:"'<' @@"`
		High      syntax.Number `parser:"':' @@ '>' '>'"`
	}
	anyNode struct {
		Storage   storageNode  `parser:"'<' @@"`
		Expressed *syntax.Type `parser:"(':' @@)? '>'"`
	}
	storageNode struct {
		Name syntax.Word    `parser:"@@"`
		Min  *syntax.Number `parser:"('<' @@"`
		Max  *syntax.Number `parser:" ':' @@ '>')?"`
	}
)

func init() {
	syntax.DefineType(uniformName, (*uniformNode).build)
	syntax.DefineType(anyName, (*anyNode).build)
	syntax.DefineType(calibratedName, (*calibratedNode).build)
}

func (n *uniformNode) build(src syntax.Source) *ir.Type {
	u := Uniform{Storage: n.Storage.build(src), Expressed: n.Expressed.Value(src), Axis: PerTensor}
	if !u.Expressed.IsFloat() {
		src.Failf(n.Expressed.Pos, "expressed type must be floating point")
	}
	// A model has a scale for each of its channels, and the grammar would take ten times as long over them
	// as all the rest.
	readScale := func(r ir.Reader) {
		pos, scale, zeroPoint := r.Pos(), r.Float(), int64(0)
		if n.Blocks.Value != "" && u.Expressed.IsNumber() { // MLIR holds the scales of blocks in the expressed type
			scale = u.Expressed.Scalar().Float(u.Expressed.Scalar().FromFloat(scale))
		}
		if !(scale > 0) || math.IsInf(scale, 0) {
			r.Failf(pos, "scale %v out of expressed type range", scale)
		}
		if r.Accept(":") {
			zeroPoint = r.Int()
		}
		u.Scales, u.ZeroPoints = append(u.Scales, scale), append(u.ZeroPoints, zeroPoint)
	}
	if n.Scale != nil {
		src.ReadAt(n.Scale.Pos, readScale)
		return u.Type()
	}
	if n.Axis == nil {
		blocks, shape := n.blocks(src), n.nestedScales(src, readScale)
		return SubChannel{u.Storage, u.Expressed, blocks, shape, u.Scales, u.ZeroPoints}.Type()
	}
	src.ReadAt(syntax.PosOf(n.Scales.Pos), func(r ir.Reader) { r.List("{", "}", func() { readScale(r) }) })
	u.Axis = n.Axis.Int(src)
	if u.Axis < 0 || u.Scales == nil {
		src.Expectedf(n.Axis.Pos, "a quantized dimension that is not negative, and at least one scale")
	}
	return u.Type()
}

func (n *uniformNode) blocks(src syntax.Source) (blocks []Block) {
	src.ReadAt(syntax.PosOf(n.Blocks.Pos), func(r ir.Reader) {
		r.List("{", "}", func() {
			pos, axis := r.Pos(), r.Int()
			r.Expect(":")
			switch size := r.Int(); {
			case axis < 0 || slices.ContainsFunc(blocks, func(b Block) bool { return b.Axis == axis }):
				r.Failf(pos, "illegal quantized dimension: %d", axis)
			case size <= 0:
				r.Failf(pos, "illegal block size: %d", size)
			default:
				blocks = append(blocks, Block{axis, size})
			}
		})
	})
	return blocks
}

// nestedScales reads lists of lists of scales, and returns their shape.
func (n *uniformNode) nestedScales(src syntax.Source, readScale func(ir.Reader)) (shape []int64) {
	const deepest = 64
	src.ReadAt(syntax.PosOf(n.Scales.Pos), func(r ir.Reader) {
		var read func(depth int) []int64
		read = func(depth int) (inner []int64) {
			if !r.At("{") || depth == deepest {
				readScale(r)
				return nil
			}
			start, count := r.Pos(), int64(0)
			r.List("{", "}", func() {
				pos, item := r.Pos(), read(depth+1)
				if count > 0 && !slices.Equal(item, inner) {
					r.Failf(pos, "tensor literal is invalid; ranks are not consistent between elements")
				}
				inner, count = item, count+1
			})
			if count == 0 {
				r.Expectedf(start, "at least one scale")
			}
			return append([]int64{count}, inner...)
		}
		shape = read(0)
	})
	return shape
}

func (n *calibratedNode) build(src syntax.Source) *ir.Type {
	format := slices.IndexFunc(scalar.Formats, func(f *scalar.Format) bool { return f.Name == n.Expressed.Text })
	low := n.Low.Float(src)
	high := n.High.Float(src)
	if format < 0 {
		src.Failf(n.Expressed.Pos, "expecting float expressed type")
	}
	if high <= low {
		src.Failf(n.Low.Pos, "illegal min and max: (%e:%e)", low, high)
	}
	return Calibrated(ir.FloatOf(scalar.Formats[format]), low, high)
}

func (n *anyNode) build(src syntax.Source) *ir.Type {
	var expressed *ir.Type
	storage := n.Storage.build(src)
	if n.Expressed != nil {
		expressed = n.Expressed.Value(src)
	}
	return Any(storage, expressed)
}

func (n *storageNode) build(src syntax.Source) Storage {
	whole := n.whole(src)
	if n.Min == nil {
		return whole
	}
	s := Storage{whole.Type, n.Min.Int(src), n.Max.Int(src)}
	if s.Min < whole.Min || s.Max > whole.Max || s.Min >= s.Max {
		src.Failf(n.Name.Pos, "illegal storage min and storage max: (%d:%d)", s.Min, s.Max)
	}
	return s
}

func (n *storageNode) whole(src syntax.Source) Storage {
	const widest = 32
	word := n.Name.Text
	if i := slices.IndexFunc(scalar.Formats, func(f *scalar.Format) bool { return f.Name == word }); i >= 0 {
		if whole, ok := FloatStorage(ir.FloatOf(scalar.Formats[i])); ok {
			return whole
		}
	}
	prefix := strings.TrimRight(word, "0123456789")
	if !slices.Contains([]string{"i", "si", "u", "ui"}, prefix) {
		src.Failf(n.Name.Pos, "illegal storage type prefix")
	}
	width, _ := strconv.Atoi(word[len(prefix):])
	if width < 1 || width > widest {
		src.Failf(n.Name.Pos, "illegal storage type size: %s", word)
	}
	return WholeRange(width, prefix[0] == 'u')
}
