//go:build !amd64

package simd

import "unsafe"

func detect() Level { return Portable }

// Nothing calls these at that level.

func runRow(_ *Kernel, _, _, _, _ unsafe.Pointer, _ int) (sure bool) { panic(noKernels) }

func runProducts(*Products) { panic(noKernels) }

func runEpilogue(_ *Epilogue, _ int, _, _ *byte, _ []int) { panic(noKernels) }

func packStrip(*strip) { panic(noKernels) }

const noKernels = "simd: this processor has no kernels"
