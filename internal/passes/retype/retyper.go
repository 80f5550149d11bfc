package retype

import (
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// retyping gives the TOSA operations of a function other element types. Where a value
// passes between those and the operations that keep their types, it is cast.
type retyping struct {
	// element returns the element type that stands for another, which may be that one.
	element func(*ir.Type) *ir.Type
	// adapt mends the attributes of an operation that is about to change, or says why it cannot.
	adapt func(*ir.Op) error
	// admit, if set, says why a value that keeps its type cannot be cast to the new one.
	admit func(*ir.Value) error
	// boundaries has the signatures of functions change too, and with them calls and returns.
	boundaries bool
}

// retyper is the state of a retyping in one function.
type retyper struct {
	retyping
	ir.Builder
	// retyped is the function, if its own signature changes.
	retyped  *ir.Op
	original map[*ir.Value]*ir.Type
	casts    map[*ir.Value]*ir.Value
}

func (r retyping) apply(function *ir.Op) error {
	w := &retyper{retyping: r, original: map[*ir.Value]*ir.Type{}, casts: map[*ir.Value]*ir.Value{}}
	ops := slices.Collect(function.Nested())
	if r.boundaries && function.Def == fn.Func && !function.MustKeepType(function.SymbolName()) {
		w.retyped = function
		signature := fn.Type(function)
		fn.SetType(function, ir.Function(r.convertAll(signature.Inputs()), r.convertAll(signature.Results())))
		w.retypeArgs(function)
	}
	for _, op := range ops {
		if !w.follows(op) {
			continue
		}
		if reason := w.retypeOp(op); reason != nil {
			return illegal(op, reason)
		}
	}
	for _, op := range ops {
		if reason := w.admitOperands(op); reason != nil {
			return illegal(op, reason)
		}
	}
	for v, t := range w.original {
		v.SetType(r.convert(t))
	}
	for _, op := range ops {
		w.castOperands(op)
	}
	return nil
}

func illegal(op *ir.Op, reason error) error {
	return op.Failf("failed to legalize operation '%s'", op.Name()).Notef(diag.NoPos, "%v", reason)
}

// follows reports whether op takes the new types.
func (w *retyper) follows(op *ir.Op) bool {
	switch {
	case op.Def == tosa.VariableRead || op.Def == tosa.VariableWrite:
		return false // the variable belongs to the module, which keeps its type
	case op.Def == fn.Call:
		return w.boundaries && !op.MustKeepType(fn.Callee(op))
	case op.Def == fn.Return || len(op.Successors()) > 0 && !op.Has(ir.Unregistered):
		return op.Parent() == w.retyped
	default:
		return tosa.Is(op)
	}
}

func (w *retyper) admitOperands(op *ir.Op) error {
	if w.admit == nil || !w.follows(op) {
		return nil
	}
	for _, v := range op.Operands().Values() {
		if w.original[v] != nil || w.convert(v.Type()) == v.Type() {
			continue
		}
		if err := w.admit(v); err != nil {
			return err
		}
	}
	return nil
}

func (r retyping) convert(t *ir.Type) *ir.Type {
	if !t.IsTensor() {
		return t
	}
	return t.WithElem(r.element(t.Elem()))
}

func (r retyping) convertAll(types []*ir.Type) []*ir.Type {
	converted := make([]*ir.Type, len(types))
	for i, t := range types {
		converted[i] = r.convert(t)
	}
	return converted
}

func (w *retyper) retypeOp(op *ir.Op) error {
	changes := func(v *ir.Value) bool { return w.convert(v.Type()) != v.Type() }
	if tosa.Is(op) && slices.ContainsFunc(append(op.Results(), op.Operands().Values()...), changes) {
		if err := w.adapt(op); err != nil {
			return err
		}
	}
	w.retypeValues(op.Results())
	w.retypeArgs(op)
	return nil
}

func (w *retyper) retypeArgs(op *ir.Op) {
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			w.retypeValues(block.Args())
		}
	}
}

// retypeValues notes the new types. They are set later, so that adapt sees the old ones.
func (w *retyper) retypeValues(values []*ir.Value) {
	for _, v := range values {
		if w.convert(v.Type()) != v.Type() {
			w.original[v] = v.Type()
		}
	}
}

func (w *retyper) castOperands(op *ir.Op) {
	for i := range op.NumOperands() {
		v := op.Operand(i)
		want, changed := w.original[v]
		if w.follows(op) {
			want = w.convert(v.Type())
		} else if !changed {
			continue
		}
		if want == v.Type() {
			continue
		}
		if w.casts[v] == nil {
			w.Loc = v.Loc()
			w.MoveTo(ir.AfterValue(v))
			w.casts[v] = tosa.NewCast(&w.Builder, v, want.Elem())
		}
		op.SetOperand(i, w.casts[v])
	}
}
