package parser

import (
	"strings"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/ir"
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
	p.Expect("(")
	if pos := p.Pos(); p.peek() == '#' {
		alias := p.take(p.suffixEnd(p.pos))[1:]
		if p.attrAliases[alias] == nil && !strings.Contains(alias, ".") {
			p.Expect(")")
			standIn := ir.Verbatim("#"+alias, nil)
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
		p.Failf(pos, "expected location, but found '%s'", place)
	}
	return place
}

func (p *parser) buildPlace(node *placeNode) *ir.Attr {
	switch pos := posOf(node.Pos); {
	case node.Alias != "":
		return p.aliasedPlace(pos, node.Alias[1:])
	case node.Unknown:
		return ir.UnknownLoc
	case node.Call != nil:
		places := p.buildPlaces(node.Call)
		return ir.CallSiteLoc(places[0], places[1])
	case node.Fused != nil:
		var metadata *ir.Attr
		if node.Fused.Metadata != nil {
			metadata = p.buildAttr(node.Fused.Metadata)
		}
		return ir.FusedLoc(metadata, p.buildPlaces(node.Fused.Places)...)
	case node.Numbers != nil:
		numbers := make([]int64, len(node.Numbers))
		for i, number := range node.Numbers {
			numbers[i] = p.int64Of(pos, number)
		}
		return ir.FileLoc(p.unquote(pos, node.Name), numbers...)
	case node.Child != nil:
		return ir.NamedLoc(p.unquote(pos, node.Name), p.buildPlace(node.Child))
	default:
		return ir.NamedLoc(p.unquote(pos, node.Name), ir.UnknownLoc)
	}
}

func (p *parser) buildPlaces(nodes []*placeNode) []*ir.Attr {
	places, size := make([]*ir.Attr, len(nodes)), 0
	for i, node := range nodes {
		places[i] = p.buildPlace(node)
		size += places[i].TextSize()
		p.limitText(posOf(node.Pos), size)
	}
	return places
}
