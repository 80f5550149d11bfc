// Package vulkan runs compiled models on a Vulkan device, and holds them to the interpreter and to the specification.
// Without a device, the tests skip.
package vulkan

import (
	"errors"
	"io"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/commands/ondevice"
	"tosa-opt/internal/commands/runner"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/vulkan"
	"tosa-opt/internal/vulkan/device"
)

func open(t *testing.T) *device.System {
	t.Helper()
	system, err := device.Open()
	if errors.Is(err, device.ErrNoDevice) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(system.Close)
	return system
}

// run does the job of tosa-vulkan on random inputs, and returns all that it says.
func run(file string, adjust func(*ondevice.Job)) (string, error) {
	var said strings.Builder
	job := &ondevice.Job{Session: runner.Session{Options: equiv.DefaultOptions, Stdout: io.Discard, Stderr: &said}}
	job.Inputs, job.MaxTurns = []string{"random"}, ondevice.DefaultMaxTurns
	adjust(job)
	err := job.Run(&diag.Source{Name: "model", Text: file})
	if err != nil {
		said.WriteString(err.Error())
	}
	return said.String(), err
}

// archiveOf does the job of --emit-vulkan.
func archiveOf(t *testing.T, model string) string {
	t.Helper()
	var archive, said strings.Builder
	job := driver.Job{
		Pipeline: passes.NewPipeline(catalog.Passes), Emit: driver.Vulkan,
		Output: &archive, Stdout: &said, Stderr: &said,
	}
	if err := errors.Join(job.Pipeline.AddPass(tokernels.ToSPIRV, ""), job.Run(&diag.Source{Text: model})); err != nil {
		t.Fatal(err, said.String())
	}
	return archive.String()
}

func compile(t *testing.T, model string) *vulkan.Program {
	t.Helper()
	program, err := vulkan.ReadArchive(archiveOf(t, model), equiv.DefaultOptions.Limits.Memory)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// apply returns the bytes of the first result of a model, given those of its arguments.
func apply(t *testing.T, system *device.System, model string, args ...[]byte) []byte {
	t.Helper()
	program, err := system.Load(system.Devices[0], compile(t, model))
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	for i, arg := range args {
		copy(program.Bytes(program.Inputs[i]), arg)
	}
	if err := program.Run(0, nil); err != nil {
		t.Fatal(err)
	}
	return append([]byte{}, program.Bytes(program.Outputs[0])...)
}
