package equiv

import (
	"fmt"
	"maps"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// observation is all that can be seen of a call from outside.
type observation struct {
	results, asserted []value
	globals           map[string]*interp.Tensor
}

type value struct {
	*interp.Tensor
	static *ir.Type
}

func observe(machine *interp.Machine, f interp.Function, args []*interp.Tensor) (seen observation, err error) {
	const mostAssertions = 1024
	machine.OnAssertion = func(op *ir.Op, tested *interp.Tensor, _ *interp.Difference) {
		if len(seen.asserted) < mostAssertions {
			seen.asserted = append(seen.asserted, value{tested, op.Operand(0).Type()})
		}
	}
	results, err := machine.Call(f.Op, args)
	for i, t := range results {
		seen.results = append(seen.results, value{t, f.Signature().Results()[i]})
	}
	seen.globals = machine.Written()
	return seen, err
}

// difference describes the first way in which two observations differ, or is "".
func difference(actual, expected observation, a accuracy) string {
	for _, kind := range []struct {
		name             string
		actual, expected []value
	}{{"result", actual.results, expected.results}, {"asserted value", actual.asserted, expected.asserted}} {
		if len(kind.actual) != len(kind.expected) {
			return fmt.Sprintf("it has %d %ss, expected %d", len(kind.actual), kind.name, len(kind.expected))
		}
		for i := range kind.expected {
			if text := compareValues(kind.actual[i], kind.expected[i], a); text != "" {
				return fmt.Sprintf("in %s #%d, %s", kind.name, i, text)
			}
		}
	}
	names := slices.Sorted(maps.Keys(expected.globals))
	if !slices.Equal(names, slices.Sorted(maps.Keys(actual.globals))) {
		return "it writes other variables than the original"
	}
	for _, name := range names {
		if d := compare(actual.globals[name], expected.globals[name], a); d != "" {
			return fmt.Sprintf("in variable %s, %s", ir.Symbol(name), d)
		}
	}
	return ""
}

// compareValues compares in the narrower of two types, where a pass has changed one.
func compareValues(actual, expected value, a accuracy) string {
	got, want, ok := actual.Tensor, expected.Tensor, true
	switch {
	case got.Elem == want.Elem && actual.static.Kind() == expected.static.Kind():
	case got.Elem.Width < want.Elem.Width:
		want, ok = interp.Recast(want, expected.static, actual.static)
	default:
		got, ok = interp.Recast(got, actual.static, expected.static)
	}
	if !ok {
		return fmt.Sprintf("the type is '%s', expected '%s'", actual.TypeLike(actual.static), expected.TypeLike(expected.static))
	}
	return compare(got, want, a)
}

func compare(actual, expected *interp.Tensor, a accuracy) string {
	if actual.Identical(expected) {
		return ""
	}
	if d := interp.Compare(actual, expected, a.toleranceFor(expected)); d != nil {
		return d.String()
	}
	return ""
}
