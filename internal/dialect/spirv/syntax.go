package spirv

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

var (
	unarySyntax    = syntax.Form("operands `:` type(operands, results) attr-dict")
	testSyntax     = syntax.Form("operands `:` type(operands, bool(results)) attr-dict")
	shiftSyntax    = syntax.Form("operands attr-dict `:` type($operand1, $result) `,` type($operand2)")
	selectSyntax   = syntax.Form("operands attr-dict `:` type($condition) `,` type($result, $true_value, $false_value)")
	wideningSyntax = syntax.Form("attr-dict operands `:` type($result, half(operands))", half)
	variableSyntax = syntax.Form("(`init` `(` $initializer^ `)`)? attr-dict `:` type($result, pointee($initializer)) storage($storage_class, $result)",
		pointee, storageOfPointer)
)

// AccessFormat is the format of an AccessChain up to the type of its result.
const AccessFormat = "$base_ptr `[` $indices `]` attr-dict `:` type(operands)"

var half = &syntax.Directive{Name: "half", Derive: func(pair *ir.Type) *ir.Type {
	if !structs.Holds(pair) || len(pair.Params()) != 2 {
		return nil
	}
	return MemberType(pair, 0)
}}

var pointee = &syntax.Directive{Name: "pointee", Derive: func(t *ir.Type) *ir.Type {
	if !pointers.Holds(t) {
		return nil
	}
	return Pointee(t)
}}

// storageOfPointer gives an attribute the storage class of a pointer.
var storageOfPointer = &syntax.Directive{Name: "storage", Read: func(_ ir.Reader, s *ir.ParseState, args []syntax.Arg) {
	args[0].Set(s, StorageClass.Case(StorageOf(args[1].Pending(s).Type)))
}}
