package generic

import (
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
)

// longChain is the depth from which a chain of calls is inlined from the top. Shorter ones are inlined from the
// innermost function outwards, which orders constants as mlir-opt does, but copies a body once for each level.
const longChain = 8

// shortenChains inlines from the outside in where private functions with one caller each form a long chain.
func (in *inliner) shortenChains(module *ir.Op) {
	mentions := map[string]int{}
	for op := range module.Nested() {
		for _, ref := range op.SymbolRefs() {
			mentions[ref.Str()]++
			for _, inner := range ref.Members() {
				mentions[inner.Str()]++
			}
		}
	}
	isLink := func(function *ir.Op) bool {
		return function != nil && !function.IsPublic() && mentions[function.SymbolName()] == 1
	}
	var follow func(function *ir.Op, depth int)
	follow = func(function *ir.Op, depth int) {
		for calls := opsOfKind(function, fn.Call); len(calls) > 0; calls = calls[1:] {
			switch callee := in.callee(calls[0]); {
			case !isLink(callee):
			case depth >= longChain && in.mayInline(function, calls[0], callee):
				calls = append(calls, opsOfKind(callee, fn.Call)...)
				in.splice(calls[0], callee.Region(0))
				callee.Erase()
			default:
				follow(callee, depth+1)
			}
		}
	}
	for _, function := range opsOfKind(module, fn.Func) {
		if !isLink(function) {
			follow(function, 0)
		}
	}
}
