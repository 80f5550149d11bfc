package tokernels

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/mlprogram"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/kernel"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/vulkan"
)

// library is the spirv.module, which holds equal kernels once.
type library struct {
	ir.Builder
	target target
	names  map[kernelKey]string
	// used has the optional capabilities that some kernel uses.
	used map[string]bool
}

type kernelKey struct {
	code, bindings string
	groupSize      int64
}

// entryFor returns the name of the kernel of a launch, which it writes unless it has an equal one.
func (l *library) entryFor(launch *launch, bindings []int) string {
	key := kernelKey{launch.graph.Fingerprint(), fmt.Sprint(bindings), launch.groupSize}
	if l.names[key] == "" {
		l.names[key] = fmt.Sprint(launch.label, "_", len(l.names))
		l.Loc = launch.origin.Loc
		launch.graph.Write(&l.Builder, l.names[key], launch.groupSize, bindings)
		if launch.graph.UsesInt64() {
			l.used[spirv.Int64] = true
		}
		if launch.graph.UsesFloats() && l.target.has(spirv.SignedZeroInfNanPreserve) {
			spirv.NewExecutionMode(&l.Builder, l.names[key], spirv.SignedZeroInfNanPreserve, int64(ir.F32.Width()))
			l.used[spirv.SignedZeroInfNanPreserve] = true
		}
	}
	return l.names[key]
}

// compileModule replaces each function by a host function, and adds their kernels.
func compileModule(module *ir.Op, _ *passes.Context) error {
	module = innermostModule(module)
	functions := functionsOf(module)
	if len(functions) == 0 {
		return module.Failf("there is no function to compile")
	}
	if !slices.ContainsFunc(functions, func(f *ir.Op) bool { return !vulkan.IsHost(f) }) {
		return nil
	}
	if err := checkUncompiled(module); err != nil {
		return err
	}
	t, err := targetOf(module)
	if err != nil {
		return err
	}
	var b ir.Builder
	b.StandAt(functions[0])
	kernels := b.Create(spirv.Module, ir.OperationState{Attrs: []ir.NamedAttr{
		ir.With("addressing_model", spirv.AddressingModel.Case("Logical")),
		ir.With("memory_model", spirv.MemoryModel.Case("GLSL450")),
	}})
	vulkan.DeclareRunner(&b)
	lib := &library{target: t, names: map[kernelKey]string{}, used: map[string]bool{}}
	lib.Loc = b.Loc
	lib.MoveTo(ir.AtEnd(b.NewBlock(kernels.Region(0))))
	kernel.DeclareVariables(&lib.Builder)
	for _, function := range functions {
		program, err := compileFunction(function, t, lib)
		if err != nil {
			return err
		}
		b.StandAt(function)
		vulkan.NewHost(&b, function.SymbolName(), program)
		function.Erase()
	}
	if len(lib.names) == 0 { // Vulkan wants an entry point even in a module that is never launched
		kernel.New(false).Write(&lib.Builder, "idle", 1, nil)
	}
	env := t.env(func(f vulkan.Feature) bool { return lib.used[f.Capability] })
	kernels.SetNamed("vce_triple", env.Triple)
	kernels.SetNamed(spirv.TargetEnvName, env.Attr())
	for op := range module.Body().Ops() {
		if op.Def == mlprogram.Global { // each is a buffer now
			op.Erase()
		}
	}
	return nil
}

func checkUncompiled(module *ir.Op) error {
	for op := range module.Body().Ops() {
		if op.Def == spirv.Module || vulkan.IsHost(op) {
			return op.Errorf("stands beside functions that are still to be compiled").
				Notef(diag.NoPos, "compile all functions in one run")
		}
	}
	return nil
}
