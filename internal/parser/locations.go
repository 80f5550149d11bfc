package parser

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// laterLocation is a `loc(#alias)` whose alias is defined further down, as MLIR prints them.
type laterLocation struct {
	alias string
	pos   diag.Pos
}

// trailingLocation reads the `loc(...)` of an operation or an argument, if one is next.
// For an alias that is not defined yet it returns a stand-in, which resolveLocations replaces.
func (p *parser) trailingLocation() *ir.Attr {
	if p.peek() != 'l' || !p.At("loc") {
		return nil
	}
	start := p.pos
	p.Expect("loc")
	p.sawLocation = true
	p.Expect("(")
	if pos := p.Pos(); p.peek() == '#' {
		alias := p.take(p.suffixEnd(p.pos))[1:]
		if p.attrAliases[alias] == nil {
			p.Expect(")")
			standIn := new(ir.Attr)
			p.laterLocations[standIn] = laterLocation{alias, pos}
			return standIn
		}
	}
	p.pos = start
	return p.Attr()
}

// resolveLocations puts the locations that were defined last in the place of their stand-ins.
func (p *parser) resolveLocations(root *ir.Op) {
	if len(p.laterLocations) == 0 {
		return
	}
	resolve := func(loc ir.Loc) ir.Loc {
		if later, ok := p.laterLocations[loc.Attr]; ok {
			if p.attrAliases[later.alias] == nil {
				p.Failf(later.pos, "operation location alias was never defined")
			}
			loc.Attr = p.aliasedPlace(later.pos, later.alias)
		}
		return loc
	}
	for op := range root.Nested() {
		op.Loc = resolve(op.Loc)
		for _, region := range op.Regions() {
			for _, block := range region.Blocks() {
				for i, arg := range block.Args() {
					block.SetArgLoc(i, resolve(arg.Loc()))
				}
			}
		}
	}
}

func (p *parser) aliasedPlace(pos diag.Pos, alias string) *ir.Attr {
	place := p.attrAliases[alias]
	if place == nil {
		p.Failf(pos, "undefined symbol alias id '%s'", alias)
	}
	if !place.Is(ir.LocationAttr) {
		p.Expectedf(pos, "location, but found '%s'", place)
	}
	return place
}

// location reads the `(...)` that follows `loc`.
func (p *parser) location() *ir.Attr {
	p.Expect("(")
	place := p.place()
	p.Expect(")")
	return place
}

// place reads one location. A file with debug information has a different one for
// each operation, and the grammar would take thirty times as long over them as all the rest.
func (p *parser) place() *ir.Attr {
	defer p.nest()()
	pos := p.Pos()
	var place *ir.Attr
	switch {
	case p.peek() == '#':
		place = p.aliasedPlace(pos, p.take(p.suffixEnd(p.pos))[1:])
	case p.peek() == '"':
		place = p.namedPlace(p.Quoted())
	case p.Accept("unknown"):
		place = ir.UnknownLoc
	case p.Accept("callsite"):
		p.Expect("(")
		callee := p.place()
		p.Expect("at")
		place = ir.NewCallSiteLoc(callee, p.place())
		p.Expect(")")
	case p.Accept("fused"):
		place = p.fusedPlace()
	default:
		p.failHere("expected location instance")
	}
	p.limitText(pos, place.TextSize())
	return place
}

// namedPlace reads what follows a string: `(location)`, `:line:column to line:column`, or nothing.
func (p *parser) namedPlace(name string) *ir.Attr {
	if p.peek() == '(' {
		return ir.NewNameLoc(name, p.location())
	}
	if !p.Accept(":") {
		return ir.NewNameLoc(name, ir.UnknownLoc)
	}
	numbers := append(make([]int64, 0, 4), p.Int())
	if p.Accept(":") {
		numbers = append(numbers, p.Int())
		if p.Accept("to") {
			if !p.At(":") {
				numbers = append(numbers, p.Int())
			}
			p.Expect(":")
			numbers = append(numbers, p.Int())
		}
	}
	return ir.NewFileLineColLoc(name, numbers...)
}

func (p *parser) fusedPlace() *ir.Attr {
	var metadata *ir.Attr
	if p.Accept("<") {
		metadata = p.Attr()
		p.Expect(">")
	}
	var places []*ir.Attr
	size := 0
	p.List("[", "]", func() {
		pos, place := p.Pos(), p.place()
		places, size = append(places, place), size+place.TextSize()
		p.limitText(pos, size)
	})
	return ir.NewFusedLoc(metadata, places...)
}
