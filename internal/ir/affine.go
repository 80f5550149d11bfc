package ir

import (
	"fmt"
	"strconv"
	"sync"
)

// AffineMap maps dimensions and symbols to results. As an integer set, its results are
// constraints: equal to zero where IsEquality says so, and otherwise at least zero.
type AffineMap struct {
	NumDims, NumSymbols int
	Results             []*AffineExpr
	IsEquality          []bool
}

// Map returns the attribute for an affine map.
func Map(numDims, numSymbols int, results ...*AffineExpr) *Attr {
	m := AffineMap{NumDims: numDims, NumSymbols: numSymbols, Results: results}
	var room [128]byte
	if found := attrs.find(append(m.appendMap(append(room[:0], "affine_map<"...)), '>')); found != nil {
		return found
	}
	return internAttr(Attr{kind: AffineMapAttr, affine: &AffineMap{NumDims: numDims, NumSymbols: numSymbols, Results: cloned(results)}})
}

// ProjectionMap returns the map whose results are the listed dimensions.
func ProjectionMap(numDims int, dims ...int) *Attr {
	results := make([]*AffineExpr, 0, 8)
	for _, dim := range dims {
		results = append(results, AffineDim(dim))
	}
	return Map(numDims, 0, results...)
}

// IdentityMap returns the map that keeps each of its dimensions.
func IdentityMap(numDims int) *Attr {
	if usual := usualIdentities(); numDims < len(usual) {
		return usual[numDims]
	}
	return makeIdentity(numDims)
}

// usualIdentities spares lowerings, which ask for one at every operation, the spelling of its key.
var usualIdentities = sync.OnceValue(func() []*Attr {
	maps := make([]*Attr, len(firstDims))
	for numDims := range maps {
		maps[numDims] = makeIdentity(numDims)
	}
	return maps
})

func makeIdentity(numDims int) *Attr {
	dims := make([]int, 0, 8)
	for dim := range numDims {
		dims = append(dims, dim)
	}
	return ProjectionMap(numDims, dims...)
}

// IntegerSet returns the attribute for an affine set.
func IntegerSet(set *AffineMap) *Attr { return internAttr(Attr{kind: AffineSetAttr, affine: set}) }

// IsIdentity reports whether result i of m is dimension i, for every dimension.
func (m *AffineMap) IsIdentity() bool {
	for i, result := range m.Results {
		if result != AffineDim(i) {
			return false
		}
	}
	return len(m.Results) == m.NumDims
}

func (m *AffineMap) appendMap(buf []byte) []byte {
	buf = append(m.appendInputs(buf), " -> ("...)
	for i, result := range m.Results {
		buf = append(appendComma(buf, i), result.text...)
	}
	return append(buf, ')')
}

func (m *AffineMap) appendSet(buf []byte) []byte {
	buf = append(m.appendInputs(buf), " : ("...)
	for i, constraint := range m.Results {
		relation := ">="
		if m.IsEquality[i] {
			relation = "=="
		}
		buf = fmt.Appendf(appendComma(buf, i), "%s %s 0", constraint, relation)
	}
	return append(buf, ')')
}

func (m *AffineMap) appendInputs(buf []byte) []byte {
	buf = append(appendNumbered(append(buf, '('), 'd', m.NumDims), ')')
	if m.NumSymbols > 0 {
		buf = append(appendNumbered(append(buf, '['), 's', m.NumSymbols), ']')
	}
	return buf
}

func appendNumbered(buf []byte, letter byte, count int) []byte {
	for i := range count {
		buf = strconv.AppendInt(append(appendComma(buf, i), letter), int64(i), 10)
	}
	return buf
}
