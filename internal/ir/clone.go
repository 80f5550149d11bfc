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
// A copy that is inserted nowhere takes along the waiver that op was under.
func (b *Builder) Clone(op *Op, m Mapping) *Op {
	c := cloner{Builder: b, values: m}
	return c.root(op)
}

// Copy returns a deep copy of an isolated operation. It is faster than Clone, since it finds the copy of a
// result through the Mark of its operation. So no other goroutine may be using op.
func (op *Op) Copy() *Op {
	c := cloner{Builder: new(Builder), values: Mapping{}, byMark: true}
	return c.root(op)
}

// CloneRegion appends copies of the blocks of from to another region, as Clone does.
func (b *Builder) CloneRegion(from, to *Region, m Mapping) {
	c := cloner{Builder: b, values: m}
	defer c.mendUses()
	c.blocks(from, to)
}

type cloner struct {
	*Builder
	values Mapping
	// With byMark, values holds only arguments, and the Mark of an operation is its index in copies.
	byMark bool
	copies []copiedOp
	// unmapped holds the new uses of old values: those from outside, and those that come later in the text.
	unmapped []*Use
}

type copiedOp struct{ original, made *Op }

func (c *cloner) root(op *Op) *Op {
	made := c.op(op, op.Successors())
	c.mendUses()
	if made.block == nil && made.rare != nil {
		made.SetWaiver(op.Waiver())
	}
	return made
}

// lookup returns the copy of v, or v if it has none so far.
func (c *cloner) lookup(v *Value) *Value {
	op := v.Op()
	if !c.byMark || op == nil {
		return c.values.Lookup(v)
	}
	// A Mark may be left over from another algorithm.
	if uint(op.Mark) < uint(len(c.copies)) && c.copies[op.Mark].original == op {
		return c.copies[op.Mark].made.Result(v.Index())
	}
	return v
}

func (c *cloner) remember(op, made *Op) {
	if c.byMark {
		op.Mark = int32(len(c.copies))
		c.copies = Push(c.copies, copiedOp{op, made})
		return
	}
	for i := range op.resultList() {
		c.values[op.Result(i)] = made.Result(i)
	}
}

func (c *cloner) op(op *Op, successors []*Block) *Op {
	operands := make([]*Value, 0, 8)
	for i := range op.Operands() {
		operands = append(operands, c.lookup(op.Operand(i)))
	}
	regions := make([]*Region, len(op.Regions()))
	for i, region := range op.Regions() {
		regions[i] = c.NewRegion()
		c.blocks(region, regions[i])
	}
	types := make([]*Type, 0, 4)
	for i := range op.resultList() {
		types = append(types, op.resultList()[i].typ)
	}
	state := OperationState{Operands: operands, Types: types, Regions: regions, Successors: successors}
	made := c.create(op.Def, state, op.attrList())
	made.Loc, made.Spelling = op.Loc, op.Spelling
	made.SetDiscardable(op.Discardable())
	if trailer := op.Trailer(); trailer != nil {
		made.SetTrailer(trailer)
	}
	for i, v := range operands {
		if v == op.Operand(i) {
			c.unmapped = append(c.unmapped, &made.Operands()[i])
		}
	}
	c.remember(op, made)
	// The copy of a whole isolated operation reads the same, so it need not be verified again.
	made.verified = c.byMark && op.verified
	if made.verified && made.rare != nil && op.rare != nil {
		made.rare.usesSymbols.Store(op.rare.usesSymbols.Load())
	}
	return made
}

func (c *cloner) blocks(from, to *Region) {
	defer c.MoveTo(c.Point())
	copies := map[*Block]*Block{}
	for _, block := range from.blocks {
		made := c.NewBlock(to, TypesOf(block.args)...)
		copy(made.argLocs, block.argLocs)
		for i, arg := range block.args {
			c.values[arg] = made.args[i]
		}
		copies[block] = made
	}
	for _, block := range from.blocks {
		c.MoveTo(AtEnd(copies[block]))
		for op := range block.Ops() {
			var successors []*Block
			for _, successor := range op.Successors() {
				successors = append(successors, copies[successor])
			}
			c.op(op, successors)
		}
	}
}

func (c *cloner) mendUses() {
	for _, use := range c.unmapped {
		if v := c.lookup(use.value); v != use.value {
			use.Set(v)
		}
	}
}
