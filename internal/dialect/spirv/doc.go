// Package spirv defines the part of the SPIR-V dialect that the conversions in
// internal/lowering/tospirv produce, and the target environment that says which
// of its instructions and types a device has.
package spirv
