package quant

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The grammar of the quantized types.
type (
	// uniformNode is `<i8<-127:127>:f32, 0.5:3>` or `<i8:f32:0, {0.5:3, 0.25}>`.
	uniformNode struct {
		Storage   storageNode    `parser:"'<' @@ ':'"`
		Expressed syntax.Type    `parser:"@@"`
		Axis      *syntax.Number `parser:"( ':' @@ ','"`
		Scales    lexer.Token    `parser:"  @Body"`
		Scale     *syntax.Number `parser:"| ',' @@"`
		ZeroPoint *syntax.Number `parser:"  (':' @@)? ) '>'"`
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
}

func (n *uniformNode) build(src syntax.Source) *ir.Type {
	u := Uniform{Storage: n.Storage.build(src), Expressed: n.Expressed.Value(src), Axis: PerTensor}
	if !u.Expressed.IsFloat() {
		src.Failf(n.Expressed.Pos, "expressed type must be floating point")
	}
	// A model has a scale for each of its channels, and the grammar would take ten times as long over them as all the rest.
	readScale := func(r ir.Reader) {
		pos, scale, zeroPoint := r.Pos(), r.Float(), int64(0)
		if !(scale > 0) || math.IsInf(scale, 0) {
			r.Failf(pos, "scale %v out of expressed type range", scale)
		}
		if r.Accept(":") {
			zeroPoint = r.Int()
		}
		u.Scales, u.ZeroPoints = append(u.Scales, scale), append(u.ZeroPoints, zeroPoint)
	}
	if n.Axis == nil {
		src.ReadAt(n.Scale.Pos, readScale)
		return u.Type()
	}
	src.ReadAt(syntax.PosOf(n.Scales.Pos), func(r ir.Reader) { r.List("{", "}", func() { readScale(r) }) })
	if u.Axis = n.Axis.Int(src); u.Axis < 0 || u.Scales == nil {
		src.Failf(n.Axis.Pos, "expected a quantized dimension that is not negative, and at least one scale")
	}
	return u.Type()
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
	const widest = 32
	word := n.Name.Text
	prefix := strings.TrimRight(word, "0123456789")
	if !slices.Contains([]string{"i", "si", "u", "ui"}, prefix) {
		src.Failf(n.Name.Pos, "illegal storage type prefix")
	}
	width, _ := strconv.Atoi(word[len(prefix):])
	if width < 1 || width > widest {
		src.Failf(n.Name.Pos, "illegal storage type size: %s", word)
	}
	whole := WholeRange(width, prefix[0] == 'u')
	if n.Min == nil {
		return whole
	}
	s := Storage{whole.Type, n.Min.Int(src), n.Max.Int(src)}
	if s.Min < whole.Min || s.Max > whole.Max || s.Min >= s.Max {
		src.Failf(n.Name.Pos, "illegal storage min and storage max: (%d:%d)", s.Min, s.Max)
	}
	return s
}
