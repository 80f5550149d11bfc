package device

import "structs"

// The structures of Vulkan 1.1 that we use, as C lays them out. Fields that stay zero have no name.

// The values of sType.
const (
	applicationType       = 0
	instanceType          = 1
	queueType             = 2
	deviceType            = 3
	submitType            = 4
	allocationType        = 5
	bufferType            = 12
	shaderType            = 16
	stageType             = 18
	computePipelineType   = 29
	pipelineLayoutType    = 30
	setLayoutType         = 32
	descriptorPoolType    = 33
	setAllocationType     = 34
	descriptorWriteType   = 35
	commandPoolType       = 39
	commandAllocationType = 40
	beginType             = 42
	barrierType           = 46
	deviceProperties2Type = 1000059001
	floatControlsType     = 1000197000
)

// Flags, and cases of enumerations.
const (
	version11 = 1<<22 | 1<<12

	enumeratePortability = 1
	computeQueue         = 2
	storageUsage         = 0x20
	storageDescriptor    = 7
	computeShader        = 0x20
	computeBindPoint     = 1

	deviceLocal, hostVisible, hostCoherent = 1, 2, 4
	shaderRead, shaderWrite, hostRead      = 0x20, 0x40, 0x2000
	computeStage, hostStage                = 0x800, 0x4000

	wholeSize = ^uintptr(0)
)

type header struct {
	_    structs.HostLayout
	kind uint32
	next uintptr
}

func headerOf(kind uint32) header { return header{kind: kind} }

type applicationInfo struct {
	header
	_          [3]uintptr
	_          uint32
	apiVersion uint32
}

type instanceInfo struct {
	header
	flags          uint32
	application    uintptr
	_              [2]uintptr
	extensionCount uint32
	extensions     uintptr
}

type extensionProperties struct {
	name [256]byte
	_    uint32
}

type deviceProperties struct {
	_          structs.HostLayout
	apiVersion uint32
	_          [3]uint32
	kind       uint32
	name       [256]byte
	_          [128]uint64 // room for the limits, of which plans need only the guaranteed ones
}

type deviceProperties2 struct {
	header
	_ deviceProperties
}

type floatControlsProperties struct {
	header
	_                          [3]uint32
	signedZeroInfNanPreserve32 uint32
	_                          [13]uint32
}

// features has a boolean for each optional feature.
type features [55]uint32

const robustBufferAccess, shaderInt64 = 0, 40

type queueFamily struct {
	flags uint32
	_     [5]uint32
}

type memoryProperties struct {
	_     structs.HostLayout
	count uint32
	types [32]struct{ flags, _ uint32 }
	_     [33]uint64
}

type queueInfo struct {
	header
	_             uint32
	family, count uint32
	priorities    uintptr
}

type deviceInfo struct {
	header
	_              uint32
	queueCount     uint32
	queues         uintptr
	_              [2]uintptr
	extensionCount uint32
	extensions     uintptr
	features       uintptr
}

type bufferInfo struct {
	header
	_     uint32
	size  uint64
	usage uint32
	_     [2]uint32
	_     uintptr
}

type memoryRequirements struct {
	size, _  uint64
	typeBits uint32
}

type allocationInfo struct {
	header
	size       uint64
	memoryType uint32
}

type shaderInfo struct {
	header
	_          uint32
	size, code uintptr
}

type layoutBinding struct {
	binding, kind, count, stages uint32
	_                            uintptr
}

type setLayoutInfo struct {
	header
	_        uint32
	count    uint32
	bindings uintptr
}

type constantRange struct{ stages, _, size uint32 }

type pipelineLayoutInfo struct {
	header
	_          uint32
	setCount   uint32
	sets       uintptr
	rangeCount uint32
	ranges     uintptr
}

type stageInfo struct {
	header
	_            uint32
	stage        uint32
	module, name uintptr
	_            uintptr
}

type computePipelineInfo struct {
	header
	_      uint32
	stage  stageInfo
	layout handle
	_      [2]uintptr
}

type poolSize struct{ kind, count uint32 }

type descriptorPoolInfo struct {
	header
	_               uint32
	sets, sizeCount uint32
	sizes           uintptr
}

type setAllocationInfo struct {
	header
	pool    handle
	count   uint32
	layouts uintptr
}

type bufferRange struct{ buffer, _, size uintptr }

type descriptorWrite struct {
	header
	set                     handle
	binding, _, count, kind uint32
	_, buffers, _           uintptr
}

type commandPoolInfo struct {
	header
	_, family uint32
}

type commandAllocationInfo struct {
	header
	pool     handle
	_, count uint32
}

type beginInfo struct {
	header
	_ [2]uintptr
}

type memoryBarrier struct {
	header
	from, to uint32
}

type submitInfo struct {
	header
	_        [3]uintptr
	count    uint32
	commands uintptr
	_        [2]uintptr
}
