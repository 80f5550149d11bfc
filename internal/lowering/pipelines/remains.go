package pipelines

import (
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

var requireLowered = &passes.Pass{
	Name:           "tosa-require-lowered",
	InterpretsTOSA: true,
	Summary:        "Fail if a TOSA operation is left",
	Anchor:         passes.OnAny,
	PerFunction:    true,
	Options:        []passes.Option{keepCustom},
	New: func(options passes.Options) (passes.Run, error) {
		keepsCustom := options.Bool(keepCustom.Name)
		return func(root *ir.Op, _ *passes.Context) error { return reportRemains(root, keepsCustom) }, nil
	},
}

// reportRemains names the last operation that is left, since those before it may be there only to feed it.
func reportRemains(root *ir.Op, keepsCustom bool) error {
	var left *ir.Op
	for op := range root.NestedPostOrder() {
		if tosa.Is(op) && (op.Def != tosa.Custom || !keepsCustom) {
			left = op
		}
		if err := reportUnread(op, keepsCustom); err != nil {
			return err
		}
	}
	if left == nil {
		return nil
	}
	return left.Errorf("is left after lowering").Notef(diag.NoPos, "%s", whyLeft(left))
}

// reportUnread finds TOSA in a region of an unknown operation that stayed text.
func reportUnread(op *ir.Op, keepsCustom bool) error {
	if !op.IsOpaque() {
		return nil
	}
	for _, name := range op.Def.Text.Operations {
		if strings.HasPrefix(name, tosa.Custom.Dialect+".") && (name != tosa.Custom.Name || !keepsCustom) {
			why := diag.List(op.Def.Text.Unread)[0]
			return op.Errorf("holds '%s', which is left after lowering", name).
				Notef(why.Pos, "its region is kept as text: %s", why.Message)
		}
	}
	return nil
}

func whyLeft(op *ir.Op) string {
	inFunction := false
	for parent := op.Parent(); parent != nil; parent = parent.Parent() {
		inFunction = inFunction || parent.Name() == passes.OnFunction
	}
	switch {
	case !inFunction:
		return "only operations inside a func.func are lowered"
	case op.NumResults() == 1 && tosa.IsShapeType(op.Type()):
		return "a shape has no counterpart outside TOSA: use it only as an operand of TOSA operations"
	default:
		return "the pass that lowers it has not run, or gave it up: --tosa-lower runs them all, and they need tensors of known rank"
	}
}
