package ir

import (
	"sync"

	"tosa-opt/internal/ir/affine"
)

// Map returns the attribute for an affine map.
func Map(numDims, numSymbols int, results ...*affine.Expr) *Attr {
	m := affine.Map{NumDims: numDims, NumSymbols: numSymbols, Results: results}
	var room [128]byte
	if found := attrs.Find(append(m.AppendMap(append(room[:0], "affine_map<"...)), '>')); found != nil {
		return found
	}
	return internAttr(Attr{kind: AffineMapAttr, attrParts: &attrParts{affine: &affine.Map{NumDims: numDims, NumSymbols: numSymbols, Results: cloned(results)}}})
}

// ProjectionMap returns the map whose results are the listed dimensions.
func ProjectionMap(numDims int, dims ...int) *Attr {
	results := make([]*affine.Expr, 0, 8)
	for _, dim := range dims {
		results = append(results, affine.Dim(dim))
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
	maps := make([]*Attr, 8)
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
func IntegerSet(set *affine.Map) *Attr {
	return internAttr(Attr{kind: AffineSetAttr, attrParts: &attrParts{affine: set}})
}
