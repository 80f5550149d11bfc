package bytecode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
)

// appendNumber is the reverse of cursor.number.
func appendNumber(buf []byte, n uint64) []byte {
	size := max(bits.Len64(n)+6, 7) / 7
	if size > 8 {
		return binary.LittleEndian.AppendUint64(append(buf, 0), n)
	}
	return binary.LittleEndian.AppendUint64(buf, (n<<1|1)<<(size-1))[:len(buf)+size]
}

func appendNumbers(buf []byte, numbers ...int) []byte {
	for _, n := range numbers {
		buf = appendNumber(buf, uint64(n))
	}
	return buf
}

func appendSigned(buf []byte, n int64) []byte { return appendNumber(buf, uint64(n<<1^n>>63)) }

func appendFlagged(buf []byte, n int, flag bool) []byte {
	if flag {
		return appendNumbers(buf, n<<1|1)
	}
	return appendNumbers(buf, n<<1)
}

// pieces is a run of bytes that refers to the long slices in it, and does not copy them.
type pieces struct {
	done [][]byte
	last []byte
	size int
}

func (p *pieces) add(data []byte) {
	const worthSharing = 4 << 10
	p.size += len(data)
	if len(data) < worthSharing {
		p.last = append(p.last, data...)
	} else {
		p.done, p.last = append(p.done, p.last, data), nil
	}
}

func piecesOf(data []byte) *pieces { return &pieces{last: data, size: len(data)} }

func (p *pieces) pad(alignment int) { p.add(bytes.Repeat([]byte{paddingByte}, -p.size&(alignment-1))) }

// addSection adds a section whose body starts at a multiple of alignment, a power of two.
func (p *pieces) addSection(id sectionID, body *pieces, alignment int) {
	if alignment > 1 {
		p.add(appendNumbers([]byte{byte(id) | alignedSection}, body.size, alignment))
		p.pad(alignment)
	} else {
		p.add(appendNumbers([]byte{byte(id)}, body.size))
	}
	p.addAll(body)
}

func (p *pieces) addAll(more *pieces) {
	for _, piece := range more.done {
		p.add(piece)
	}
	p.add(more.last)
}

func (p *pieces) WriteTo(out io.Writer) (int64, error) {
	buffered := bufio.NewWriterSize(out, 64<<10)
	for _, piece := range append(p.done, p.last) {
		_, _ = buffered.Write(piece) // Flush reports the first failure
	}
	if err := buffered.Flush(); err != nil {
		return 0, err
	}
	return int64(p.size), nil
}
