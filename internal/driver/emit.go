package driver

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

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
	if j.Emit != nil {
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
	options.NoProperties, options.BytePerBoolean = out.NoProperties, out.Release > release.Current
	return options
}
