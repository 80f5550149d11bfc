package ir

func (v *verifier) verifyUses(user *Op) error {
	for i := range user.Operands() {
		if !v.reaches(user.Operands()[i].value, user) {
			return describeBadUse(user, i)
		}
	}
	return nil
}

// reaches reports whether user may use value.
func (v *verifier) reaches(value *Value, user *Op) bool {
	home := value.Block()
	if home == nil {
		return false
	}
	isInHome := user.block == home
	for user.block != home && user.block.region != home.region {
		user = user.Parent()
		if user.Has(Isolated) {
			return false
		}
	}
	if home != user.block {
		return v.dominatorsOf(home.region).Dominates(home, user.block)
	}
	if value.op == nil || value.op.IsBefore(user) {
		return true
	}
	if len(home.region.blocks) > 1 {
		return isInHome && !v.dominatorsOf(home.region).IsReachable(home) // what never runs needs no order
	}
	return home.Parent().Has(GraphRegions | Unregistered)
}

func (v *verifier) dominatorsOf(r *Region) *Dominators {
	if v.dominators[r] == nil {
		if v.dominators == nil {
			v.dominators = map[*Region]*Dominators{}
		}
		v.dominators[r] = DominatorsOf(r)
	}
	return v.dominators[r]
}

func describeBadUse(user *Op, i int) error {
	value, fence := user.Operand(i), user.Parent()
	for !fence.Has(Isolated) {
		fence = fence.Parent()
	}
	home := value.Block()
	if home != nil && !fence.Contains(home.Parent()) {
		return user.Errorf("using value defined outside the region").
			Notef(fence.Loc.Pos, "required by region isolation constraints")
	}
	where := "op in another block"
	if home == user.block {
		where = "op in the same block"
	}
	return user.Failf("operand #%d does not dominate this use", i).
		Notef(value.Loc().Pos, "operand defined here (%s)", where)
}

func (v *verifier) verifySymbols(op *Op) error {
	table := Symbols(op)
	for member := range op.Body().Ops() {
		name := member.SymbolName()
		if first := table.Lookup(name); first != nil && first != member {
			return member.Failf("redefinition of symbol named '%s'", name).
				Notef(first.Loc.Pos, "see existing symbol definition here")
		}
		if visibility := member.Named("sym_visibility"); visibility != nil && !IsVisibility(visibility.str) {
			return member.Errorf(`visibility expected to be one of ["public", "private", "nested"], but got %s`,
				visibility)
		}
	}
	return v.verifySymbolUses(op, table)
}

func (v *verifier) verifySymbolUses(op *Op, table *SymbolTable) error {
	for _, region := range op.Regions() {
		for _, b := range region.blocks {
			for user := b.first; user != nil; user = user.next {
				if check := user.Def.VerifySymbols; check != nil {
					if err := check(user, table); v.fails(err, user, SymbolsRule) &&
						!user.InUnregistered() && !table.mayDefine(user) {
						return err
					}
				}
				if user.rare != nil && user.rare.usesSymbols.Load() {
					if err := v.verifySymbolUses(user, table); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// noteSymbolUse marks the operations between op and its symbol table.
func (op *Op) noteSymbolUse() {
	for around := op.Parent(); around != nil && !around.Has(HasSymbols); around = around.Parent() {
		around.rare.usesSymbols.Store(true)
	}
}
