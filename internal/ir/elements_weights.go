package ir

import (
	"bytes"
	"hash/maphash"
	"sync"

	"tosa-opt/internal/support/hextext"
)

var hashSeed = maphash.MakeSeed()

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
	made := &Attr{kind: DenseAttr, typ: e.typ, elements: e, styled: true, attrParts: noParts}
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
	for i, last := 0, e.size()-each; i < each; i++ {
		ends[i], ends[each+i] = e.byteAt(i), e.byteAt(last+i)
	}
	return maphash.Bytes(hashSeed, ends[:])
}

func (e *Elements) equal(other *Elements) bool {
	if e.hex != "" && other.hex != "" {
		return e.hex == other.hex
	}
	return bytes.Equal(e.Bytes(), other.Bytes())
}

// size returns the length of Bytes for elements that are no splat.
func (e *Elements) size() int { return e.Len() * e.scalar.Size() }

// byteAt is Bytes()[i], but that it decodes and moves no others.
func (e *Elements) byteAt(i int) byte {
	switch {
	case e.hex != "":
		return hextext.Byte(e.hex, i)
	case e.transposed != nil:
		return e.transposed.byteAt(i)
	default:
		return e.data[i]
	}
}
