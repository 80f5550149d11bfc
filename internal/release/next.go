package release

import (
	"tosa-opt/internal/hextext"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/tosahistory"
)

// writeNext spells a module for the release after the current one. That differs in
// the custom forms of TOSA, and in the hex of booleans, which has a byte for each.
func (o *Origin) writeNext(module *ir.Op, generic bool) (Output, error) {
	out, err := o.Write(module, Current, generic)
	if err != nil {
		return out, err
	}
	defs := map[*ir.OpDef]*ir.OpDef{}
	for _, op := range everyOp(out.Module) {
		for _, entry := range op.NamedAttrs() {
			if unpacked := unpackedBooleans(entry.Value); unpacked != nil {
				op.SetNamed(entry.Name, unpacked)
			}
		}
		def, seen := defs[op.Def]
		if !seen {
			def = tosahistory.WithInlineAttrs(op.Def)
			defs[op.Def] = def
		}
		if def != nil {
			op.Redefine(def)
		}
	}
	return out, nil
}

// unpackedBooleans returns a constant that spells a byte for each element, or nil if a would not be spelled as packed hex.
func unpackedBooleans(a *ir.Attr) *ir.Attr {
	if !a.Is(ir.DenseAttr) || a.Type().Scalar().Width != 1 || !a.Elements().IsSpelledAsHex() {
		return nil
	}
	return ir.Verbatim(`dense<"0x`+string(hextext.Append(nil, a.Elements().Bytes()))+`">`, a.Type())
}
