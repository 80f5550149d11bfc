package arith

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func rounded(def *ir.OpDef, mode int64, x, y float32) float32 {
	b := new(ir.Builder)
	b.MoveTo(ir.AtEnd(b.NewBlock(b.NewRegion())))
	zero := NewZero(b, ir.F32)
	op := b.ValueWith(def, ir.F32, []*ir.Value{zero, zero}, ir.With(roundingName, ir.Int(ir.I32, mode))).Op()
	bits, _ := Kernel(op)(scalar.Same(ir.F32.Scalar()), uint64(math.Float32bits(x)), uint64(math.Float32bits(y)), 0)
	return math.Float32frombits(uint32(bits))
}

const downward, upward, towardZero, nearestAway = 1, 2, 3, 4

func TestRoundingModesAgreeWithBigFloat(t *testing.T) {
	const precision = 24
	modes := map[int64]big.RoundingMode{
		downward: big.ToNegativeInf, upward: big.ToPositiveInf, towardZero: big.ToZero, nearestAway: big.ToNearestAway,
	}
	operations := map[*ir.OpDef]func(z, x, y *big.Float) *big.Float{
		AddF: (*big.Float).Add, SubF: (*big.Float).Sub, MulF: (*big.Float).Mul, DivF: (*big.Float).Quo,
	}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() float32 { return float32(math.Ldexp(random.Float64()-0.5, random.IntN(8))) }
	for range 300 {
		x, y := draw(), draw()
		for def, operate := range operations {
			for mode, theirs := range modes {
				z := new(big.Float).SetPrec(precision).SetMode(theirs)
				want, _ := operate(z, big.NewFloat(float64(x)), big.NewFloat(float64(y))).Float32()
				if got := rounded(def, mode, x, y); got != want {
					t.Fatalf("%s of %g and %g in mode %d: got %g, want %g", def.Name, x, y, mode, got, want)
				}
			}
		}
	}
}

func TestRoundingAtTheEndsOfTheRange(t *testing.T) {
	const largest, least = math.MaxFloat32, math.SmallestNonzeroFloat32
	infinity, minusZero := float32(math.Inf(1)), float32(math.Copysign(0, -1))
	for _, c := range []struct {
		def        *ir.OpDef
		mode       int64
		x, y, want float32
	}{
		{AddF, upward, largest, 1, infinity}, {AddF, downward, largest, largest, largest},
		{MulF, towardZero, -largest, 2, -largest}, {MulF, downward, -largest, 2, -infinity},
		{MulF, upward, least, 0.25, least}, {MulF, upward, least, -0.25, minusZero},
		{MulF, nearestAway, least, 0.5, least}, {MulF, nearestAway, least, 0.49, 0},
		{SubF, downward, 1, 1, minusZero}, {SubF, upward, 1, 1, 0}, {AddF, downward, 0, 0, 0},
		{AddF, downward, 0, minusZero, minusZero}, {MulF, downward, 0, 0, 0}, {DivF, towardZero, 1, 0, infinity},
	} {
		if got := rounded(c.def, c.mode, c.x, c.y); math.Float32bits(got) != math.Float32bits(c.want) {
			t.Errorf("%s of %g and %g in mode %d: got %g, want %g", c.def.Name, c.x, c.y, c.mode, got, c.want)
		}
	}
}
