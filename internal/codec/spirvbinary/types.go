package spirvbinary

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

const structName = "spirv.struct"

// declareOnce is for the types that SPIR-V does not let a module declare twice.
func (w *writer) declareOnce(opcode uint32, operands ...uint32) uint32 {
	key := fmt.Sprint(opcode, operands)
	if w.unique[key] == 0 {
		w.unique[key] = w.declare(opcode, operands...)
	}
	return w.unique[key]
}

func (w *writer) declare(opcode uint32, operands ...uint32) uint32 {
	id := w.newID()
	w.declarations.add(opcode, append([]uint32{id}, operands...)...)
	return id
}

func (w *writer) typeID(t *ir.Type) uint32 {
	id, known := w.types[t]
	if !known {
		id = w.declareType(t)
		w.types[t] = id
	}
	return id
}

// resultID is typeID for the results of a function or a call, of which there may be none.
func (w *writer) resultID(results []*ir.Type) uint32 {
	if len(results) == 0 {
		return w.declareOnce(opTypeVoid)
	}
	return w.typeID(results[0])
}

func (w *writer) declareType(t *ir.Type) uint32 {
	elem, count, isArray := spirv.ArrayOf(t)
	switch {
	case t == ir.I1:
		return w.declareOnce(opTypeBool)
	case t.IsInteger() && t.Signedness() == ir.Signed:
		return w.declareOnce(opTypeInt, uint32(t.Width()), 1)
	case t.IsInteger():
		return w.declareOnce(opTypeInt, uint32(t.Width()), 0)
	case t == ir.F16 || t == ir.F32 || t == ir.F64:
		return w.declareOnce(opTypeFloat, uint32(t.Width()))
	case spirv.HasVectorShape(t):
		return w.declareOnce(opTypeVector, w.typeID(t.Elem()), uint32(t.Dim(0)))
	case t.Kind() == ir.FunctionType:
		words := []uint32{w.resultID(t.Results())}
		for _, input := range t.Inputs() {
			words = append(words, w.typeID(input))
		}
		return w.declareOnce(opTypeFunction, words...)
	case isArray:
		return w.withStride(t, w.declare(opTypeArray, w.typeID(elem), w.scalar(ir.I32, uint64(count))))
	case t.Name() == "spirv.rtarray":
		return w.withStride(t, w.declare(opTypeRuntimeArray, w.typeID(spirv.MemberType(t, 0))))
	case t.Name() == "spirv.ptr":
		return w.declareOnce(opTypePointer, w.number(storageClasses, spirv.StorageOf(t)), w.typeID(spirv.Pointee(t)))
	case t.Name() == structName:
		return w.declareStruct(t)
	default:
		w.failf("the type '%s' has no binary form here", t)
		return 0
	}
}

// afterMember returns the text that follows a member's type. A type keeps its layout only in its text.
func afterMember(text string, member *ir.Type) string {
	_, rest, _ := strings.Cut(text, member.String())
	return rest
}

func (w *writer) withStride(array *ir.Type, id uint32) uint32 {
	digits := strings.TrimPrefix(afterMember(array.String(), spirv.MemberType(array, 0)), ", stride=")
	stride, err := strconv.ParseUint(strings.TrimSuffix(digits, ">"), 10, 32)
	if err == nil {
		w.annotations.add(opDecorate, id, decorationArrayStride, uint32(stride))
	}
	return id
}

func (w *writer) declareStruct(t *ir.Type) uint32 {
	var members []uint32
	for _, member := range t.Params() {
		members = append(members, w.typeID(member.Type()))
	}
	id := w.declare(opTypeStruct, members...)
	_, rest, hasMembers := strings.Cut(t.String(), "(")
	if !hasMembers {
		w.failf("the type '%s' refers to itself", t)
	}
	for i, member := range t.Params() {
		rest = afterMember(rest, member.Type())
		list, isDecorated := strings.CutPrefix(rest, " [")
		if !isDecorated {
			continue
		}
		list, rest, _ = strings.Cut(list, "]")
		for word := range strings.SplitSeq(list, ", ") {
			offset, err := strconv.ParseUint(word, 10, 32)
			if err == nil {
				w.annotations.add(opMemberDecorate, id, uint32(i), decorationOffset, uint32(offset))
			} else {
				w.annotations.add(opMemberDecorate, id, uint32(i), w.number(typeDecorations, word))
			}
		}
	}
	for word := range strings.FieldsFuncSeq(rest, func(c rune) bool { return strings.ContainsRune("), >", c) }) {
		w.blocks[id] = w.blocks[id] || strings.HasSuffix(word, "Block")
		w.annotations.add(opDecorate, id, w.number(typeDecorations, word))
	}
	return id
}

// constant is a scalar with its bits.
type constant struct {
	typ  *ir.Type
	bits uint64
}

func (w *writer) scalar(t *ir.Type, bits uint64) uint32 {
	if id := w.constants[constant{t, bits}]; id != 0 {
		return id
	}
	typeID, id := w.typeID(t), w.newID()
	w.constants[constant{t, bits}] = id
	switch {
	case t == ir.I1 && bits != 0:
		w.declarations.add(opConstantTrue, typeID, id)
	case t == ir.I1:
		w.declarations.add(opConstantFalse, typeID, id)
	case t.Width() > 32:
		w.declarations.add(opConstant, typeID, id, uint32(bits), uint32(bits>>32))
	case t.Signedness() == ir.Signed:
		w.declarations.add(opConstant, typeID, id, uint32(t.Scalar().Signed(bits)))
	default:
		w.declarations.add(opConstant, typeID, id, uint32(bits))
	}
	return id
}

func (w *writer) constant(op *ir.Op) uint32 {
	const maxMembers = 1<<16 - 4 // the length of an instruction has 16 bits
	elements := op.Attr(0).Elements()
	if elements == nil {
		return w.scalar(op.Type(), op.Attr(0).Bits())
	}
	if elements.Len() > maxMembers {
		w.failf("a constant may have %d elements, and this has %d", maxMembers, elements.Len())
		return 0
	}
	members := make([]uint32, elements.Len())
	for i := range members {
		members[i] = w.scalar(elements.Type().Elem(), elements.Bits(i))
	}
	typeID, id := w.typeID(op.Type()), w.newID()
	w.declarations.add(opConstantComposite, slices.Insert(members, 0, typeID, id)...)
	return id
}
