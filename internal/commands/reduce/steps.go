package reduce

import (
	"slices"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// step is one kind of edit.
type step struct {
	title string
	// places lists the edits that a module allows, in the order of the text. Any run of them can be made, last first.
	places func(module *ir.Op) []edit
}

type edit func(*editor)

// steps has first those that can remove the most.
var steps = []step{
	{"dropping symbols", dropSymbols},
	{"dropping results", inOpenFunctions(dropResults)},
	{"cutting operations out", inOpenFunctions(cutOperations)},
	{"inlining calls", inlineCalls},
	{"unwrapping regions", atEach(unwrap(0))},
	{"unwrapping regions", atEach(unwrap(1))},
	{"bypassing operations", atEach(bypass(0))},
	{"bypassing operations", atEach(bypass(1))},
	{"turning operations into constants", atEach(makeConstant)},
	{"turning constants into arguments", inOpenFunctions(cutConstants)},
	{"cutting the users of constants out", inOpenFunctions(cutUsers)},
	{"dropping arguments", inOpenFunctions(dropArguments)},
	{"simplifying constants", atEach(fill(zero))},
	{"simplifying constants", atEach(fill(one))},
	{"simplifying constants", atEach(fill(first))},
	{"simplifying constants", atEach(fill(extreme(scalar.Greater)))},
	{"simplifying constants", atEach(fill(extreme(scalar.Less)))},
	{"simplifying constants", clearHalves},
	{"merging constants", mergeConstants},
}

// atEach lists the edits that a function finds for single operations. It returns nil for those that it leaves.
func atEach(find func(*ir.Op) edit) func(*ir.Op) []edit {
	return func(module *ir.Op) (edits []edit) {
		for op := range surgery.Written(module) {
			if surgery.Computes(op) {
				if found := find(op); found != nil {
					edits = append(edits, found)
				}
			}
		}
		return edits
	}
}

// inOpenFunctions lists the edits in the functions whose signatures are free to change, since nothing calls them.
func inOpenFunctions(find func(function *ir.Op) []edit) func(*ir.Op) []edit {
	return func(module *ir.Op) (edits []edit) {
		references := surgery.References(module)
		for op := range module.Nested() {
			if surgery.CanOpen(op) && references[op.SymbolName()] == 0 {
				edits = append(edits, find(op)...)
			}
		}
		return edits
	}
}

func dropResults(function *ir.Op) (edits []edit) {
	returned := function.Body().Last().Operands()
	for i := range returned {
		edits = append(edits, func(e *editor) {
			e.open(function)
			e.droppedResults[&returned[i]] = true
		})
	}
	return edits
}

func dropArguments(function *ir.Op) (edits []edit) {
	for _, arg := range function.Body().Args() {
		if !arg.IsUsed() {
			edits = append(edits, func(e *editor) {
				e.open(function)
				e.droppedArgs[arg] = true
			})
		}
	}
	return edits
}

func cutOperations(function *ir.Op) []edit {
	return cutWhere(function, func(op *ir.Op) bool { return !op.Has(ir.Constant) })
}

// cutUsers leaves the constants of an operation as results, for an error that lies in one of them.
func cutUsers(function *ir.Op) (edits []edit) {
	for op := range function.Body().Ops() {
		if surgery.Computes(op) && slices.ContainsFunc(op.Operands().Values(), func(v *ir.Value) bool {
			return v.Constant() != nil
		}) {
			edits = append(edits, func(e *editor) {
				e.exposesConstants = true
				e.cut(op)
			})
		}
	}
	return edits
}

func cutConstants(function *ir.Op) []edit {
	return cutWhere(function, func(op *ir.Op) bool {
		return op.Has(ir.Constant) && op.Type().IsTensor() && !mustBeComputed(op.Result(0))
	})
}

func cutWhere(function *ir.Op, wanted func(*ir.Op) bool) (edits []edit) {
	for op := range function.Body().Ops() {
		if surgery.Computes(op) && wanted(op) {
			edits = append(edits, func(e *editor) { e.cut(op) })
		}
	}
	return edits
}

// bypass replaces a result by the nth of the operands that have its type.
func bypass(n int) func(*ir.Op) edit {
	return func(op *ir.Op) edit {
		if op.NumResults() != 1 || op.Type() == ir.Untyped || len(ofType(op.Operands().Values(), op.Type())) <= n {
			return nil
		}
		return func(e *editor) { e.replace(op, ofType(op.Operands().Values(), op.Type())[n]) }
	}
}

func ofType(values []*ir.Value, t *ir.Type) []*ir.Value {
	return slices.DeleteFunc(values, func(v *ir.Value) bool { return v.Type() != t })
}

// makeConstant replaces the used results of an operation by ones, which divide and multiply safely. It also
// works where cut cannot: in regions, and in functions that are called or that are of an unknown dialect.
func makeConstant(op *ir.Op) edit {
	used := slices.DeleteFunc(op.Results(), func(v *ir.Value) bool { return !v.IsUsed() })
	if op.Has(ir.Constant) && len(used) > 0 || slices.ContainsFunc(used, func(v *ir.Value) bool {
		return arith.Filled(v.Type(), 0) == nil
	}) {
		return nil
	}
	return func(e *editor) {
		var b ir.Builder
		b.StandAt(op)
		newConstant := arith.NewConstant
		if tosa.Is(op) {
			newConstant = tosa.NewConst
		}
		for _, v := range used {
			if v.IsUsed() {
				v.ReplaceUses(newConstant(&b, arith.Filled(v.Type(), v.Type().Scalar().One())))
			}
		}
		e.erase(op)
	}
}

// unwrap replaces an operation by one run of a region: a branch by one of its sides, a loop by its body.
func unwrap(region int) func(*ir.Op) edit {
	return func(op *ir.Op) edit {
		if op.Has(ir.Unregistered) || len(op.Regions()) <= region || !canRunInPlace(op.Region(region), op) {
			return nil
		}
		return func(e *editor) { e.runInPlace(op.Region(region).Entry(), op) }
	}
}

// inlineCalls moves each function that has one caller into that.
func inlineCalls(module *ir.Op) []edit {
	references, tables := surgery.References(module), map[*ir.Op]*ir.SymbolTable{}
	return atEach(func(call *ir.Op) edit {
		if call.Def != fn.Call || references[fn.Callee(call)] != 1 {
			return nil
		}
		scope := call.SymbolScope()
		if tables[scope] == nil {
			tables[scope] = ir.Symbols(scope)
		}
		callee := tables[scope].Lookup(fn.Callee(call))
		if callee == nil || !surgery.CanOpen(callee) || callee.Contains(call) ||
			!canRunInPlace(callee.Region(0), call) {
			return nil
		}
		return func(e *editor) {
			if !callee.Contains(call) { // as it may by now, in a ring of calls
				e.runInPlace(callee.Body(), call)
				e.erase(callee)
			}
		}
	})(module)
}

func canRunInPlace(region *ir.Region, op *ir.Op) bool {
	if len(region.Blocks()) != 1 || region.Entry().Last() == nil || !region.Entry().Last().Has(ir.Terminator) {
		return false
	}
	body := region.Entry()
	return slices.Equal(body.Last().Operands().Types(), op.ResultTypes()) &&
		!slices.ContainsFunc(body.Args(), func(arg *ir.Value) bool { return operandFor(arg, op) == nil })
}

// operandFor returns the operand that a block argument starts as, or nil.
// Operations list those last, after a condition or bounds.
func operandFor(arg *ir.Value, op *ir.Op) *ir.Value {
	if i := op.NumOperands() - len(arg.Block().Args()) + arg.Index(); i >= 0 && op.Operand(i).Type() == arg.Type() {
		return op.Operand(i)
	}
	return nil
}

func (e *editor) runInPlace(body *ir.Block, op *ir.Op) {
	for _, arg := range body.Args() {
		arg.ReplaceUses(operandFor(arg, op))
	}
	end := body.Last()
	for body.First() != end {
		op.Block().Insert(body.First(), op)
	}
	end.Erase() // and not e.erase, which would sweep away all that an unused operation held
	e.replace(op, end.Operands().Values()...)
}
