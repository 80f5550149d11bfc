// Package hextext reads and writes the upper-case hex in which MLIR text holds weights.
package hextext

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"tosa-opt/internal/support/heap"
)

const digitChars = "0123456789ABCDEF"

// The masks with which eight digits are handled at once.
const ones, tops, evenBytes = 0x0101010101010101, 0x8080808080808080, 0x00FF00FF00FF00FF

// Append appends data in upper-case hex, as MLIR writes it.
func Append(buf, data []byte) []byte {
	start := len(buf)
	buf = slices.Grow(buf, 2*len(data))[:start+2*len(data)]
	out := buf[start:]
	for ; len(data) >= 4; data, out = data[4:], out[8:] {
		// Each byte gets two of its own, and a digit above 9 carries into bit 4 when 6 is added.
		word := uint64(binary.LittleEndian.Uint32(data))
		word = (word | word<<16) & 0x0000FFFF0000FFFF
		word = (word | word<<8) & evenBytes
		word = (word>>4 | word<<8) & (15 * ones)
		binary.LittleEndian.PutUint64(out, word+'0'*ones+((word+6*ones)>>4&ones)*('A'-'9'-1))
	}
	for i, b := range data {
		out[2*i], out[2*i+1] = digitChars[b>>4], digitChars[b&15]
	}
	return buf
}

// UpperLen returns the length of the run of upper-case hex digits that text begins with.
// Weights are most of a model's bytes, so it tests many digits at a time.
func UpperLen(text string) int {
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
	data := heap.Large[byte](len(digits) / 2)
	in, out := BytesOf(digits), data
	for ; len(in) >= 8 && len(out) >= 4; in, out = in[8:], out[4:] {
		word := binary.LittleEndian.Uint64(in)
		word = word&(15*ones) + 9*(word>>6&ones)
		word = (word<<4 | word>>8) & evenBytes
		word = (word | word>>8) & 0x0000FFFF0000FFFF
		binary.LittleEndian.PutUint32(out, uint32(word|word>>16))
	}
	for i := len(data) - len(out); i < len(data); i++ {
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
