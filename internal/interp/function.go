package interp

import (
	"iter"

	"tosa-opt/internal/ir"
)

// Function is a function with a body, of any dialect, and the module whose symbols it uses.
type Function struct {
	*ir.Op
	Module *ir.Op
	// Path names it among nested modules, as `@inner::@main`.
	Path string
}

// Signature returns the type of the function.
func (f Function) Signature() *ir.Type { return f.Named("function_type").Type() }

// Functions yields the functions in a module and in those inside it, or op itself if it is one.
func Functions(op *ir.Op) iter.Seq[Function] {
	return func(yield func(Function) bool) { yieldFunctions(op, "", true, yield) }
}

func yieldFunctions(op *ir.Op, path string, outermost bool, yield func(Function) bool) bool {
	if len(op.Regions()) == 0 || op.Body() == nil {
		return true
	}
	name := ir.Symbol(op.SymbolName()).String()
	if t := op.Named("function_type"); t.Is(ir.TypeAttr) && t.Type().Kind() == ir.FunctionType {
		return yield(Function{op, op.Parent(), path + name})
	}
	if !outermost && op.SymbolName() != "" {
		path += name + "::"
	}
	for inner := range op.Body().Ops() {
		if op.Has(ir.HasSymbols) && !yieldFunctions(inner, path, false, yield) {
			return false
		}
	}
	return true
}
