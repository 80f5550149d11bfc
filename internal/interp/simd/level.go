// Package simd holds the interpreter's vector kernels, for x86-64 processors with AVX2 or AVX-512.
//
// A kernel only ever saves time. It gives the bits that package scalar gives, or it declines: for a
// type that it lacks, for a row in which something is undefined or NaN, and on any other processor.
// The caller then computes element by element, so that no result or message depends on the processor.
//
// Each kernel is written once, in a header. The file of each instruction set defines the registers
// and the few steps that differ, and includes the headers.
package simd

// Level is a set of instructions.
type Level uint8

// The levels. A processor that has one has those before it.
const (
	Portable Level = iota
	AVX2           // with FMA
	AVX512         // F, BW, DQ, VL and VNNI
)

func (l Level) String() string { return [...]string{"portable", "AVX2", "AVX-512"}[l] }

var level = detect()

// Levels switches to each level of this processor in turn, from Portable up.
// It is for tests, which must run nothing else at the time.
func Levels(yield func(Level) bool) {
	best := level
	defer func() { level = best }()
	for level = Portable; level <= best && yield(level); {
		level++
	}
}
