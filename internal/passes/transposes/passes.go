// Package transposes removes the pairs of transposes that converting between layouts leaves around
// elementwise operations.
package transposes

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/layout"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-reduce-transposes",
	InterpretsTOSA: true,
	Summary:        "Hoist transposes through elementwise operations to where they cancel",
	Anchor:         passes.OnFunction,
	New:            passes.Plain(reduceTransposes),
}}

// reduceTransposes first builds a transposed copy of what feeds each transpose, beside the original.
// It then uses those copies whose originals will die, so that nothing is computed twice.
func reduceTransposes(function *ir.Op, _ *passes.Context) error {
	if len(function.Region(0).Blocks()) != 1 {
		return nil
	}
	var (
		cones     = cones{}
		hoistings = map[*ir.Attr]*hoisting{}
		roots     []root
		b         ir.Builder
	)
	for op := range function.NestedPostOrder() {
		transpose := tosa.TransposeOp{Op: op}
		if op.Def != tosa.Transpose || layout.IsIdentity(transpose.Perms()) || !cones.isClosed(transpose.Input()) {
			continue
		}
		perms := permsOf(op)
		if hoistings[perms] == nil {
			hoistings[perms] = newHoisting(&b, perms)
		}
		h := hoistings[perms]
		if transposed := h.transposed(transpose.Input()); transposed != nil && transposed.Type() == op.Type() {
			h.enlist(transpose.Input())
			roots = append(roots, root{transpose, h})
		}
	}
	for _, h := range hoistings {
		h.pinSharedCones()
	}
	// Last to first, since the copy for one transpose may be the result of an earlier one.
	for _, r := range slices.Backward(roots) {
		if !r.hoisting.pinned[r.Input()] {
			r.Result(0).ReplaceUses(r.hoisting.copies[r.Input()])
		}
	}
	eraseDead(function)
	return nil
}

// root is a transpose for which a hoisting has a copy.
type root struct {
	tosa.TransposeOp
	hoisting *hoisting
}

// permsOf returns the permutation of a transpose as its attribute, which == compares.
func permsOf(transpose *ir.Op) *ir.Attr { return transpose.Named("perms") }

func eraseDead(function *ir.Op) {
	for _, op := range slices.Backward(slices.Collect(function.Nested())) {
		if op.IsDead() {
			op.Erase()
		}
	}
}
