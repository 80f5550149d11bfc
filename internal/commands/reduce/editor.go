package reduce

import (
	"slices"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/ir"
)

// editor makes one candidate. The edits leave loose ends, which finish ties up once for all of them.
type editor struct {
	functions map[*ir.Op]*surgery.Function
	// loose values have lost a user. Their operations go if no other is left.
	loose []*ir.Value
	// exposed values have lost a user too, but become results if no other is left. Constants do so only on request.
	exposed          []*ir.Value
	exposesConstants bool
	// added has the new arguments, and dropped the arguments and the operands of returns that are to go.
	added, droppedArgs map[*ir.Value]bool
	droppedResults     map[*ir.Use]bool
}

func newEditor() *editor {
	return &editor{
		functions: map[*ir.Op]*surgery.Function{},
		added:     map[*ir.Value]bool{}, droppedArgs: map[*ir.Value]bool{}, droppedResults: map[*ir.Use]bool{},
	}
}

func (e *editor) open(function *ir.Op) *surgery.Function {
	if e.functions[function] == nil {
		e.functions[function] = surgery.Open(function)
	}
	return e.functions[function]
}

// erase removes an operation whose results are unused.
func (e *editor) erase(op *ir.Op) {
	e.loose = append(e.loose, op.Operands().Values()...)
	for inner := range op.Nested() {
		e.loose = append(e.loose, inner.Operands().Values()...)
	}
	op.Erase()
}

func (e *editor) replace(op *ir.Op, values ...*ir.Value) {
	for i, v := range values {
		op.Result(i).ReplaceUses(v)
	}
	e.erase(op)
}

// cut removes an operation from the body of a function, which then takes its results and gives its operands.
func (e *editor) cut(op *ir.Op) {
	if slices.ContainsFunc(op.Results(), mustBeComputed) {
		return
	}
	f := e.open(op.Parent())
	for _, v := range op.Results() {
		if v.IsUsed() {
			arg := f.AddArgument(v, nil)
			v.ReplaceUses(arg)
			e.added[arg] = true
		}
	}
	e.exposed = append(e.exposed, op.Operands().Values()...)
	e.erase(op)
}

// mustBeComputed reports whether some user of v could not take an argument in its place.
func mustBeComputed(v *ir.Value) bool {
	for use := range v.Uses() {
		if !surgery.CanPass(v.Type()) || surgery.IsSetting(use) {
			return true
		}
	}
	return false
}

func (e *editor) finish() {
	for _, f := range e.functions {
		e.settleResults(f)
	}
	for i := 0; i < len(e.loose); i++ {
		if op := e.loose[i].Op(); op != nil && op.Block() != nil && op.IsDead() {
			e.erase(op)
		}
	}
	for _, f := range e.functions {
		// A test with --input needs the same arguments. So unused ones stay, unless the edit has added others anyway.
		grown := slices.ContainsFunc(f.Body().Args(), func(arg *ir.Value) bool { return e.added[arg] && arg.IsUsed() })
		f.DropArguments(func(arg *ir.Value) bool {
			return !arg.IsUsed() && (grown || e.added[arg] || e.droppedArgs[arg])
		})
		f.Close()
	}
}

func (e *editor) settleResults(f *surgery.Function) {
	var results []surgery.Result
	for i, r := range f.Results() {
		if e.droppedResults[&f.Body().Last().Operands()[i]] || e.added[r.Value] {
			e.loose = append(e.loose, r.Value)
		} else {
			results = append(results, r)
		}
	}
	given := map[*ir.Value]bool{}
	for _, v := range slices.Backward(e.exposed) {
		op := v.Op()
		if op == nil || op.Block() != f.Body() || v.IsUsed() || given[v] {
			continue
		}
		if surgery.CanPass(v.Type()) && (op.NumOperands() > 0 || e.exposesConstants) {
			results, given[v] = append(results, surgery.Result{Value: v}), true
		}
	}
	f.SetResults(results)
}
