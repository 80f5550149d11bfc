package spirv

import (
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const (
	arrayName        = "spirv.array"
	runtimeArrayName = "spirv.rtarray"
	pointerName      = "spirv.ptr"
	structName       = "spirv.struct"
)

// FunctionStorage is the storage class of a function's own variables.
const FunctionStorage = "Function"

// StorageClass is the attribute that says in which memory a variable or a memref lives.
var StorageClass = syntax.DefineEnum("spirv.storage_class", "valid SPIR-V StorageClass", strings.Fields(
	`UniformConstant Input Uniform Output Workgroup CrossWorkgroup Private Function Generic PushConstant AtomicCounter Image
	StorageBuffer CallableDataKHR IncomingCallableDataKHR RayPayloadKHR HitAttributeKHR IncomingRayPayloadKHR ShaderRecordBufferKHR
	PhysicalStorageBuffer TaskPayloadWorkgroupEXT CodeSectionINTEL DeviceOnlyINTEL HostOnlyINTEL`)...)

// storageClasses describes the storage classes that are not free for all to use.
var storageClasses = map[string]struct {
	needs             []string
	access8, access16 string // the capabilities for narrow numbers in it
	laidOut           bool   // its arrays and structs state their strides and offsets
}{
	"Input":         {nil, "", "StorageInputOutput16", false},
	"Output":        {[]string{Shader}, "", "StorageInputOutput16", false},
	"Private":       {[]string{Shader}, "", "", false},
	"Generic":       {[]string{"GenericPointer"}, "", "", false},
	"AtomicCounter": {[]string{"AtomicStorage"}, "", "", false},
	"Uniform":       {[]string{Shader}, "StorageUniform8BitAccess", "StorageUniform16", true},
	"PushConstant":  {[]string{Shader}, "StoragePushConstant8", "StoragePushConstant16", true},
	"StorageBuffer": {[]string{Shader, "SPV_KHR_storage_buffer_storage_class"},
		"StorageBuffer8BitAccess", "StorageBuffer16BitAccess", true},
	"PhysicalStorageBuffer": {[]string{"PhysicalStorageBufferAddresses"}, "", "", true},
}

// IsLaidOut reports whether arrays and structs in a storage class must state their strides and offsets.
func IsLaidOut(storage string) bool { return storageClasses[storage].laidOut }

// IsScalar reports whether t is a boolean, or a number of a width that SPIR-V has.
func IsScalar(t *ir.Type) bool { return t == ir.I1 || isInteger(t) || isFloat(t) || t == ir.BF16 }

func isInteger(t *ir.Type) bool {
	return t.IsInteger() && (t.Width() == 32 || t.Width() == 8 || t.Width() == 16 || t.Width() == 64)
}

func isFloat(t *ir.Type) bool { return t == ir.F32 || t == ir.F16 || t == ir.F64 }

// HasVectorShape reports whether t is a vector of a length that SPIR-V has.
func HasVectorShape(t *ir.Type) bool {
	if !t.IsVector() || t.Rank() != 1 || t.IsScalable() {
		return false
	}
	length := t.Dim(0)
	return length >= 2 && length <= 4 || length == 8 || length == 16
}

// IsType reports whether t is a type of SPIR-V.
func IsType(t *ir.Type) bool {
	return IsScalar(t) || HasVectorShape(t) && IsScalar(t.Elem()) || strings.HasPrefix(t.Name(), "spirv.")
}

// Array returns the type of count elements. A stride, in bytes, of 0 is not stated.
func Array(elem *ir.Type, count, stride int64) *ir.Type {
	body := "<" + strconv.FormatInt(count, 10) + " x " + elem.String() + strideText(stride) + ">"
	return ir.NewDialectType(arrayName, body, elem.Storage(), ir.TypeOf(elem), ir.Int(ir.I64, count))
}

// RuntimeArray is Array without a count.
func RuntimeArray(elem *ir.Type, stride int64) *ir.Type {
	return ir.NewDialectType(runtimeArrayName, "<"+elem.String()+strideText(stride)+">", nil, ir.TypeOf(elem))
}

func strideText(stride int64) string {
	if stride == 0 {
		return ""
	}
	return ", stride=" + strconv.FormatInt(stride, 10)
}

// ArrayOf returns the element type and the length of t, if it is an array.
func ArrayOf(t *ir.Type) (elem *ir.Type, count int64, ok bool) {
	if t.Name() != arrayName {
		return nil, 0, false
	}
	return t.Params()[0].Type(), t.Params()[1].Int(), true
}

// Pointer returns the type of a pointer into a storage class.
func Pointer(pointee *ir.Type, storage string) *ir.Type {
	return ir.NewDialectType(pointerName, "<"+pointee.String()+", "+storage+">",
		pointee.Storage(), ir.TypeOf(pointee), ir.String(storage))
}

// Pointee returns what a pointer type points to.
func Pointee(pointer *ir.Type) *ir.Type { return pointer.Params()[0].Type() }

// StorageOf returns the storage class of a pointer type.
func StorageOf(pointer *ir.Type) string { return pointer.Params()[1].Str() }

// Pair returns the struct of two members of one type.
func Pair(member *ir.Type) *ir.Type {
	return newStruct("<("+member.String()+", "+member.String()+")>", ir.TypeOf(member), ir.TypeOf(member))
}

// newStruct gives a struct the Storage of its members, as an array and a pointer have, if they are all alike.
func newStruct(body string, members ...*ir.Attr) *ir.Type {
	var storage *ir.Type
	if len(slices.Compact(slices.Clone(members))) == 1 {
		storage = members[0].Type().Storage()
	}
	return ir.NewDialectType(structName, body, storage, members...)
}

// Block returns the struct that wraps the contents of a buffer in a storage class.
func Block(contents *ir.Type, storage string) *ir.Type {
	offset := ""
	if IsLaidOut(storage) {
		offset = " [0]"
	}
	return newStruct("<("+contents.String()+offset+")>", ir.TypeOf(contents))
}

// ShapeOf returns the sizes of a scalar, a vector, or an array or struct whose members are all alike,
// outermost first. For any other type it returns false.
func ShapeOf(t *ir.Type) (shape []int64, ok bool) {
	_, count, isArray := ArrayOf(t)
	switch {
	case t.Kind() != ir.DialectType:
		return t.Shape(), true
	case t.Name() == structName && t.Storage() != t:
		count = int64(len(t.Params()))
	case !isArray:
		return nil, false
	}
	shape, ok = ShapeOf(MemberType(t, 0))
	return append([]int64{count}, shape...), ok
}

// MemberType returns the type of member i of a vector, an array or a struct, or nil if there is none.
func MemberType(t *ir.Type, i int64) *ir.Type {
	elem, count, isArray := ArrayOf(t)
	switch {
	case i < 0:
		return nil
	case isArray && i < count:
		return elem
	case t.IsVector() && i < t.NumElements():
		return t.Elem()
	case t.Name() == runtimeArrayName:
		return t.Params()[0].Type()
	case t.Name() == structName && i < int64(len(t.Params())):
		return t.Params()[i].Type()
	default:
		return nil
	}
}
