// Package shapes fixes the shapes of a function's inputs, and infers the rest from them.
package shapes

import (
	"errors"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// Passes are the passes of this package. Each runs on a function, or on a module, whose calls it then keeps valid.
var Passes = passes.Catalog{
	{
		Name:           "tosa-infer-shapes",
		Class:          "TosaInferShapesPass",
		InterpretsTOSA: true,
		Summary:        "Work out the shapes of TOSA results from their operands",
		Anchor:         passes.OnAny,
		Options: []passes.Option{
			{
				Name: "convert-function-boundaries",
				Help: "Refine the result types of functions instead of casting back to them",
			},
			{Name: "fold-shape-expressions", Help: "Evaluate shape operations on the way"},
		},
		New: newInferShapes,
	},
	{
		Name:           "tosa-input-shape",
		InterpretsTOSA: true,
		Aliases:        []string{"tosa-experimental-input-shape"},
		Summary:        "Give arguments of functions static shapes",
		Anchor:         passes.OnAny,
		Options: []passes.Option{
			{
				Name: "args", Kind: passes.ListOption,
				Help: "The arguments, by number or by name, and their shapes, as in arg0:1x224x224x3,mask:64",
			},
			{Name: "func", Kind: passes.StringOption, Help: "The one function to change; by default, all"},
			{
				Name: "override", Help: "Also replace static sizes, and those that followed from them; a size may then be ?",
			},
		},
		New: newInputShape,
	},
}

// eachFunction applies a change to op if that is a function, and otherwise to
// those inside it. It then adapts the calls of those whose type has changed.
func eachFunction(op *ir.Op, change func(function *ir.Op) error) error {
	if op.Def == fn.Func || passes.IsForeignFunction(op) {
		return change(op)
	}
	if !op.Has(ir.HasSymbols|ir.Unregistered) || len(op.Regions()) == 0 || op.Body() == nil {
		return nil
	}
	var errs []error
	retyped := map[string]*ir.Type{}
	for member := range op.Body().Ops() {
		before := member.Named("function_type")
		errs = append(errs, eachFunction(member, change))
		if member.Named("function_type") != before {
			retyped[member.SymbolName()] = fn.Type(member)
		}
	}
	if err := errors.Join(errs...); err != nil || len(retyped) == 0 {
		return err
	}
	return adaptCalls(op, retyped)
}
