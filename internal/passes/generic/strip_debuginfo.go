package generic

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// stripDebugInfo makes every location unknown. Diagnostics still point into the input.
var stripDebugInfo = &passes.Pass{
	Name:    "strip-debuginfo",
	Class:   "StripDebugInfo",
	Summary: "Make every location unknown",
	Anchor:  passes.OnAny,
	New: passes.Plain(func(root *ir.Op, _ *passes.Context) error {
		stripLocations(root)
		for op := range root.Nested() {
			stripLocations(op)
		}
		return nil
	}),
}

func stripLocations(op *ir.Op) {
	op.Loc.Attr = ir.UnknownLoc
	if op.IsOpaque() && op.Def.Text.Locations != nil {
		def := *op.Def // copies of op share it
		def.Text = def.Text.WithoutLocations()
		op.Def = &def
	}
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			for i, arg := range block.Args() {
				block.SetArgLoc(i, ir.Loc{Pos: arg.Loc().Pos, Attr: ir.UnknownLoc})
			}
		}
	}
}
