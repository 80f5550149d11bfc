package driver

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"tosa-opt/internal/bytecode"
	"tosa-opt/internal/diag"
	"tosa-opt/internal/flatbuffer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
)

// BinaryFormat is a format that a job can write in place of text.
type BinaryFormat struct {
	// Name is what follows --emit- in its flag, and Summary the help of that flag.
	Name, Summary string
	// encode fails with each operation that the format cannot hold, before any byte is written.
	encode func(*diag.Source, release.Output) (io.WriterTo, error)
}

// BinaryFormats lists the formats that can be written.
var BinaryFormats = []BinaryFormat{
	{Name: "bytecode", Summary: "Write MLIR bytecode, for LLVM 22 unless --syntax is given", encode: bytecode.Encode},
	{Name: "flatbuffer", Summary: "Write the entry function as a TOSA flatbuffer, of version 1.0 or 1.1", encode: flatbuffer.Encode},
}

// spell makes the result of a part ready to be written.
func (j *Job) spell(source *diag.Source, unit Unit, out *outcome) error {
	target, generic := j.Syntax, j.Print.Generic
	if j.Emit != nil {
		target, generic = cmp.Or(target, release.Current), true
		if target > release.Current {
			return fmt.Errorf("--syntax=%s is a spelling of text, which --emit-%s cannot use", target, j.Emit.Name)
		}
	}
	output, err := j.convert(unit, target, generic)
	if err == nil && j.Emit != nil {
		out.encoded, err = j.Emit.encode(source, output)
	}
	if err == nil {
		out.Output = output
	}
	return err
}

// rewritten reads a part afresh, gives its module to edit if that is set, and returns the file that j makes of it, and its release.
func (j Job) rewritten(part diag.Part, edit func(module *ir.Op)) (string, release.Release, error) {
	unit, err := j.Read(part)
	if err != nil {
		return "", 0, err
	}
	if edit != nil {
		edit(unit.Module)
	}
	var out outcome
	var file strings.Builder
	j.Output = &file
	if err = j.spell(part.Source, unit, &out); err == nil {
		err = j.write(part.Source, &out)
	}
	return file.String(), out.Release, err
}

func (j *Job) write(source *diag.Source, out *outcome) error {
	if j.Emit == nil {
		return writeText(j, source, out)
	}
	_, err := out.encoded.WriteTo(j.Output)
	return err
}
