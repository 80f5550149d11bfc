package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func detect() Level {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return Portable
	case x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VNNI:
		return AVX512
	default:
		return AVX2
	}
}

func runRow(k *Kernel, out, a, b, c unsafe.Pointer, count int) (sure bool) {
	if level == AVX512 {
		return rowAVX512(k, out, a, b, c, count)
	}
	return rowAVX2(k, out, a, b, c, count)
}

func runProducts(p *Products) {
	if level == AVX512 {
		productsAVX512(p)
	} else {
		productsAVX2(p)
	}
}

func runEpilogue(e *Epilogue, column int, sums, out *byte, rows []int) {
	if level == AVX512 {
		epilogueAVX512(e, column, sums, out, rows)
	} else {
		epilogueAVX2(e, column, sums, out, rows)
	}
}

//go:noescape
func epilogueAVX2(e *Epilogue, column int, sums, out *byte, rows []int)

//go:noescape
func epilogueAVX512(e *Epilogue, column int, sums, out *byte, rows []int)

//go:noescape
func rowAVX2(k *Kernel, out, a, b, c unsafe.Pointer, count int) (sure bool)

//go:noescape
func rowAVX512(k *Kernel, out, a, b, c unsafe.Pointer, count int) (sure bool)

//go:noescape
func productsAVX2(p *Products)

//go:noescape
func productsAVX512(p *Products)

//go:noescape
func packStrip(s *strip)
