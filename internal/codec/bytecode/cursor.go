package bytecode

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"tosa-opt/internal/support/diag"
)

// cursor reads a stretch of a file. Its positions are offsets in the whole file.
// An error travels as a panic, so that the code reads like the format; catch returns it.
type cursor struct {
	// file ends where the stretch does.
	file []byte
	pos  int
}

type bailout struct{ failure *diag.Diagnostic }

// catch, when it is deferred, turns a bailout into an error.
func catch(err *error) {
	switch raised := recover().(type) {
	case nil:
	case bailout:
		*err = raised.failure
	default:
		panic(raised)
	}
}

func (c *cursor) failf(format string, args ...any) {
	panic(bailout{diag.Errorf(diag.NoPos, "bytecode at offset %d: %s", c.pos, fmt.Sprintf(format, args...))})
}

func (c *cursor) left() int { return len(c.file) - c.pos }

func (c *cursor) requireEnd(what string) {
	if c.left() > 0 {
		c.failf("%d bytes are left over behind %s", c.left(), what)
	}
}

// bytes returns a slice of the file, which cannot be appended to.
func (c *cursor) bytes(size uint64) []byte {
	if size > uint64(c.left()) {
		c.failf("expected %d bytes, but only %d are left: the file is cut short or spoiled", size, c.left())
	}
	start := c.pos
	c.pos += int(size)
	return c.file[start:c.pos:c.pos]
}

// stretch moves over size bytes, and returns a cursor on them.
func (c *cursor) stretch(size uint64) cursor {
	start := c.pos
	c.bytes(size)
	return cursor{c.file[:c.pos], start}
}

func (c *cursor) byte() byte { return c.bytes(1)[0] }

// number reads an unsigned integer. The trailing zeros of its first byte count the bytes that follow.
func (c *cursor) number() uint64 {
	if c.pos < len(c.file) && c.file[c.pos]&1 != 0 {
		c.pos++
		return uint64(c.file[c.pos-1] >> 1)
	}
	if c.left() >= 8 {
		word := binary.LittleEndian.Uint64(c.file[c.pos:])
		if size := bits.TrailingZeros64(word) + 1; size <= 8 {
			c.pos += size
			return word << (64 - 8*size) >> (64 - 7*size)
		}
	}
	first := c.byte()
	if first == 0 {
		return binary.LittleEndian.Uint64(c.bytes(8))
	}
	more, word := bits.TrailingZeros8(first), [8]byte{first}
	copy(word[1:], c.bytes(uint64(more)))
	return binary.LittleEndian.Uint64(word[:]) >> (more + 1)
}

func (c *cursor) signed() int64 {
	n := c.number()
	return int64(n>>1) ^ -int64(n&1)
}

// flagged reads a number whose lowest bit is a flag.
func (c *cursor) flagged() (uint64, bool) {
	n := c.number()
	return n >> 1, n&1 != 0
}

// flaggedIf is flagged for a flag that only some versions have.
func (c *cursor) flaggedIf(hasFlag, otherwise bool) (uint64, bool) {
	if hasFlag {
		return c.flagged()
	}
	return c.number(), otherwise
}

// count reads a number of items that follow. Each takes a byte at least, which bounds what is allocated for them.
func (c *cursor) count() int { return c.bounded(c.number()) }

func (c *cursor) bounded(count uint64) int {
	if count > uint64(c.left()) {
		c.failf("expected %d items, but only %d bytes are left: the file is cut short or spoiled", count, c.left())
	}
	return int(count)
}

func (c *cursor) blob() []byte { return c.bytes(c.number()) }

// align moves over the padding up to a multiple of alignment.
func (c *cursor) align(alignment uint64) {
	if bits.OnesCount64(alignment) != 1 || alignment > 1<<31 {
		c.failf("the alignment %d is not a power of two of 32 bits", alignment)
	}
	for uint64(c.pos)%alignment != 0 {
		if c.byte() != paddingByte {
			c.failf("expected padding")
		}
	}
}

func (c *cursor) section() (sectionID, cursor) {
	id, size := c.byte(), c.number()
	if id&alignedSection != 0 {
		c.align(c.number())
	}
	return sectionID(id &^ alignedSection), c.stretch(size)
}

// at returns an item of a table.
func at[T any](c *cursor, table []T, index uint64, what string) *T {
	if index >= uint64(len(table)) {
		c.failf("there is no %s %d, only %d", what, index, len(table))
	}
	return &table[index]
}

// list reads a count and then that many items.
func list[T any](c *cursor, item func(*cursor) T) []T {
	items := make([]T, c.count())
	for i := range items {
		items[i] = item(c)
	}
	return items
}
