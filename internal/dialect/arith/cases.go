package arith

import (
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
)

// cases is an enumeration that is stored as an integer and spelled as a keyword.
type cases struct {
	typ   *ir.Type
	names []string
	kind  *ir.AttrConstraint
}

func newCases(t *ir.Type, names ...string) *cases {
	summary := "allowed " + strconv.Itoa(t.Width()) + "-bit signless integer cases: 0"
	for i := 1; i < len(names); i++ {
		summary += ", " + strconv.Itoa(i)
	}
	return &cases{t, names, &ir.AttrConstraint{Summary: summary, Holds: func(a *ir.Attr) bool {
		return a.Is(ir.IntegerAttr) && a.Type() == t && a.Bits() < uint64(len(names))
	}}}
}

// read takes a case as a keyword or, as old releases wrote it, in quotes.
func (c *cases) read(r ir.Reader, attrName string) *ir.Attr {
	pos, read := r.Pos(), r.Keyword
	if r.At(`"`) {
		read = r.Quoted
	}
	i := slices.Index(c.names, read())
	if i < 0 {
		r.Failf(pos, "expected string or keyword containing one of the following enum values for attribute '%s' [%s]", attrName, strings.Join(c.names, ", "))
	}
	return ir.Int(c.typ, int64(i))
}
