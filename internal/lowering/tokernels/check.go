package tokernels

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/kernel"
	"tosa-opt/internal/support/diag"
)

// checkTypes fails at the first operation whose values a kernel cannot hold.
func checkTypes(function *ir.Op, t target) error {
	for op := range function.Nested() {
		// A constant is checked at its user. Results are checked below, since a cast may hide their static sizes.
		if op.Has(ir.Constant) || op.Def == fn.Return || op.Def == tensor.Cast && isOnlyReturned(op) {
			continue
		}
		if err := checkValues(op, slices.Concat(op.Operands().Values(), op.Results()), t); err != nil {
			return err
		}
	}
	returned := function.Body().Last().Operands().Values()
	for i, v := range returned {
		returned[i] = uncast(v)
	}
	signature := slices.Concat(function.Body().Args(), returned)
	if slices.ContainsFunc(signature, func(v *ir.Value) bool { return v.Type() == ir.Index }) {
		return function.Failf("a plan has no input or output of type 'index'").
			Notef(diag.NoPos, "use i32, and arith.index_cast")
	}
	return checkValues(function, signature, t)
}

func isOnlyReturned(op *ir.Op) bool {
	for use := range op.Result(0).Uses() {
		if use.Owner().Def != fn.Return {
			return false
		}
	}
	return true
}

// uncast looks through a tensor.cast, which may give a result of a function a vaguer type than it has.
func uncast(v *ir.Value) *ir.Value {
	if cast, ok := v.DefinedBy(tensor.Cast); ok {
		return cast.Operand(0)
	}
	return v
}

func checkValues(op *ir.Op, values []*ir.Value, target target) error {
	for _, v := range values {
		t := v.Type()
		register := kernel.RegisterType(t)
		switch {
		case register == nil || t.IsShaped() && (!t.IsTensor() || t.Elem() == ir.Index):
			return op.Failf("a kernel cannot compute with '%s'", t).
				Notef(diag.NoPos, "it takes tensors of f32, f16, bf16, and integers of up to 64 bits")
		case !t.IsShaped():
		case !t.IsStatic():
			return op.Failf("the sizes of '%s' are not known, and a kernel needs static ones", t).
				Notef(diag.NoPos, "give the arguments sizes with --tosa-input-shape, and make shape operands constant")
		case t.NumElements() > math.MaxInt32:
			return op.Failf("'%s' has more elements than a kernel can count", t).
				Notef(diag.NoPos, "use a smaller batch")
		case register == ir.I64 && !target.has(spirv.Int64):
			return op.Failf("'%s' needs the Int64 capability, which the target lacks", t).
				Notef(diag.NoPos, "leave out --vulkan-target=minimal, or add Int64 to the module's spirv.target_env")
		}
		if value := v.Constant(); t.IsTensor() && value != nil && value.Elements() == nil {
			return v.Op().Failf("the file does not hold the values of this constant").
				Notef(diag.NoPos, "export the model with its weights")
		}
	}
	return nil
}
