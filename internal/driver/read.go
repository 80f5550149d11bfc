package driver

import (
	"tosa-opt/internal/diag"
	_ "tosa-opt/internal/dialect" // the parser knows only the dialects that are linked in
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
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

	printsNoLocations, onlyWritesBack bool
}

// Unit is a part that has been read and verified.
type Unit struct {
	Module *ir.Op
	// Waiver must be given to any later verification of the module.
	Waiver ir.Waiver
	origin *release.Origin
}

// Parts cuts a source as the input asks.
func (in Input) Parts(source *diag.Source) []diag.Part {
	if in.SplitMarker == "" || codecOf(source) != &textCodec {
		return []diag.Part{source.Whole()}
	}
	return source.Split(in.SplitMarker)
}

// Read decodes a part in any format and of any release, upgrades it and verifies it.
func (in Input) Read(part diag.Part) (Unit, error) {
	reading := &release.Reading{Given: in.Release, OnlyWrittenBack: in.onlyWritesBack}
	module, err := codecOf(part.Source).read(part, in, reading)
	if err != nil {
		return Unit{}, err
	}
	if in.OnDecoded != nil {
		in.OnDecoded(module)
	}
	origin, err := reading.Upgrade(module)
	if err != nil {
		return Unit{}, err
	}
	return Unit{Module: module, Waiver: origin.Waiver(), origin: origin}, nil
}
