package inspect

import (
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// mostShownElements is the size up to which a constant is a parameter worth reading, and not weights.
const mostShownElements = 8

// viewOpGraph draws the flow of values.
var viewOpGraph = &passes.Pass{
	Name:    "view-op-graph",
	Summary: "Draw the model in Graphviz's dot language, on standard error",
	Anchor:  passes.OnAny,
	Options: []passes.Option{
		{
			Name: "max-label-len", Kind: passes.IntOption, Default: "40",
			Help: "Most characters of an attribute or a type",
		},
		{Name: "print-attrs", Default: "true", Help: "Show the attributes of operations"},
		{Name: "print-result-types", Default: "true", Help: "Show shapes and element types on the edges"},
		{Name: "print-data-flow-edges", Default: "true", Help: "Join each value to its users"},
		{Name: "print-control-flow-edges", Help: "Join each operation to the next, with a dashed edge"},
	},
	New: func(options passes.Options) (passes.Run, error) {
		return func(root *ir.Op, ctx *passes.Context) error {
			g := &graph{out: &ctx.Stderr, options: options, ops: map[*ir.Op]int{}, args: map[*ir.Value]int{}}
			g.write(root)
			return nil
		}, nil
	},
}

// graph writes one drawing. A constant is a line in the box of each user, since
// boxes of their own would outnumber the operations that matter.
type graph struct {
	out     io.Writer
	options passes.Options
	count   int
	ops     map[*ir.Op]int
	args    map[*ir.Value]int
}

func (g *graph) write(root *ir.Op) {
	fmt.Fprint(g.out, "digraph G {\n  fontname=Helvetica; labeljust=l;\n",
		"  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, fontsize=11];\n",
		"  edge [fontname=Helvetica, fontsize=10];\n")
	g.regions(root)
	for op := range root.Nested() {
		g.edges(op)
	}
	fmt.Fprint(g.out, "}\n")
}

func (g *graph) regions(op *ir.Op) {
	for r, region := range op.Regions() {
		title := op.Name()
		if name := op.SymbolName(); name != "" {
			title += " @" + name
		} else if len(op.Regions()) > 1 {
			title += fmt.Sprintf(", region %d", r)
		}
		g.count++
		fmt.Fprintf(g.out, "  subgraph cluster_%d {\n  label=%s; color=gray;\n", g.count, label(title))
		for _, block := range region.Blocks() {
			g.block(block)
		}
		fmt.Fprint(g.out, "  }\n")
	}
}

func (g *graph) block(block *ir.Block) {
	for i, arg := range block.Args() {
		g.args[arg] = g.node("shape=oval", fmt.Sprintf("arg%d", i))
	}
	for op := range block.Ops() {
		if op.Has(ir.Constant) && op.IsUsed() {
			continue
		}
		if !op.Has(ir.Isolated) || op.Body() == nil {
			// Operations of one kind share a colour.
			hue := float64(crc32.ChecksumIEEE([]byte(op.Name()))%100) / 100
			g.ops[op] = g.node(fmt.Sprintf(`fillcolor="%.2f 0.2 1"`, hue), g.describe(op)...)
		}
		if len(op.Regions()) > 0 && op.Body() != nil {
			g.regions(op)
		}
	}
}

func (g *graph) node(style string, lines ...string) int {
	g.count++
	fmt.Fprintf(g.out, "  v%d [label=%s, %s];\n", g.count, label(lines...), style)
	return g.count
}

func (g *graph) describe(op *ir.Op) []string {
	lines := []string{op.Name()}
	for i := range op.NumOperands() {
		if value := op.Operand(i).Constant(); value != nil {
			name := fmt.Sprintf("operand %d", i)
			if i < len(op.Def.Operands) && op.Def.Operands[i].Arity == ir.One && op.Def.Operands[0].Arity == ir.One {
				name = op.Def.Operands[i].Name
			}
			lines = append(lines, name+": "+g.brief(value))
		}
	}
	attrs := op.NamedAttrs()
	slices.SortFunc(attrs, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	for _, entry := range attrs {
		if slot := op.Def.AttrSlot(entry.Name); g.options.Bool("print-attrs") &&
			(slot < 0 || entry.Value != op.Def.Attrs[slot].Default) {
			lines = append(lines, entry.Name+" = "+g.brief(entry.Value))
		}
	}
	return lines
}

// brief spells an attribute in few characters: weights by their shape alone.
func (g *graph) brief(a *ir.Attr) string {
	switch {
	case a.Is(ir.DenseAttr) && a.Elements().Len() > 0 && a.Elements().Len() <= mostShownElements:
		return g.shorten(string(a.Elements().AppendList(nil)))
	case a.IsElements():
		return g.shape(a.Type())
	case a.Is(ir.DenseArrayAttr) && a.Type().IsInteger():
		return g.shorten("[" + ir.JoinSizes(a.Ints(), ", ") + "]")
	case a.Is(ir.DialectAttr) && a.Body() != "":
		return g.shorten(a.Body())
	default:
		return g.shorten(string(a.Append(nil, g)))
	}
}

// Restyle implements ir.Style, to keep weights out of lists and dictionaries too.
func (g *graph) Restyle(buf []byte, a *ir.Attr) ([]byte, bool) {
	if !a.IsElements() {
		return buf, false
	}
	return append(buf, g.brief(a)...), true
}

func (g *graph) shape(t *ir.Type) string {
	if !t.IsTensor() || !t.HasRank() {
		return g.shorten(t.String())
	}
	return g.shorten(strings.TrimPrefix(ir.JoinSizes(t.Shape(), "x")+"x", "x") + t.Storage().String())
}

func (g *graph) shorten(text string) string {
	if limit := max(g.options.Int("max-label-len"), 1); len(text) > limit {
		return text[:limit] + "..."
	}
	return text
}

func (g *graph) edges(op *ir.Op) {
	target, drawn := g.ops[op]
	if drawn && g.options.Bool("print-data-flow-edges") {
		g.dataEdges(op, target)
	}
	if drawn && g.options.Bool("print-control-flow-edges") {
		g.controlEdge(op, target)
	}
}

func (g *graph) dataEdges(op *ir.Op, target int) {
	for i := range op.NumOperands() {
		v, text := op.Operand(i), ""
		if g.options.Bool("print-result-types") {
			text = " " + g.shape(v.Type())
		}
		if source := max(g.args[v], g.ops[v.Op()]); source > 0 {
			fmt.Fprintf(g.out, "  v%d -> v%d [label=%s];\n", source, target, label(text))
		}
	}
}

func (g *graph) controlEdge(op *ir.Op, target int) {
	for prev := op.Prev(); prev != nil; prev = prev.Prev() {
		if source, ok := g.ops[prev]; ok {
			fmt.Fprintf(g.out, "  v%d -> v%d [style=dashed];\n", source, target)
			break
		}
	}
}

// label quotes lines, flush left, so that nothing in them means anything to Graphviz.
func label(lines ...string) string {
	text := []byte{'"'}
	for _, line := range lines {
		for _, c := range line {
			switch c {
			case '"', '\\':
				text = append(text, '\\', byte(c))
			case '&':
				text = append(text, "&amp;"...)
			default:
				text = append(text, string(max(c, ' '))...)
			}
		}
		text = append(text, `\l`...)
	}
	return string(text) + `"`
}
