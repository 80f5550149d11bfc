package scalar

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
)

// AppendText appends an element as MLIR spells it.
func (t Type) AppendText(buf []byte, x uint64) []byte {
	switch {
	case t.IsFloat():
		return t.Format.AppendText(buf, x)
	case t.Width == 1:
		return strconv.AppendBool(buf, x != 0)
	case t.Unsigned:
		return strconv.AppendUint(buf, x, 10)
	default:
		return strconv.AppendInt(buf, t.Signed(x), 10)
	}
}

// Readable spells an element for a message: a float in the fewest digits that tell it apart, or as NaN or Inf.
func (t Type) Readable(x uint64) string {
	if t.IsFloat() {
		return strconv.FormatFloat(t.Float(x), 'g', -1, max(t.Width, 32))
	}
	return string(t.AppendText(nil, x))
}

// AppendText appends a float as MLIR spells it: six digits if they read back as
// the same number, otherwise as many as the format can need, and the bit pattern
// for whatever would then not look like a float.
func (f *Format) AppendText(buf []byte, pattern uint64) []byte {
	x, start := f.Decode(pattern), len(buf)
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		if math.Signbit(x) {
			buf = append(buf, '-')
		}
		short := toDecimal(math.Abs(x), 6).appendScientific(buf)
		if back, _ := strconv.ParseFloat(string(short[start:]), 64); f.Encode(back) == pattern {
			return short
		}
		precision := 2 + (f.FractionBits+1)*59/196
		if full := toDecimal(math.Abs(x), precision).appendNatural(buf, precision); slices.Contains(full[start:], '.') {
			return full
		}
	}
	return fmt.Appendf(buf[:start], "0x%X", pattern)
}

// decimal is the number digits × 10^exponent. The digits end in no zero, unless they are 0.
type decimal struct {
	digits   uint64
	exponent int
}

// toDecimal shortens x >= 0 to a number of digits. It must agree with LLVM to the
// last digit, and LLVM first drops, without rounding, the digits that the bit
// length of the exact value shows to be surplus; only what remains is rounded.
func toDecimal(x float64, precision int) decimal {
	if x == 0 {
		return decimal{}
	}
	fraction, power := math.Frexp(x)
	odd := uint64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(odd)
	odd, power = odd>>zeros, power-53+zeros
	d, fits := truncateNarrow(odd, power, precision)
	if !fits {
		d = truncateWide(odd, power, precision)
	}
	for limit, last := pow10(precision), uint64(0); d.digits >= limit; {
		last, d.digits, d.exponent = d.digits%10, d.digits/10, d.exponent+1
		if d.digits < limit && last >= 5 {
			d.digits++
			break
		}
	}
	for d.digits%10 == 0 {
		d.digits, d.exponent = d.digits/10, d.exponent+1
	}
	return d
}

// surplusDigits returns how many digits are dropped from an integer of some bits. 59/196 is just under log10(2).
func surplusDigits(length, precision int) int { return max(length-(precision*196+58)/59, 0) * 59 / 196 }

// truncateWide writes odd × 2^power as an integer times a power of ten, and drops the surplus digits.
func truncateWide(odd uint64, power, precision int) decimal {
	raised := func(base, n int) *big.Int {
		return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(n)), nil)
	}
	exact := new(big.Int).SetUint64(odd)
	exact.Lsh(exact, uint(max(power, 0))).Mul(exact, raised(5, max(-power, 0)))
	dropped := surplusDigits(exact.BitLen(), precision)
	return decimal{exact.Quo(exact, raised(10, dropped)).Uint64(), min(power, 0) + dropped}
}

// truncateNarrow is truncateWide in 128 bits, which is enough for nearly all weights and scales.
func truncateNarrow(odd uint64, power, precision int) (d decimal, fits bool) {
	if power >= 0 {
		length := bits.Len64(odd) + power
		if length > 64 {
			return d, false
		}
		dropped := surplusDigits(length, precision)
		return decimal{odd << power / pow10(dropped), dropped}, true
	}
	// The integer is odd × 5^-power. Its logarithm gives its length, unless rounding could decide that.
	whole, fraction := math.Modf(math.Log2(float64(odd)) - float64(power)*(math.Ln10/math.Ln2-1))
	if fraction < 1e-9 || fraction > 1-1e-9 {
		return d, false
	}
	// Each digit that is dropped cancels a five, and leaves a two to divide by.
	dropped := surplusDigits(int(whole)+1, precision)
	d.exponent = power + dropped
	switch fives := -power - dropped; {
	case fives >= len(powersOf5):
		return d, false
	case fives < 0:
		d.digits = odd >> dropped / powersOf5[-fives]
	case dropped < 64:
		high, low := bits.Mul64(odd, powersOf5[fives])
		d.digits = high<<(64-dropped) | low>>dropped
	default:
		high, _ := bits.Mul64(odd, powersOf5[fives])
		d.digits = high >> (dropped - 64)
	}
	return d, true
}

var powersOf5 = func() (powers [28]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 5 * powers[i-1]
	}
	return powers
}()

func pow10(n int) uint64 { return powersOf5[n] << n }

// appendScientific spells d as 1.500000e+00.
func (d decimal) appendScientific(buf []byte) []byte {
	var room [20]byte
	digits := strconv.AppendUint(room[:0], d.digits, 10)
	buf = append(append(append(buf, digits[0], '.'), digits[1:]...), "000000"[len(digits)-1:]...)
	return appendExponent(append(buf, 'e'), d.exponent+len(digits)-1, true)
}

// appendNatural spells d without an exponent where that takes at most three zeros of padding.
func (d decimal) appendNatural(buf []byte, precision int) []byte {
	const padding = "000"
	var room [20]byte
	digits := strconv.AppendUint(room[:0], d.digits, 10)
	switch whole := len(digits) + d.exponent; {
	case d.exponent >= 0 && d.exponent <= len(padding) && whole <= precision:
		return append(append(buf, digits...), padding[:d.exponent]...)
	case d.exponent < 0 && whole > 0:
		return append(append(append(buf, digits[:whole]...), '.'), digits[whole:]...)
	case d.exponent < 0 && whole > -len(padding):
		return append(append(append(buf, "0."...), padding[:-whole]...), digits...)
	default:
		buf = append(append(buf, digits[0], '.'), digits[1:]...)
		if len(digits) == 1 {
			buf = append(buf, '0')
		}
		return appendExponent(append(buf, 'E'), whole-1, false)
	}
}

func appendExponent(buf []byte, exponent int, twoDigits bool) []byte {
	sign := byte('+')
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	buf = append(buf, sign)
	if twoDigits && exponent < 10 {
		buf = append(buf, '0')
	}
	return strconv.AppendInt(buf, int64(exponent), 10)
}
