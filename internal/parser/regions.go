package parser

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// label is a block of the region that is being read.
type label struct {
	block    *ir.Block
	firstUse diag.Pos
}

// regionScope is what the operations of one region share.
type regionScope struct {
	labels         map[string]label
	defaultDialect string
	start          diag.Pos
	// isOrdered is set if a value must be defined before it is used, as in a function.
	isOrdered bool
}

func (p *parser) Region(s *ir.ParseState, args ...ir.Argument) *ir.Region {
	if s.Def.Traits&ir.Isolated == 0 {
		opened := p.values.open()
		region := p.readRegion(s, args)
		p.values.close(opened)
		return region
	}
	outer := p.values
	p.values = cmp.Or(p.idleValues, &valueScope{})
	p.idleValues = nil
	region := p.readRegion(s, args)
	p.requireDefined()
	p.idleValues = p.values.emptied()
	p.values = outer
	return region
}

// readRegion defines the values of a region in p.values.
func (p *parser) readRegion(s *ir.ParseState, args []ir.Argument) *ir.Region {
	defer p.nest()()
	outerRegion, outerPos := p.region, p.opPos
	p.region = regionScope{
		defaultDialect: cmp.Or(s.Def.DefaultDialect, outerRegion.defaultDialect),
		start:          p.Pos(),
		isOrdered:      s.Def.Traits&(ir.GraphRegions|ir.Unregistered) == 0,
	}
	region := p.builder.NewRegion()
	p.Expect("{")
	p.blocks(region, args)
	p.regionEnd = p.pos + len("}")
	if outline := p.options.Outline; outline != nil {
		outline.Regions[region] = Extent{p.region.start.Offset(), p.regionEnd}
	}
	p.Expect("}")
	p.requireLabels()
	p.region, p.opPos = outerRegion, outerPos
	s.Regions = append(s.Regions, region)
	return region
}

func (p *parser) blocks(region *ir.Region, entryArgs []ir.Argument) {
	if p.peek() == '^' && len(entryArgs) > 0 {
		p.Failf(p.Pos(), "invalid block name in region with named arguments")
	}
	if p.peek() != '^' && (p.peek() != '}' || len(entryArgs) > 0) {
		p.blockBody(p.builder.NewBlock(region), entryArgs)
	}
	for p.peek() == '^' {
		pos, block := p.Pos(), p.label()
		if block.Region() != nil {
			p.Failf(pos, "redefinition of block '%s'", p.text[pos.Offset():p.suffixEnd(pos.Offset())])
		}
		region.Append(block)
		var args []ir.Argument
		if p.peek() == '(' {
			p.List("(", ")", func() { args = append(args, p.Argument()) })
		}
		p.Expect(":")
		p.blockBody(block, args)
	}
}

func (p *parser) blockBody(block *ir.Block, args []ir.Argument) {
	for _, arg := range args {
		p.define(arg.Ref, binding{block.AddArg(arg.Type, ir.Loc{Pos: arg.Pos, Attr: arg.Loc}), 1})
	}
	for p.peek() != '}' && p.peek() != '^' {
		p.member(block)
	}
}

// label reads ^name, and returns its block, which may not be defined yet.
func (p *parser) label() *ir.Block {
	if p.peek() != '^' {
		p.failHere("expected block name")
	}
	pos, name := p.Pos(), p.take(p.suffixEnd(p.pos))
	if p.region.labels == nil {
		p.region.labels = map[string]label{}
	}
	if _, known := p.region.labels[name]; !known {
		p.region.labels[name] = label{p.builder.NewBlock(nil), pos}
	}
	return p.region.labels[name].block
}

func (p *parser) Successor(s *ir.ParseState) { s.Successors = append(s.Successors, p.label()) }

// requireLabels fails at the first branch to a block that the region never defined.
func (p *parser) requireLabels() {
	var places []diag.Pos
	for _, l := range p.region.labels {
		if l.block.Region() == nil {
			places = append(places, l.firstUse)
		}
	}
	if places != nil {
		p.Failf(slices.Min(places), "reference to an undefined block")
	}
}
