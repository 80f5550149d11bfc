package spirv

import (
	"math"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The grammar of SPIR-V's types.
type (
	arrayNode struct {
		Count  syntax.Number  `parser:"'<' @@ 'x'"`
		Elem   syntax.Type    `parser:"@@"`
		Stride *syntax.Number `parser:"(',' 'stride' '=' @@)? '>'"`
	}
	runtimeArrayNode struct {
		Elem   syntax.Type    `parser:"'<' @@"`
		Stride *syntax.Number `parser:"(',' 'stride' '=' @@)? '>'"`
	}
	pointerNode struct {
		Pointee syntax.Type `parser:"'<' @@"`
		Storage syntax.Word `parser:"',' @@ '>'"`
	}
	// structNode is `<name, (f32 [0, NonWritable], i32 [4]), Block>`. A name alone refers to a struct around it.
	structNode struct {
		Parts []*structPartNode `parser:"'<' (@@ (',' @@)*)? '>'"`
	}
	structPartNode struct {
		Members    []*memberNode   `parser:"  '(' (@@ (',' @@)*)? ')'"`
		Decoration *decorationNode `parser:"| @@"`
	}
	memberNode struct {
		Type        syntax.Type       `parser:"@@"`
		Decorations []*decorationNode `parser:"('[' (@@ (',' @@)*)? ']')?"`
	}
	decorationNode struct {
		Offset *syntax.Number `parser:"  @@"`
		Name   string         `parser:"| @Ident"`
		Value  *syntax.Attr   `parser:"  ('=' @@)?"`
	}
)

func init() {
	syntax.DefineType(arrayName, func(n *arrayNode, src syntax.Source) *ir.Type {
		count := positive(src, &n.Count, "array length")
		return Array(member(src, n.Elem), count, positive(src, n.Stride, "array stride"))
	})
	syntax.DefineType(runtimeArrayName, func(n *runtimeArrayNode, src syntax.Source) *ir.Type {
		return RuntimeArray(member(src, n.Elem), positive(src, n.Stride, "array stride"))
	})
	syntax.DefineType(pointerName, func(n *pointerNode, src syntax.Source) *ir.Type {
		return Pointer(member(src, n.Pointee), n.Storage.OneOf(src, "storage class", StorageClass.Cases))
	})
	syntax.DefineType(structName, (*structNode).build)
}

func member(src syntax.Source, node syntax.Type) *ir.Type {
	t := node.Value(src)
	if !IsType(t) {
		src.Failf(node.Pos, "cannot use '%s' to compose SPIR-V types", t)
	}
	return t
}

// positive returns 0 for a number that is absent.
func positive(src syntax.Source, number *syntax.Number, noun string) int64 {
	if number == nil {
		return 0
	}
	n := number.Int(src)
	if n <= 0 || n > math.MaxUint32 {
		src.Expectedf(number.Pos, "%s greater than 0, of at most 32 bits", noun)
	}
	return n
}

func (n *structNode) build(src syntax.Source) *ir.Type {
	var (
		parts   []string
		members []*ir.Attr
	)
	for _, part := range n.Parts {
		if part.Decoration != nil {
			parts = append(parts, part.Decoration.spell(src))
			continue
		}
		var texts []string
		for _, m := range part.Members {
			t := member(src, m.Type)
			members, texts = append(members, ir.TypeOf(t)), append(texts, t.String()+m.spellDecorations(src))
		}
		parts = append(parts, "("+strings.Join(texts, ", ")+")")
	}
	return newStruct("<"+strings.Join(parts, ", ")+">", members...)
}

func (n *memberNode) spellDecorations(src syntax.Source) string {
	if n.Decorations == nil {
		return ""
	}
	words := make([]string, len(n.Decorations))
	for i, decoration := range n.Decorations {
		words[i] = decoration.spell(src)
	}
	return " [" + strings.Join(words, ", ") + "]"
}

func (n *decorationNode) spell(src syntax.Source) string {
	switch {
	case n.Offset != nil:
		return strconv.FormatInt(n.Offset.Int(src), 10)
	case n.Value != nil:
		return n.Name + "=" + string(n.Value.Value(src).AppendBrief(nil, nil))
	default:
		return n.Name
	}
}
