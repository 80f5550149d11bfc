package tosa

import (
	"math"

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
