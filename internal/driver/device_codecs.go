package driver

import (
	"bytes"
	"io"

	"tosa-opt/internal/codec/spirvbinary"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/vulkan"
)

// The formats for a device, which can only be written.
var (
	SPIRV = &Format{
		Name: "spirv", EmitHelp: "Write the spirv.module as a SPIR-V binary",
		Title: "SPIR-V", Extension: ".spv", encode: encodeSPIRV,
	}
	Vulkan = &Format{
		Name: "vulkan", EmitHelp: "Compile for Vulkan, and write a zip of kernels, weights and plan",
		Title: "Vulkan program", Extension: ".zip", encode: encodeVulkan,
	}
)

func encodeSPIRV(_ *diag.Source, out release.Output) (io.WriterTo, error) {
	kernels, err := spirvbinary.Find(out.Module)
	if err != nil {
		return nil, err
	}
	binary, err := spirvbinary.Encode(kernels)
	return bytes.NewReader(binary), err
}

func encodeVulkan(_ *diag.Source, out release.Output) (io.WriterTo, error) {
	program, err := VulkanProgram(out.Module)
	if err != nil {
		return nil, err
	}
	return program.Archive()
}

// VulkanProgram returns the program in a module that --tosa-to-spirv has made.
func VulkanProgram(module *ir.Op) (*vulkan.Program, error) {
	kernels, err := spirvbinary.Find(module)
	if err != nil {
		return nil, err
	}
	binary, err := spirvbinary.Encode(kernels)
	if err != nil {
		return nil, err
	}
	return vulkan.FromHost(kernels, binary)
}
