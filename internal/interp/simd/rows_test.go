package simd

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tosa-opt/internal/scalar"
)

var (
	i1, i8, i32 = scalar.Type{Width: 1}, scalar.Type{Width: 8}, scalar.Type{Width: 32}
	f32         = scalar.Type{Width: 32, Format: scalar.F32}
	types       = []scalar.Type{
		i1, {Width: 4}, i8, {Width: 16}, i32, {Width: 48}, {Width: 64},
		{Width: 8, Unsigned: true}, {Width: 16, Unsigned: true},
		{Width: 32, Unsigned: true}, {Width: 64, Unsigned: true},
		f32, {Width: 16, Format: scalar.F16}, {Width: 64, Format: scalar.F64},
	}
	edgeFloats = []float64{0, 0.5, 1, 1.5, 2.5, 127.5, 128.5, 255.5, 0x1p-149, 0x1p31 - 128,
		0x1p31, 0x1p32, math.MaxFloat32, math.Inf(1), math.NaN()}
)

// draw favours the places where a result stops being defined, or changes its sign.
func draw(random *rand.Rand, t scalar.Type) uint64 {
	switch kind := random.IntN(4); {
	case kind == 0:
		return t.Wrap(random.Uint64())
	case t.IsFloat() && kind == 1:
		return t.FromFloat(100 * random.NormFloat64())
	case t.IsFloat():
		return t.FromFloat(math.Copysign(edgeFloats[random.IntN(len(edgeFloats))], random.NormFloat64()))
	case kind == 1:
		return t.Wrap(random.Uint64N(uint64(t.Width) + 2))
	default:
		return t.Wrap(random.Uint64N(2)<<(t.Width-1) + random.Uint64N(5) - 2)
	}
}

// agree holds a kernel to its definition. It must compute rows of plain elements, and may only decline
// a row with one that is not plain, wherever that stands. It must decline one that is undefined.
func agree(
	t *testing.T, k Kernel, random *rand.Rand, element func() (operands [3]uint64, want uint64, defined, plain bool),
) {
	t.Helper()
	for trial := range 40 {
		count := shortestRow + random.IntN(20)
		var rows [3][]uint64
		var want []uint64
		odd, allDefined, allPlain := random.IntN(count), true, true
		for len(want) < count {
			operands, result, defined, plain := element()
			if !plain && (trial%2 == 0 || len(want) != odd) {
				continue
			}
			for i, x := range operands {
				rows[i] = append(rows[i], x)
			}
			want = append(want, result)
			allDefined = allDefined && defined
			allPlain = allPlain && plain
		}
		for level := range Levels {
			got := make([]uint64, count+1)
			switch done := k.Apply(got[:count], rows[0], rows[1], rows[2]); {
			case done && (!allDefined || !slices.Equal(got, append(want, 0))):
				t.Fatalf("%s: %x gives %x, want %x (defined: %t)", level, rows, got, want, allDefined)
			case !done && allPlain && level != Portable:
				t.Fatalf("%s declines %x", level, rows)
			}
		}
	}
}

func TestOpsAgreeWithScalar(t *testing.T) {
	type pair struct {
		op     Op
		kernel scalar.Kernel
	}
	pairs := map[string]pair{
		"AddI": {AddI, scalar.AddI}, "SubI": {SubI, scalar.SubI}, "MulI": {MulI, scalar.MulI},
		"AndI": {AndI, scalar.AndI}, "OrI": {OrI, scalar.OrI}, "XOrI": {XOrI, scalar.XOrI},
		"ShLI": {ShLI, scalar.ShLI}, "ShRUI": {ShRUI, scalar.ShRUI}, "ShRSI": {ShRSI, scalar.ShRSI},
		"MaxSI": {MaxSI, scalar.MaxSI}, "MinSI": {MinSI, scalar.MinSI},
		"MaxUI": {MaxUI, scalar.MaxUI}, "MinUI": {MinUI, scalar.MinUI},
		"ExtSI": {ExtSI, scalar.ExtSI}, "ExtUI": {ExtUI, scalar.ExtUI},
		"SIToFP": {SIToFP, scalar.SIToFP}, "Cast": {Cast, scalar.Cast},
		"DivF": {DivF, scalar.DivF}, "NegF": {NegF, scalar.NegF}, "AbsF": {AbsF, scalar.AbsF}, "FMA": {FMA, scalar.FMA},
		"Add": {Add, scalar.Add}, "Sub": {Sub, scalar.Sub}, "Mul": {Mul, scalar.Mul}, "Select": {Select, scalar.Select},
		"Maximum": {Maximum, scalar.Maximum}, "MaximumNumber": {Maximum, scalar.MaximumNumber},
		"Minimum": {Minimum, scalar.Minimum}, "MinimumNumber": {Minimum, scalar.MinimumNumber},
		"Clamp": {Clamp, scalar.Clamp}, "ClampNumber": {Clamp, scalar.ClampNumber},
	}
	for i, kernel := range slices.Concat(scalar.CmpI[:], scalar.CmpF[:]) {
		pairs[fmt.Sprint("Compare", i)] = pair{Comparing(kernel), kernel}
	}
	tested := map[code]bool{}
	for name, p := range pairs {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for i := range len(types) * len(types) {
				both := scalar.Types{In: types[i/len(types)], Out: types[i%len(types)]}
				k, in := p.op.For(both), both.In
				var predicate int
				if n, _ := fmt.Sscanf(name, "Compare%d", &predicate); k.code == none ||
					n == 1 && predicate < len(scalar.CmpI) && in.IsFloat() {
					continue
				}
				tested[k.code] = true
				agree(t, k, random, func() ([3]uint64, uint64, bool, bool) {
					x := [3]uint64{draw(random, in), draw(random, in), draw(random, in) * random.Uint64N(2)}
					result, why := p.kernel(both, x[0], x[1], x[2])
					isNaN := func(x uint64) bool { return in.Order(x, x) == scalar.Unordered }
					unusual := slices.ContainsFunc(x[:], isNaN) || both.Out.Order(result, result) == scalar.Unordered ||
						k.code == multiplyUnshifted && x[2] != 0 ||
						k.code == toInteger && math.Abs(in.Float(x[0])) >= 0x1p31
					return x, result, why == scalar.Defined, why == scalar.Defined && !unusual
				})
			}
		})
	}
	for c := and; c < numCodes; c++ {
		if !tested[c] && c != rescale {
			t.Errorf("loop %d is not tested", c)
		}
	}
}

func TestRescaleAgreesWithScalar(t *testing.T) {
	random, tested := rand.New(rand.NewPCG(1, 2)), 0
	for trial := range 600 {
		in, out := types[1+random.IntN(9)], types[1+random.IntN(9)]
		inputZero := in.Int(draw(random, in)) * random.Int64N(2)
		outputZero := out.Int(draw(random, out))
		k := Rescale(scalar.Types{In: in, Out: out}, inputZero, outputZero, trial%2 == 0)
		if k.code == none {
			continue
		}
		tested++
		agree(t, k, random, func() ([3]uint64, uint64, bool, bool) {
			scale := scalar.Scale{
				Multiplier: int64(draw(random, i32) & math.MaxInt32),
				Shift:      uint8(2 + random.IntN(61)), DoubleRound: trial%2 == 0,
			}
			x := draw(random, in)
			if random.IntN(2) == 0 { // at either end of what the shift allows
				x = in.FromInt(inputZero + (2*random.Int64N(2)-1)<<(scale.Shift-1) - random.Int64N(2))
			}
			scaled, why := scale.Apply(in.Int(x) - inputZero)
			defined := why == scalar.Defined && i32.Holds(scaled+outputZero)
			result := out.FromInt(min(max(scaled+outputZero, out.Int(out.Lowest())), out.Int(out.Highest())))
			return [3]uint64{x, uint64(scale.Multiplier), uint64(scale.Shift)}, result, defined, defined
		})
	}
	if tested < 100 {
		t.Errorf("only %d kernels exist", tested)
	}
}

func TestPackedElements(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for level := range Levels {
		for count := range 3 * shortestRow {
			packed := make([]byte, 4*count)
			_, _ = random.Read(packed)
			for _, size := range []int{1, 2, 4} {
				row, again := make([]uint64, count), make([]byte, size*count+1)
				done := Load(row, packed, size) && Store(again, row, size)
				if done != (level != Portable && count >= shortestRow) ||
					done && !bytes.Equal(again, append(packed[:size*count:size*count], 0)) {
					t.Fatalf("%s: %d elements of %d bytes: %x becomes %x", level, count, size, packed, again)
				}
				for i := 0; done && i < count; i++ {
					if got := binary.LittleEndian.AppendUint64(nil, row[i]); !bytes.Equal(got[:size],
						packed[i*size:][:size]) || row[i]>>(8*size) != 0 {
						t.Fatalf("%s: element %d of %x is %x", level, i, packed, row[i])
					}
				}
			}
			for _, elem := range []scalar.Type{i8, {Width: 8, Unsigned: true}} {
				centered := make([]byte, 2*count)
				Center(centered, packed[:count], elem, -3)
				for i, x := range packed[:count] {
					if got := int16(binary.LittleEndian.Uint16(centered[2*i:])); int64(got) != elem.Int(uint64(x))+3 {
						t.Fatalf("%s: %#x less -3 is %d", level, x, got)
					}
				}
			}
		}
	}
}
