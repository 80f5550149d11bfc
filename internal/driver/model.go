package driver

import (
	"fmt"
	"io"
	"slices"

	"tosa-opt/internal/bytecode"
	"tosa-opt/internal/diag"
	"tosa-opt/internal/files"
	"tosa-opt/internal/flatbuffer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
)

// Format describes a format that can be read.
type Format struct {
	// Name is that of the BinaryFormat which writes it, or "text".
	Name      string
	Title     string
	Extension string
	// Version, if set, tells which kind of the format a file is that has been read.
	Version func(*diag.Source) string
}

var (
	textFormat       = Format{"text", "MLIR text", ".mlir", nil}
	bytecodeFormat   = Format{"bytecode", "MLIR bytecode", ".mlirbc", bytecode.Version}
	flatbufferFormat = Format{"flatbuffer", "TOSA flatbuffer", ".tosa", flatbuffer.Version}
)

// FormatOf returns the format of a file.
func FormatOf(source *diag.Source) Format { return codecOf(source).Format }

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

// Report is the function of that name for a job.
func (j *Job) Report(source *diag.Source, err error) error {
	return Report(j.Stderr, diag.Renderer{Source: source, Colored: j.Colored}, err)
}

// Report shows the diagnostics in err, and returns ErrReported if there were any. If an input has changed, it returns that error and shows none.
func Report(stderr io.Writer, renderer diag.Renderer, err error) error {
	if err == nil {
		return nil
	}
	if changed := files.CheckInputs(); changed != nil {
		return changed
	}
	for _, d := range diag.List(err) {
		fmt.Fprint(stderr, renderer.Render(d))
	}
	return ErrReported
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
func (j *Job) Like(m Model) (like *Job, format Format) {
	like, format = new(*j), FormatOf(m.Source)
	own := slices.IndexFunc(BinaryFormats, func(f BinaryFormat) bool { return f.Name == format.Name })
	if own >= 0 && j.Emit == nil && j.Syntax == 0 && !j.Print.Generic {
		like.Emit = &BinaryFormats[own]
		if format.Name == bytecodeFormat.Name {
			_, like.Syntax = m.Releases()
		}
	}
	for _, c := range binaryCodecs {
		if like.Emit != nil && c.Name == like.Emit.Name {
			return like, c.Format
		}
	}
	return like, textFormat
}
