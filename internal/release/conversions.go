package release

import (
	"slices"

	"tosa-opt/internal/ir"
)

// listInts returns the numbers of `[1, 2]`.
func listInts(a *ir.Attr) ([]int64, bool) {
	if !a.Is(ir.ListAttr) {
		return nil, false
	}
	values := make([]int64, len(a.Members()))
	for i, member := range a.Members() {
		if !member.Is(ir.IntegerAttr) {
			return nil, false
		}
		values[i] = member.Int()
	}
	return values, true
}

// intList returns `[1, 2]` with items of type t.
func intList(t *ir.Type, values ...int64) *ir.Attr {
	members := make([]*ir.Attr, len(values))
	for i, value := range values {
		members[i] = ir.Int(t, value)
	}
	return ir.List(members...)
}

// arrayInts returns the numbers of `array<i64: 1, 2>`.
func arrayInts(a *ir.Attr) ([]int64, bool) {
	if !a.Is(ir.DenseArrayAttr) || !a.Type().IsInteger() {
		return nil, false
	}
	return a.Ints(), true
}

// fits reports whether the integer type t holds all the values.
func fits(t *ir.Type, values ...int64) bool {
	s := t.Scalar()
	return !slices.ContainsFunc(values, func(n int64) bool { return s.Int(s.Wrap(uint64(n))) != n })
}

// listToArray is the change from `[1, 2]` to `array<t: 1, 2>`.
func listToArray(name string, t *ir.Type, ops ...string) change {
	return attrRespelled(name, arrayOfList(t), func(a *ir.Attr) *ir.Attr {
		if values, ok := arrayInts(a); ok {
			return intList(t, values...)
		}
		return nil
	}, ops...)
}

func arrayOfList(t *ir.Type) conversion {
	return func(a *ir.Attr) *ir.Attr {
		if values, ok := listInts(a); ok && fits(t, values...) {
			return ir.Array(t, values)
		}
		return nil
	}
}

// narrowed is the change of an integer, or of an array of them, to a narrower type.
func narrowed(name string, from, to *ir.Type, ops ...string) change {
	return attrRespelled(name, retyping(from, to), retyping(to, from), ops...)
}

func retyping(from, to *ir.Type) conversion {
	return func(a *ir.Attr) *ir.Attr {
		switch {
		case a.Type() != from:
			return nil
		case a.Is(ir.IntegerAttr) && fits(to, a.Int()):
			return ir.Int(to, a.Int())
		case a.Is(ir.DenseArrayAttr) && fits(to, a.Ints()...):
			return ir.Array(to, a.Ints())
		default:
			return nil
		}
	}
}

// stringToEnum is the change from `"CASE"` to an enumeration.
func stringToEnum(name string, enum *ir.Enum, ops ...string) change {
	return attrRespelled(name, caseOfString(enum), stringOfCase(enum), ops...)
}

func caseOfString(enum *ir.Enum) conversion {
	return func(a *ir.Attr) *ir.Attr {
		if !a.Is(ir.StringAttr) || !slices.Contains(enum.Cases, a.Str()) {
			return nil
		}
		return enum.Case(a.Str())
	}
}

func stringOfCase(enum *ir.Enum) conversion {
	return func(a *ir.Attr) *ir.Attr {
		if !enum.Kind.Holds(a) {
			return nil
		}
		return ir.String(a.Body())
	}
}

// forEachItem applies a conversion to a list that is not empty.
func forEachItem(convert conversion) conversion {
	return func(a *ir.Attr) *ir.Attr {
		if !a.Is(ir.ListAttr) || len(a.Members()) == 0 {
			return nil
		}
		items := make([]*ir.Attr, len(a.Members()))
		for i, member := range a.Members() {
			items[i] = convert(member)
			if items[i] == nil {
				return nil
			}
		}
		return ir.List(items...)
	}
}
