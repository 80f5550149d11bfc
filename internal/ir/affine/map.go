package affine

import (
	"fmt"
	"strconv"
)

// Map maps dimensions and symbols to results. As an integer set, its results are
// constraints: equal to zero where IsEquality says so, and otherwise at least zero.
type Map struct {
	NumDims, NumSymbols int
	Results             []*Expr
	IsEquality          []bool
}

// IsIdentity reports whether result i of m is dimension i, for every dimension.
func (m *Map) IsIdentity() bool {
	for i, result := range m.Results {
		if result != Dim(i) {
			return false
		}
	}
	return len(m.Results) == m.NumDims
}

// AppendMap appends what stands inside `affine_map<...>`.
func (m *Map) AppendMap(buf []byte) []byte {
	buf = append(m.appendInputs(buf), " -> ("...)
	for i, result := range m.Results {
		buf = append(separate(buf, i), result.text...)
	}
	return append(buf, ')')
}

// AppendSet appends what stands inside `affine_set<...>`.
func (m *Map) AppendSet(buf []byte) []byte {
	buf = append(m.appendInputs(buf), " : ("...)
	for i, constraint := range m.Results {
		relation := ">="
		if m.IsEquality[i] {
			relation = "=="
		}
		buf = fmt.Appendf(separate(buf, i), "%s %s 0", constraint, relation)
	}
	return append(buf, ')')
}

func (m *Map) appendInputs(buf []byte) []byte {
	buf = append(appendNumbered(append(buf, '('), 'd', m.NumDims), ')')
	if m.NumSymbols > 0 {
		buf = append(appendNumbered(append(buf, '['), 's', m.NumSymbols), ']')
	}
	return buf
}

func appendNumbered(buf []byte, letter byte, count int) []byte {
	for i := range count {
		buf = strconv.AppendInt(append(separate(buf, i), letter), int64(i), 10)
	}
	return buf
}

// separate puts a comma in front of item i of a list, unless it is the first.
func separate(buf []byte, i int) []byte {
	if i == 0 {
		return buf
	}
	return append(buf, ", "...)
}
