package driver

import (
	"fmt"
	"strings"

	"tosa-opt/internal/printer"
	"tosa-opt/internal/support/diag"
)

// verifyRoundTrips tests that a part is the same once it has been written and read back, in each form.
// The generic form of the part's own release is compared, since an upgrade is free to order the
// constants that it makes.
func (in Input) verifyRoundTrips(part diag.Part, unit Unit) error {
	generic := Job{Input: in, Print: printer.Options{Generic: true}}
	reference, own, err := generic.serialized(part.Source, unit)
	if err != nil {
		return err
	}
	generic.Release, generic.Syntax = own, own
	for _, form := range []struct {
		name string
		Job
	}{
		{"custom form", Job{Input: in}},
		{"generic form", Job{Input: in, Print: generic.Print}},
		{"bytecode", Job{Input: in, Syntax: own, Emit: Bytecode}},
	} {
		file, _, err := form.serialized(part.Source, unit)
		if err != nil && form.Emit != nil {
			continue // what bytecode cannot hold is refused, not changed
		}
		if err == nil {
			err = generic.requireReadsAs(file, reference)
		}
		if err != nil {
			return diag.Errorf(diag.At(part.Start),
				"roundtrip testing: the module does not read back from its %s", form.name).
				Notef(diag.NoPos, "%v", err)
		}
	}
	return nil
}

// requireReadsAs fails unless j turns a file into the wanted text.
func (j Job) requireReadsAs(file, want string) error {
	source := &diag.Source{Text: file}
	unit, err := j.Read(source.Whole())
	if err != nil {
		return err
	}
	got, _, err := j.serialized(source, unit)
	if err != nil {
		return err
	}
	return firstDifference(want, got)
}

func firstDifference(before, after string) error {
	// With its end marked, neither text can be just the beginning of the other.
	want, got := strings.Split(before+"(the end)", "\n"), strings.Split(after+"(the end)", "\n")
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			return fmt.Errorf("`%s` has become `%s`", strings.TrimSpace(want[i]), strings.TrimSpace(got[i]))
		}
	}
	return nil
}
