package arith

import (
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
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

// directive spells a case as a keyword. It also reads one in quotes, as old releases wrote it.
func (c *cases) directive(name string) *syntax.Directive {
	return &syntax.Directive{
		Name:  name,
		Ahead: func(r ir.Reader) bool { return slices.Contains(c.names, r.PeekKeyword()) },
		Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
			pos, read := r.Pos(), r.Keyword
			if r.At(`"`) {
				read = r.Quoted
			}
			i := slices.Index(c.names, read())
			if i < 0 {
				r.Expectedf(pos, "string or keyword containing one of the following enum values for attribute '%s' [%s]",
					args[0].Name, strings.Join(c.names, ", "))
			}
			args[0].Set(s, ir.Int(c.typ, int64(i)))
		},
		Write: func(w ir.Writer, op *ir.Op, args []syntax.Arg) { w.Text(c.names[args[0].Attr(op).Bits()]) },
	}
}
