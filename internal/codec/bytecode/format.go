// Package bytecode is the codec for MLIR's binary format, versions 0 to 6.
//
// A file is a header and then sections: tables of strings, operation names, attributes,
// types, properties and resources, and the operations, which refer to those by index.
// The reader decodes each entry of a table when it is first used. Weights stay slices of
// the input, and the writer hands them on as they are. What has no binary encoding is
// stored as text, which the parser reads.
package bytecode

import "strings"

// Magic is how every file of bytecode begins.
const Magic = "ML\xEFR"

// The versions of the format, each named for what it brought.
const (
	versionOfDialectVersions = 1 + iota
	versionOfNestedSections
	versionOfUseOrders
	versionOfElidedLocations
	versionOfProperties
	versionOfSparseSegments
	newestVersion = versionOfSparseSegments
)

type sectionID uint8

const (
	stringSection sectionID = iota
	dialectSection
	entrySection
	entryOffsetSection
	irSection
	resourceSection
	resourceOffsetSection
	dialectVersionSection
	propertySection
	numSections

	// alignedSection is set in the ID of a section that has padding in front.
	alignedSection = 0x80
	paddingByte    = 0xCB
)

// The bits that say which parts an operation has.
const (
	hasAttrs = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseOrders
	hasProperties
)

// The codes of the builtin attributes.
const (
	listCode = iota
	dictCode
	stringCode
	typedStringCode
	flatSymbolCode
	symbolCode
	typeAttrCode
	unitCode
	integerCode
	floatCode
	callSiteCode
	filePointCode
	fusedCode
	annotatedFusedCode
	namedLocCode
	unknownLocCode
	resourceCode
	denseArrayCode
	denseCode
	denseStringsCode
	sparseCode
	distinctCode
	fileRangeCode
)

// The codes of the builtin types.
const (
	integerTypeCode = iota
	indexCode
	functionCode
	bf16Code
	f16Code
	f32Code
	f64Code
	f80Code
	f128Code
	complexCode
	memRefCode
	memRefInSpaceCode
	noneCode
	tensorCode
	encodedTensorCode
	tupleCode
	unrankedMemRefCode
	unrankedMemRefInSpaceCode
	unrankedTensorCode
	vectorCode
	scalableVectorCode
)

// The codes of the quantized types.
const (
	anyQuantCode = 1 + iota
	anyExpressedQuantCode
	calibratedCode
	perTensorCode
	perAxisCode
	subChannelCode
)

// The kinds of resource.
const (
	blobResource = iota
	boolResource
	stringResource
)

// blobOpening is how a resource that is a blob begins in text.
const blobOpening = `"0x`

const builtinDialect = "builtin"

const distinctOpening = "distinct["

// reachesOutside reports whether the text of an entry names a resource or a distinct attribute.
// MLIR spells each entry on its own, so the text no longer tells which one it means.
func reachesOutside(text string) bool {
	return strings.Contains(text, "dense_resource<") || strings.Contains(text, distinctOpening)
}
