package tokernels

import (
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/vulkan"
)

var chooseEntries = &passes.Pass{
	Name: "tosa-choose-entries", Anchor: passes.OnModule, Options: []passes.Option{functionOption},
	Summary: "Choose the functions to compile, and fail if a device could not run them",
	New: func(options passes.Options) (passes.Run, error) {
		name := options.String(functionOption.Name)
		return func(module *ir.Op, _ *passes.Context) error { return choose(innermostModule(module), name) }, nil
	},
}

// innermostModule looks through modules that only wrap another.
func innermostModule(module *ir.Op) *ir.Op {
	if inner := module.Body().First(); inner != nil && inner.Def == module.Def && inner.Next() == nil {
		return innermostModule(inner)
	}
	return module
}

func functionsOf(module *ir.Op) []*ir.Op {
	return slices.DeleteFunc(slices.Collect(module.Body().Ops()), func(op *ir.Op) bool {
		return op.Def != fn.Func || op.Body() == nil
	})
}

// choose leaves public the functions that are to be compiled. The others last only until they are inlined.
func choose(module *ir.Op, name string) error {
	functions := functionsOf(module)
	if name == "" && len(functions) > 0 && !slices.ContainsFunc(functions, (*ir.Op).IsPublic) {
		name = functions[0].SymbolName()
		if len(functions) > 1 {
			name = "main"
		}
	}
	var names []string
	for _, function := range functions {
		names = append(names, function.SymbolName())
		switch {
		case name == function.SymbolName():
			function.SetNamed("sym_visibility", nil)
		case name != "":
			function.SetNamed("sym_visibility", ir.String("private"))
		}
	}
	if name != "" && !slices.Contains(names, name) {
		return module.Failf("there is no function '%s'%s", name, diag.DidYouMean("", name, names))
	}
	for _, function := range functions {
		if !function.IsPublic() || vulkan.IsHost(function) {
			continue
		}
		if err := checkEntry(function); err != nil {
			return err
		}
	}
	return nil
}

func checkEntry(function *ir.Op) error {
	for i, t := range fn.Type(function).Inputs() {
		if t.IsShaped() && !t.IsStatic() {
			return function.Failf("argument #%d has type '%s', and a kernel needs static sizes", i, t).
				Notef(diag.NoPos, "give them with --tosa-input-shape=args=arg%d:SIZES, as in arg%[1]d:1x224x224x3", i)
		}
	}
	for op := range function.Nested() {
		if op.Def == tosa.Custom {
			return op.Errorf("has no kernel, since only its own back end knows what it computes").
				Notef(diag.NoPos, "write it in other operators, or cut the model at it with `tosa-opt extract`")
		}
	}
	return nil
}
