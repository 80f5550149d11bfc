package tosa

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/scalar"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const (
	shapeTypeName   = "tosa.shape"
	mxInt8Name      = "tosa.mxint8"
	blockScaledName = "tosa.block_scaled"
	blockShape32    = "BLOCK_SHAPE_32"
)

// MaxShapeRank keeps a splat in a few bytes of input from standing for a shape that fills memory.
// It has room for the padding of the highest rank that the parser reads.
const MaxShapeRank = 256

// MXInt8 is the 8-bit integer of the OCP micro-scaling formats, with an implied scale of 1/64.
var MXInt8 = ir.NewDialectType(mxInt8Name, "", ir.I8)

// MXInt8Unit is the number that a stored 1 of MXInt8 stands for.
const MXInt8Unit = 1.0 / 64

// CheckMicroScaled refuses an operation that would take the storage of MXInt8 or of a block-scaled type for plain
// numbers. The verifier lets most of those pass, since that of mlir-opt compares only the types that it has
// arithmetic for.
func CheckMicroScaled(op *ir.Op) error {
	elem := microScaledElem(op)
	if elem == nil {
		return nil
	}
	switch operator := OperatorOf(op.Def); {
	case elem != MXInt8 && (operator.Types.Pattern == "" || operator.Types.lists(blockScaledSet)):
		return checkWholeBlocks(op)
	case elem != MXInt8:
		return fmt.Errorf("is not defined on '%s': convert it with tosa.cast", elem)
	case operator.Numerics.Flow != Moves && !operator.Types.lists("mxint8"):
		return fmt.Errorf("is not defined on '%s': convert it with tosa.cast_from_block_scaled", MXInt8)
	default:
		return checkMovedTypes(op)
	}
}

func checkMovedTypes(op *ir.Op) error {
	for i, v := range MovedOperands(op) {
		if from, to := v.Type().Elem(), op.Result(min(i, op.NumResults()-1)).Type().Elem(); from != to {
			return fmt.Errorf("only moves elements, and cannot turn '%s' into '%s'", from, to)
		}
	}
	return nil
}

// checkWholeBlocks refuses what would take a block apart. Types and shape functions see to the sizes.
func checkWholeBlocks(op *ir.Op) error {
	switch op.Name() {
	case "tosa.transpose":
		if perms := (TransposeOp{op}).Perms(); len(perms) > 0 && perms[len(perms)-1] != int64(len(perms)-1) {
			return errors.New("cannot move the last axis of a block-scaled tensor")
		}
	case "tosa.resize":
		if inputType(op).Elem() != op.Type().Elem() || (ResizeOp{op}).Mode() != NearestNeighbor {
			return errors.New("requires mode NEAREST_NEIGHBOR and one element type for a block-scaled tensor")
		}
	}
	return checkMovedTypes(op)
}

// microScaledElem returns the first element type of a computation that is MXInt8 or block-scaled, or nil.
func microScaledElem(op *ir.Op) *ir.Type {
	if op.NumOperands() == 0 || op.NumResults() == 0 {
		return nil
	}
	for i := result; i < op.NumOperands(); i++ {
		if elem := typeAt(op, i).Elem(); elem == MXInt8 || IsBlockScaled(elem) {
			return elem
		}
	}
	return nil
}

// BlockScaledType returns the type of elements of which each BlockLength along the last axis share a scale.
// No operator can tell a value from its scale, so an element is stored as their product. An f32 holds that as
// exactly as any operator reads it.
func BlockScaledType(value *ir.Type) *ir.Type {
	return ir.NewDialectType(blockScaledName, blockScaledBody(value)+">", ir.F32, ir.TypeOf(value))
}

// WithScales returns the element type of the value of a block-scaled Const, which lists the scale of each block.
// Its elements are stored without their scales.
func WithScales(value *ir.Type, scales []byte) *ir.Type {
	body := append([]byte(blockScaledBody(value)), ", {"...)
	for i, scale := range scales {
		if i > 0 {
			body = append(body, ", "...)
		}
		body = ScaleType().Scalar().AppendText(body, uint64(scale))
	}
	listed := ir.Dense(ir.Tensor([]int64{int64(len(scales))}, ScaleType()), scales)
	return ir.NewDialectType(blockScaledName, string(body)+"}>", value.Storage(), ir.TypeOf(value), listed)
}

func blockScaledBody(value *ir.Type) string {
	return "<" + blockShape32 + ":" + ScaleType().String() + ":" + value.String()
}

// ScaleType returns f8E8M0FNU, the type of the scale of a block.
var ScaleType = sync.OnceValue(func() *ir.Type {
	i := slices.IndexFunc(scalar.Formats, func(f *scalar.Format) bool { return f.Name == "f8E8M0FNU" })
	return ir.FloatOf(scalar.Formats[i])
})

// IsBlockScaled reports whether elem is a !tosa.block_scaled.
func IsBlockScaled(elem *ir.Type) bool {
	return elem.Kind() == ir.DialectType && elem.Name() == blockScaledName
}

// BlockValueType returns the narrow type that the scales of a block-scaled type multiply.
func BlockValueType(elem *ir.Type) *ir.Type { return elem.Params()[0].Type() }

// ScalesOf returns the scales that a block-scaled type lists, or nil.
func ScalesOf(elem *ir.Type) *ir.Elements {
	if len(elem.Params()) < 2 {
		return nil
	}
	return elem.Params()[1].Elements()
}

// hasWholeBlocks reports whether a tensor of block-scaled elements can be divided into blocks.
func hasWholeBlocks(t *ir.Type) bool {
	return !t.HasRank() || t.Rank() > 0 && (lastDim(t) == ir.Dynamic || lastDim(t)%BlockLength == 0)
}

type blockScaledNode struct {
	Shape  syntax.Word `parser:"'<' @@"`
	Scale  syntax.Type `parser:"':' @@"`
	Value  syntax.Type `parser:"':' @@"`
	Scales lexer.Token `parser:"(',' @Body)? '>'"`
}

func (n *blockScaledNode) build(src syntax.Source) *ir.Type {
	n.Shape.OneOf(src, "block shape", []string{blockShape32})
	if scale := n.Scale.Value(src); scale != ScaleType() {
		src.Expectedf(n.Scale.Pos, "scales of type '%s', got '%s'", ScaleType(), scale)
	}
	value := n.Value.Value(src)
	if !isMXData(value) {
		src.Expectedf(n.Value.Pos, "a micro-scaling format number, got '%s'", value)
	}
	if n.Scales.Value == "" {
		return BlockScaledType(value)
	}
	var scales []byte
	start := syntax.PosOf(n.Scales.Pos)
	src.ReadAt(start, func(r ir.Reader) {
		r.List("{", "}", func() { scales = append(scales, readScale(r, n.Scales.Value[r.Pos()-start:])) })
	})
	if scales == nil {
		src.Expectedf(start, "at least one scale")
	}
	return WithScales(value, scales)
}

// readScale reads a decimal number or a bit pattern in hex, which the text begins with. Its type may follow.
func readScale(r ir.Reader, text string) byte {
	pos, format := r.Pos(), ScaleType().Scalar()
	var bits uint64
	switch afterDigits := strings.TrimLeft(text, "-0123456789"); {
	case strings.HasPrefix(text, "0x"):
		bits = uint64(r.Int())
	case afterDigits != text && !strings.HasPrefix(afterDigits, "."):
		r.Failf(pos, "unexpected decimal integer literal for a floating point value")
	default:
		x := r.Float()
		if x < 0 {
			r.Failf(pos, "scale value must be non-negative, got %e", x)
		}
		bits = format.FromFloat(x)
	}
	if bits != format.Wrap(bits) {
		r.Failf(pos, "hexadecimal float constant out of range for type")
	}
	if r.Accept(":") {
		if t := r.Type(); t != ScaleType() {
			r.Failf(pos, "parsed attribute type '%s' does not match expected scale type '%s'", t, ScaleType())
		}
	}
	return byte(bits)
}

// ShapeType returns !tosa.shape<rank>, the type of a list of that many sizes.
func ShapeType(rank int) *ir.Type {
	if rank < len(commonShapeTypes) {
		return commonShapeTypes[rank]
	}
	return newShapeType(rank)
}

var commonShapeTypes = func() (types [9]*ir.Type) {
	for rank := range types {
		types[rank] = newShapeType(rank)
	}
	return types
}()

func newShapeType(rank int) *ir.Type {
	return ir.NewDialectType(shapeTypeName, "<"+strconv.Itoa(rank)+">", nil, ir.Int(ir.I64, int64(rank)))
}

// IsShapeType reports whether t is a !tosa.shape.
func IsShapeType(t *ir.Type) bool { return t.Name() == shapeTypeName }

// ShapeRank returns the number of sizes in a !tosa.shape. Any other type has none.
func ShapeRank(t *ir.Type) int {
	if !IsShapeType(t) {
		return 0
	}
	return int(t.Params()[0].Int())
}

type shapeNode struct {
	Rank syntax.Number `parser:"'<' @@ '>'"`
}

func init() {
	syntax.DefinePlainType(MXInt8)
	syntax.DefineType(blockScaledName, (*blockScaledNode).build)
	syntax.DefineType(shapeTypeName, func(n *shapeNode, src syntax.Source) *ir.Type {
		rank := n.Rank.Int(src)
		if rank < 0 {
			src.Failf(n.Rank.Pos, "invalid rank (must be >= 0): %d", rank)
		} else if rank > MaxShapeRank {
			src.Failf(n.Rank.Pos, "invalid rank (must be <= %d): %d", MaxShapeRank, rank)
		}
		return ShapeType(int(rank))
	})
}
