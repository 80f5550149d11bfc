package info

import (
	"math/big"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/ir"
)

// Weights counts the elements of a model's constant tensors, and of its variables' first values. Zero points,
// shifts and the like are left out: releases differ in whether those are constants or attributes.
type Weights struct {
	Parameters *big.Int `json:"parameters"`
	Bytes      *big.Int `json:"parameter_bytes"`
	// Elided is how many of the parameters the file only declares.
	Elided *big.Int `json:"elided_parameters"`
}

func weightsOf(module *ir.Op) Weights {
	w := Weights{new(big.Int), new(big.Int), new(big.Int)}
	for op := range module.Nested() {
		values := weightsIn(op)
		if values == nil {
			continue
		}
		count := product(values.Type().Shape())
		w.Parameters.Add(w.Parameters, count)
		w.Bytes.Add(w.Bytes, bytesOf(count, values.Type()))
		if values.Is(ir.ResourceAttr) && !values.Resource().IsHeld() {
			w.Elided.Add(w.Elided, count)
		}
	}
	return w
}

// weightsIn returns the tensor that a constant or a global holds, or nil.
func weightsIn(op *ir.Op) *ir.Attr {
	if op.Has(ir.Constant) && !isData(op.Result(0)) ||
		!op.Has(ir.Constant) && (op.NumOperands() > 0 || op.Has(ir.Unregistered)) {
		return nil
	}
	for _, name := range []string{"values", "value", "initial_value"} {
		if a := op.Named(name); a != nil && a.IsElements() && a.Type().IsStatic() {
			return a
		}
	}
	return nil
}

// isData reports whether a constant is a tensor that is not only a setting of its users.
func isData(v *ir.Value) bool {
	for use := range v.Uses() {
		if !surgery.IsSetting(use) {
			return v.Type().IsTensor()
		}
	}
	return v.Type().IsTensor() && !v.IsUsed()
}

// bytesOf packs elements of four bits in pairs, and gives any other whole bytes, as a TOSA flatbuffer does.
func bytesOf(count *big.Int, t *ir.Type) *big.Int {
	const nibble = 4
	elem, parts := t.Storage(), int64(1)
	if elem.Kind() == ir.ComplexType {
		elem, parts = elem.Component(), 2
	}
	bytes := new(big.Int).Mul(count, big.NewInt(parts*int64((elem.Width()+7)/8)))
	if elem.Width() == nibble {
		bytes.Rsh(bytes.Add(bytes, big.NewInt(1)), 1)
	}
	return bytes
}

func product(sizes []int64) *big.Int {
	p := big.NewInt(1)
	for _, size := range sizes {
		p.Mul(p, big.NewInt(size))
	}
	return p
}
