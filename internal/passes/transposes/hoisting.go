package transposes

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/layout"
)

// hoisting moves the transposes that have one permutation to the leaves of their cones.
type hoisting struct {
	b     *ir.Builder
	perms *ir.Attr

	copies   map[*ir.Value]*ir.Value // each value, transposed; nil if that needs a transpose
	enlisted map[*ir.Value]bool      // the cones of the transposes that have a copy
	pinned   map[*ir.Value]bool      // those among them that must stay as they are
}

func newHoisting(b *ir.Builder, perms *ir.Attr) *hoisting {
	return &hoisting{
		b: b, perms: perms, copies: map[*ir.Value]*ir.Value{},
		enlisted: map[*ir.Value]bool{}, pinned: map[*ir.Value]bool{},
	}
}

// transposed returns a value that is v transposed but is made without a transpose, or nil.
// The cone of v must be closed.
func (h *hoisting) transposed(v *ir.Value) *ir.Value {
	made, known := h.copies[v]
	if perms := h.perms.Ints(); !known && v.Type().Rank() == len(perms) {
		made = h.copyOf(v.Op(), v.Type().WithShape(layout.Permute(v.Type().Shape(), perms)))
		h.copies[v] = made
	}
	return made
}

func (h *hoisting) copyOf(op *ir.Op, t *ir.Type) *ir.Value {
	perms, operands := h.perms.Ints(), op.Operands().Values()
	for i := range sources(op) {
		operands[i] = h.transposed(operands[i])
		if operands[i] == nil {
			return nil
		}
	}
	h.b.MoveTo(ir.After(op))
	h.b.Loc = op.Loc
	switch op.Def {
	case tosa.Transpose:
		if inner := (tosa.TransposeOp{Op: op}); len(inner.Perms()) == len(perms) &&
			layout.IsIdentity(layout.Permute(inner.Perms(), perms)) {
			return inner.Input()
		}
	case tosa.Reshape:
		reshape := tosa.ReshapeOp{Op: op}
		if sizes, ok := tosa.ShapeValues(reshape.Shape()); ok && len(sizes) == len(perms) && onlyAddsUnitAxes(reshape) {
			return tosa.NewReshape(h.b, t, reshape.Input(), layout.Permute(sizes, perms))
		}
	case tosa.Const:
		if values := op.Result(0).Constant(); values.Is(ir.DenseAttr) && values.Type().Rank() == len(perms) {
			return tosa.NewConstant(h.b, values.Elements().Transposed(perms), t)
		}
	default:
		return h.b.Create(op.Def, ir.OperationState{
			Operands: operands, Types: []*ir.Type{t}, Attrs: op.NamedAttrs(),
		}).Result(0)
	}
	return nil
}

// onlyAddsUnitAxes reports whether a reshape turns a vector into 1x…xNx…x1, as broadcasting does.
// Since LLVM 23 the vector may have axes of size 1 too.
func onlyAddsUnitAxes(reshape tosa.ReshapeOp) bool {
	longAxes := func(t *ir.Type) []int64 {
		return slices.DeleteFunc(slices.Clone(t.Shape()), func(size int64) bool { return size == 1 })
	}
	input, sizes := reshape.Input().Type(), longAxes(reshape.Type())
	if input.IsStatic() && len(sizes) <= 1 && slices.Equal(longAxes(input), sizes) && tosa.IsOf23(reshape.Op) {
		return true
	}
	return reshape.Input().Type().Rank() == 1 &&
		(len(sizes) == 1 || len(sizes) == 0 && reshape.Input().Type().Dim(0) == 1)
}

// enlist adds the cone of v. Constants are left out, since they may be used anywhere.
func (h *hoisting) enlist(v *ir.Value) {
	if h.enlisted[v] || v.Op().Def == tosa.Const {
		return
	}
	h.enlisted[v] = true
	for _, use := range sources(v.Op()) {
		h.enlist(use.Value())
	}
}

// pinSharedCones pins every enlisted value that something else needs in its old layout.
func (h *hoisting) pinSharedCones() {
	for v := range h.enlisted {
		for use := range v.Uses() {
			if !h.isContentWithCopy(use.Owner()) {
				h.pin(v)
			}
		}
	}
}

func (h *hoisting) isContentWithCopy(user *ir.Op) bool {
	if user.Def == tosa.Transpose {
		return permsOf(user) == h.perms
	}
	return user.NumResults() == 1 && h.enlisted[user.Result(0)]
}

// pin keeps v, and all that is connected to it: its sources stay alive, and so would be computed twice.
func (h *hoisting) pin(v *ir.Value) {
	if h.pinned[v] || !h.enlisted[v] {
		return
	}
	h.pinned[v] = true
	for _, use := range sources(v.Op()) {
		h.pin(use.Value())
	}
	for use := range v.Uses() {
		if user := use.Owner(); user.NumResults() == 1 && !isLeaf(user) {
			h.pin(user.Result(0))
		}
	}
}
