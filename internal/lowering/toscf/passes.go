// Package toscf lowers TOSA's control flow, and scatter, to the loops and branches of scf.
package toscf

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

const inPlaceOption = "carry-in-place"

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-to-scf",
	Class:          "TosaToSCFPass",
	InterpretsTOSA: true,
	Summary:        "Lower tosa.cond_if, tosa.while_loop and tosa.scatter to scf",
	Anchor:         passes.OnAny,
	PerFunction:    true,
	Options: []passes.Option{{
		Name: inPlaceOption, Help: "Copy what a loop yields into what it carries, as one-shot bufferization asks",
	}},
	New: func(options passes.Options) (passes.Run, error) {
		inPlace := options.Bool(inPlaceOption)
		return func(root *ir.Op, _ *passes.Context) error { return run(root, inPlace) }, nil
	},
}}

// lowerer moves bodies instead of copying them, and so edits as it goes: it has no use for the conversion driver.
type lowerer struct {
	emit.Emitter
	rw             *rewrite.Rewriter
	carriesInPlace bool
}

var lowerings = emit.Register(emit.ToSCF, map[*ir.OpDef]func(lowerer, *ir.Op) ([]*ir.Value, error){
	tosa.CondIf:    lowerIf,
	tosa.Scatter:   lowerScatter,
	tosa.WhileLoop: lowerWhile,
})

func run(root *ir.Op, carriesInPlace bool) error {
	rw := &rewrite.Rewriter{}
	l := lowerer{emit.On(&rw.Builder), rw, carriesInPlace}
	for op := range root.NestedPostOrder() {
		if !tosa.Is(op) || lowerings[op.Def] == nil {
			continue
		}
		rw.StandAt(op)
		results, reason := lowerings[op.Def](l, op)
		if reason != nil {
			return rewrite.NotLegalized(op, reason)
		}
		rw.Replace(op, l.castEach(results, op.ResultTypes())...)
	}
	return nil
}

// castEach gives tensors the exact types that scf asks for where TOSA takes compatible ones.
func (l lowerer) castEach(values []*ir.Value, types []*ir.Type) []*ir.Value {
	cast := make([]*ir.Value, len(values))
	for i, v := range values {
		cast[i] = l.CastTo(v, types[i])
	}
	return cast
}
