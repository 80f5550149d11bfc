package coreops

import (
	"math/big"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// unbounded computes, without wrapping around, what the operations with overflow flags do.
var unbounded = map[*ir.OpDef]func(z, a, b *big.Int) *big.Int{
	arith.AddI: (*big.Int).Add, arith.SubI: (*big.Int).Sub, arith.MulI: (*big.Int).Mul,
	arith.ShLI:   func(z, a, by *big.Int) *big.Int { return z.Lsh(a, uint(by.Uint64())) },
	arith.TruncI: func(_, a, _ *big.Int) *big.Int { return a },
}

// restoring gives back the first operand of an operation with the flag `exact`, unless that has dropped bits.
var restoring = map[*ir.OpDef]scalar.Kernel{
	arith.DivSI: scalar.MulI, arith.DivUI: scalar.MulI, arith.ShRSI: scalar.ShLI, arith.ShRUI: scalar.ShLI,
}

// promisingKernel returns the kernel of an operation of arith, undefined where a flag makes a promise that is broken,
// and whether it has such a flag.
func promisingKernel(op *ir.Op) (kernel scalar.Kernel, promises bool) {
	kernel = arith.Kernel(op)
	if compute := unbounded[op.Def]; compute != nil && arith.HasFlag(op, "nsw") {
		kernel = withoutWrapping(kernel, compute, func(t scalar.Type, x uint64) *big.Int {
			return big.NewInt(t.Signed(x))
		})
		promises = true
	}
	if compute := unbounded[op.Def]; compute != nil && arith.HasFlag(op, "nuw") {
		kernel = withoutWrapping(kernel, compute, func(_ scalar.Type, x uint64) *big.Int {
			return new(big.Int).SetUint64(x)
		})
		promises = true
	}
	if restore := restoring[op.Def]; restore != nil && op.Named("isExact") != nil {
		kernel, promises = promising(kernel, scalar.Inexact, func(t scalar.Types, a, b, result uint64) bool {
			restored, _ := restore(t, result, b, 0)
			return restored == a
		}), true
	}
	if arith.IsNonNegative(op) {
		kernel, promises = promising(kernel, scalar.OutOfDomain, func(t scalar.Types, a, _, _ uint64) bool {
			return t.In.Signed(a) >= 0
		}), true
	}
	return kernel, promises
}

func withoutWrapping(
	kernel scalar.Kernel, compute func(z, a, b *big.Int) *big.Int, read func(scalar.Type, uint64) *big.Int,
) scalar.Kernel {
	return promising(kernel, scalar.Overflow, func(t scalar.Types, a, b, result uint64) bool {
		return compute(new(big.Int), read(t.In, a), read(t.In, b)).Cmp(read(t.Out, result)) == 0
	})
}

func promising(
	kernel scalar.Kernel, otherwise scalar.Undefined, holds func(t scalar.Types, a, b, result uint64) bool,
) scalar.Kernel {
	return func(t scalar.Types, a, b, c uint64) (uint64, scalar.Undefined) {
		result, why := kernel(t, a, b, c)
		if why == scalar.Defined && !holds(t, a, b, result) {
			why = otherwise
		}
		return result, why
	}
}
