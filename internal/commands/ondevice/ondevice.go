// Package ondevice does the job of tosa-vulkan: it runs a model, or the zip of a compiled one, on a Vulkan device.
package ondevice

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"tosa-opt/internal/commands/runner"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/vulkan"
	"tosa-opt/internal/vulkan/device"
)

// Job is one run of the tool. It takes inputs and gives outputs as `tosa-opt run` does.
type Job struct {
	runner.Session
	Call runner.Call
	// Device is the number of a device, or a part of its name.
	Device      string
	Target      tokernels.Profile
	Check, Time bool
	// MaxTurns bounds the turns of all loops in one run.
	MaxTurns int64

	system *device.System
	device device.Device
}

// DefaultMaxTurns ends an endless loop within minutes: each turn waits for the device.
const DefaultMaxTurns = 1_000_000

// expectedShare is the tolerance of --expected-output. What rounding explains is known only for the interpreter.
const expectedShare = 1e-4

// ListDevices writes a line for each device.
func ListDevices(w io.Writer) error {
	system, err := device.Open()
	if err != nil {
		return err
	}
	defer system.Close()
	for i, d := range system.Devices {
		fmt.Fprintf(w, "%d: %s; %s; Vulkan %s; optional features: %s\n",
			i, d.Name, d.Kind, d.Version, cmp.Or(strings.Join(d.Features, ", "), "none"))
	}
	return nil
}

// Run runs a file.
func (j *Job) Run(source *diag.Source) (err error) {
	var program *vulkan.Program
	if vulkan.IsArchive(source.Text) {
		program, err = j.readArchive(source)
		if err != nil {
			return err
		}
	}
	j.system, err = device.Open()
	if err != nil {
		return err
	}
	defer j.system.Close()
	j.device, err = j.system.Choose(j.Device)
	if err != nil {
		return err
	}
	session, call := j.Session, j.Call
	if session.Tolerance < 0 {
		session.Tolerance = expectedShare
	}
	if program == nil {
		call.Elsewhere = j.runModel
		return session.Run(source, call)
	}
	call.Elsewhere = func(_ interp.Function, args []*interp.Tensor) ([]*interp.Tensor, error) {
		return j.runProgram(program, args)
	}
	return session.RunFunction(&diag.Source{Name: source.Name}, signatureOf(program), call)
}

func (j *Job) readArchive(source *diag.Source) (*vulkan.Program, error) {
	switch {
	case j.Check:
		return nil, errors.New("--check needs the model, since the interpreter cannot run a zip")
	case j.Target != "" || j.Function != "":
		return nil, errors.New("a zip is compiled already: --vulkan-target and --function are for a model")
	}
	program, err := vulkan.ReadArchive(source.Text, j.Limits.Memory)
	if err != nil {
		return nil, fmt.Errorf("%s is not as --emit-vulkan writes it: %w", source.Name, err)
	}
	return program, nil
}

func (j *Job) runModel(f interp.Function, args []*interp.Tensor) ([]*interp.Tensor, error) {
	if vulkan.IsHost(f.Op) {
		return nil, f.Failf("%s is compiled already: make a zip of it with tosa-opt --emit-vulkan", f.Path)
	}
	compiled, err := j.compile(f, args)
	if err != nil {
		return nil, err
	}
	results, err := j.runProgram(compiled.program, args)
	if err == nil && j.Check {
		err = j.check(f, compiled, args, results)
	}
	return results, err
}

func (j *Job) runProgram(program *vulkan.Program, args []*interp.Tensor) ([]*interp.Tensor, error) {
	start := time.Now()
	loaded, err := j.system.Load(j.device, program)
	if err != nil {
		return nil, err
	}
	defer loaded.Close()
	writeInputs(loaded, args)
	if err := loaded.Run(j.MaxTurns, nil); err != nil {
		return nil, err
	}
	results := make([]*interp.Tensor, len(program.Outputs))
	for i, output := range program.Outputs {
		results[i] = readTensor(loaded, output)
	}
	if j.Time {
		err = j.time(loaded, args, time.Since(start))
	}
	return results, err
}

// time reports the first run apart, since a driver makes its machine code then.
func (j *Job) time(loaded *device.Program, args []*interp.Tensor, first time.Duration) error {
	runs := make([]time.Duration, 5)
	for i := range runs {
		writeInputs(loaded, args)
		start := time.Now()
		if err := loaded.Run(j.MaxTurns, nil); err != nil {
			return err
		}
		runs[i] = time.Since(start)
	}
	slices.Sort(runs)
	_, err := fmt.Fprintf(j.Stderr, "%s: %.3f ms a run (median of %d); %.3f ms to load and run first\n",
		j.device.Name, runs[len(runs)/2].Seconds()*1e3, len(runs), first.Seconds()*1e3)
	return err
}
