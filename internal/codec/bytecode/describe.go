package bytecode

import (
	"fmt"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// place is where an operation or an argument stands, for a file that has no lines.
type place struct {
	symbol string // the nearest around it, or its own
	what   string
	number int // counted from 1 in that symbol; 0 for the symbol itself
	loc    *ir.Attr
}

func (p place) String() string {
	text := p.symbol
	if p.number > 0 {
		text += fmt.Sprintf(", %s %d", p.what, p.number)
	}
	if p.loc != ir.UnknownLoc {
		text += fmt.Sprintf(", %.300s", p.loc)
	}
	return text
}

// describer returns the Describe function for a file, which reread reads.
func describer(reread func() (*ir.Op, error)) func(diag.Pos) string {
	index := sync.OnceValue(func() map[diag.Pos]place {
		places := map[diag.Pos]place{}
		if module, err := reread(); err == nil {
			addPlaces(places, module, &place{symbol: "module", number: -1, what: "operation"})
		}
		return places
	})
	return func(pos diag.Pos) string {
		if found, ok := index()[pos]; ok {
			return found.String()
		}
		return fmt.Sprintf("offset %d", pos.Offset())
	}
}

// addPlaces notes op and all inside it. The place before is that of the last operation in its symbol.
func addPlaces(places map[diag.Pos]place, op *ir.Op, before *place) {
	before.number++
	if name := op.Named("sym_name"); name.Is(ir.StringAttr) && len(op.Regions()) > 0 {
		before = &place{symbol: ir.Symbol(name.Str()).String(), what: before.what}
	}
	before.loc = op.Loc.Attr
	own := *before
	places[op.Loc.Pos] = own
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			for i, arg := range block.Args() {
				own.loc = ir.UnknownLoc
				places[arg.Loc().Pos] = place{
					symbol: own.String(), what: "argument", number: i + 1, loc: arg.Loc().Attr,
				}
			}
			for inner := range block.Ops() {
				addPlaces(places, inner, before)
			}
		}
	}
}
