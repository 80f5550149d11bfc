package vulkan

import (
	"bytes"
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// FromHost returns the program of a spirv.module, given its binary, and of the host function beside it.
func FromHost(kernels *ir.Op, binary []byte) (*Program, error) {
	host, err := findHost(kernels)
	if err != nil {
		return nil, err
	}
	r := &hostReader{current: host}
	p := &Program{Kernels: binary, Plan: Plan{Version: planVersion, Features: []string{}, Buffers: []Buffer{}}}
	_, capabilities, _, _ := spirv.Requirements(kernels)
	for _, capability := range capabilities {
		at := slices.IndexFunc(OptionalFeatures, func(f Feature) bool { return f.Capability == capability })
		switch {
		case at >= 0:
			p.Features = append(p.Features, OptionalFeatures[at].Name)
		case capability != spirv.Shader:
			return nil, kernels.Errorf("needs the %s capability, which a plan cannot ask for", capability)
		}
	}
	for _, buffer := range r.want(host.Named(buffersAttr), ir.List()).Members() {
		r.addBuffer(p, buffer)
	}
	p.Inputs = r.tensors(host.Named(inputsAttr))
	p.Outputs = r.tensors(host.Named(outputsAttr))
	p.Steps = r.steps(host.Body())
	if r.err != nil {
		return nil, r.err
	}
	err = p.Check()
	if err != nil {
		return nil, host.Errorf("is no valid plan: %v", err)
	}
	return p, nil
}

// findHost returns the only host function, or else main.
func findHost(kernels *ir.Op) (*ir.Op, error) {
	hosts := slices.DeleteFunc(slices.Collect(kernels.Block().Ops()), func(op *ir.Op) bool { return !IsHost(op) })
	if len(hosts) == 0 {
		return nil, kernels.Errorf("has no host function that launches its kernels").
			Notef(diag.NoPos, "--emit-spirv writes the kernels alone")
	}
	for _, host := range hosts {
		if len(hosts) == 1 || host.SymbolName() == "main" {
			return host, nil
		}
	}
	return nil, hosts[0].Failf("a plan holds one function, and the module has %d", len(hosts)).
		Notef(diag.NoPos, "choose one with --tosa-to-spirv=function=%s", hosts[0].SymbolName())
}

// hostReader keeps its first error, since a host function may have been edited by hand.
type hostReader struct {
	current *ir.Op
	err     error
}

func (r *hostReader) refuse() {
	if r.err == nil {
		r.err = r.current.Errorf("is not as --tosa-to-spirv writes it in a host function")
	}
}

// want returns a if it has the kind of the fallback. Otherwise it records an error, and returns the fallback.
func (r *hostReader) want(a, fallback *ir.Attr) *ir.Attr {
	if !a.Is(fallback.Kind()) {
		r.refuse()
		return fallback
	}
	return a
}

func (r *hostReader) integer(a *ir.Attr) int64 { return r.want(a, ir.Int(ir.I64, 0)).Int() }
func (r *hostReader) text(a *ir.Attr) string   { return r.want(a, ir.String("")).Str() }

func (r *hostReader) integers(a *ir.Attr) []int64 {
	return append([]int64{}, r.want(a, ir.Array(ir.I64, nil)).Ints()...)
}

func (r *hostReader) addBuffer(p *Program, a *ir.Attr) {
	contents := a.Elements()
	if contents == nil || contents.Type().Elem() != ir.I8 || contents.Len() > MaxBufferSize {
		p.Buffers = append(p.Buffers, Buffer{Size: r.integer(a)})
		return
	}
	p.Buffers = append(p.Buffers, Buffer{Size: int64(contents.Len()), Weights: new(int64(len(p.Weights)))})
	if contents.IsSplat() {
		p.Weights = append(p.Weights, bytes.Repeat([]byte{byte(contents.Bits(0))}, contents.Len())...)
	} else {
		p.Weights = append(p.Weights, contents.Bytes()...)
	}
}

func (r *hostReader) tensor(field func(name string) *ir.Attr) Tensor {
	return Tensor{r.text(field("name")), r.text(field("type")), r.integer(field("buffer")), r.integer(field("offset"))}
}

func (r *hostReader) tensors(list *ir.Attr) []Tensor {
	tensors := []Tensor{}
	for _, fields := range r.want(list, ir.List()).Members() {
		tensors = append(tensors, r.tensor(r.want(fields, ir.Dict()).Get))
	}
	return tensors
}

func calls(op *ir.Op, callee string) bool {
	return op != nil && op.Def == fn.Call && fn.Callee(op) == callee
}

// condition returns the tensor that op tests. The call that reads it must stand directly in front of op.
func (r *hostReader) condition(op *ir.Op) *Tensor {
	call := op.Prev()
	if !calls(call, conditionCallee) || op.Operand(0).Op() != call {
		r.refuse()
		return nil
	}
	return new(r.tensor(call.Named))
}

func (r *hostReader) steps(block *ir.Block) []Step {
	steps := []Step{}
	if block == nil {
		return steps
	}
	for op := range block.Ops() {
		r.current = op
		switch {
		case calls(op, dispatchCallee):
			steps = append(steps, Step{
				Entry:     r.text(op.Named("entry")),
				Groups:    r.integers(op.Named("groups")),
				Buffers:   r.integers(op.Named("buffers")),
				Constants: r.integers(op.Named("constants")),
				Results:   r.tensors(op.Named("results")),
			})
		case op.Def == scf.If:
			choice := scf.IfOp{Op: op}
			steps = append(steps, Step{If: r.condition(op), Then: r.steps(choice.Then()), Else: r.steps(choice.Else())})
		case op.Def == scf.While:
			loop := scf.WhileOp{Op: op}
			steps = append(steps, Step{
				While: r.condition(loop.Before().Last()), Before: r.steps(loop.Before()), Body: r.steps(loop.After()),
			})
		case !op.Has(ir.Terminator) && !calls(op, conditionCallee):
			r.refuse()
		}
	}
	return steps
}
