package ir

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"sync"
)

// Splat returns the constant of static type t whose elements all have the given bits.
func Splat(t *Type, bits uint64) *Attr {
	if t.NumElements() == 0 {
		return Dense(t, nil)
	}
	return Dense(t, AppendElement(nil, t, bits))
}

// DenseOf returns the constant of static type t whose element i has the bits element(i).
func DenseOf(t *Type, element func(i int) uint64) *Attr {
	count := int(t.NumElements())
	data := make([]byte, 0, count*t.Scalar().Size()+8)
	for i := range count {
		data = AppendElement(data, t, element(i))
	}
	return Dense(t, data)
}

// DenseInts returns the constant of static type t with the given elements.
func DenseInts(t *Type, values []int64) *Attr {
	return DenseOf(t, func(i int) uint64 { return uint64(values[i]) })
}

// AppendElement appends one element of shaped type t, as Elements.Bytes lays it out.
func AppendElement(data []byte, t *Type, bits uint64) []byte {
	s := t.Scalar()
	return binary.LittleEndian.AppendUint64(data, s.Wrap(bits))[:len(data)+s.Size()]
}

// Dense returns the constant of static type t that holds data, laid out as
// Elements.Bytes says. It keeps the slice.
func Dense(t *Type, data []byte) *Attr {
	size := t.Scalar().Size()
	// All elements are equal if the data equals itself shifted by one.
	splat := len(data) > 0 && bytes.Equal(data[size:], data[:len(data)-size])
	if splat {
		data = data[:size]
	}
	if !splat && t.NumElements() > hexThreshold {
		return internWeights(&Elements{typ: t, scalar: t.Scalar(), data: data})
	}
	var room [192]byte
	key := append(append(room[:0], t.text...), data...)
	if found := smallConstants.find(key); found != nil {
		return found
	}
	return smallConstants.add(key, func(made *Attr, key string) {
		elements := &Elements{typ: t, scalar: t.Scalar(), splat: splat, data: BytesOf(key[len(t.text):])}
		*made = Attr{kind: DenseAttr, typ: t, elements: elements, styled: !splat || t.styled}
		made.text = string(made.spell(nil, identityStyle{}))
	})
}

// DenseHex returns the constant of static type t that upper-case hex digits spell.
// A large one keeps the digits, and decodes nothing.
func DenseHex(t *Type, digits string) (*Attr, error) {
	s, count, size := t.Scalar(), t.NumElements(), int64(len(digits)/2)
	stride := 2 * s.Size()
	switch {
	case s.Width == 1 && (digits == "00" || digits == "FF"):
		return Splat(t, uint64(digits[0])>>6), nil
	case s.Width == 1 && len(digits)%2 == 0 && size == (count+7)/8:
		return Dense(t, unpackBits(decodeHex(digits), int(count))), nil
	case s.Width > 1 && len(digits) == stride && count > 0:
		return Dense(t, maskPadding(t, decodeHex(digits))), nil
	case s.Width == 1 || len(digits)%stride != 0 || int64(len(digits)/stride) != count:
		return nil, errors.New("elements hex data size is invalid for provided type: '" + t.String() + "'")
	case count <= hexThreshold || s.Width%8 != 0:
		return Dense(t, maskPadding(t, decodeHex(digits))), nil
	case digits[stride:] == digits[:len(digits)-stride]:
		return Dense(t, decodeHex(digits[:stride])), nil
	default:
		return internWeights(&Elements{typ: t, scalar: s, hex: digits}), nil
	}
}

// maskPadding clears the bits above each element, so that equal constants have equal bytes.
func maskPadding(t *Type, data []byte) []byte {
	s := t.Scalar()
	for last := s.Size() - 1; s.Width%8 != 0 && last < len(data); last += s.Size() {
		data[last] &= 1<<(s.Width%8) - 1
	}
	return data
}

var (
	smallConstants internTable[Attr]
	hashSeed       = maphash.MakeSeed()
)

// weights interns large constants. A few sampled bytes tell nearly all of them
// apart; only those that agree there are read in full.
var weights struct {
	sync.Mutex
	bySample map[weightsKey]*Attr
	byHash   map[weightsKey][]*Attr
}

type weightsKey struct {
	typ  *Type
	hash uint64
}

func internWeights(e *Elements) *Attr {
	made := &Attr{kind: DenseAttr, typ: e.typ, elements: e, styled: true}
	sampled := weightsKey{e.typ, e.sample()}
	weights.Lock()
	defer weights.Unlock()
	if weights.bySample == nil {
		weights.bySample, weights.byHash = map[weightsKey]*Attr{}, map[weightsKey][]*Attr{}
	}
	first := weights.bySample[sampled]
	if first == nil {
		weights.bySample[sampled] = made
		return made
	}
	if first.elements.equal(e) {
		return first
	}
	hashed := weightsKey{e.typ, maphash.Bytes(hashSeed, e.Bytes())}
	for _, other := range weights.byHash[hashed] {
		if other.elements.equal(e) {
			return other
		}
	}
	weights.byHash[hashed] = append(weights.byHash[hashed], made)
	return made
}

// sample hashes the first and the last bytes of the elements.
func (e *Elements) sample() uint64 {
	const each = 48
	var ends [2 * each]byte
	if e.hex == "" {
		copy(ends[copy(ends[:each], e.data):], e.data[len(e.data)-each:])
	} else {
		for i := range each {
			ends[i], ends[each+i] = hexByte(e.hex, i), hexByte(e.hex, len(e.hex)/2-each+i)
		}
	}
	return maphash.Bytes(hashSeed, ends[:])
}

func (e *Elements) equal(other *Elements) bool {
	if e.hex != "" && other.hex != "" {
		return e.hex == other.hex
	}
	return bytes.Equal(e.Bytes(), other.Bytes())
}
