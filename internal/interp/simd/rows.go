package simd

import (
	"encoding/binary"
	"unsafe"

	"tosa-opt/internal/scalar"
)

// code names a loop of rows_amd64.h, which has them in this order.
type code uint8

const (
	none code = iota
	widen1
	widen2
	widen4
	narrow1
	narrow2
	narrow4
	center
	and
	or
	xor
	choose
	extend
	add
	subtract
	multiply
	addExactly
	subtractExactly
	multiplyUnshifted
	shiftLeft
	shiftRight
	shiftRightSigned
	maximum
	minimum
	clamp
	compare
	rescale
	toFloat
	toInteger
	negateFloat
	absFloat
	addFloats
	subtractFloats
	multiplyFloats
	divideFloats
	fuseFloats
	maximumFloat
	minimumFloat
	clampFloat
	compareFloats
	numCodes
)

// shortestRow is the most elements that a loop takes at once. It ends on a vector that
// overlaps the one before, so it needs that many, and must not write where it reads.
const shortestRow = 16

// Kernel is an operation for certain types, on rows of elements as package scalar holds them.
// The zero Kernel declines every row.
type Kernel struct {
	code code
	// mask has the bits of a result, and sign the bit of an operand that counts as negative, if any.
	mask, sign uint64
	// Operands with bias flipped are in order as int64s.
	bias uint64
	// longestShift is one less than the width.
	longestShift uint64
	// A comparison gives ifEqual, flipped by ifLess or by ifGreater.
	ifEqual, ifLess, ifGreater uint64
	// These are of rescaling. A float also becomes an integer between low and high.
	inputZero, outputZero, secondRounding, low, high int64
}

// Exists reports whether some processor has a loop for the kernel.
func (k *Kernel) Exists() bool { return k.code != none }

// Runs reports whether this processor has one.
func (k *Kernel) Runs() bool { return k.Exists() && level != Portable }

// Apply computes out from rows of its length, which do not overlap it. If it declines, out holds anything.
func (k *Kernel) Apply(out, a, b, c []uint64) (done bool) {
	n := len(out)
	return k.takes(n) && runRow(k, start(out), start(a[:n]), start(b[:n]), start(c[:n]), n)
}

func (k *Kernel) takes(count int) bool { return k.Runs() && count >= shortestRow }

func start[T byte | uint64](row []T) unsafe.Pointer { return unsafe.Pointer(&row[0]) }

// convert runs a loop that has one operand, and cannot be in doubt.
func (k *Kernel) convert(out, in unsafe.Pointer, count int) { runRow(k, out, in, nil, nil, count) }

var (
	widening  = [9]Kernel{1: {code: widen1}, 2: {code: widen2}, 4: {code: widen4}}
	narrowing = [9]Kernel{1: {code: narrow1}, 2: {code: narrow2}, 4: {code: narrow4}}
)

// Load fills a row from packed little-endian elements of size bytes, unless it declines.
func Load(row []uint64, packed []byte, size int) (done bool) {
	k := &widening[size]
	done = k.takes(len(row))
	if done {
		k.convert(start(row), start(packed[:len(row)*size]), len(row))
	}
	return done
}

// Store is the reverse of Load.
func Store(packed []byte, row []uint64, size int) (done bool) {
	k := &narrowing[size]
	done = k.takes(len(row))
	if done {
		k.convert(start(packed[:len(row)*size]), start(row), len(row))
	}
	return done
}

// Center writes 8-bit integers, less a zero point, as the 16-bit integers that Products takes.
func Center(out, in []byte, elem scalar.Type, zeroPoint int) {
	k := Kernel{code: center, sign: byType.sign(elem), inputZero: int64(zeroPoint)}
	if k.takes(len(in)) {
		k.convert(start(out[:2*len(in)]), start(in), len(in))
		return
	}
	for i, x := range in {
		binary.LittleEndian.PutUint16(out[2*i:], uint16(elem.Int(uint64(x))-k.inputZero))
	}
}
