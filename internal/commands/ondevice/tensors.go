package ondevice

import (
	"encoding/binary"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/vulkan"
	"tosa-opt/internal/vulkan/device"
)

func writeInputs(p *device.Program, args []*interp.Tensor) {
	for i, arg := range args {
		memory, elem := p.Bytes(p.Inputs[i]), p.Inputs[i].TensorType().Elem()
		size := int(vulkan.ElementSize(elem))
		if elem.Width() == 8*size {
			copy(memory, arg.Bytes())
			continue
		}
		for at := range arg.Len() {
			vulkan.PutElement(memory, at, elem, arg.At(at))
		}
	}
}

func readTensor(p *device.Program, place vulkan.Tensor) *interp.Tensor {
	memory, typ := p.Bytes(place), place.TensorType()
	t := interp.NewTensor(typ.Scalar(), interp.Convert[int](typ.Shape())...)
	size := int(vulkan.ElementSize(typ))
	if t.Elem.Width == 8*size {
		copy(t.Bytes(), memory)
		return t
	}
	var word [8]byte
	for at := range t.Len() {
		copy(word[:size], memory[at*size:])
		t.Set(at, t.Elem.Wrap(binary.LittleEndian.Uint64(word[:])))
	}
	return t
}

// signatureOf returns a function with the types and the names of a plan, against which values can be read.
// Its body calls a function that is not there, so it cannot be run by mistake.
func signatureOf(p *vulkan.Program) interp.Function {
	describe := func(tensors []vulkan.Tensor) (types []*ir.Type, attrs *ir.Attr) {
		var names []*ir.Attr
		for _, t := range tensors {
			types = append(types, t.TensorType())
			names = append(names, ir.Dict(ir.With("ml_program.identifier", ir.String(t.Name))))
		}
		return types, ir.List(names...)
	}
	inputs, inputNames := describe(p.Inputs)
	outputs, outputNames := describe(p.Outputs)
	b := ir.Builder{Loc: ir.Loc{Pos: diag.NoPos}}
	module := b.Create(builtin.Module, ir.OperationState{})
	b.MoveTo(ir.AtEnd(b.NewBlock(module.Region(0))))
	function := b.Create(fn.Func, ir.OperationState{Attrs: []ir.NamedAttr{
		ir.With("sym_name", ir.String("main")), ir.With("function_type", ir.TypeOf(ir.Function(inputs, outputs))),
		ir.With(fn.ArgAttrs, inputNames), ir.With(fn.ResultAttrs, outputNames),
	}})
	body := b.NewBlock(function.Region(0), inputs...)
	b.MoveTo(ir.AtEnd(body))
	call := b.Create(fn.Call, ir.OperationState{
		Operands: body.Args(), Types: outputs, Attrs: []ir.NamedAttr{ir.With("callee", ir.Symbol("device"))},
	})
	b.Statement(fn.Return, call.Results()...)
	return interp.Function{Op: function, Module: module, Path: "the plan"}
}
