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

	// What a job, or a failed first reading, tells the codecs: see bytecode.Options, release.Reading and parser.Options.
	printsNoLocations, onlyWritesBack, tightTypes bool
}

// Unit is a part that has been read and verified.
type Unit struct {
	Module *ir.Op
	// Waiver must be given to any later verification of the module.
	Waiver ir.Waiver
	origin *release.Origin
}

// Parts cuts a source as the input asks, and lets the diagnostics about it tell the origins of its operations.
func (in Input) Parts(source *diag.Source) []diag.Part {
	parts := []diag.Part{source.Whole()}
	if FormatOf(source) != Text {
		return parts
	}
	if in.SplitMarker != "" {
		parts = source.Split(in.SplitMarker)
	}
	source.Origin = in.originsIn(parts)
	return parts
}

// reread returns a part as it is written, for a message about it, or nil if it cannot be decoded.
func (in Input) reread(part diag.Part) *ir.Op {
	module, _ := FormatOf(part.Source).read(part, in, &release.Reading{Given: in.Release})
	return module
}

// Read decodes a part in any format and of any release, upgrades it and verifies it.
func (in Input) Read(part diag.Part) (Unit, error) {
	unit, err := in.read(part)
	if in.tightTypes = err != nil && parser.DiffersInSpacing(err); in.tightTypes {
		return in.read(part)
	}
	return unit, err
}

func (in *Input) read(part diag.Part) (Unit, error) {
	reading := &release.Reading{Given: in.Release}
	if in.onlyWritesBack {
		reading.Again = func() (*release.Origin, *ir.Op) {
			unit, _ := in.read(part) // which has succeeded before
			return unit.origin, unit.Module
		}
	}
	module, err := FormatOf(part.Source).read(part, *in, reading)
	if err != nil {
		return Unit{}, err
	}
	if in.OnDecoded != nil {
		in.OnDecoded(module)
		in.OnDecoded = nil // a second reading has the same operations
	}
	origin, err := reading.Upgrade(module)
	if err != nil {
		return Unit{}, err
	}
	return Unit{Module: module, Waiver: origin.Waiver(), origin: origin}, nil
}
