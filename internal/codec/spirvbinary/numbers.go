package spirvbinary

import (
	"strconv"
	"strings"
	"sync"
)

// The opcodes that the writer names.
const (
	opName              = 5
	opExtension         = 10
	opExtInstImport     = 11
	opExtInst           = 12
	opMemoryModel       = 14
	opEntryPoint        = 15
	opExecutionMode     = 16
	opCapability        = 17
	opTypeVoid          = 19
	opTypeBool          = 20
	opTypeInt           = 21
	opTypeFloat         = 22
	opTypeVector        = 23
	opTypeArray         = 28
	opTypeRuntimeArray  = 29
	opTypeStruct        = 30
	opTypePointer       = 32
	opTypeFunction      = 33
	opConstantTrue      = 41
	opConstantFalse     = 42
	opConstant          = 43
	opConstantComposite = 44
	opFunction          = 54
	opFunctionParameter = 55
	opFunctionEnd       = 56
	opFunctionCall      = 57
	opVariable          = 59
	opDecorate          = 71
	opMemberDecorate    = 72
	opPhi               = 245
	opLoopMerge         = 246
	opSelectionMerge    = 247
	opLabel             = 248
	opBranch            = 249
	opBranchConditional = 250
)

// The decorations that the writer names.
const (
	decorationBlock       = 2
	decorationArrayStride = 6
	decorationOffset      = 35
)

// numbering gives the names of one enumeration of SPIR-V their numbers.
type numbering struct {
	noun    string
	numbers func() map[string]uint32
}

// numbered reads a list of names. Each has the number after that of the one before, unless a number precedes it.
func numbered(noun, list string) numbering {
	return numbering{noun, sync.OnceValue(func() map[string]uint32 {
		numbers, next := map[string]uint32{}, uint32(0)
		for word := range strings.FieldsSeq(list) {
			n, err := strconv.ParseUint(word, 10, 32)
			if err == nil {
				next = uint32(n)
				continue
			}
			numbers[word] = next
			next++
		}
		return numbers
	})}
}

var (
	// instructions are the regular ones: their words are the type and the id of any result, and then the operands.
	instructions = numbered("instruction", `61 Load Store 65 AccessChain 80 CompositeConstruct CompositeExtract
		109 ConvertFToU ConvertFToS ConvertSToF ConvertUToF UConvert SConvert FConvert 124 Bitcast
		126 SNegate FNegate IAdd FAdd ISub FSub IMul FMul UDiv SDiv FDiv UMod 140 FRem 149 IAddCarry ISubBorrow
		UMulExtended SMulExtended 156 IsNan IsInf IsFinite 162 Ordered Unordered LogicalEqual LogicalNotEqual
		LogicalOr LogicalAnd LogicalNot Select IEqual INotEqual UGreaterThan SGreaterThan UGreaterThanEqual
		SGreaterThanEqual ULessThan SLessThan ULessThanEqual SLessThanEqual FOrdEqual FUnordEqual FOrdNotEqual
		FUnordNotEqual FOrdLessThan FUnordLessThan FOrdGreaterThan FUnordGreaterThan FOrdLessThanEqual
		FUnordLessThanEqual FOrdGreaterThanEqual FUnordGreaterThanEqual 194 ShiftRightLogical ShiftRightArithmetic
		ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd Not 205 BitCount 253 Return ReturnValue`)
	glslInstructions = numbered("instruction of GLSL", `2 RoundEven 4 FAbs SAbs 8 Floor Ceil 13 Sin Cos Tan Asin Acos
		Atan Sinh Cosh Tanh Asinh Acosh Atanh 26 Pow Exp Log Exp2 31 Sqrt InverseSqrt 37 FMin UMin SMin FMax UMax SMax
		50 Fma 75 FindUMsb`)
	openCLInstructions = numbered("instruction of OpenCL", `acos acosh 3 asin asinh 6 atan atan2 atanh 12 ceil
		14 cos cosh 18 erf exp 23 fabs 25 floor fma fmax fmin 37 log 48 pow 53 rint 55 round rsqrt sin 59 sinh
		61 sqrt tan tanh 141 s_abs 156 s_max u_max s_min u_min`)

	capabilities = numbered("capability", `Matrix Shader Geometry Tessellation Addresses Linkage Kernel Vector16
		Float16Buffer Float16 Float64 Int64 Int64Atomics 18 Groups 22 Int16 38 GenericPointer Int8 61 GroupNonUniform
		GroupNonUniformVote GroupNonUniformArithmetic GroupNonUniformBallot GroupNonUniformShuffle
		4433 StorageBuffer16BitAccess StorageUniform16 StoragePushConstant16 StorageInputOutput16
		4441 VariablePointersStorageBuffer VariablePointers
		4448 StorageBuffer8BitAccess UniformAndStorageBuffer8BitAccess StoragePushConstant8
		4464 DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ
		5345 VulkanMemoryModel VulkanMemoryModelDeviceScope PhysicalStorageBufferAddresses`)
	addressingModels = numbered("addressing model", "Logical Physical32 Physical64 5348 PhysicalStorageBuffer64")
	memoryModels     = numbered("memory model", "Simple GLSL450 OpenCL Vulkan")
	executionModels  = numbered("execution model",
		"Vertex TessellationControl TessellationEvaluation Geometry Fragment GLCompute Kernel")
	executionModes = numbered("execution mode", `7 OriginUpperLeft OriginLowerLeft 17 LocalSize LocalSizeHint
		31 ContractionOff 4459 DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve RoundingModeRTE
		RoundingModeRTZ`)
	storageClasses = numbered("storage class", `UniformConstant Input Uniform Output Workgroup CrossWorkgroup Private
		Function Generic PushConstant AtomicCounter Image StorageBuffer 5349 PhysicalStorageBuffer`)
	builtIns = numbered("built-in variable", `24 NumWorkgroups WorkgroupSize WorkgroupId LocalInvocationId
		GlobalInvocationId LocalInvocationIndex 36 SubgroupSize 38 NumSubgroups 40 SubgroupId
		SubgroupLocalInvocationId`)
	functionControls  = numbered("function control", "None Inline DontInline 4 Pure 8 Const")
	selectionControls = numbered("selection control", "None Flatten DontFlatten")
	loopControls      = numbered("loop control", "None Unroll DontUnroll")
	memoryAccesses    = numbered("memory access", "None Volatile Aligned 4 Nontemporal")
	roundingModes     = numbered("rounding mode", "RTE RTZ RTP RTN")

	// These go by the names of their attributes. There is a table for each kind of value.
	unitDecorations = numbered("decoration", `relaxed_precision 19 restrict aliased volatile 23 coherent
		non_writable non_readable 42 no_contraction 4469 no_signed_wrap no_unsigned_wrap`)
	integerDecorations = numbered("integer decoration", "30 location 33 binding descriptor_set")
	stringDecorations  = numbered("string decoration", "11 built_in")
	enumDecorations    = numbered("enum decoration", "39 fp_rounding_mode")

	// typeDecorations go by the names that a struct type spells.
	typeDecorations = numbered("decoration", `RelaxedPrecision 2 Block BufferBlock 19 Restrict Aliased Volatile
		23 Coherent NonWritable NonReadable`)
)
