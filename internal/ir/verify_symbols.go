package ir

func (v *verifier) verifySymbols(op *Op) error {
	table := Symbols(op)
	for member := range op.Body().Ops() {
		name := member.SymbolName()
		if first := table.Lookup(name); first != nil && first != member {
			return member.Failf("redefinition of symbol named '%s'", name).Notef(first.Loc.Pos, "see existing symbol definition here")
		}
		if visibility := member.Named("sym_visibility"); visibility != nil && !IsVisibility(visibility.str) {
			return member.Errorf(`visibility expected to be one of ["public", "private", "nested"], but got %s`, visibility)
		}
	}
	return v.verifySymbolUses(op, table)
}

func (v *verifier) verifySymbolUses(op *Op, table *SymbolTable) error {
	for _, region := range op.Regions() {
		for _, b := range region.blocks {
			for user := b.first; user != nil; user = user.next {
				if check := user.Def.VerifySymbols; check != nil {
					if err := check(user, table); v.fails(err, user, SymbolsRule) && !user.InUnregistered() && !mayDefine(user.SymbolScope(), user) {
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
