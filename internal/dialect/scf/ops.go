// Package scf defines the scf dialect: conditions and loops whose bodies are regions.
package scf

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

var (
	anyResults = []ir.Slot{{Name: "results", Arity: ir.Variadic}}
	counter    = &ir.TypeConstraint{Summary: "signless integer or index", Holds: arith.IsSignlessOrIndex}
)

// Yield ends a region, and gives its values to the operation around it.
var Yield = ir.Define(ir.OpDef{
	Name:     "scf.yield",
	Operands: anyResults,
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.Return,
	Rules:    []*ir.Rule{{Name: "parent", Check: verifyYieldParent}},
})

var yieldParents = ir.HasParent("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")

func verifyYieldParent(op *ir.Op) error {
	if parent := op.Parent(); parent != nil && parent.Name() == "scf.parallel" && parent.NumResults() > 0 {
		return nil // as before LLVM 18; see verifyParallel
	}
	return yieldParents.Check(op)
}

// If runs its first region if the condition holds, and otherwise its second, which may be empty.
var If = ir.Define(ir.OpDef{
	Name:          "scf.if",
	Operands:      []ir.Slot{{Name: "condition", Type: ir.BoolOnly}},
	Results:       anyResults,
	Regions:       2,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        &syntax.Irregular{Read: parseIf, Write: printIf},
	VerifyRegions: verifyIf,
})

// IfOp names the parts of an If.
type IfOp struct{ *ir.Op }

// Condition returns what chooses the branch.
func (op IfOp) Condition() *ir.Value { return op.Operand(0) }

// Then returns the block that runs if the condition holds.
func (op IfOp) Then() *ir.Block { return op.Body() }

// Else returns the block that runs otherwise, or nil.
func (op IfOp) Else() *ir.Block { return op.Region(1).Entry() }

// NewIf makes an If whose regions have no blocks yet.
func NewIf(b *ir.Builder, condition *ir.Value, types ...*ir.Type) IfOp {
	return IfOp{b.Create(If, ir.OperationState{Operands: []*ir.Value{condition}, Types: types})}
}

// Fill adds a block to a region. What body makes goes in that block, which then yields what body returns.
func Fill(b *ir.Builder, region *ir.Region, argTypes []*ir.Type, body func(args []*ir.Value) []*ir.Value) {
	block := b.NewBlock(region, argTypes...)
	defer b.MoveTo(b.MoveTo(ir.AtEnd(block)))
	b.Statement(Yield, body(block.Args())...)
}

// For counts from a lower bound to below an upper one, carrying values from one iteration to the next.
var For = ir.Define(ir.OpDef{
	Name: "scf.for",
	Operands: []ir.Slot{
		{Name: "lowerBound", Type: counter}, {Name: "upperBound", Type: counter}, {Name: "step", Type: counter},
		{Name: "initArgs", Arity: ir.Variadic},
	},
	Attrs:         []ir.AttrSlot{ir.Flag("unsignedCmp")},
	Results:       anyResults,
	Regions:       1,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        &syntax.Irregular{Read: parseFor, Write: printFor, Spells: []string{"unsignedCmp"}},
	VerifyRegions: verifyFor,
})

// ForOp names the parts of a For.
type ForOp struct{ *ir.Op }

const initsSlot = 3

// Lower returns the first value of the counter.
func (op ForOp) Lower() *ir.Value { return op.Operand(0) }

// Upper returns the bound that the counter stays below.
func (op ForOp) Upper() *ir.Value { return op.Operand(1) }

// Step returns what each iteration adds to the counter.
func (op ForOp) Step() *ir.Value { return op.Operand(2) }

// IsUnsigned reports whether the counter and its bounds are read as unsigned.
func (op ForOp) IsUnsigned() bool { return op.HasAttr(0) }

// Inits returns the values that the first iteration is given.
func (op ForOp) Inits() ir.Uses { return op.OperandSegment(initsSlot) }

// Counter returns the induction variable.
func (op ForOp) Counter() *ir.Value { return op.Body().Arg(0) }

// Carried returns the arguments of the body that hold the carried values.
func (op ForOp) Carried() []*ir.Value { return op.Body().Args()[1:] }

// LoopBody makes the operations of one iteration, and returns the values to carry on.
type LoopBody func(counter *ir.Value, carried []*ir.Value) []*ir.Value

// NewFor makes a loop.
func NewFor(b *ir.Builder, lower, upper, step *ir.Value, inits []*ir.Value, body LoopBody) ForOp {
	types := ir.TypesOf(inits)
	op := b.Create(For, ir.OperationState{
		Operands: slices.Concat([]*ir.Value{lower, upper, step}, inits), Types: types,
	})
	Fill(b, op.Region(0), slices.Insert(types, 0, lower.Type()), func(args []*ir.Value) []*ir.Value {
		return body(args[0], args[1:])
	})
	return ForOp{op}
}

// While runs its two regions in turn, until the Condition that ends the first is false.
var While = ir.Define(ir.OpDef{
	Name:          "scf.while",
	Operands:      []ir.Slot{{Name: "inits", Arity: ir.Variadic}},
	Results:       anyResults,
	Regions:       2,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        syntax.While,
	VerifyRegions: verifyWhile,
})

// WhileOp names the parts of a While.
type WhileOp struct{ *ir.Op }

// Before returns the block that decides whether to go on.
func (op WhileOp) Before() *ir.Block { return op.Body() }

// After returns the block that prepares the next iteration.
func (op WhileOp) After() *ir.Block { return op.Region(1).Entry() }

// Test returns the value that is true while the loop goes on.
func (op WhileOp) Test() *ir.Value { return op.Before().Last().Operand(0) }

// Forwarded returns the values that go to After, or become the results.
func (op WhileOp) Forwarded() ir.Uses { return op.Before().Last().OperandSegment(1) }

// NewWhile makes a While whose regions have no blocks yet.
func NewWhile(b *ir.Builder, inits []*ir.Value, types []*ir.Type) WhileOp {
	return WhileOp{b.Create(While, ir.OperationState{Operands: inits, Types: types})}
}

// Condition ends the first region of a While.
var Condition = ir.Define(ir.OpDef{
	Name:     "scf.condition",
	Operands: []ir.Slot{{Name: "condition", Type: ir.BoolOnly}, {Name: "args", Arity: ir.Variadic}},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.Form("`(` $condition `)` attr-dict ($args^ `:` type($args))?"),
	Rules:    []*ir.Rule{ir.HasParent("scf.while")},
})

// NewCondition ends the first region of a While.
func NewCondition(b *ir.Builder, test *ir.Value, forwarded ...*ir.Value) *ir.Op {
	return b.Statement(Condition, append([]*ir.Value{test}, forwarded...)...)
}

const noInlineSlot = 0

// ExecuteRegion runs its region once. That may have several blocks.
var ExecuteRegion = ir.Define(ir.OpDef{
	Name:          "scf.execute_region",
	Attrs:         []ir.AttrSlot{noInlineSlot: ir.Flag("no_inline")},
	Results:       anyResults,
	Regions:       1,
	Traits:        ir.RecursiveEffects,
	Syntax:        syntax.Form("arrow (`no_inline` $no_inline^)? region attr-dict"),
	VerifyRegions: verifyExecuteRegion,
})

// IndexSwitch runs the region of the case that equals its operand. Region 0 is the default.
var IndexSwitch = ir.Define(ir.OpDef{
	Name:          "scf.index_switch",
	Operands:      []ir.Slot{{Name: "arg", Type: ir.IndexOnly}},
	Attrs:         []ir.AttrSlot{{Name: "cases", Kind: ir.DenseI64Array}},
	Results:       anyResults,
	Regions:       ir.AnyNumber,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        &syntax.Irregular{Read: parseIndexSwitch, Write: printIndexSwitch, Spells: []string{"cases"}},
	VerifyRegions: verifyIndexSwitch,
})

// caseValues returns the index of each case of an IndexSwitch; case i has region i+1.
func caseValues(op *ir.Op) []int64 { return op.Attr(0).Ints() }

// ChosenCase returns the block that an IndexSwitch runs for an index.
func ChosenCase(op *ir.Op, index int64) *ir.Block {
	return op.Region(slices.Index(caseValues(op), index) + 1).Entry()
}
