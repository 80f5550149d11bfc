package flatbuffer

import (
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
)

// node is what an offset leads to. A file is put together as a tree of them, so that its size is known
// before it is built.
type node interface {
	// room returns a bound on the bytes that build adds.
	room() int64
	build(*flatbuffers.Builder) flatbuffers.UOffsetT
}

// overhead bounds the lengths and the padding around one node.
const overhead = 24

// record is a table. The index of a member is the number of its field.
type record []member

// member is a number of some size, or a node. The zero value is an absent field.
type member struct {
	size int
	bits uint64
	node node
}

func number(size int, bits uint64) member { return member{size: size, bits: bits} }
func word(n uint32) member                { return number(flatbuffers.SizeUint32, uint64(n)) }
func linked(n node) member                { return member{node: n} }

// boolean leaves out a false value, as the default.
func boolean(set bool) member {
	if set {
		return number(flatbuffers.SizeBool, 1)
	}
	return member{}
}

func (r record) room() int64 {
	size := int64(overhead + len(r)*2*flatbuffers.SizeUint64)
	for _, m := range r {
		if m.node != nil {
			size += m.node.room()
		}
	}
	return size
}

func (r record) build(b *flatbuffers.Builder) flatbuffers.UOffsetT {
	offsets := make([]flatbuffers.UOffsetT, len(r))
	for field, m := range r {
		if m.node != nil {
			offsets[field] = m.node.build(b)
		}
	}
	b.StartObject(len(r))
	for field, m := range r {
		switch {
		case m.node != nil:
			b.PrependUOffsetT(offsets[field])
		case m.size == flatbuffers.SizeByte:
			b.PrependByte(byte(m.bits))
		case m.size == flatbuffers.SizeUint32:
			b.PrependUint32(uint32(m.bits))
		case m.size == flatbuffers.SizeUint64:
			b.PrependUint64(m.bits)
		default:
			continue
		}
		b.Slot(field)
	}
	return b.EndObject()
}

// list is a list of tables or of strings.
type list []node

func (l list) room() int64 {
	size := int64(overhead + len(l)*offsetSize)
	for _, item := range l {
		size += item.room()
	}
	return size
}

func (l list) build(b *flatbuffers.Builder) flatbuffers.UOffsetT {
	offsets := make([]flatbuffers.UOffsetT, len(l))
	for i, item := range l {
		offsets[i] = item.build(b)
	}
	return b.CreateVectorOfTables(offsets)
}

// text is a string. Equal ones are stored once.
type text string

func (t text) room() int64 { return int64(overhead + len(t)) }

func (t text) build(b *flatbuffers.Builder) flatbuffers.UOffsetT {
	return b.CreateSharedString(string(t))
}

// blob is a list of bytes that starts at a multiple of dataAlignment. Zeros follow its data.
type blob struct {
	data  []byte
	zeros int
}

// padded returns the blob for the elements of a constant.
func padded(data []byte) blob { return blob{data, paddedSize(len(data)) - len(data)} }

func paddedSize(size int) int { return (size + dataAlignment - 1) / dataAlignment * dataAlignment }

func (l blob) room() int64 { return int64(overhead + len(l.data) + l.zeros) }

func (l blob) build(b *flatbuffers.Builder) flatbuffers.UOffsetT {
	size := len(l.data) + l.zeros
	b.StartVector(1, size, dataAlignment)
	b.Pad(size)
	copy(b.Bytes[b.Head():], l.data)
	return b.EndVector(size)
}

type int32List []int32

func (l int32List) room() int64 { return int64(overhead + len(l)*flatbuffers.SizeInt32) }

func (l int32List) build(b *flatbuffers.Builder) flatbuffers.UOffsetT {
	b.StartVector(flatbuffers.SizeInt32, len(l), flatbuffers.SizeInt32)
	for _, n := range slices.Backward(l) {
		b.PrependInt32(n)
	}
	return b.EndVector(len(l))
}

// finish returns the file with the given root.
// The builder gets all its room at once, since it cannot grow beyond 1 GiB.
func finish(root record) []byte {
	b := flatbuffers.NewBuilder(int(root.room()) + overhead)
	b.FinishWithFileIdentifier(root.build(b), []byte(identifier))
	return b.FinishedBytes()
}
