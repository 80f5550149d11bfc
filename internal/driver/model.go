package driver

import (
	"cmp"
	"fmt"
	"io"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// Model is a unit and its file, for the commands that run no passes, but study a module or write edited copies of it.
type Model struct {
	Unit
	Source *diag.Source
}

// Open reads a part, or reports why it cannot.
func (j *Job) Open(part diag.Part) (Model, error) {
	unit, err := j.Read(part)
	return Model{unit, part.Source}, j.Report(part.Source, err)
}

// Copy returns the model with a module of its own.
func (m Model) Copy() Model {
	m.Module = new(ir.Builder).Clone(m.Module, ir.Mapping{})
	return m
}

// Releases returns those whose syntax the model has. The last is the one that it is written for when none is asked for.
func (m Model) Releases() (first, last release.Release) { return m.origin.Releases(m.Module) }

// Serialized is a model in the release and the format that a job writes.
type Serialized struct {
	release.Output
	// Write may be called once.
	Write func(io.Writer) error
}

// Serialize fails with each operation that the job's release or format cannot express. The model stays as it is.
func (j *Job) Serialize(m Model) (Serialized, error) {
	var out outcome
	err := j.spell(m.Source, m.Copy().Unit, &out)
	return Serialized{out.Output, func(output io.Writer) error {
		writer := *j
		writer.Output = output
		return writer.write(m.Source, &out)
	}}, err
}

// Save writes a model, or reports why it cannot.
func (j *Job) Save(m Model, output io.Writer) error {
	serialized, err := j.Serialize(m)
	if err != nil {
		return j.Report(m.Source, err)
	}
	if serialized.Notice != "" {
		fmt.Fprintln(j.Stderr, "tosa-opt:", serialized.Notice)
	}
	return serialized.Write(output)
}

// WithFormatOf returns the job, made to write the format and the release of a model unless it has been
// asked for others.
// A format that can only be read is answered in text.
func (j *Job) WithFormatOf(m Model) (*Job, *Format) {
	like := new(*j)
	own := FormatOf(m.Source)
	if own.encode != nil && j.Emit == nil && j.Syntax == 0 && !j.Print.Generic {
		like.Emit = own
		if own == Bytecode {
			_, like.Syntax = m.Releases()
		}
	}
	return like, cmp.Or(like.Emit, Text)
}
