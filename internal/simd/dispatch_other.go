//go:build !amd64

package simd

import "unsafe"

func detect() Level { return Portable }

func runRow(_ *Kernel, _, _, _, _ unsafe.Pointer, _ int) (sure bool) { return false }

func runProducts(*Products) { panic("simd: this processor has no kernel for products") }
