package spirvhistory

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/syntax"
)

const (
	formerTargetEnv = formerSPIRVPrefix + "target_env"
	workgroupSize   = "max_compute_workgroup_size"
)

// What has the former prefix is read as the current type or attribute, except for the target
// environment: that keeps its spelling, which tells the release, and holds the current one.
func init() {
	for _, name := range []string{"spirv.array", "spirv.rtarray", "spirv.ptr",
		"spirv.struct", spirv.TripleName, spirv.LimitsName} {
		syntax.DefineSynonym(withFormerPrefix(name), name)
	}
	syntax.DefineAttr(formerTargetEnv, buildFormerTargetEnv)
}

func buildFormerTargetEnv(node *spirv.TargetEnvNode, src syntax.Source) *ir.Attr {
	limits := node.Limits.Value(src)
	if !limits.Is(ir.DictAttr) {
		return targetEnvOf15(node.Build(src, limits))
	}
	for _, field := range limits.Entries() {
		if !spirv.IsLimit(field.Name) {
			src.Failf(node.Limits.Pos, "unknown resource limit: %s", field.Name)
		}
	}
	if sizes := change.ArrayOfVector(limits.Get(workgroupSize)); sizes != nil {
		limits = limits.With(workgroupSize, change.IntList(ir.I32, sizes.Ints()...))
	}
	return targetEnvOf14(node.Build(src, spirv.NewLimits(limits)))
}

func targetEnvOf15(env spirv.TargetEnv) *ir.Attr {
	return ir.NewDialectAttr(formerTargetEnv, withFormerPrefix(env.Body()), nil, env.Attr())
}

// targetEnvOf14 has a dictionary for its limits.
func targetEnvOf14(env spirv.TargetEnv) *ir.Attr {
	current, fields := env.Attr(), env.Limits.Members()[0]
	if list := fields.Get(workgroupSize); list != nil {
		if sizes, ok := change.ListInts(list); ok && len(sizes) > 0 {
			fields = fields.With(workgroupSize, change.VectorOfArray(ir.Array(ir.I64, sizes)))
		}
	}
	env.Limits = fields
	return ir.NewDialectAttr(formerTargetEnv, withFormerPrefix(env.Body()), nil, current)
}

// formerEnvOf returns the environment that a module spells with the former prefix, and whether it has one.
func formerEnvOf(f *change.Form) (spirv.TargetEnv, bool) {
	if a := f.Attr(formerTargetEnv); a != nil && a.Name() == formerTargetEnv {
		return spirv.TargetEnvFrom(a.Members()[0]), true
	}
	return spirv.TargetEnv{}, false
}

var limitsBecameAttribute = change.Change{
	Ops: []string{"builtin.module"},
	Spelled: func(f *change.Form) change.Era {
		env, ok := formerEnvOf(f)
		return change.EraOf(ok && f.Attr(formerTargetEnv) != targetEnvOf15(env), ok)
	},
	Upgrade: change.Infallible(func(*change.Form) {}),
	Downgrade: change.Infallible(func(f *change.Form) {
		env, _ := formerEnvOf(f)
		f.Set(formerTargetEnv, targetEnvOf14(env))
	}),
}

var targetEnvRenamed = change.Change{
	Ops: []string{"builtin.module"},
	Spelled: func(f *change.Form) change.Era {
		_, isFormer := formerEnvOf(f)
		current := f.Attr(spirv.TargetEnvName)
		return change.EraOf(isFormer, current != nil && current.Name() == spirv.TargetEnvName)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		f.Set(spirv.TargetEnvName, f.Take(formerTargetEnv).Members()[0])
	}),
	Downgrade: func(f *change.Form) error {
		env := spirv.TargetEnvFrom(f.Attr(spirv.TargetEnvName))
		if env.API != "" {
			return errors.New("a target environment had no client API")
		}
		for _, name := range []string{"min_subgroup_size", "max_subgroup_size"} {
			if value := env.Limits.Members()[0].Get(name); value != nil {
				return change.Lacks(name, value)
			}
		}
		f.Take(spirv.TargetEnvName)
		f.Set(formerTargetEnv, targetEnvOf15(env))
		return nil
	},
}

// spirvTypesRenamed shows only in writing, where it reaches all types in a module.
var spirvTypesRenamed = change.Change{
	Ops:     []string{"builtin.module"},
	Spelled: func(f *change.Form) change.Era { return change.EraOf(false, f.Target != 0) },
	Downgrade: func(f *change.Form) error {
		for op := range f.Op.Nested() {
			if err := giveFormerTypes(op); err != nil {
				return err
			}
		}
		return nil
	},
}

func giveFormerTypes(op *ir.Op) error {
	values := op.Results()
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			values = append(values, block.Args()...)
		}
	}
	for _, v := range values {
		v.SetType(formerType(v.Type()))
		if v.Type().Kind() == ir.MemRefType && slices.ContainsFunc(v.Type().Params(), spirv.StorageClass.Kind.Holds) {
			return fmt.Errorf("there was no attribute for the storage class of '%s'", v.Type())
		}
	}
	if signature := op.Named("function_type"); signature.Is(ir.TypeAttr) {
		op.SetNamed("function_type", ir.TypeOf(formerType(signature.Type())))
	}
	return nil
}

func formerType(t *ir.Type) *ir.Type {
	switch {
	case t.Kind() == ir.FunctionType:
		return ir.Function(formerTypes(t.Inputs()), formerTypes(t.Results()))
	case strings.HasPrefix(t.Name(), spirvPrefix):
		body := strings.TrimPrefix(t.String(), "!"+t.Name())
		return ir.NewDialectType(withFormerPrefix(t.Name()), withFormerPrefix(body), nil, t.Params()...)
	default:
		return t
	}
}

func formerTypes(types []*ir.Type) []*ir.Type {
	former := make([]*ir.Type, len(types))
	for i, t := range types {
		former[i] = formerType(t)
	}
	return former
}

// IsFormerTargetEnv reports whether a module's attribute has the former prefix.
func IsFormerTargetEnv(entry ir.NamedAttr) bool { return entry.Name == formerTargetEnv }
