package release

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/tosahistory"
)

// writeNext spells a module for the release after the current one, which has other custom forms for TOSA.
func (o *Origin) writeNext(module *ir.Op, generic bool) (Output, error) {
	out, err := o.Write(module, Current, generic)
	if err != nil {
		return out, err
	}
	defs := map[*ir.OpDef]*ir.OpDef{}
	for _, op := range everyOp(out.Module) {
		def, seen := defs[op.Def]
		if !seen {
			def = tosahistory.WithInlineAttrs(op.Def)
			defs[op.Def] = def
		}
		if def != nil {
			op.Redefine(def)
		}
	}
	out.Release, out.Converted = Next, true
	return out, nil
}
