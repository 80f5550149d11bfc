package bytecode

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/support/diag"
)

// opName is a kind of operation that the file uses.
type opName struct {
	dialect, short string
	// wasRegistered says that the writer knew the operation, and so stored its properties without names.
	wasRegistered bool

	def      *ir.OpDef
	layouts  []layout
	lookedUp bool
}

// String returns the whole name. MLIR stores one without a dot as a dialect and nothing more.
func (n *opName) String() string {
	if n.short == "" {
		return n.dialect
	}
	return n.dialect + "." + n.short
}

// opReader is the state of the reader inside the section of operations.
type opReader struct {
	builder ir.Builder
	// values holds those of the open regions, by their numbers; nil for one that is not defined yet.
	values []*ir.Value
	// early holds the operands that wait for a value, by its number.
	early         map[uint64][]*ir.Use
	orders        []useOrder
	hasUnknownOps bool

	// Room that each operation and entry reuses.
	parts   ir.OperationState
	numbers []uint64
	cursors []*cursor
}

// regionState is a region that is being read.
type regionState struct {
	blocks    []*ir.Block
	nextValue int
}

// module reads the outermost block, and puts a module around it unless it is one.
func (r *reader) module(c *cursor) *ir.Op {
	r.builder.Loc = ir.Loc{Attr: ir.UnknownLoc}
	module := r.builder.Create(ir.Lookup("builtin.module"), ir.OperationState{})
	body := r.builder.NewBlock(module.Region(0))
	r.block(c, &regionState{}, body)
	c.requireEnd("the operations")
	for _, order := range r.orders {
		order.apply()
	}
	if only := body.First(); only != nil && only == body.Last() && only.Def.ID == module.Def.ID {
		only.Detach()
		return only
	}
	return module
}

func (r *reader) regions(c *cursor, op *ir.Op, isolated bool) {
	r.nest(c)
	values, early, body := r.values, r.early, c
	if isolated {
		r.values, r.early = nil, nil
	}
	if isolated && r.version >= versionOfNestedSections {
		id, section := c.section()
		body = &section
		if id != irSection {
			body.failf("expected the section of a region")
		}
	}
	for _, region := range op.Regions() {
		r.region(body, region)
	}
	if body != c {
		body.requireEnd("a region")
	}
	r.depth--
	if isolated {
		r.values, r.early = values, early
	}
}

// declared reads how many regions, blocks or values follow. Those that are open at once share the bytes of the file.
func (r *reader) declared(c *cursor, count uint64) int {
	r.spareValues -= c.bounded(count)
	if r.spareValues < 0 {
		c.failf("more regions, blocks and values are declared than the file can hold")
	}
	return int(count)
}

func (r *reader) region(c *cursor, region *ir.Region) {
	numBlocks := r.declared(c, c.number())
	if numBlocks == 0 {
		return
	}
	first := len(r.values)
	r.values = append(r.values, make([]*ir.Value, r.declared(c, c.number()))...)
	for range numBlocks {
		r.builder.NewBlock(region)
	}
	state := regionState{blocks: region.Blocks(), nextValue: first}
	for _, block := range state.blocks {
		r.block(c, &state, block)
	}
	if state.nextValue != len(r.values) {
		c.failf("a region declares %d values, and defines %d", len(r.values)-first, state.nextValue-first)
	}
	r.values = r.values[:first]
}

func (r *reader) block(c *cursor, state *regionState, block *ir.Block) {
	numOps, hasArgs := c.flagged()
	if hasArgs {
		for range c.count() {
			loc := ir.Loc{Pos: diag.At(c.pos), Attr: ir.UnknownLoc}
			index, hasLoc := c.flaggedIf(r.version >= versionOfElidedLocations, true)
			t := r.typeAt(c, index)
			if hasLoc {
				loc.Attr = r.locationIfPrinted(c)
			}
			r.define(c, state, block.AddArg(t, loc))
		}
		if r.version >= versionOfUseOrders && c.byte() != 0 {
			r.keepOrders(readUseOrders(c, len(block.Args())), block.Arg)
		}
	}
	for range c.bounded(numOps) {
		r.operation(c, state, block)
	}
}

func (r *reader) define(c *cursor, state *regionState, v *ir.Value) {
	number := uint64(state.nextValue)
	*at(c, r.values, number, "value") = v
	state.nextValue++
	if len(r.early) > 0 {
		for _, use := range r.early[number] {
			use.Set(v)
		}
		delete(r.early, number)
	}
}

func (r *reader) operation(c *cursor, state *regionState, block *ir.Block) {
	pos, name := diag.At(c.pos), at(c, r.names, c.number(), "operation name")
	if name.def == nil {
		name.def = r.definition(c, name.String())
	}
	mask := c.byte()
	r.opLocation = *c
	loc := ir.Loc{Pos: pos, Attr: r.locationIfPrinted(c)}
	r.attributes(c, name, mask)
	waits := r.connections(c, state, mask)
	var orders []useOrder
	if mask&hasUseOrders != 0 && r.version >= versionOfUseOrders {
		orders = readUseOrders(c, len(r.parts.Types))
	}
	isolated := r.emptyRegions(c, mask)

	r.builder.Loc = loc
	r.builder.MoveTo(ir.AtEnd(block))
	op := r.builder.Create(name.def, r.parts)
	r.keepOrders(orders, op.Result)
	op.Spelling = ir.GenericForm
	if mask&hasProperties != 0 {
		op.Spelling |= ir.WithProperties
	}
	if waits {
		r.awaitOperands(op)
	}
	for i := range op.NumResults() {
		r.define(c, state, op.Result(i))
	}
	if len(op.Regions()) > 0 {
		r.regions(c, op, isolated)
	}
}

func (r *reader) definition(c *cursor, name string) *ir.OpDef {
	r.spend(c, len(name))
	if def := r.reading.Lookup(name); def != nil {
		return def
	}
	switch {
	case !ir.IsCarried(name):
		c.failf("%.200q wrote the operation %.200q, which its dialect lacks in every release that tosa-opt knows",
			r.producerName, name)
	case !parser.Admits(name, r.options.AllowUnregistered):
		c.failf("unregistered operation %.200q: use --allow-unregistered-dialect to let it pass through", name)
	}
	r.hasUnknownOps = true
	return ir.DescribeUnregistered(name)
}

func (r *reader) attributes(c *cursor, name *opName, mask byte) {
	p := &r.parts
	p.Attrs = p.Attrs[:0]
	if mask&hasAttrs != 0 {
		dict := r.attrOf(c, ir.DictAttr, "a dictionary")
		if name.def.Traits&ir.Unregistered != 0 && mask&hasProperties == 0 {
			p.Attrs = append(p.Attrs, r.unknownAttrs(c, name, dict)...)
		} else {
			p.Attrs = append(p.Attrs, dict.Entries()...)
		}
	}
	if mask&hasProperties == 0 {
		return
	}
	inDict := p.Attrs
	for _, property := range r.propertiesOf(c, name) {
		if slices.ContainsFunc(inDict, func(a ir.NamedAttr) bool { return a.Name == property.Name }) {
			c.failf("'%s' is both a property and an attribute of '%s'", property.Name, name.def.Name)
		}
		p.Attrs = append(p.Attrs, property)
	}
}

// connections reads the results, operands and successors, and reports whether an operand is defined later.
func (r *reader) connections(c *cursor, state *regionState, mask byte) (waits bool) {
	p := &r.parts
	p.Types = p.Types[:0]
	p.Operands = p.Operands[:0]
	p.Successors = p.Successors[:0]
	r.numbers = r.numbers[:0]
	if mask&hasResults != 0 {
		for range c.count() {
			p.Types = append(p.Types, r.typ(c))
		}
	}
	if mask&hasOperands != 0 {
		for range c.count() {
			number := c.number()
			v := *at(c, r.values, number, "value")
			if v == nil {
				v, waits = ir.Placeholder(ir.None), true
			}
			p.Operands, r.numbers = append(p.Operands, v), append(r.numbers, number)
		}
	}
	if mask&hasSuccessors != 0 {
		for range c.count() {
			p.Successors = append(p.Successors, *at(c, state.blocks, c.number(), "block"))
		}
	}
	return waits
}

func (r *reader) emptyRegions(c *cursor, mask byte) (isolated bool) {
	// A nil list would ask for those of the definition.
	r.parts.Regions = []*ir.Region{}
	if mask&hasRegions == 0 {
		return false
	}
	count, isolated := c.flagged()
	for range r.declared(c, count) {
		r.parts.Regions = append(r.parts.Regions, r.builder.NewRegion())
	}
	return isolated
}

func (r *reader) awaitOperands(op *ir.Op) {
	if r.early == nil {
		r.early = map[uint64][]*ir.Use{}
	}
	for i, number := range r.numbers {
		if r.values[number] == nil {
			r.early[number] = append(r.early[number], &op.Operands()[i])
		}
	}
}
