// Package surgery holds the edits that extract and reduce share: changing what a
// function takes and gives, and telling which symbols a module can do without.
package surgery

import (
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// Function is a func.func of one block whose signature is being changed. Close makes it valid again.
type Function struct {
	*ir.Op
	argAttrs    map[*ir.Value]*ir.Attr
	resultAttrs []*ir.Attr
	changed     bool
}

// Result is a value that a function returns, with its dictionary or nil.
type Result struct {
	Value *ir.Value
	Attrs *ir.Attr
}

// CanOpen reports whether op is a function that Open takes.
func CanOpen(op *ir.Op) bool {
	return op.Def == fn.Func && len(op.Region(0).Blocks()) == 1 && op.Body().Last().Def == fn.Return
}

// CanPass reports whether a function can take or give values of a type.
func CanPass(t *ir.Type) bool { return !tosa.IsShapeType(t) && t != ir.Untyped }

// Open starts the edits of a function.
func Open(function *ir.Op) *Function {
	f := &Function{Op: function, argAttrs: map[*ir.Value]*ir.Attr{}}
	for i, arg := range f.Body().Args() {
		f.argAttrs[arg] = fn.AttrsAt(function, fn.ArgAttrs, i)
	}
	for i := range f.Body().Last().NumOperands() {
		f.resultAttrs = append(f.resultAttrs, fn.AttrsAt(function, fn.ResultAttrs, i))
	}
	return f
}

// AddArgument appends an argument that stands for a value. It has the value's location, and so the name of its layer.
func (f *Function) AddArgument(like *ir.Value, attrs *ir.Attr) *ir.Value {
	arg := f.Body().AddArg(like.Type(), like.Loc())
	f.argAttrs[arg], f.changed = attrs, true
	return arg
}

// DropArguments removes those for which unwanted is true. Nothing may use them.
func (f *Function) DropArguments(unwanted func(*ir.Value) bool) {
	for i := len(f.Body().Args()) - 1; i >= 0; i-- {
		if unwanted(f.Body().Arg(i)) {
			f.Body().EraseArg(i)
			f.changed = true
		}
	}
}

// Results returns what the function gives, in a new slice.
func (f *Function) Results() []Result {
	results := make([]Result, len(f.resultAttrs))
	for i, attrs := range f.resultAttrs {
		results[i] = Result{f.Body().Last().Operand(i), attrs}
	}
	return results
}

// SetResults replaces what the function gives.
func (f *Function) SetResults(results []Result) {
	if slices.Equal(results, f.Results()) {
		return
	}
	values := make([]*ir.Value, len(results))
	f.resultAttrs, f.changed = make([]*ir.Attr, len(results)), true
	for i, r := range results {
		values[i], f.resultAttrs[i] = r.Value, r.Attrs
	}
	f.Body().Last().SetOperands(values...)
}

// Close makes the attributes of the function agree with its body.
func (f *Function) Close() {
	if !f.changed {
		return
	}
	var argAttrs []*ir.Attr
	for _, arg := range f.Body().Args() {
		argAttrs = append(argAttrs, f.argAttrs[arg])
	}
	fn.SetType(f.Op, ir.Function(ir.TypesOf(f.Body().Args()), f.Body().Last().Operands().Types()))
	f.SetNamed(fn.ArgAttrs, listOf(argAttrs))
	f.SetNamed(fn.ResultAttrs, listOf(f.resultAttrs))
	f.SetNamed(fn.TensorFlowNames, nil)
}

// listOf returns a list of dictionaries, or nil if all are empty.
func listOf(dicts []*ir.Attr) *ir.Attr {
	if !slices.ContainsFunc(dicts, func(dict *ir.Attr) bool { return len(dict.Entries()) > 0 }) {
		return nil
	}
	filled := make([]*ir.Attr, len(dicts))
	for i, dict := range dicts {
		filled[i] = ir.Dict(dict.Entries()...)
	}
	return ir.List(filled...)
}
