package ir

import (
	"errors"
	"sync"
)

// The names under which a Waiver is asked about the checks that are not Rules.
const (
	OperandTypesRule = "operand-types"
	ResultTypesRule  = "result-types"
	VerifyRule       = "verify"         // OpDef.Verify
	RegionsRule      = "verify-regions" // OpDef.VerifyRegions
	SymbolsRule      = "verify-symbols" // OpDef.VerifySymbols
)

// Waiver is asked when an operation breaks a rule, and reports whether to let it pass.
// It may be called from several goroutines.
type Waiver func(op *Op, rule string) bool

// SetWaiver says which rules bind op and all inside it. Only an operation with regions can hold a waiver.
func (op *Op) SetWaiver(waiver Waiver) {
	op.rare.waiver = nil
	if waiver != nil {
		op.rare.waiver = &waiver
	}
}

// Waiver returns the waiver of the closest operation around op that has one, or nil.
func (op *Op) Waiver() Waiver {
	if held := op.heldWaiver(); held != nil {
		return *held
	}
	return nil
}

func (op *Op) heldWaiver() *Waiver {
	for ; op != nil; op = op.Parent() {
		if op.rare != nil && op.rare.waiver != nil {
			return op.rare.waiver
		}
	}
	return nil
}

// IsExcusedFrom reports whether op may break a rule.
func (op *Op) IsExcusedFrom(rule string) bool {
	waiver := op.Waiver()
	return waiver != nil && waiver(op, rule)
}

// Verify checks root and all inside it. The waiver may be nil. It guarantees that:
//
//   - operands, results, attributes, regions and successors fit the slots of their OpDef;
//   - the Rules and the Verify functions of each OpDef hold;
//   - every block ends in a terminator, and no other operation is one;
//   - branches stay in their region, and pass what their targets take;
//   - every definition dominates its uses, none of which crosses into an isolated operation;
//   - symbols are unique, and references to them hold.
//
// It reports the first error of each isolated operation. What has not changed since
// it last passed is not checked again.
func Verify(root *Op, waiver Waiver) error {
	if !root.needsVerifying() {
		return nil
	}
	v := newVerifier(waiver, root.heldWaiver())
	defer v.release()
	return v.verify(root)
}

type verifier struct {
	waiver     Waiver
	dominators map[*Region]*Dominators
	// passed says whether an operation has passed its own checks, with none waived.
	passed Twins[bool]
	waived int
}

// idleVerifiers lets what has passed in one function count for the next.
var idleVerifiers = sync.Pool{New: func() any { return &verifier{passed: Twins[bool]{ComparesOrigins: true}} }}

// Some checks ask the waiver that the module holds, so twins count only under the same held waiver.
func newVerifier(waiver Waiver, held *Waiver) *verifier {
	v := idleVerifiers.Get().(*verifier)
	v.waiver = waiver
	v.passed.scope = held
	return v
}

func (v *verifier) release() {
	v.waiver, v.dominators = nil, nil
	idleVerifiers.Put(v)
}

// fails reports whether err is an error that is not waived.
func (v *verifier) fails(err error, op *Op, rule string) bool {
	if err == nil {
		return false
	}
	v.waived++
	return v.waiver == nil || !v.waiver(op, rule)
}

// needsVerifying is asked of root, and of the operations in one that does need it. A terminator
// is checked against its parent, and the functions of a module do not tell it when they change.
func (op *Op) needsVerifying() bool {
	return !op.verified || (op.next == nil || op.rare != nil) && op.Has(Terminator|HasSymbols)
}

func (v *verifier) verify(op *Op) error {
	if !op.needsVerifying() {
		return nil
	}
	if err := v.verifyUses(op); err != nil {
		return err
	}
	if err := v.verifyRulesAndRegions(op); err != nil {
		return err
	}
	if op.Def.VerifySymbols != nil || op.rare != nil && op.rare.usesSymbols.Load() {
		op.noteSymbolUse()
	}
	op.verified = true
	return nil
}

// verifyRulesAndRegions leaves out the checks that a twin of op has passed.
func (v *verifier) verifyRulesAndRegions(op *Op) error {
	passed, _ := v.passed.Find(op)
	if passed != nil && *passed {
		return v.verifyBlocks(op)
	}
	waived := v.waived
	if err := v.verifyOwnRules(op); err != nil {
		return err
	}
	if op.rare != nil {
		if err := v.verifyRegions(op); err != nil {
			return err
		}
		passed, _ = v.passed.Find(op) // an operation inside may have taken its place
	}
	if passed != nil {
		*passed = v.waived == waived
	}
	return nil
}

func (v *verifier) verifyOwnRules(op *Op) error {
	if op.Has(Unregistered) {
		if len(op.Successors()) > 0 && op.next != nil {
			return op.Failf("operation with block successors must terminate its parent block")
		}
		return verifyBranches(op)
	}
	if err := v.verifySlots(op); err != nil {
		return err
	}
	if op.Has(Terminator) && op.next != nil {
		return op.Errorf("must be the last operation in the parent block")
	}
	if op.Has(Terminator) && op.Parent().Has(Unregistered) {
		return verifyBranches(op) // its other checks are against its parent
	}
	for _, rule := range op.Def.Rules {
		if err := rule.Check(op); v.fails(err, op, rule.Name) {
			return err
		}
	}
	if op.Def.Verify != nil {
		if err := op.Def.Verify(op); v.fails(err, op, VerifyRule) {
			return err
		}
	}
	return verifyBranches(op)
}

func verifyBranches(op *Op) error {
	for i, target := range op.Successors() {
		if target.region != op.block.region {
			return op.Failf("reference to block defined in another region")
		}
		if target == target.region.Entry() {
			return op.Parent().Failf("entry block of region may not have predecessors")
		}
		if op.Def.Successors == AnyNumber || op.Has(Unregistered) {
			continue
		}
		passed := op.SuccessorOperands(i)
		if len(passed) != len(target.args) {
			return op.Failf("branch has %d operands for successor #%d, but target block has %d",
				len(passed), i, len(target.args))
		}
		for j, arg := range target.args {
			if passed[j].value.typ != arg.typ {
				return op.Failf("type mismatch for bb argument #%d of successor #%d", j, i)
			}
		}
	}
	return nil
}

func (v *verifier) verifyRegions(op *Op) error {
	if err := v.verifyBlocks(op); err != nil {
		return err
	}
	if op.Def.VerifyRegions != nil {
		if err := op.Def.VerifyRegions(op); v.fails(err, op, RegionsRule) {
			return err
		}
	}
	if op.Has(HasSymbols) {
		return v.verifySymbols(op)
	}
	return nil
}

func (v *verifier) verifyBlocks(op *Op) error {
	for i, region := range op.Regions() {
		if op.Has(SingleBlock) && len(region.blocks) > 1 {
			return op.Errorf("expects region #%d to have 0 or 1 blocks", i)
		}
		if len(region.blocks) > 1 {
			region.unverify() // any change to a branch can change what dominates what
		}
		for _, b := range region.blocks {
			if err := v.verifyBlock(b); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *verifier) verifyBlock(b *Block) error {
	if b.Parent().Has(Isolated) && len(b.region.blocks) == 1 && v.passesInParallel(b) {
		return verifyEnding(b)
	}
	var errs []error
	for op := b.first; op != nil; op = op.next {
		if err := v.verify(op); err != nil {
			errs = append(errs, err)
			if !op.Has(Isolated) {
				return errors.Join(errs...)
			}
		}
	}
	if errs != nil {
		return errors.Join(errs...)
	}
	return verifyEnding(b)
}

func verifyEnding(b *Block) error {
	owner := b.Parent()
	switch {
	case owner.Has(NoTerminator|Unregistered) && len(b.region.blocks) == 1:
		return nil
	case b.last == nil:
		return owner.Failf("empty block: expect at least a terminator")
	case !b.last.Has(Terminator | Unregistered):
		return b.last.Failf("block with no terminator, has '%s'", b.last.Name())
	default:
		return nil
	}
}
