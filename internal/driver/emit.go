package driver

import (
	"cmp"
	"io"
	"strings"

	"tosa-opt/internal/codec/flatbuffer"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// spell makes the result of a part ready to be written.
func (j *Job) spell(source *diag.Source, unit Unit, out *outcome) error {
	target, style := j.Syntax, release.CustomText
	if j.Print.Generic {
		style = release.GenericText
	}
	if j.Emit != nil && j.Emit.releaseFor == nil {
		encoded, err := j.Emit.encode(source, release.Output{Module: unit.Module})
		if err == nil {
			out.Module, out.encoded = unit.Module, encoded
		}
		return err
	}
	if j.Emit != nil {
		target = cmp.Or(target, j.Emit.releaseFor(unit.origin.Release()))
		style = release.Binary
	}
	var encoded io.WriterTo
	output, err := j.convert(unit, target, style)
	if err == nil && j.Emit != nil {
		encoded, err = j.Emit.encode(source, output)
		if j.Emit == Flatbuffer && err == nil {
			output.Notice = flatbuffer.Notice(output.Module)
		}
	}
	if err == nil {
		out.Output, out.encoded = output, encoded
	}
	return err
}

// serialized returns the file that j makes of a unit, and its release. The unit stays as it is.
func (j Job) serialized(source *diag.Source, unit Unit) (string, release.Release, error) {
	result, err := j.Serialize(Model{unit, source})
	if err != nil {
		return "", 0, err
	}
	var file strings.Builder
	err = result.Write(&file)
	return file.String(), result.Release, err
}

func (j *Job) write(source *diag.Source, out *outcome) error {
	if out.encoded != nil {
		_, err := out.encoded.WriteTo(j.Output)
		return err
	}
	options := printing(out.Output, j.Print)
	options.Source, options.Unwrapped = source, out.unwrapped
	if err := printer.Print(j.Output, out.Module, options); err != nil || options.LocalScope {
		return err
	}
	_, err := io.WriteString(j.Output, "\n")
	return err
}

// printing adds to the options what the release of an output asks of the printer.
func printing(out release.Output, options printer.Options) printer.Options {
	options.NoProperties = out.NoProperties
	options.BytePerBoolean = out.BytePerBoolean
	return options
}
