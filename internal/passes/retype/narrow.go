package retype

import (
	"errors"
	"fmt"
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/scalar"
)

// The passes that halve the width of tensors.
var (
	narrowI64 = narrowingPass("tosa-narrow-i64-to-i32", "TosaNarrowI64ToI32Pass",
		"Narrow 64-bit integer tensors to 32 bits", ir.I32)
	narrowF64 = narrowingPass("tosa-narrow-f64-to-f32", "TosaNarrowF64ToF32Pass",
		"Narrow 64-bit float tensors to 32 bits", ir.F32)
	narrowF32 = narrowingPass("tosa-narrow-f32-to-f16", "TosaNarrowF32ToF16Pass",
		"Narrow 32-bit float tensors to 16 bits; sums stay in f32", ir.F16)
)

// narrowing replaces the types of one family by the one of half their width.
type narrowing struct {
	to         *ir.Type
	aggressive bool
}

func narrowingPass(name, class, summary string, to *ir.Type) *passes.Pass {
	return &passes.Pass{
		Name: name, Class: class, Summary: summary, Anchor: passes.OnFunction, InterpretsTOSA: true,
		Options: []passes.Option{
			{Name: "aggressive-rewrite", Help: "Narrow every operation, even where that can change values"},
			{Name: "convert-function-boundaries", Help: "Narrow arguments and results too, instead of casting them"},
		},
		New: func(options passes.Options) (passes.Run, error) {
			n := narrowing{to, options.Bool("aggressive-rewrite")}
			r := retyping{element: n.element, adapt: n.adapt, admit: n.admit}
			r.boundaries = options.Bool("convert-function-boundaries")
			return func(function *ir.Op, _ *passes.Context) error { return r.apply(function) }, nil
		},
	}
}

func (n narrowing) element(t *ir.Type) *ir.Type {
	switch {
	case t.Kind() != n.to.Kind() || t.Width() != 2*n.to.Width():
		return t
	case t.IsUnsigned():
		return ir.Integer(n.to.Width(), ir.Unsigned)
	default:
		return n.to
	}
}

// admit takes the user's word that an argument of the function fits. Of other values, only a constant can be shown to.
func (n narrowing) admit(v *ir.Value) error {
	block := v.Block()
	if n.aggressive || v.Op() == nil && block == block.Region().Entry() && block.Parent().Has(ir.Isolated) {
		return nil
	}
	if constant := v.Constant(); constant != nil {
		if narrowed, exact := n.attribute(constant); narrowed != nil && exact {
			return nil
		}
	}
	return fmt.Errorf("an operand comes from outside TOSA, and may not fit in %s; %s", n.to, overrideAdvice)
}

const overrideAdvice = "aggressive-rewrite=true narrows it all the same"

func (n narrowing) adapt(op *ir.Op) error {
	if err := n.checkSafe(op); err != nil && !n.aggressive {
		return fmt.Errorf("%w; %s", err, overrideAdvice)
	}
	for slot, def := range op.Def.Attrs {
		// The type of any other number is fixed by its operation.
		a := op.Attr(slot)
		if a == ir.TypeOf(ir.F32) && def.Name == "acc_type" { // f16 may be summed in it, and long sums need that
			continue
		}
		if a != nil && (op.Def == tosa.Const || op.Def == tosa.Clamp || a.Is(ir.TypeAttr)) {
			narrowed, exact := n.attribute(a)
			if narrowed == nil {
				return fmt.Errorf("the elements of '%s' are not in the file", def.Name)
			}
			if !exact && !n.aggressive {
				return fmt.Errorf("'%s' does not fit in %s; %s", def.Name, n.to, overrideAdvice)
			}
			op.SetAttr(slot, narrowed)
		}
	}
	return nil
}

func (n narrowing) checkSafe(op *ir.Op) error {
	switch flow := tosa.NumericsOf(op).Flow; {
	case flow == tosa.Moves, flow == tosa.Holds, op.Def == tosa.Clamp: // what fitted before them fits after them
		return nil
	case op.Def == tosa.Cast:
		return n.checkCast(op)
	case tosa.Has(op, tosa.Locating) && n.to.IsInteger():
		if size := tosa.DimOf(op.Operand(0).Type(), tosa.Axis(op)); size == ir.Dynamic || size >= math.MaxInt32 {
			return errors.New("the axis may be too long for 32-bit indices")
		}
		return nil
	default:
		return fmt.Errorf("its results may not fit in %s", n.to)
	}
}

// checkCast counts on the operand to fit its new type.
func (n narrowing) checkCast(op *ir.Op) error {
	from, to := op.Operand(0).Type().Storage(), op.Type().Storage()
	source, result := n.element(from).Scalar(), n.element(to).Scalar()
	if tosa.CastsUnsigned(op) && !source.Unsigned {
		if n.element(from) != from {
			return errors.New("a negative number that is read as unsigned depends on its width")
		}
		source.Unsigned = true
	}
	switch {
	case from.Kind() == to.Kind() && source.Width > result.Width:
		return errors.New("a narrowing cast may lose data")
	case n.element(to) != to && !holdsAll(result, source):
		return fmt.Errorf("not every '%s' fits in %s", from, n.element(to))
	default:
		return nil
	}
}

// holdsAll reports whether a type has each number of another.
func holdsAll(wide, narrow scalar.Type) bool {
	switch {
	case narrow.IsFloat():
		return wide.IsFloat() && narrow.Format.ExponentBits <= wide.Format.ExponentBits &&
			narrow.Format.FractionBits <= wide.Format.FractionBits
	case wide.IsFloat():
		return narrow.Width <= wide.Format.FractionBits+1
	case narrow.Unsigned || narrow.Width == 1:
		return narrow.Width < wide.Width || narrow.Width == wide.Width && wide.Unsigned
	default:
		return narrow.Width <= wide.Width && !wide.Unsigned
	}
}

// attribute narrows the numbers or the type in a, and reports whether all kept their values.
// It returns nil for a constant that cannot be read.
func (n narrowing) attribute(a *ir.Attr) (narrowed *ir.Attr, exact bool) {
	if a.Type() == nil || n.element(a.Type().Elem()) == a.Type().Elem() {
		return a, true
	}
	elem := n.element(a.Type().Elem())
	from, to := a.Type().Scalar(), elem.Scalar()
	exact = true
	number := func(bits uint64) uint64 {
		if to.IsFloat() {
			x := from.Float(bits)
			exact = exact && (to.Float(to.FromFloat(x)) == x || math.IsNaN(x))
			return to.FromFloat(x)
		}
		if to.Unsigned {
			exact = exact && bits <= to.MaxUnsigned()
			return min(bits, to.MaxUnsigned())
		}
		saturated := min(max(from.Int(bits), to.MinSigned()), to.MaxSigned())
		exact = exact && saturated == from.Int(bits)
		return to.FromInt(saturated)
	}
	t := a.Type().WithElem(elem)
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
