package release

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

const (
	formerTargetEnv = formerSPIRVPrefix + "target_env"
	workgroupSize   = "max_compute_workgroup_size"
)

// What has the former prefix is read as the current type or attribute, but for the target
// environment: that keeps its spelling, which tells the release, and holds the current one.
func init() {
	for _, name := range []string{"spirv.array", "spirv.rtarray", "spirv.ptr", "spirv.struct"} {
		ir.DefineType(withFormerPrefix(name), ir.TypeSyntax(name))
	}
	for _, name := range []string{spirv.TripleName, spirv.LimitsName} {
		ir.DefineAttr(withFormerPrefix(name), ir.AttrSyntax(name))
	}
	ir.DefineAttr(formerTargetEnv, readFormerTargetEnv)
}

func readFormerTargetEnv(r ir.Reader) *ir.Attr {
	spell := targetEnvOf15
	env := spirv.ReadTargetEnv(r, func() *ir.Attr {
		pos, part := r.Pos(), r.Attr()
		if !part.Is(ir.DictAttr) {
			return part
		}
		for _, field := range part.Entries() {
			if !spirv.IsLimit(field.Name) {
				r.Failf(pos, "unknown resource limit: %s", field.Name)
			}
		}
		if sizes := arrayOfVector(part.Get(workgroupSize)); sizes != nil {
			part = part.With(workgroupSize, intList(ir.I32, sizes.Ints()...))
		}
		spell = targetEnvOf14
		return spirv.NewLimits(part)
	})
	return spell(env)
}

func targetEnvOf15(env spirv.TargetEnv) *ir.Attr {
	return ir.NewDialectAttr(formerTargetEnv, withFormerPrefix(env.Body()), nil, env.Attr())
}

// targetEnvOf14 has a dictionary for its limits.
func targetEnvOf14(env spirv.TargetEnv) *ir.Attr {
	current, fields := env.Attr(), env.Limits.Members()[0]
	if list := fields.Get(workgroupSize); list != nil {
		if sizes, ok := listInts(list); ok && len(sizes) > 0 {
			fields = fields.With(workgroupSize, vectorOfArray(ir.Array(ir.I64, sizes)))
		}
	}
	env.Limits = fields
	return ir.NewDialectAttr(formerTargetEnv, withFormerPrefix(env.Body()), nil, current)
}

// formerEnvOf returns the environment that a module spells with the former prefix, and whether it has one.
func formerEnvOf(f *form) (spirv.TargetEnv, bool) {
	if a := f.attr(formerTargetEnv); a != nil && a.Name() == formerTargetEnv {
		return spirv.TargetEnvFrom(a.Members()[0]), true
	}
	return spirv.TargetEnv{}, false
}

var limitsBecameAttribute = change{
	ops: []string{"builtin.module"},
	spelled: func(f *form) era {
		env, ok := formerEnvOf(f)
		return eraOf(ok && f.attr(formerTargetEnv) != targetEnvOf15(env), ok)
	},
	upgrade: infallible(func(*form) {}),
	downgrade: infallible(func(f *form) {
		env, _ := formerEnvOf(f)
		f.set(formerTargetEnv, targetEnvOf14(env))
	}),
}

var targetEnvRenamed = change{
	ops: []string{"builtin.module"},
	spelled: func(f *form) era {
		_, isFormer := formerEnvOf(f)
		current := f.attr(spirv.TargetEnvName)
		return eraOf(isFormer, current != nil && current.Name() == spirv.TargetEnvName)
	},
	upgrade: infallible(func(f *form) { f.set(spirv.TargetEnvName, f.take(formerTargetEnv).Members()[0]) }),
	downgrade: func(f *form) error {
		env := spirv.TargetEnvFrom(f.attr(spirv.TargetEnvName))
		if env.API != "" {
			return errors.New("a target environment had no client API")
		}
		for _, name := range []string{"min_subgroup_size", "max_subgroup_size"} {
			if value := env.Limits.Members()[0].Get(name); value != nil {
				return lacks(name, value)
			}
		}
		f.take(spirv.TargetEnvName)
		f.set(formerTargetEnv, targetEnvOf15(env))
		return nil
	},
}

// spirvTypesRenamed shows only in writing, where it reaches all types in a module.
var spirvTypesRenamed = change{
	ops:     []string{"builtin.module"},
	spelled: func(f *form) era { return eraOf(false, f.target != 0) },
	downgrade: func(f *form) error {
		for op := range f.op.Nested() {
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
