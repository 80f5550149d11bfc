package shapes

import (
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/shape"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// retyping changes the types of values, and remembers the old ones until it is committed or undone.
type retyping struct {
	ir.Builder
	changes []typeChange
	// freeReturn is the return whose operands may change type, along with its function; or nil.
	freeReturn *ir.Op
	// casts are those whose results have been retyped along with their operands.
	casts []*ir.Op
}

type typeChange struct {
	value *ir.Value
	old   *ir.Type
}

// shapeReaders are the operations outside TOSA that take a tensor of any shape.
var shapeReaders = []*ir.OpDef{tensor.Dim, tensor.Extract, tensor.Rank, shape.ShapeOf}

func (r *retyping) setType(v *ir.Value, t *ir.Type) {
	if v.Type() != t {
		r.changes = append(r.changes, typeChange{v, v.Type()})
		v.SetType(t)
	}
}

// undo takes back all but the first changes.
func (r *retyping) undo(kept int) {
	for _, change := range slices.Backward(r.changes[kept:]) {
		change.value.SetType(change.old)
	}
	r.changes = r.changes[:kept]
}

func (r *retyping) takesAnyShape(user *ir.Op) bool {
	return tosa.Is(user) || user == r.freeReturn || slices.Contains(r.casts, user) ||
		slices.Contains(shapeReaders, user.Def)
}

// commit casts each changed value back for the users that need its old type.
func (r *retyping) commit() {
	for _, change := range r.changes {
		var cast *ir.Value
		for _, use := range slices.Collect(change.value.Uses()) {
			if r.takesAnyShape(use.Owner()) {
				continue
			}
			if cast == nil {
				r.MoveTo(ir.AfterValue(change.value))
				r.Loc = change.value.Loc()
				cast = tensor.NewCast(&r.Builder, change.old, change.value)
			}
			use.Set(cast)
		}
	}
	r.changes = nil
	if r.freeReturn != nil {
		function := r.freeReturn.Parent()
		fn.SetType(function, ir.Function(fn.Type(function).Inputs(), r.freeReturn.Operands().Types()))
	}
}

// onlyReturn returns the return of a function that has exactly one, and otherwise nil.
func onlyReturn(function *ir.Op) (found *ir.Op) {
	for _, block := range function.Region(0).Blocks() {
		if block.Last().Def != fn.Return {
			continue
		}
		if found != nil {
			return nil
		}
		found = block.Last()
	}
	return found
}

// adaptCalls makes the calls in a module agree with the new types of their callees.
func adaptCalls(module *ir.Op, retyped map[string]*ir.Type) error {
	var r retyping
	for op := range module.Nested() {
		if op.Def != fn.Call && op.Def != fn.Constant || retyped[fn.Callee(op)] == nil || op.SymbolScope() != module {
			continue
		}
		if op.Def == fn.Constant {
			return op.Failf("cannot change the type of @%s, since it is used as a value here", fn.Callee(op))
		}
		t := retyped[fn.Callee(op)]
		callers := slices.Concat(op.Operands().Types(), op.ResultTypes())
		for i, callees := range slices.Concat(t.Inputs(), t.Results()) {
			if callers[i] != callees && !tensor.CanCast(callers[i], callees) {
				return op.Errorf("passes or expects '%s', where @%s now has '%s'", callers[i], fn.Callee(op), callees)
			}
		}
		r.StandAt(op)
		for i, input := range t.Inputs() {
			op.SetOperand(i, tensor.CastTo(&r.Builder, input, op.Operand(i)))
		}
		for i, result := range t.Results() {
			r.setType(op.Result(i), result)
		}
		r.commit()
	}
	return nil
}
