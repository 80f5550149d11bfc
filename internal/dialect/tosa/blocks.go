package tosa

import (
	"encoding/hex"
	"math"
	"strings"

	"tosa-opt/internal/ir"
)

// MaxScaleExponent bounds the scale of a block, which is a power of two from -127 to 127.
const MaxScaleExponent = 127

// BlockLimit returns the magnitude from which a narrow type of a block-scaled tensor overflows, half a step above its
// largest number. It also reports whether that magnitude itself still rounds down, as it does if the largest number is even.
func BlockLimit(narrow *ir.Type) (limit float64, inclusive bool) {
	if narrow == MXInt8 {
		return (math.MaxInt8 + 0.5) * MXInt8Unit, false
	}
	format := narrow.Scalar().Format
	largest := format.Decode(format.Largest())
	return largest + (largest-format.Decode(format.Largest()-1))/2, format.Largest()%2 == 0
}

// StoredValues returns the values of a constant as numbers. That changes only those of MXInt8, which are
// written as strings of hex: one for all bytes, or one for each. It gives them as i8.
func StoredValues(values *ir.Attr) *ir.Attr {
	if values == nil || values.Type() == nil || values.Type().Elem() != MXInt8 {
		return values
	}
	if !values.Is(ir.VerbatimAttr) {
		return values.Reinterpreted(ir.I8)
	}
	digits := strings.NewReplacer("dense<", "", `"0x`, "", `"`, "", "[", "", "]", "", ", ", "", ">", "").Replace(values.Str())
	if data, err := hex.DecodeString(digits); err == nil && (len(data) == 1 || int64(len(data)) == values.Type().NumElements()) {
		return ir.Dense(values.Type().WithElem(ir.I8), data)
	}
	return values
}
