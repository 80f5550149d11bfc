// Package quant defines the quantized types and their casts: integers that stand for the real numbers
// scale × (stored − zero point). Passes compute with the stored integers, which ir.Type.Storage describes.
package quant

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

const (
	uniformName    = "quant.uniform"
	anyName        = "quant.any"
	calibratedName = "quant.calibrated"
)

// Is reports whether the elements of t are `!quant.uniform`.
func Is(t *ir.Type) bool { return t.Elem().Name() == uniformName }

// IsPerTensor reports whether the elements of t are quantized with one scale for all.
// A type with a scale for each index of an axis has that axis as its one parameter, and a SubChannel the
// shape of its scales.
func IsPerTensor(t *ir.Type) bool { return Is(t) && len(t.Elem().Params()) == 0 }

// IsAny reports whether the elements of t are `!quant.any`: quantized, with a scale that is not yet chosen.
func IsAny(t *ir.Type) bool { return t.Elem().Name() == anyName }

// Storage is the numbers that a quantized type stores: their type, signless, unsigned or float, and the
// range that is used.
type Storage struct {
	Type     *ir.Type
	Min, Max int64
}

// WholeRange returns the storage that uses every integer of a width.
func WholeRange(width int, unsigned bool) Storage {
	if unsigned {
		t := ir.Integer(width, ir.Unsigned)
		return Storage{t, 0, int64(t.Scalar().MaxUnsigned())}
	}
	t := ir.Integer(width, ir.Signless)
	return Storage{t, t.Scalar().MinSigned(), t.Scalar().MaxSigned()}
}

// FloatStorage returns the storage that uses every finite number of a float type. LLVM has three such types.
func FloatStorage(t *ir.Type) (Storage, bool) {
	if !slices.Contains([]string{"f8E4M3FN", "f8E5M2", "f4E2M1FN"}, t.String()) {
		return Storage{}, false
	}
	largest := int64(t.Scalar().Float(t.Scalar().Format.Largest()))
	return Storage{t, -largest, largest}, true
}

func (s Storage) isWhole() bool {
	if whole, isFloat := FloatStorage(s.Type); isFloat {
		return s == whole
	}
	return s == WholeRange(s.Type.Width(), s.Type.IsUnsigned())
}

// String leaves out a range that is the whole of the type's.
func (s Storage) String() string {
	text := strings.Replace(s.Type.String(), "ui", "u", 1)
	if !s.isWhole() {
		text += fmt.Sprintf("<%d:%d>", s.Min, s.Max)
	}
	return text
}

// Any returns a `!quant.any`. The expressed type may be nil.
func Any(storage Storage, expressed *ir.Type) *ir.Type {
	if expressed == nil {
		return ir.NewDialectType(anyName, "<"+storage.String()+">", storage.Type)
	}
	return ir.NewDialectType(anyName, fmt.Sprintf("<%s:%s>", storage, expressed), storage.Type, ir.TypeOf(expressed))
}

// Calibrated returns a `!quant.calibrated`: real numbers that are not yet quantized, and the range in which
// they were seen.
func Calibrated(expressed *ir.Type, low, high float64) *ir.Type {
	text := fmt.Sprintf("<%s<%s:%s>>", expressed, appendScale(nil, low, 0), appendScale(nil, high, 0))
	return ir.NewDialectType(calibratedName, text, nil, ir.TypeOf(expressed))
}

// expressedOf returns the float type that a quantized one stands for, or nil.
func expressedOf(t *ir.Type) *ir.Type {
	if c := BlocksOf(t, 0); c != nil {
		return c.Expressed
	}
	if params := t.Params(); len(params) > 0 {
		return params[0].Type()
	}
	return nil
}

func appendScale(text []byte, scale float64, zeroPoint int64) []byte {
	text = scalar.F64.AppendText(text, math.Float64bits(scale))
	if zeroPoint != 0 {
		text = strconv.AppendInt(append(text, ':'), zeroPoint, 10)
	}
	return text
}

// PerTensor is the Axis of a type with one scale.
const PerTensor = -1

// Uniform describes a `!quant.uniform`: a scale and a zero point for all elements, or for each index of an axis.
type Uniform struct {
	Storage    Storage
	Expressed  *ir.Type
	Axis       int64
	Scales     []float64
	ZeroPoints []int64
}

// uniforms holds the *Uniform of each type that has been made.
var uniforms sync.Map

// Type returns the type that u describes. It keeps the slices of u.
func (u Uniform) Type() *ir.Type {
	var params []*ir.Attr
	text := append(make([]byte, 0, 64), "<"+u.Storage.String()+":"+u.Expressed.String()...)
	end := ">"
	if u.Axis == PerTensor {
		text = append(text, ", "...)
	} else {
		text, end, params = fmt.Appendf(text, ":%d, {", u.Axis), "}>", []*ir.Attr{ir.Int(ir.I64, u.Axis)}
	}
	for i, scale := range u.Scales {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendScale(text, scale, u.ZeroPoints[i])
	}
	t := ir.NewDialectType(uniformName, string(text)+end, u.Storage.Type, params...)
	uniforms.LoadOrStore(t, &u)
	return t
}

// UniformOf describes the elements of t, if they are a Uniform, and is otherwise nil.
// The result is shared: do not change it.
func UniformOf(t *ir.Type) *Uniform {
	if u, ok := uniforms.Load(t.Elem()); ok {
		return u.(*Uniform)
	}
	return nil
}
