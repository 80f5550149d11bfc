package driver

import (
	_ "tosa-opt/internal/dialect" // the parser knows only the dialects that are linked in
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// DefaultMarker is the comment that separates the parts of a file.
const DefaultMarker = "// -----"

// Input says how to read a file. Every command that takes IR reads it this way.
type Input struct {
	// SplitMarker, if set, cuts the file into parts that are read on their own.
	SplitMarker       string
	AllowUnregistered bool
	// Release, unless it is zero, is the LLVM release of every part.
	Release release.Release
	// OnDecoded, if set, sees each module as its file spells it, before it is upgraded or verified.
	OnDecoded func(module *ir.Op)
	// outline, if set, is filled as text is read.
	outline *parser.Outline

	// printsNoLocations lets a codec skip those that no message needs.
	printsNoLocations bool
	// writesBack is that of release.Reading.
	writesBack bool
}

// Unit is a part that has been read and verified.
type Unit struct {
	Module *ir.Op
	origin *release.Origin
}

// Parts cuts a source as the input asks.
func (in Input) Parts(source *diag.Source) []diag.Part {
	if in.SplitMarker != "" && FormatOf(source) == Text {
		return source.Split(in.SplitMarker)
	}
	return []diag.Part{source.Whole()}
}

// Read decodes a part in any format and of any release, upgrades it and verifies it.
// If it is invalid, the unit has its module still, but only for messages to quote.
func (in Input) Read(part diag.Part) (Unit, error) {
	reading := &release.Reading{Given: in.Release, WritesBack: in.writesBack}
	module, err := FormatOf(part.Source).read(part, in, reading)
	if err != nil {
		return Unit{}, err
	}
	if trailer := module.Trailer(); trailer != nil && trailer.HasLocations {
		part.AddOrigins(originsIn(module))
	}
	if in.OnDecoded != nil {
		in.OnDecoded(module)
	}
	origin, err := reading.Upgrade(module)
	return Unit{Module: module, origin: origin}, err
}
