package interp

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Function is a function with a body, of any dialect, and the module whose symbols it uses.
type Function struct {
	*ir.Op
	Module *ir.Op
	// Path names it among nested modules, as `@inner::@main`.
	Path string
	Convention
}

// Outermost returns the module that holds an operation and all others of its file.
func Outermost(op *ir.Op) *ir.Op {
	for op.Parent() != nil {
		op = op.Parent()
	}
	return op
}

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
		return yield(Function{Op: op, Module: op.Parent(), Path: path + name})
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

// Choose returns the function with a name or a path. Without a name it takes the only public one, or else main.
func Choose(functions []Function, name string) (Function, error) {
	name = strings.TrimPrefix(name, "@")
	public := slices.DeleteFunc(slices.Clone(functions), func(f Function) bool { return !f.IsPublic() })
	if name == "" && len(public) == 1 {
		return public[0], nil
	}
	var names []string
	for _, f := range functions {
		if f.SymbolName() == name || f.Path == "@"+name || name == "" && f.SymbolName() == "main" {
			return f, nil
		}
		names = append(names, f.SymbolName())
	}
	switch {
	case len(names) == 0:
		return Function{}, errors.New("there is no function to run")
	case name == "":
		return Function{}, fmt.Errorf("choose a function with --function, such as '%s'", names[0])
	default:
		return Function{}, fmt.Errorf("there is no function '%s'%s", name, diag.DidYouMean("", name, names))
	}
}
