package ir

// Mapping says which value stands for which in a copy.
type Mapping map[*Value]*Value

// Lookup returns the value that stands for v, which is v itself unless m has another.
func (m Mapping) Lookup(v *Value) *Value {
	if other, ok := m[v]; ok {
		return other
	}
	return v
}

// Clone inserts a deep copy of op whose operands are mapped, and adds the copied values to m.
func (b *Builder) Clone(op *Op, m Mapping) *Op {
	made := b.cloneOp(op, m, op.Successors())
	made.remap(m)
	return made
}

// CloneRegion appends copies of the blocks of from to another region, as Clone does.
func (b *Builder) CloneRegion(from, to *Region, m Mapping) {
	first := len(to.blocks)
	b.cloneBlocks(from, to, m)
	for _, block := range to.blocks[first:] {
		for op := range block.Ops() {
			op.remap(m)
		}
	}
}

func (b *Builder) cloneOp(op *Op, m Mapping, successors []*Block) *Op {
	operands := op.Operands().Values()
	for i, v := range operands {
		operands[i] = m.Lookup(v)
	}
	regions := make([]*Region, len(op.Regions()))
	for i, region := range op.Regions() {
		regions[i] = b.NewRegion()
		b.cloneBlocks(region, regions[i], m)
	}
	made := b.create(op.Def, Parts{Operands: operands, Types: op.ResultTypes(), Regions: regions, Successors: successors}, op.attrList())
	made.Loc, made.Spelling = op.Loc, op.Spelling
	made.SetDiscardable(op.Discardable())
	if trailer := op.Trailer(); trailer != nil {
		made.SetTrailer(trailer)
	}
	for i := range op.resultList() {
		m[op.Result(i)] = made.Result(i)
	}
	return made
}

func (b *Builder) cloneBlocks(from, to *Region, m Mapping) {
	defer b.MoveTo(b.Point())
	copies := map[*Block]*Block{}
	for _, block := range from.blocks {
		made := b.NewBlock(to, TypesOf(block.args)...)
		copy(made.argLocs, block.argLocs)
		for i, arg := range block.args {
			m[arg] = made.args[i]
		}
		copies[block] = made
	}
	for _, block := range from.blocks {
		b.MoveTo(AtEnd(copies[block]))
		for op := range block.Ops() {
			var successors []*Block
			for _, successor := range op.Successors() {
				successors = append(successors, copies[successor])
			}
			b.cloneOp(op, m, successors)
		}
	}
}

// remap mends the uses inside op that come before their definitions in the text.
func (op *Op) remap(m Mapping) {
	mend := func(user *Op) {
		for i := range user.Operands() {
			if use := &user.Operands()[i]; m.Lookup(use.value) != use.value {
				use.Set(m[use.value])
			}
		}
	}
	mend(op)
	for inner := range op.Nested() {
		mend(inner)
	}
}
