package tosa

import (
	"fmt"
	"strconv"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const (
	shapeTypeName = "tosa.shape"
	mxInt8Name    = "tosa.mxint8"
)

// MaxShapeRank keeps a splat in a few bytes of input from standing for a shape that fills memory.
// It has room for the padding of the highest rank that the parser reads.
const MaxShapeRank = 256

// MXInt8 is the 8-bit integer of the OCP micro-scaling formats, with an implied scale of 1/64.
var MXInt8 = ir.NewDialectType(mxInt8Name, "", ir.I8)

// MXInt8Unit is the number that a stored 1 of MXInt8 stands for.
const MXInt8Unit = 1.0 / 64

// CheckMXInt8 refuses an operation that would take the stored bytes of MXInt8 for numbers of another type.
// The verifier lets most of those pass, since that of mlir-opt compares only the types that it has arithmetic for.
func CheckMXInt8(op *ir.Op) error {
	if op.NumOperands() == 0 || op.NumResults() == 0 || !touchesMXInt8(op) {
		return nil
	}
	if operator := OperatorOf(op.Def); operator.Numerics.Flow != Moves && !operator.Types.lists("mxint8") {
		return fmt.Errorf("is not defined on '%s': convert it with tosa.cast_from_block_scaled", MXInt8)
	}
	for _, v := range MovedOperands(op) {
		if from, to := v.Type().Elem(), op.Type().Elem(); from != to {
			return fmt.Errorf("only moves elements, and cannot turn '%s' into '%s'", from, to)
		}
	}
	return nil
}

func touchesMXInt8(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if op.Operand(i).Type().Elem() == MXInt8 {
			return true
		}
	}
	return op.Type().Elem() == MXInt8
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
