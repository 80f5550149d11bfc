package vulkan

import (
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/ir"
)

// A host function calls two functions that stand for the runner. The attributes of each call are a part of the plan.
const (
	dispatchCallee  = "vulkan.dispatch"
	conditionCallee = "vulkan.condition"
)

// The attributes of a host function. A buffer is its size, or a constant of its bytes.
const (
	buffersAttr = "vulkan.buffers"
	inputsAttr  = "vulkan.inputs"
	outputsAttr = "vulkan.outputs"
)

// IsHost reports whether op is a host function.
func IsHost(op *ir.Op) bool { return op.Def == fn.Func && op.Named(buffersAttr) != nil }

// DeclareRunner declares the functions that host functions call.
func DeclareRunner(b *ir.Builder) {
	private := ir.With("sym_visibility", ir.String("private"))
	newFunction(b, dispatchCallee, nil, private)
	newFunction(b, conditionCallee, []*ir.Type{ir.I1}, private)
}

func newFunction(b *ir.Builder, name string, results []*ir.Type, attrs ...ir.NamedAttr) *ir.Op {
	return b.Create(fn.Func, ir.OperationState{Attrs: append(attrs,
		ir.With("sym_name", ir.String(name)), ir.With("function_type", ir.TypeOf(ir.Function(nil, results))))})
}

// NewHost makes the host function from the plan and the weights of a program.
func NewHost(b *ir.Builder, name string, p *Program) {
	buffers := make([]*ir.Attr, len(p.Buffers))
	for i, buffer := range p.Buffers {
		buffers[i] = ir.Int(ir.I64, buffer.Size)
		if start := buffer.Weights; start != nil {
			buffers[i] = ir.Dense(ir.Tensor([]int64{buffer.Size}, ir.I8), p.Weights[*start:*start+buffer.Size])
		}
	}
	host := newFunction(b, name, nil, ir.With(buffersAttr, ir.List(buffers...)),
		ir.With(inputsAttr, tensorList(p.Inputs)), ir.With(outputsAttr, tensorList(p.Outputs)))
	outside := b.MoveTo(ir.AtEnd(b.NewBlock(host.Region(0))))
	defer b.MoveTo(outside)
	writeSteps(b, p.Steps)
	b.Statement(fn.Return)
}

func tensorFields(t Tensor) []ir.NamedAttr {
	return []ir.NamedAttr{
		ir.With("name", ir.String(t.Name)), ir.With("type", ir.String(t.Type)),
		ir.With("buffer", ir.Int(ir.I64, t.Buffer)), ir.With("offset", ir.Int(ir.I64, t.Offset)),
	}
}

func tensorList(tensors []Tensor) *ir.Attr {
	list := make([]*ir.Attr, len(tensors))
	for i, t := range tensors {
		list[i] = ir.Dict(tensorFields(t)...)
	}
	return ir.List(list...)
}

func writeSteps(b *ir.Builder, steps []Step) {
	fill := func(region *ir.Region, steps []Step) {
		scf.Fill(b, region, nil, func([]*ir.Value) []*ir.Value {
			writeSteps(b, steps)
			return nil
		})
	}
	for _, step := range steps {
		switch {
		case step.If != nil:
			choice := scf.NewIf(b, writeCondition(b, *step.If))
			fill(choice.Region(0), step.Then)
			fill(choice.Region(1), step.Else)
		case step.While != nil:
			loop := scf.NewWhile(b, nil, nil)
			fill(loop.Region(1), step.Body)
			after := b.MoveTo(ir.AtEnd(b.NewBlock(loop.Region(0))))
			writeSteps(b, step.Before)
			scf.NewCondition(b, writeCondition(b, *step.While))
			b.MoveTo(after)
		default:
			b.Create(fn.Call, ir.OperationState{Attrs: []ir.NamedAttr{
				ir.With("callee", ir.Symbol(dispatchCallee)),
				ir.With("entry", ir.String(step.Entry)),
				ir.With("groups", ir.Array(ir.I64, step.Groups)),
				ir.With("buffers", ir.Array(ir.I64, step.Buffers)),
				ir.With("constants", ir.Array(ir.I64, step.Constants)),
				ir.With("results", tensorList(step.Results)),
			}})
		}
	}
}

func writeCondition(b *ir.Builder, t Tensor) *ir.Value {
	return b.ValueWith(fn.Call, ir.I1, nil, append(tensorFields(t), ir.With("callee", ir.Symbol(conditionCallee)))...)
}
