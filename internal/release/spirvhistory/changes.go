// Package spirvhistory holds how the SPIR-V dialect changed from release to release.
package spirvhistory

import (
	"slices"
	"strings"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/syntax"
)

// The SPIR-V dialect had the shorter prefix until LLVM 16.
const (
	spirvPrefix       = "spirv."
	formerSPIRVPrefix = "spv."
)

// Covers reports whether an operation is of the SPIR-V dialect, under its name in any release.
func Covers(name string) bool {
	return strings.HasPrefix(name, spirvPrefix) || strings.HasPrefix(name, formerSPIRVPrefix)
}

func withFormerPrefix(text string) string {
	return strings.ReplaceAll(text, spirvPrefix, formerSPIRVPrefix)
}

// formerInstructionSets gives the names that the extended instructions had until LLVM 15.
var formerInstructionSets = strings.NewReplacer(".GL.", ".GLSL.", ".CL.", ".OCL.")

// Changes returns the changes to the operations of the SPIR-V dialect.
func Changes() []change.Change {
	var setsRenamed, dialectRenamed []change.Change
	for def := range ir.DefinitionsIn("spirv") {
		former := withFormerPrefix(def.Name)
		if first := formerInstructionSets.Replace(former); first != former {
			setsRenamed = append(setsRenamed, change.Renamed(first, former))
		}
		dialectRenamed = append(dialectRenamed, renamedWithSyntax(former, def))
	}
	return slices.Concat(
		change.In(14, change.AddedTo("spv.GLSL", "UMax UMin"),
			change.AddedTo("spv.OCL", "ceil cos erf floor log pow rsqrt sin sqrt tanh")),
		change.In(15, setsRenamed...),
		change.In(15,
			change.Added("spv.GL.FindUMsb", "spv.CL.round", "spv.CL.fma"),
			change.InGenericForm(change.AttrRenamed("type", "function_type", "spv.func")),
		),
		change.In(16, dialectRenamed...),
		change.In(16,
			change.AddedTo("spirv", "IAddCarry ISubBorrow SMulExtended UMulExtended GL.RoundEven"),
			change.AddedTo("spirv.CL", "rint fmax fmin s_max s_min u_max u_min"),
			numberBecameCase("function_control", "spirv.func", spirv.FunctionControl,
				map[int64]string{0: "None", 1: "Inline", 2: "DontInline", 4: "Pure", 8: "Const"}),
			numberBecameCase("storage_class", "spirv.Variable", spirv.StorageClass,
				map[int64]string{7: spirv.FunctionStorage}),
			change.InGenericForm(change.AttrRespelled(spirv.MemoryAccessName, accessOfNumber,
				numberOfAccess, spirv.Load.Name, spirv.Store.Name)),
		),
		change.In(16, change.InGenericForm(change.AttrRespelled(change.FormerSegmentSizes,
			change.ArrayOfVector, change.VectorOfArray, spirv.BranchConditional.Name))),
		change.In(17, change.InGenericForm(change.AttrRenamed(change.FormerSegmentSizes,
			ir.SegmentSizes.Name, spirv.BranchConditional.Name))),
		change.In(19, change.AddedTo("spirv.CL", "acos acosh asin asinh atan atan2 atanh cosh sinh tan")),
		change.In(20,
			change.Reworded(spirv.AccessChain.Name, UntypedAccess),
			change.AttrAdded(spirv.RoundingModeName, spirv.FConvert.Name),
		),
		change.In(21, change.AddedTo("spirv.GL", "Acosh Asinh Atanh Exp2")),
		change.In(22, change.Added(spirv.IsFinite.Name)),
	)
}

// ModuleChanges returns the changes that show on the module around SPIR-V's operations.
func ModuleChanges() []change.Change {
	return slices.Concat(change.In(15, limitsBecameAttribute), change.In(16, targetEnvRenamed, spirvTypesRenamed))
}

// RecentChanges returns the changes after the default release.
func RecentChanges() []change.Change {
	return change.In(23, change.AddedTo("spirv",
		"IsNormal GL.NMax GL.NMin GL.Trunc CL.cbrt CL.clz CL.copysign CL.erfc CL.exp2 CL.log2 CL.log10 CL.trunc"))
}

// formerSPIRVSyntax holds the custom forms that differed while the dialect had its former prefix.
var formerSPIRVSyntax = map[*ir.OpDef]ir.Syntax{
	spirv.AccessChain: UntypedAccess.Syntax,
	spirv.CompositeConstruct: syntax.Form("$constituents attr-dict `:` type($result) members($constituents, $result)",
		memberTypes),
}

func renamedWithSyntax(former string, def *ir.OpDef) change.Change {
	c := change.Renamed(former, def.Name)
	if spelling, differs := formerSPIRVSyntax[def]; differs {
		c.FormerSyntax = spelling
		c.Downgrade = change.Infallible(func(f *change.Form) { f.Name, f.Syntax = former, spelling })
	}
	return c
}

// UntypedAccess is an AccessChain without the type of its result.
var UntypedAccess = change.RewordingOf(spirv.AccessChain,
	syntax.Form(spirv.AccessFormat+" accessed(operands)", accessedType), change.EndsWithout("->"))

// accessedType gives an access the type that its indices lead to, which takes their values.
var accessedType = &syntax.Directive{Name: "accessed", Completes: true,
	Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
		r.ResolveEach(s, args[0].Pending(s).Types, args[0].Refs(s))
		t := spirv.AccessedPointer(s.Operands)
		if t == nil {
			r.Failf(s.Pos, "the indices do not lead to a member of '%s'", s.Operands[0].Type())
		}
		s.Types, s.Spelling = append(s.Types, t), s.Spelling|ir.FormerSyntax
	}}

// memberTypes gives each operand the type of one member of a composite.
var memberTypes = &syntax.Directive{Name: "members", Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
	operands, t := args[0].Pending(s), args[1].Pending(s).Type
	for i, operand := range operands.Refs {
		member := spirv.MemberType(t, int64(i))
		if member == nil {
			r.Failf(operand.Pos, "has incorrect number of operands: '%s' has only %d members", t, i)
		}
		operands.Types = append(operands.Types, member)
	}
}}

func accessOfNumber(a *ir.Attr) *ir.Attr {
	if !a.Is(ir.IntegerAttr) {
		return nil
	}
	return spirv.MemoryAccess(a.Int())
}

func numberOfAccess(a *ir.Attr) *ir.Attr {
	if mask, ok := spirv.MemoryAccessMask(a); ok {
		return ir.Int(ir.I32, mask)
	}
	return nil
}

// numberBecameCase is an attribute of an operation that the generic form spelled as a number.
func numberBecameCase(name, op string, enum *ir.Enum, cases map[int64]string) change.Change {
	return change.InGenericForm(change.AttrRespelled(name, func(a *ir.Attr) *ir.Attr {
		if !a.Is(ir.IntegerAttr) || cases[a.Int()] == "" {
			return nil
		}
		return enum.Case(cases[a.Int()])
	}, func(a *ir.Attr) *ir.Attr {
		for number, word := range cases {
			if a.Name() == enum.Name && a.Body() == word {
				return ir.Int(ir.I32, number)
			}
		}
		return nil
	}, op))
}
