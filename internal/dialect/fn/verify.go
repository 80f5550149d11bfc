package fn

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

func verifyFunc(op *ir.Op) error {
	if op.Body() == nil && op.IsPublic() {
		return op.Errorf("symbol declaration cannot have public visibility")
	}
	if err := ir.VerifySymbolScope(op); err != nil {
		return err
	}
	return VerifySignature(op)
}

// VerifySignature checks the entry block and the attribute lists of a function against its type.
func VerifySignature(op *ir.Op) error {
	t := op.Named("function_type").Type()
	if err := verifyAttrList(op, op.Named("arg_attrs"), "argument", len(t.Inputs())); err != nil {
		return err
	}
	if err := verifyAttrList(op, op.Named("res_attrs"), "result", len(t.Results())); err != nil || op.Body() == nil {
		return err
	}
	args := op.Body().Args()
	if len(args) != len(t.Inputs()) {
		return op.Errorf("entry block must have %d arguments to match function signature", len(t.Inputs()))
	}
	for i, input := range t.Inputs() {
		if args[i].Type() != input {
			return op.Errorf("type of entry block argument #%d('%s') must match the type of the corresponding argument in function signature('%s')", i, args[i].Type(), input)
		}
	}
	return nil
}

func verifyAttrList(op *ir.Op, list *ir.Attr, role string, count int) error {
	if list == nil {
		return nil
	}
	if have := len(list.Members()); have != count {
		return op.Errorf("expects %[1]s attribute array to have the same number of elements as the number of function %[1]ss, got %d, but expected %d", role, have, count)
	}
	for _, dict := range list.Members() {
		if slices.ContainsFunc(dict.Entries(), func(e ir.NamedAttr) bool { return !strings.Contains(e.Name, ".") }) {
			return op.Errorf("%ss may only have dialect attributes", role)
		}
	}
	return nil
}

func verifyReturn(op *ir.Op) error {
	function := op.Parent()
	results := Type(function).Results()
	if op.NumOperands() != len(results) {
		return op.Errorf("has %d operands, but enclosing function (@%s) returns %d",
			op.NumOperands(), function.SymbolName(), len(results))
	}
	for i, want := range results {
		if have := op.Operand(i).Type(); have != want {
			return op.Failf("type of return operand %d ('%s') doesn't match function result type ('%s') in function @%s", i, have, want, function.SymbolName())
		}
	}
	return nil
}

func isFunc(op *ir.Op) bool { return op != nil && op.Name() == "func.func" }

func verifyCall(op *ir.Op, symbols *ir.SymbolTable) error {
	callee := symbols.Lookup(Callee(op))
	if !isFunc(callee) {
		return op.Errorf("'%s' does not reference a valid function", Callee(op))
	}
	inputs, results := Type(callee).Inputs(), Type(callee).Results()
	if op.NumOperands() != len(inputs) {
		return op.Errorf("incorrect number of operands for callee")
	}
	for i, want := range inputs {
		if have := op.Operand(i).Type(); have != want {
			return op.Errorf("operand type mismatch: expected operand type '%s', but provided '%s' for operand number %d", want, have, i)
		}
	}
	if op.NumResults() != len(results) {
		return op.Errorf("incorrect number of results for callee")
	}
	for i, want := range results {
		if op.Result(i).Type() != want {
			return op.Errorf("result type mismatch at index %d", i)
		}
	}
	return nil
}

func verifyConstant(op *ir.Op, symbols *ir.SymbolTable) error {
	function := symbols.Lookup(op.Attr(0).Str())
	if !isFunc(function) {
		return op.Errorf("reference to undefined function '%s'", op.Attr(0).Str())
	}
	if Type(function) != op.Type() {
		return op.Errorf("reference to function with mismatched type")
	}
	return nil
}

func verifyCallIndirect(op *ir.Op) error {
	if op.Operand(0).Type() != ir.Function(op.OperandSegment(1).Types(), op.ResultTypes()) {
		return op.Errorf("failed to verify that callee input types match argument types")
	}
	return nil
}
