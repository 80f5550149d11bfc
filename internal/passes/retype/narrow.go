package retype

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// The passes that narrow 64-bit tensors to 32 bits.
var (
	narrowI64 = narrowingPass("tosa-narrow-i64-to-i32", "Narrow 64-bit integer tensors to 32 bits", ir.I32)
	narrowF64 = narrowingPass("tosa-narrow-f64-to-f32", "Narrow 64-bit float tensors to 32 bits", ir.F32)
)

// carriers only move elements about, so what fitted before them fits after them.
var carriers = []*ir.OpDef{
	tosa.Concat, tosa.Pad, tosa.Reshape, tosa.Reverse, tosa.Slice, tosa.Tile, tosa.Transpose,
	tosa.Identity, tosa.CondIf, tosa.WhileLoop, tosa.Yield, tosa.Const,
}

// narrowing replaces the 64-bit types of one family by a narrower one.
type narrowing struct {
	to         *ir.Type
	aggressive bool
}

func narrowingPass(name, summary string, to *ir.Type) *passes.Pass {
	return &passes.Pass{
		Name: name, Summary: summary, Anchor: passes.OnFunction,
		Options: []passes.Option{
			{Name: "aggressive-rewrite", Help: "Narrow every operation, even where that can change values"},
			{Name: "convert-function-boundaries", Help: "Narrow arguments and results too, instead of casting them"},
		},
		New: func(options passes.Options) (passes.Run, error) {
			n := narrowing{to, options.Bool("aggressive-rewrite")}
			r := retyping{element: n.element, adapt: n.adapt, boundaries: options.Bool("convert-function-boundaries")}
			return func(function *ir.Op, _ *passes.Context) error { return r.apply(function) }, nil
		},
	}
}

func (n narrowing) element(t *ir.Type) *ir.Type {
	if t.Kind() == n.to.Kind() && t.Width() == 64 {
		return n.to
	}
	return t
}

func (n narrowing) adapt(op *ir.Op) error {
	if err := n.checkSafe(op); err != nil && !n.aggressive {
		return fmt.Errorf("%w; aggressive-rewrite=true narrows it all the same", err)
	}
	for slot, def := range op.Def.Attrs {
		// The type of any other number is fixed by its operation.
		if a := op.Attr(slot); a != nil && (op.Def == tosa.Const || op.Def == tosa.Clamp || a.Is(ir.TypeAttr)) {
			narrowed, exact := n.attribute(a)
			if narrowed == nil {
				return fmt.Errorf("the elements of '%s' are not in the file", def.Name)
			}
			if !exact && !n.aggressive {
				return fmt.Errorf("'%s' does not fit in %s; aggressive-rewrite=true narrows it all the same", def.Name, n.to)
			}
			op.SetAttr(slot, narrowed)
		}
	}
	return nil
}

func (n narrowing) checkSafe(op *ir.Op) error {
	switch {
	case slices.Contains(carriers, op.Def), op.Def == tosa.Clamp:
		return nil
	case op.Def == tosa.Cast:
		from, to := op.Operand(0).Type(), op.Type()
		if from.Elem().Kind() == to.Elem().Kind() && n.element(from.Storage()).Width() > n.element(to.Storage()).Width() {
			return errors.New("a narrowing cast may lose data")
		}
		return nil
	case op.Def == tosa.ArgMax && n.to.IsInteger():
		if size := tosa.DimOf(op.Operand(0).Type(), tosa.Axis(op)); size == ir.Dynamic || size >= math.MaxInt32 {
			return errors.New("the axis may be too long for 32-bit indices")
		}
		return nil
	default:
		return fmt.Errorf("its results may not fit in %s", n.to)
	}
}

// attribute narrows the numbers or the type in a, and reports whether all kept their values.
// It returns nil for a constant that cannot be read.
func (n narrowing) attribute(a *ir.Attr) (narrowed *ir.Attr, exact bool) {
	if a.Type() == nil || n.element(a.Type().Elem()) == a.Type().Elem() {
		return a, true
	}
	from, to := a.Type().Scalar(), n.to.Scalar()
	exact = true
	number := func(bits uint64) uint64 {
		if to.IsFloat() {
			x := from.Float(bits)
			exact = exact && (to.Float(to.FromFloat(x)) == x || math.IsNaN(x))
			return to.FromFloat(x)
		}
		saturated := min(max(from.Int(bits), to.MinSigned()), to.MaxSigned())
		exact = exact && saturated == from.Int(bits)
		return to.FromInt(saturated)
	}
	t := a.Type().WithElem(n.to)
	switch elements := a.Elements(); {
	case a.Is(ir.TypeAttr):
		narrowed = ir.TypeOf(t)
	case !a.IsElements():
		narrowed = ir.Number(t, number(a.Bits()))
	case elements != nil && elements.IsSplat():
		narrowed = ir.Splat(t, number(elements.Bits(0)))
	case elements != nil:
		narrowed = ir.DenseOf(t, func(i int) uint64 { return number(elements.Bits(i)) })
	}
	return narrowed, exact
}
