package flatbuffer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes/validate"
)

// Notice says if the file for a module cannot be labelled as TOSA 1.0, and which attributes it leaves out.
// It is "" if there is nothing to say.
func Notice(module *ir.Op) string {
	var notices []string
	if op := validate.BeyondVersion1(module); op != nil {
		notices = append(notices, fmt.Sprintf("the flatbuffer has version %s, since TOSA 1.0 lacks the types or the "+
			"dynamic sizes of a '%s'; see --tosa-conform", version11, op.Name()))
	}
	if names := omittedAttributes(module); len(names) > 0 {
		notices = append(notices, "the flatbuffer leaves out attributes that it has no place for: "+
			strings.Join(names, ", "))
	}
	return strings.Join(notices, "; ")
}

// omittedAttributes returns the quoted names of the attributes that no operation defines, with those of
// arguments and results.
func omittedAttributes(module *ir.Op) []string {
	names := map[string]bool{}
	collect := func(dict *ir.Attr) {
		for _, entry := range dict.Entries() {
			names[strconv.Quote(entry.Name)] = true
		}
	}
	collect(module.Discardable())
	for op := range module.Nested() {
		collect(op.Discardable())
		if op.Def != fn.Func {
			continue
		}
		for _, list := range [...]string{fn.ArgAttrs, fn.ResultAttrs} {
			if dicts := op.Named(list); dicts != nil {
				for _, dict := range dicts.Members() {
					collect(dict)
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}
