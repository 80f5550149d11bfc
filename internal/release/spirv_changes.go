package release

import (
	"slices"
	"strings"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// The SPIR-V dialect had the shorter prefix until LLVM 16.
const (
	spirvPrefix       = "spirv."
	formerSPIRVPrefix = "spv."
)

func withFormerPrefix(text string) string {
	return strings.ReplaceAll(text, spirvPrefix, formerSPIRVPrefix)
}

// formerInstructionSets gives the names that the extended instructions had until LLVM 15.
var formerInstructionSets = strings.NewReplacer(".GL.", ".GLSL.", ".CL.", ".OCL.")

func spirvChanges() []change {
	var setsRenamed, dialectRenamed []change
	for _, def := range ir.Definitions() {
		if def.Dialect != "spirv" {
			continue
		}
		former := withFormerPrefix(def.Name)
		if first := formerInstructionSets.Replace(former); first != former {
			setsRenamed = append(setsRenamed, renamed(first, former))
		}
		dialectRenamed = append(dialectRenamed, renamedWithSyntax(former, def))
	}
	return slices.Concat(
		in(14, addedTo("spv.GLSL", "UMax UMin"), addedTo("spv.OCL", "ceil cos erf floor log pow rsqrt sin sqrt tanh")),
		in(15, setsRenamed...),
		in(15,
			added("spv.GL.FindUMsb", "spv.CL.round", "spv.CL.fma"), limitsBecameAttribute,
			inGenericForm(attrRenamed("type", "function_type", "spv.func")),
		),
		in(16, dialectRenamed...),
		in(16,
			addedTo("spirv", "IAddCarry SMulExtended UMulExtended GL.RoundEven"),
			addedTo("spirv.CL", "rint fmax fmin s_max s_min u_max u_min"),
			targetEnvRenamed, spirvTypesRenamed,
			numberBecameCase("function_control", "spirv.func", spirv.FunctionControl,
				map[int64]string{0: "None", 1: "Inline", 2: "DontInline", 4: "Pure", 8: "Const"}),
			numberBecameCase("storage_class", "spirv.Variable", spirv.StorageClass, map[int64]string{7: spirv.FunctionStorage}),
		),
		in(16, inGenericForm(attrRespelled(formerSegmentSizes, arrayOfVector, vectorOfArray, spirv.BranchConditional.Name))),
		in(17, inGenericForm(attrRenamed(formerSegmentSizes, ir.SegmentSizes.Name, spirv.BranchConditional.Name))),
		in(19, addedTo("spirv.CL", "acos acosh asin asinh atan atan2 atanh cosh sinh tan")),
		in(20,
			reworded(spirv.AccessChain.Name, &untypedAccess),
			attrAdded(spirv.RoundingModeName, spirv.FConvert.Name),
		),
		in(21, addedTo("spirv.GL", "Acosh Asinh Atanh")),
		in(22, added(spirv.IsFinite.Name)),
	)
}

// formerSPIRVSyntax holds the custom forms that differed while the dialect had its former prefix.
var formerSPIRVSyntax = map[*ir.OpDef]*ir.Syntax{
	spirv.AccessChain:        &untypedAccess.syntax,
	spirv.CompositeConstruct: {Parse: parseUntypedConstruct, Print: ir.SameTypeSyntax.Print},
}

func renamedWithSyntax(former string, def *ir.OpDef) change {
	c := renamed(former, def.Name)
	if syntax, differs := formerSPIRVSyntax[def]; differs {
		c.formerSyntax = syntax
		c.downgrade = infallible(func(f *form) { f.name, f.syntax = former, syntax })
	}
	return c
}

var untypedAccess = rewording{spirv.AccessChain, ir.Syntax{Parse: parseUntypedAccess, Print: spirv.WriteAccess}, lacksArrow}

func lacksArrow(ahead string) bool {
	line, _, _ := strings.Cut(ahead, "\n")
	return strings.Contains(line, ":") && !strings.Contains(line, "->")
}

func parseUntypedAccess(r ir.Reader, s *ir.OpState) {
	pos := r.Pos()
	spirv.ReadAccess(r, s)
	t := spirv.AccessedPointer(s.Operands)
	if t == nil {
		r.Failf(pos, "the indices do not lead to a member of '%s'", s.Operands[0].Type())
	}
	s.Types, s.Spelling = append(s.Types, t), s.Spelling|ir.FormerSyntax
}

// parseUntypedConstruct reads `%a, %b : T`, where each operand is one member.
func parseUntypedConstruct(r ir.Reader, s *ir.OpState) {
	operands, t := r.Operands(), ir.ReadAttrsAndType(r, s)
	for i, operand := range operands {
		member := spirv.MemberType(t, int64(i))
		if member == nil {
			r.Failf(operand.Pos, "has incorrect number of operands: '%s' has only %d members", t, i)
		}
		r.Resolve(s, member, operand)
	}
	s.Types = append(s.Types, t)
}

// numberBecameCase is an attribute of an operation that the generic form spelled as a number.
func numberBecameCase(name, op string, enum *ir.Enum, cases map[int64]string) change {
	return inGenericForm(attrRespelled(name, func(a *ir.Attr) *ir.Attr {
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
