// Package flatbuffer is the codec for the `.tosa` files of Arm's serialization library.
// It reads versions 0.80, 1.0 and 1.1, and writes 1.0 and 1.1.
//
// A file is a list of regions of blocks. A block declares tensors and shapes by name, and lists the
// operators between them. The tables of types and operators drive both reading and writing.
package flatbuffer

const (
	identifier = "TOSA"
	// mainName is the name of the region and the block at which a graph is entered.
	mainName = "main"
	// dataAlignment is what the address and the length of a constant's data are multiples of.
	dataAlignment = 8
	// unknownSize stands for a size that is only known at run time.
	unknownSize = -1
)

// The fields of the root table. Each list of fields ends with their count.
const (
	graphVersion = iota
	graphRegions
	_ // the release of the library that wrote the file
	graphCompatibility
	graphFields
)

const (
	versionMajor = iota
	versionMinor
	versionPatch
	versionDraft
)

// compatibilityFeatures has a bit for each feature that a reader must know.
const compatibilityFeatures = 1

const (
	microScalingFeature = 1 << 1
	unsignedCastFeature = 1 << 2
)

const (
	regionName = iota
	regionBlocks
	regionFields
)

const (
	blockName = iota
	blockOperators
	blockTensors
	blockInputs
	blockOutputs
	blockShapes
	blockFields
)

const (
	operatorNumber = iota
	operatorAttributeTag
	operatorAttribute
	operatorInputs
	operatorOutputs
	operatorLocation
	operatorFields
)

const locationText = 0

const (
	tensorName = iota
	tensorSizes
	tensorType
	tensorData
	tensorIsVariable
	tensorIsUnranked
	tensorVariableName
	tensorDataOffset // with tensorDataSize: data that lies behind the flatbuffer, in a file of over 2 GB
	tensorDataSize
	tensorScaleType
	_ // the four fields that hold the scales
	_
	_
	_
	tensorFields
)

const (
	shapeName = iota
	shapeRank
	shapeData
	shapeFields
)
