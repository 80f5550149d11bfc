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
	c := cloner{Builder: b, values: m}
	defer c.mendUses()
	return c.op(op, op.Successors())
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
	// unmapped holds the new uses of old values: those from outside, and those that come later in the text.
	unmapped []*Use
}

func (c *cloner) op(op *Op, successors []*Block) *Op {
	operands := make([]*Value, 0, 8)
	for i := range op.Operands() {
		operands = append(operands, c.values.Lookup(op.Operand(i)))
	}
	regions := make([]*Region, len(op.Regions()))
	for i, region := range op.Regions() {
		regions[i] = c.NewRegion()
		c.blocks(region, regions[i])
	}
	made := c.create(op.Def, Parts{Operands: operands, Types: op.ResultTypes(), Regions: regions, Successors: successors}, op.attrList())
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
	for i := range op.resultList() {
		c.values[op.Result(i)] = made.Result(i)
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
		if v := c.values.Lookup(use.value); v != use.value {
			use.Set(v)
		}
	}
}
