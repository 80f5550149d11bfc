package ir

import "fmt"

// verifySlots checks op against the data of its OpDef, in the order in which MLIR does.
func (v *verifier) verifySlots(op *Op) error {
	if err := verifyCounts(op); err != nil {
		return err
	}
	if err := verifyAttrs(op); err != nil {
		return err
	}
	if err := verifySegments(op); err != nil {
		return err
	}
	if err := verifyOperandTypes(op); v.fails(err, op, OperandTypesRule) {
		return err
	}
	if err := verifyResultTypes(op); v.fails(err, op, ResultTypesRule) {
		return err
	}
	return nil
}

func verifyCounts(op *Op) error {
	def := op.Def
	if def.Regions == AnyNumber && len(op.Regions()) == 0 {
		return op.Errorf("expected 1 or more regions")
	}
	if len(op.Regions()) != def.Regions && def.Regions >= 0 {
		return op.Errorf("%s", countMessage("region", def.Regions))
	}
	switch least, exact := countSlots(def.Results); {
	case len(op.resultList()) < least && !exact:
		return op.Errorf("expected %d or more results", least)
	case len(op.resultList()) != least && exact:
		return op.Errorf("%s", countMessage("result", least))
	}
	if have := len(op.Successors()); have != def.Successors && def.Successors != AnyNumber {
		return op.Errorf("requires %d successors but found %d", def.Successors, have)
	}
	switch least, exact := countSlots(def.Operands); {
	case len(op.Operands()) == least || len(op.Operands()) > least && !exact:
		return nil
	case !exact:
		return op.Errorf("expected %d or more operands, but found %d", least, len(op.Operands()))
	case least == 0:
		return op.Errorf("requires zero operands")
	case least == 1:
		return op.Errorf("requires a single operand")
	default:
		return op.Errorf("expected %d operands, but found %d", least, len(op.Operands()))
	}
}

func countMessage(noun string, want int) string {
	switch want {
	case 0:
		return "requires zero " + noun + "s"
	case 1:
		return "requires one " + noun
	default:
		return fmt.Sprintf("expected %d %ss", want, noun)
	}
}

// countSlots returns the fewest values that fill the slots, and whether no more do.
func countSlots(slots []Slot) (least int, exact bool) {
	for i := range slots {
		if slots[i].Arity == One {
			least++
		}
	}
	return least, least == len(slots)
}

func verifyAttrs(op *Op) error {
	for _, i := range op.Def.byName {
		if slot := &op.Def.Attrs[i]; op.attrList()[i] == nil && !slot.Optional {
			return op.Errorf("requires attribute '%s'", slot.Name)
		}
	}
	for i, a := range op.attrList() {
		if slot := &op.Def.Attrs[i]; a != nil && slot.Kind != nil && !slot.Kind.Holds(a) {
			failure := op.Errorf("attribute '%s' failed to satisfy constraint: %s", slot.Name, slot.Kind.Summary)
			if op.Spelling&CustomForm != 0 { // MLIR finds this while it parses, and says so
				failure.Message = "custom op '" + op.Name() + "' " + failure.Message
			}
			return failure
		}
	}
	return nil
}

func verifySegments(op *Op) error {
	if op.Def.segments < 0 {
		return nil
	}
	sizes, total := op.attrList()[op.Def.segments].ints, int64(0)
	if len(sizes) != len(op.Def.Operands) {
		return op.Errorf("'operandSegmentSizes' attribute for specifying operand segments must have %d elements, but got %d", len(op.Def.Operands), len(sizes))
	}
	for i, size := range sizes {
		if size < 0 {
			return op.Errorf("'operandSegmentSizes' attribute cannot have negative elements")
		}
		if op.Def.Operands[i].Arity == One && size != 1 {
			return op.Errorf("operand group starting at #%d requires 1 element, but found %d", total, size)
		}
		total += size
	}
	if total != int64(len(op.Operands())) {
		return op.Errorf("operand count (%d) does not match with the total size (%d) specified in attribute 'operandSegmentSizes'", len(op.Operands()), total)
	}
	return nil
}

func verifyOperandTypes(op *Op) error {
	for i := range op.Def.Operands {
		slot := &op.Def.Operands[i]
		start, size := op.segmentExtent(i)
		if slot.Arity == Optional && size > 1 {
			return op.Errorf("operand group starting at #%d requires 0 or 1 element, but found %d", start, size)
		}
		for j := start; slot.Type != nil && j < start+size; j++ {
			if t := op.Operands()[j].value.typ; !slot.Type.Holds(t) {
				return slot.mismatch(op, "operand", j, t)
			}
		}
	}
	return nil
}

func verifyResultTypes(op *Op) error {
	for i := range op.Def.Results {
		slot := &op.Def.Results[i]
		start, size := slotExtent(op.Def.Results, i, len(op.resultList()))
		for j := start; slot.Type != nil && j < start+size; j++ {
			if t := op.resultList()[j].typ; !slot.Type.Holds(t) {
				return slot.mismatch(op, "result", j, t)
			}
		}
	}
	return nil
}

func (s *Slot) mismatch(op *Op, role string, index int, t *Type) error {
	summary := s.Type.Summary
	if s.Arity == Variadic {
		summary = "variadic of " + summary
	}
	return op.Errorf("%s #%d must be %s, but got '%s'", role, index, summary, t)
}
