package ondevice

import (
	"fmt"
	"strconv"
	"strings"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/vulkan"
)

// compiled is a program, and for --check the linalg that its steps name.
type compiled struct {
	program *vulkan.Program
	lowered *ir.Op
}

// compile compiles a copy of a function, for the sizes of its arguments and for the features of the device.
func (j *Job) compile(f interp.Function, args []*interp.Tensor) (c compiled, err error) {
	module := new(ir.Builder).Clone(f.Module, ir.Mapping{})
	if shapes := shapesFor(f, args); shapes != "" {
		err = runPasses(ir.Symbols(module).Lookup(f.SymbolName()), "tosa-input-shape{args="+shapes+"}")
		if err != nil {
			return c, err
		}
	}
	switch j.Target {
	case tokernels.MinimalProfile:
		err = tokernels.RestrictTarget(module, nil)
	case "":
		err = tokernels.RestrictTarget(module, j.device.Features)
	}
	if err != nil {
		return c, err
	}
	prepare := fmt.Sprintf("%s{function=%s}", tokernels.Prepare, strconv.Quote(f.SymbolName()))
	if err := runPasses(module, prepare); err != nil {
		return c, err
	}
	if j.Check {
		c.lowered = new(ir.Builder).Clone(module, ir.Mapping{})
	}
	if err := runPasses(module, tokernels.FromLinalg); err != nil {
		return c, err
	}
	c.program, err = driver.VulkanProgram(module)
	return c, err
}

// shapesFor spells the sizes of the arguments whose types leave them open.
func shapesFor(f interp.Function, args []*interp.Tensor) string {
	var shapes []string
	for i, t := range f.Signature().Inputs() {
		if t.IsTensor() && !t.IsStatic() {
			shapes = append(shapes, fmt.Sprintf("arg%d:%s", i, ir.JoinSizes(interp.Convert[int64](args[i].Shape), "x")))
		}
	}
	return strings.Join(shapes, ",")
}

func runPasses(op *ir.Op, text string) error {
	pipeline := passes.NewPipeline(catalog.Passes)
	if err := pipeline.AddPipeline(text); err != nil {
		return err
	}
	return new(passes.Manager).Run(pipeline, op, new(passes.Context))
}
