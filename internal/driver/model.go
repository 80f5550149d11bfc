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

// Spelled is a model in the release and the format that a job writes.
type Spelled struct {
	release.Output
	// Write may be called once.
	Write func(io.Writer) error
}

// Spell fails with each operation that the job's release or format cannot express. The model stays as it is.
func (j *Job) Spell(m Model) (Spelled, error) {
	var out outcome
	err := j.spell(m.Source, m.Copy().Unit, &out)
	return Spelled{out.Output, func(output io.Writer) error {
		writer := *j
		writer.Output = output
		return writer.write(m.Source, &out)
	}}, err
}

// Save writes a model, or reports why it cannot.
func (j *Job) Save(m Model, output io.Writer) error {
	spelled, err := j.Spell(m)
	if err != nil {
		return j.Report(m.Source, err)
	}
	if spelled.Notice != "" {
		fmt.Fprintln(j.Stderr, "tosa-opt:", spelled.Notice)
	}
	return spelled.Write(output)
}

// Like returns the job, made to write the format and the release of a model unless it has been asked for others.
func (j *Job) Like(m Model) (like *Job, format *Format) {
	like = new(*j)
	if own := FormatOf(m.Source); own != Text && j.Emit == nil && j.Syntax == 0 && !j.Print.Generic {
		if like.Emit = own; own == Bytecode {
			_, like.Syntax = m.Releases()
		}
	}
	return like, cmp.Or(like.Emit, Text)
}
