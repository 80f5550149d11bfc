package driver

import (
	"io"
	"strings"

	"tosa-opt/internal/bytecode"
	"tosa-opt/internal/diag"
	"tosa-opt/internal/flatbuffer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
)

// codec is a format of files: how its bytes become a module.
type codec struct {
	Format
	// A binary format is known by the magic bytes at an offset.
	offset int
	magic  string
	read   func(diag.Part, Input, *release.Reading) (*ir.Op, error)
}

var textCodec = codec{Format: textFormat, read: readText}

var binaryCodecs = []codec{
	{Format: bytecodeFormat, offset: 0, magic: bytecode.Magic, read: readBytecode},
	// A flatbuffer opens with a small number of four bytes, whose last is a zero that no text has.
	{Format: flatbufferFormat, offset: 3, magic: "\x00TOSA", read: readFlatbuffer},
	{offset: 3, magic: "\x00TFL3", read: refuseTFLite},
}

func codecOf(source *diag.Source) *codec {
	for i, c := range binaryCodecs {
		if len(source.Text) > c.offset && strings.HasPrefix(source.Text[c.offset:], c.magic) {
			return &binaryCodecs[i]
		}
	}
	return &textCodec
}

func refuseTFLite(diag.Part, Input, *release.Reading) (*ir.Op, error) {
	return nil, diag.Errorf(diag.NoPos, "this is a TFLite flatbuffer: export it to TOSA first").
		Notef(diag.NoPos, "run `tosa-converter-for-tflite model.tflite --bytecode -o model.mlirbc` or `iree-import-tflite model.tflite -o model.mlirbc`").
		Notef(diag.NoPos, `or, in TensorFlow 2.18, tf.mlir.experimental.tflite_to_tosa_bytecode("model.tflite", "model.mlirbc")`)
}

func readText(part diag.Part, in Input, reading *release.Reading) (*ir.Op, error) {
	return parser.Parse(part, parser.Options{
		AllowUnregistered: in.AllowUnregistered, TightTypes: in.tightTypes, Lookup: reading.Lookup, OtherSyntax: reading.OtherSyntax,
	})
}

func readBytecode(part diag.Part, in Input, reading *release.Reading) (*ir.Op, error) {
	return bytecode.Read(part.Source, reading, bytecode.Options{SkipFilePlaces: in.printsNoLocations, AllowUnregistered: in.AllowUnregistered})
}

func readFlatbuffer(part diag.Part, _ Input, reading *release.Reading) (*ir.Op, error) {
	return flatbuffer.Read(part.Source, reading)
}

func writeText(j *Job, source *diag.Source, out *outcome) error {
	options := j.Print
	options.Source, options.NoProperties, options.Unwrapped = source, out.NoProperties, out.unwrapped
	if err := printer.Print(j.Output, out.Module, options); err != nil || options.LocalScope {
		return err
	}
	_, err := io.WriteString(j.Output, "\n")
	return err
}
