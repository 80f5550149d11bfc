package edit

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// canReuseText reports whether the tokens of old spell op, once they are given its names and its regions.
func (p *pairing) canReuseText(old, op *ir.Op) bool {
	// An opaque operation has nothing but its tokens to be compared by.
	if old.IsOpaque() || op.IsOpaque() || !sameHeading(op, old) || givenLocation(op) != givenLocation(old) {
		return false
	}
	for i, region := range op.Regions() {
		oldRegion := old.Region(i)
		if p.regions[region] == nil && !sameBodies(region, oldRegion) {
			return false
		}
		if len(region.Blocks()) > 0 != (len(oldRegion.Blocks()) > 0) {
			return false
		}
		if region.Entry() != nil && !slices.EqualFunc(region.Entry().Args(), oldRegion.Entry().Args(), sameArgument) {
			return false
		}
	}
	return !p.converts() || p.isReadable(old, op)
}

func sameArgument(a, b *ir.Value) bool {
	return sameType(a.Type(), b.Type()) && known(a.Loc().Attr) == known(b.Loc().Attr)
}

func givenLocation(op *ir.Op) *ir.Attr { return known(op.Loc.Attr) }

// known returns nil for `loc(unknown)`, which is not printed.
func known(location *ir.Attr) *ir.Attr {
	if location == ir.UnknownLoc {
		return nil
	}
	return location
}

// isReadable reports whether the release that op is printed for also reads the form that old has.
func (p *pairing) isReadable(old, op *ir.Op) bool {
	if p.before.BytePerBoolean != p.after.BytePerBoolean && slices.ContainsFunc(p.original.tokens[old], isHex) {
		return false
	}
	if old.Spelling&ir.GenericForm != 0 {
		return old.Spelling&ir.WithProperties == 0 || !p.after.NoProperties
	}
	spelling := op.Spelling
	if p.after.Release >= change.FuncDialectRelease && old.Spelling&ir.BareName == 0 {
		spelling &^= ir.BareName
	}
	return spelling == old.Spelling
}

func isHex(t token) bool { return strings.HasPrefix(t.Text, `dense<"0x`) }

// sameHeading compares two operations, except for their regions and the values and blocks that they name.
func sameHeading(a, b *ir.Op) bool {
	return a.Name() == b.Name() && sameAttrs(a, b) &&
		sameTypes(a.ResultTypes(), b.ResultTypes()) && sameTypes(a.Operands().Types(), b.Operands().Types()) &&
		len(a.Regions()) == len(b.Regions()) && len(a.Successors()) == len(b.Successors())
}

func sameAttrs(a, b *ir.Op) bool {
	includes := func(a, b *ir.Op) bool {
		return !slices.ContainsFunc(b.NamedAttrs(), func(attr ir.NamedAttr) bool {
			own := a.Named(attr.Name)
			return own != attr.Value && keyOfAttr(own) != keyOfAttr(attr.Value)
		})
	}
	return includes(a, b) && includes(b, a)
}

func sameTypes(a, b []*ir.Type) bool { return slices.EqualFunc(a, b, sameType) }

func sameType(a, b *ir.Type) bool { return a == b || a.String() == b.String() }

// sameBodies compares two regions of which a custom form implies at least one. Such a region uses no outside value.
func sameBodies(a, b *ir.Region) bool {
	return slices.EqualFunc(a.Blocks(), b.Blocks(), func(a, b *ir.Block) bool {
		return slices.EqualFunc(slices.Collect(a.Ops()), slices.Collect(b.Ops()), sameHeading)
	})
}
