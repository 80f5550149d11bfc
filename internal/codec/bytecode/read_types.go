package bytecode

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
)

// plainTypes holds the types that are nothing but their code.
var plainTypes = [...]*ir.Type{
	indexCode: ir.Index, bf16Code: ir.BF16, f16Code: ir.F16, f32Code: ir.F32, f64Code: ir.F64, noneCode: ir.None,
}

func (r *reader) builtinType(c *cursor) *ir.Type {
	switch code := c.number(); code {
	case indexCode, bf16Code, f16Code, f32Code, f64Code, noneCode:
		return plainTypes[code]
	case f80Code:
		return ir.WideFloat(80)
	case f128Code:
		return ir.WideFloat(128)
	case integerTypeCode:
		n := c.number()
		if n>>2 > parser.MaxIntegerWidth || ir.Signedness(n&3) > ir.Unsigned {
			c.failf("invalid integer type")
		}
		return ir.Integer(int(n>>2), ir.Signedness(n&3))
	case functionCode:
		return ir.Function(list(c, r.memberType), list(c, r.memberType))
	case tupleCode:
		return ir.Tuple(list(c, r.memberType))
	case tensorCode:
		return ir.Tensor(shape(c), r.tensorElem(c))
	case encodedTensorCode:
		encoding := r.member(c)
		return ir.Shaped(ir.TensorType, shape(c), r.tensorElem(c), encoding)
	case unrankedTensorCode:
		return ir.Unranked(ir.TensorType, r.tensorElem(c))
	default:
		return parseType(c, r.rareType(c, code).String())
	}
}

// rareType returns a type that has yet to be checked.
func (r *reader) rareType(c *cursor, code uint64) *ir.Type {
	var space []*ir.Attr
	if code == memRefInSpaceCode || code == unrankedMemRefInSpaceCode {
		space = append(space, r.member(c))
	}
	switch code {
	case complexCode:
		return ir.Complex(r.memberType(c))
	case memRefCode, memRefInSpaceCode:
		return ir.Shaped(ir.MemRefType, shape(c), r.memberType(c), slices.Insert(space, 0, r.member(c))...)
	case unrankedMemRefCode, unrankedMemRefInSpaceCode:
		return ir.Unranked(ir.MemRefType, r.memberType(c), space...)
	case vectorCode:
		return ir.Vector(shape(c), r.memberType(c))
	case scalableVectorCode:
		return r.scalableVector(c)
	default:
		c.failf("unknown kind %d of builtin type", code)
		return nil
	}
}

// scalableVector reads a flag for each dimension or, before LLVM 17, how many of the last ones are scalable.
func (r *reader) scalableVector(c *cursor) *ir.Type {
	var scalable []bool
	var sizes []int64
	if r.producer.newest < releaseOfProperties {
		count := c.count()
		sizes = shape(c)
		scalable = append(make([]bool, max(len(sizes)-count, 0)), slices.Repeat([]bool{true}, count)...)
	} else {
		scalable, sizes = list(c, func(c *cursor) bool { return c.byte() != 0 }), shape(c)
	}
	if len(scalable) != len(sizes) {
		c.failf("a vector has %d dimensions, and says of %d whether they are scalable", len(sizes), len(scalable))
	}
	return ir.ScalableVector(sizes, scalable, r.memberType(c))
}

func shape(c *cursor) []int64 {
	sizes := list(c, (*cursor).signed)
	if len(sizes) > parser.MaxRank {
		c.failf("this type has more than %d dimensions", parser.MaxRank)
	}
	for _, size := range sizes {
		if size < 0 && size != ir.Dynamic {
			c.failf("invalid dimension %d", size)
		}
	}
	return sizes
}

func (r *reader) tensorElem(c *cursor) *ir.Type {
	elem := r.memberType(c)
	if !elem.IsIntOrIndex() && !elem.IsFloat() && elem.Kind() != ir.DialectType {
		parseType(c, ir.Tensor(nil, elem).String())
	}
	return elem
}
