package driver

import (
	"tosa-opt/internal/diag"
	_ "tosa-opt/internal/dialect" // the parser knows only the dialects that are linked in
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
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
	if in.SplitMarker == "" {
		return []diag.Part{source.Whole()}
	}
	return source.Split(in.SplitMarker)
}

// Read parses a part in the syntax of any release, upgrades it and verifies it.
func (in Input) Read(part diag.Part) (Unit, error) {
	module, origin, err := release.Read(part, parser.Options{AllowUnregistered: in.AllowUnregistered}, in.Release)
	if err != nil {
		return Unit{}, err
	}
	return Unit{Module: module, Waiver: origin.Waiver(), origin: origin}, nil
}
