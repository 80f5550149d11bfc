package driver

import (
	"io"
	"strings"

	"tosa-opt/internal/codec/bytecode"
	"tosa-opt/internal/codec/flatbuffer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// Format is a format of files, and its codec.
type Format struct {
	// Name is what follows --emit- in the flag of a binary format, and EmitHelp the help of that flag.
	Name, EmitHelp   string
	Title, Extension string
	// Version, if set, tells the version of a file that has been read.
	Version func(*diag.Source) string

	// A binary format is known by the magic bytes at an offset.
	offset int
	magic  string
	read   func(diag.Part, Input, *release.Reading) (*ir.Op, error)
	// releaseFor returns the release to write a module for, if no flag names one.
	// It is nil for a format that is the same in every release.
	releaseFor func(own release.Release) release.Release
	// encode fails with each operation that a binary format cannot hold, before any byte is written.
	encode func(*diag.Source, release.Output) (io.WriterTo, error)
}

// The formats that can be read and written.
var (
	Text     = &Format{Name: "text", Title: "MLIR text", Extension: ".mlir", read: readText}
	Bytecode = &Format{
		Name: "bytecode", EmitHelp: "Write MLIR bytecode, for LLVM 22 or the input's later release, unless --syntax is given",
		Title: "MLIR bytecode", Extension: ".mlirbc", Version: bytecode.Version,
		magic: bytecode.Magic, read: readBytecode, encode: bytecode.Encode,
		releaseFor: func(own release.Release) release.Release { return max(own, release.Default) },
	}
	Flatbuffer = &Format{
		Name: "flatbuffer", EmitHelp: "Write the entry function as a TOSA flatbuffer, of version 1.0 or 1.1",
		Title: "TOSA flatbuffer", Extension: ".tosa", Version: flatbuffer.Version,
		// A flatbuffer opens with a small number of four bytes, whose last is a zero that no text has.
		offset: 3, magic: "\x00TOSA", read: readFlatbuffer, encode: flatbuffer.Encode,
		releaseFor: func(release.Release) release.Release {
			return release.Newest
		}, // the version follows from the operators
	}
	BinaryFormats = []*Format{Bytecode, Flatbuffer}
)

// tflite is told apart only for the sake of its error.
var tflite = &Format{offset: 3, magic: "\x00TFL3", read: refuseTFLite}

// FormatOf returns the format of a file.
func FormatOf(source *diag.Source) *Format {
	for _, f := range append([]*Format{tflite}, BinaryFormats...) {
		if len(source.Text) > f.offset && strings.HasPrefix(source.Text[f.offset:], f.magic) {
			return f
		}
	}
	return Text
}

func refuseTFLite(diag.Part, Input, *release.Reading) (*ir.Op, error) {
	return nil, diag.Errorf(diag.NoPos, "this is a TFLite flatbuffer: export it to TOSA first").
		Notef(diag.NoPos, "run `tosa-converter-for-tflite model.tflite --bytecode -o model.mlirbc` or `iree-import-tflite model.tflite -o model.mlirbc`").
		Notef(diag.NoPos, `or, in TensorFlow 2.18, tf.mlir.experimental.tflite_to_tosa_bytecode("model.tflite", "model.mlirbc")`)
}

func readText(part diag.Part, in Input, reading *release.Reading) (*ir.Op, error) {
	return parser.Parse(part, parser.Options{
		AllowUnregistered: in.AllowUnregistered, Lookup: reading.Lookup, OtherSyntax: reading.OtherSyntax,
		Outline: in.outline,
	})
}

func readBytecode(part diag.Part, in Input, reading *release.Reading) (*ir.Op, error) {
	return bytecode.Read(part.Source, reading, bytecode.Options{
		SkipFilePlaces: in.printsNoLocations, AllowUnregistered: in.AllowUnregistered,
	})
}

func readFlatbuffer(part diag.Part, _ Input, reading *release.Reading) (*ir.Op, error) {
	return flatbuffer.Read(part.Source, reading)
}
