package spirv

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/syntax"
)

// MemoryAccessName is the attribute of a Load or a Store that says how memory is reached.
const MemoryAccessName = "memory_access"

const (
	alignmentName    = "alignment"
	memoryAccessAttr = "spirv." + MemoryAccessName
)

// The attribute slots of Load and Store.
const (
	memoryAccessSlot = iota
	alignmentSlot
)

var memoryOperands = []ir.AttrSlot{
	memoryAccessSlot: {Name: MemoryAccessName, Optional: true,
		Kind: &ir.AttrConstraint{Summary: "valid SPIR-V MemoryAccess", Holds: func(a *ir.Attr) bool {
			return a.Name() == memoryAccessAttr
		}}},
	alignmentSlot: {Name: alignmentName, Optional: true, Kind: ir.I32Value},
}

const alignedBit = 1

// accessFlags are indexed by their bits in SPIR-V's mask.
var accessFlags = [...]string{
	"Volatile", alignedBit: "Aligned", "Nontemporal", "MakePointerAvailable", "MakePointerVisible", "NonPrivatePointer",
	16: "AliasScopeINTELMask", "NoAliasINTELMask",
}

const noAccessFlags = "None"

// memoryAccessNode is `<Volatile|Aligned>`.
type memoryAccessNode struct {
	Flags []syntax.Word `parser:"'<' @@ ('|' @@)* '>'"`
}

func init() {
	syntax.DefineAttr(memoryAccessAttr, func(n *memoryAccessNode, src syntax.Source) *ir.Attr {
		var flags []string
		for _, word := range n.Flags {
			flags = append(flags, word.Text)
		}
		return memoryAccessOf(src, n.Flags[0].Pos, flags)
	})
}

// failer is a syntax.Source or an ir.Reader.
type failer interface {
	Failf(pos diag.Pos, format string, args ...any)
}

func memoryAccessOf(src failer, pos diag.Pos, flags []string) *ir.Attr {
	var mask int64
	for _, flag := range flags {
		flag = strings.TrimSpace(flag)
		switch {
		case flag == noAccessFlags:
		case flag != "" && slices.Contains(accessFlags[:], flag):
			mask |= 1 << slices.Index(accessFlags[:], flag)
		default:
			src.Failf(pos, "invalid %s attribute specification: %q", MemoryAccessName, strings.Join(flags, "|"))
		}
	}
	return MemoryAccess(mask)
}

// MemoryAccess returns the attribute for a mask of SPIR-V's, or nil if that has an unknown bit.
func MemoryAccess(mask int64) *ir.Attr {
	var flags []string
	rest := mask
	for bit, flag := range accessFlags {
		if mask>>bit&1 != 0 && flag != "" {
			flags, rest = append(flags, flag), rest&^(1<<bit)
		}
	}
	switch {
	case rest != 0:
		return nil
	case mask == 0:
		flags = []string{noAccessFlags}
	}
	return ir.NewDialectAttr(memoryAccessAttr, "<"+strings.Join(flags, "|")+">", nil, ir.Int(ir.I64, mask))
}

// MemoryAccessMask is the reverse of MemoryAccess.
func MemoryAccessMask(a *ir.Attr) (mask int64, ok bool) {
	if a == nil || a.Name() != memoryAccessAttr {
		return 0, false
	}
	return a.Members()[0].Int(), true
}

func isAligned(access *ir.Attr) bool {
	mask, _ := MemoryAccessMask(access)
	return mask>>alignedBit&1 != 0
}

func verifyMemoryOperands(op *ir.Op) error {
	switch access, hasAlignment := op.Attr(memoryAccessSlot), op.HasAttr(alignmentSlot); {
	case hasAlignment && access == nil:
		return op.Errorf("invalid alignment specification without aligned memory access specification")
	case hasAlignment && !isAligned(access):
		return op.Errorf("invalid alignment specification with non-aligned memory access specification")
	case !hasAlignment && isAligned(access):
		return op.Errorf("missing alignment value")
	default:
		return nil
	}
}
