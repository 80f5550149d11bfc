package scalar

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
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
	x := f.Decode(pattern)
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		sign := ""
		if math.Signbit(x) {
			sign = "-"
		}
		short := sign + toDecimal(math.Abs(x), 6).scientific()
		if back, _ := strconv.ParseFloat(short, 64); f.Encode(back) == pattern {
			return append(buf, short...)
		}
		precision := 2 + (f.FractionBits+1)*59/196
		if full := toDecimal(math.Abs(x), precision).natural(precision); strings.Contains(full, ".") {
			return append(append(buf, sign...), full...)
		}
	}
	return fmt.Appendf(buf, "0x%X", pattern)
}

// decimal is the number digits × 10^exponent. The digits end in no zero, unless they are "0".
type decimal struct {
	digits   string
	exponent int
}

// toDecimal shortens x >= 0 to a number of digits. It must agree with LLVM to the
// last digit, and LLVM first drops, without rounding, the digits that the bit
// length of the exact value shows to be surplus; only what remains is rounded.
func toDecimal(x float64, precision int) decimal {
	if x == 0 {
		return decimal{digits: "0"}
	}
	exact, exponent := exactDecimal(x)
	digits := exact.String()
	if surplusBits := exact.BitLen() - (precision*196+58)/59; surplusBits > 0 {
		dropped := surplusBits * 59 / 196 // 59/196 is just under log10(2)
		digits, exponent = digits[:len(digits)-dropped], exponent+dropped
	}
	if len(digits) > precision {
		kept, _ := strconv.ParseUint(digits[:precision], 10, 64)
		if digits[precision] >= '5' {
			kept++
		}
		digits, exponent = strconv.FormatUint(kept, 10), exponent+len(digits)-precision
	}
	trimmed := strings.TrimRight(digits, "0")
	return decimal{trimmed, exponent + len(digits) - len(trimmed)}
}

// exactDecimal writes x as n × 10^exponent.
func exactDecimal(x float64) (n *big.Int, exponent int) {
	fraction, power := math.Frexp(x)
	odd := uint64(math.Ldexp(fraction, 53))
	zeros := bits.TrailingZeros64(odd)
	n, power = new(big.Int).SetUint64(odd>>zeros), power-53+zeros
	if power >= 0 {
		return n.Lsh(n, uint(power)), 0
	}
	return n.Mul(n, new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(-power)), nil)), power
}

// scientific spells d as 1.500000e+00.
func (d decimal) scientific() string {
	return fmt.Sprintf("%s.%se%+03d", d.digits[:1], (d.digits[1:] + "000000")[:6], d.exponent+len(d.digits)-1)
}

// natural spells d without an exponent where that takes at most three zeros of padding.
func (d decimal) natural(precision int) string {
	const padding = 3
	whole := len(d.digits) + d.exponent
	switch {
	case d.exponent >= 0 && d.exponent <= padding && whole <= precision:
		return d.digits + strings.Repeat("0", d.exponent)
	case d.exponent < 0 && whole > 0:
		return d.digits[:whole] + "." + d.digits[whole:]
	case d.exponent < 0 && whole > -padding:
		return "0." + strings.Repeat("0", -whole) + d.digits
	case len(d.digits) == 1:
		return fmt.Sprintf("%s.0E%+d", d.digits, whole-1)
	default:
		return fmt.Sprintf("%s.%sE%+d", d.digits[:1], d.digits[1:], whole-1)
	}
}
