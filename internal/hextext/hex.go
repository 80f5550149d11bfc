// Package hextext reads and writes the upper-case hex in which MLIR text holds weights.
package hextext

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

const digitChars = "0123456789ABCDEF"

// Append appends data in upper-case hex, as MLIR writes it.
func Append(buf, data []byte) []byte {
	start := len(buf)
	buf = slices.Grow(buf, 2*len(data))[:start+2*len(data)]
	out := buf[start:]
	for i, b := range data {
		out[2*i], out[2*i+1] = digitChars[b>>4], digitChars[b&15]
	}
	return buf
}

// UpperLen returns the length of the run of upper-case hex digits that text begins with.
// Weights are most of a model's bytes, so it tests many digits at a time.
func UpperLen(text string) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	data := BytesOf(text[upperHexBlocks(text):])
	for len(data) >= 8 {
		// Adding 0x80-c to a byte below 0x80 sets its top bit if it is at least c.
		word := binary.LittleEndian.Uint64(data)
		digit := (word + (0x80-'0')*ones) &^ (word + (0x7F-'9')*ones)
		letter := (word + (0x80-'A')*ones) &^ (word + (0x7F-'F')*ones)
		if (digit|letter)&^word&tops != tops {
			break
		}
		data = data[8:]
	}
	for len(data) > 0 && (data[0]-'0' < 10 || data[0]-'A' < 6) {
		data = data[1:]
	}
	return len(text) - len(data)
}

// Decode decodes digits that are known to be valid, in either case.
func Decode(digits string) []byte {
	data := make([]byte, len(digits)/2)
	for i := range data {
		data[i] = Byte(digits, i)
	}
	return data
}

// Byte decodes byte i of valid digits.
func Byte(digits string, i int) byte {
	high, low := digits[2*i], digits[2*i+1]
	return (high&15+9*(high>>6))<<4 | (low&15 + 9*(low>>6))
}

// BytesOf views a string as bytes without copying it. They must not be changed.
func BytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }
