package spirvbinary

import (
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// This file turns attributes into decorations. An attribute that has none is refused, never dropped.

// decorate writes the decoration that an attribute stands for.
func (w *writer) decorate(id uint32, attr ir.NamedAttr) {
	switch name, value := attr.Name, attr.Value; {
	case value.Is(ir.UnitAttr):
		w.annotations.add(opDecorate, id, w.number(unitDecorations, name))
	case value.Is(ir.IntegerAttr):
		w.annotations.add(opDecorate, id, w.number(integerDecorations, name), uint32(value.Int()))
	case value.Is(ir.StringAttr):
		w.annotations.add(opDecorate, id, w.number(stringDecorations, name), w.number(builtIns, value.Str()))
	case value.Is(ir.DialectAttr):
		w.annotations.add(opDecorate, id, w.number(enumDecorations, name), w.number(roundingModes, value.Body()))
	default:
		w.failf("%s is no value of the decoration '%s'", value, name)
	}
}

// decorateOp writes the discardable attributes of an operation as decorations of its id.
func (w *writer) decorateOp(op *ir.Op) {
	for _, attr := range op.Discardable().Entries() {
		switch {
		case op.Def == spirv.Func || op.Def == spirv.GlobalVariable:
			w.decorate(w.symbols[op.SymbolName()], attr)
		case hasOwnID(op):
			w.decorate(w.valueID(op.Result(0)), attr)
		default:
			w.failf("its attribute '%s' has no binary form here", attr.Name)
		}
	}
	if op.Def == spirv.Func || op.Def == spirv.FunctionCall {
		w.refuseSignatureAttrs(op)
	}
}

// hasOwnID is false if there is no result, or if the result shares its id with other values.
func hasOwnID(op *ir.Op) bool {
	return op.NumResults() > 0 && op.Def != spirv.Constant && op.Def != spirv.AddressOf && len(op.Regions()) == 0
}

func (w *writer) refuseSignatureAttrs(op *ir.Op) {
	for _, name := range []string{fn.ArgAttrs, fn.ResultAttrs} {
		list := op.Named(name)
		if list == nil {
			continue
		}
		for _, attrs := range list.Members() {
			if len(attrs.Entries()) > 0 {
				w.failf("the attributes %s of an argument or a result have no binary form here", attrs)
			}
		}
	}
}

// markBlock gives a struct the Block decoration, unless its type has given it one.
func (w *writer) markBlock(id uint32) {
	if !w.blocks[id] {
		w.blocks[id] = true
		w.annotations.add(opDecorate, id, decorationBlock)
	}
}
