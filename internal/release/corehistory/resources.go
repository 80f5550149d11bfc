package corehistory

import (
	"errors"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// The ways in which printers marked a constant that they had left out.
var formerlyElided = []string{`opaque<"_", "0xDEADBEEF">`,
	`opaque<"elided_large_const", "0xDEADBEEF">`, `opaque<"", "0xDEADBEEF">`}

// IsFormerlyElided reports whether a stands for a constant that an old printer left out.
func IsFormerlyElided(a *ir.Attr) bool {
	return a.Is(ir.VerbatimAttr) && slices.ContainsFunc(formerlyElided, func(text string) bool {
		return strings.EqualFold(a.Str(), text)
	})
}

// resourcesAdded: before dense_resource, a constant was inline, or left out as `opaque<...>`.
func resourcesAdded(name string, ops ...string) change.Change {
	return change.Change{
		Ops: ops,
		Spelled: func(f *change.Form) change.Era {
			value := f.Attr(name)
			return change.EraOf(IsFormerlyElided(value), value.Is(ir.ResourceAttr))
		},
		Upgrade: change.Infallible(func(f *change.Form) { f.Set(name, ir.Elided.As(f.Attr(name).Type())) }),
		Downgrade: func(f *change.Form) error {
			switch value := f.Attr(name); {
			case value.Resource() == ir.Elided:
				f.Set(name, ir.Verbatim(formerlyElided[0], value.Type()))
			case value.Elements() != nil:
				f.Set(name, ir.Dense(value.Type(), value.Elements().Bytes()))
			default:
				return errors.New("the file does not hold its resource, which would have to be inline")
			}
			return nil
		},
	}
}
