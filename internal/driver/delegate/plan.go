package delegate

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/passes"
	"tosa-opt/internal/release"
	"tosa-opt/internal/release/change"
)

// Stage is a sequence of passes that we run, or that go to the tool in one call.
type Stage struct {
	Passes    []passes.Leaf
	Delegated bool
}

// Plan says who runs each pass of a pipeline.
type Plan struct {
	Stages []Stage
	// Flags stood among the passes, but are settings of the tool. Every call gets them.
	Flags []string
}

// UsesTool reports whether any pass is delegated.
func (p Plan) UsesTool() bool {
	return slices.ContainsFunc(p.Stages, func(s Stage) bool { return s.Delegated })
}

// Plan keeps the passes up to the first that we lack. From there on the tool gets every pass that it has.
func (t *Tool) Plan(pipeline *passes.Pipeline) (plan Plan) {
	var current Stage
	for _, leaf := range pipeline.Leaves() {
		if t.isSetting(leaf) {
			plan.Flags = append(plan.Flags, flagOf(leaf))
			continue
		}
		joinsCall := current.Delegated && current.admits(leaf)
		delegated := leaf.Foreign != nil || joinsCall && t.has(leaf)
		beginsStage := delegated != current.Delegated || delegated && !joinsCall
		if beginsStage && len(current.Passes) > 0 {
			plan.Stages = append(plan.Stages, current)
			current = Stage{}
		}
		current.Passes = append(current.Passes, leaf)
		current.Delegated = delegated
	}
	plan.Stages = append(plan.Stages, current)
	return plan
}

// isSetting reports whether an unknown flag is no pass. The tool is asked only about one that mlir-opt lacks.
func (t *Tool) isSetting(leaf passes.Leaf) bool {
	if !isFlag(leaf) || passes.IsMLIRPass(leaf.Pass.Name) {
		return false
	}
	_, isPass := t.offered()[leaf.Pass.Name]
	return !isPass && len(t.offered()) > 0
}

// has reports whether the tool can run one of our own passes, with the options that it was given.
func (t *Tool) has(leaf passes.Leaf) bool {
	name, given := leaf.Pass.Name, leaf.GivenOptions()
	switch {
	case leaf.Expanded || !passes.IsMLIRPass(name):
		return false
	case slices.Contains(inEveryTool, name) && len(given) == 0:
		return true
	}
	options, isPass := t.offered()[name]
	return isPass && !slices.ContainsFunc(given, func(option string) bool { return !slices.Contains(options, option) })
}

var (
	// inEveryTool are passes for which we need not read the help. That would cost as much as a small call.
	inEveryTool = []string{"canonicalize", "cse", "inline", "symbol-dce", "strip-debuginfo"}
	// withoutFlag are those that mlir-opt cannot nest by itself, and so takes only in a pipeline.
	withoutFlag = []string{"tosa-to-linalg", "tosa-to-linalg-named"}
)

// admits reports whether a pass can be in one call with those of a stage. A call has flags or a pipeline, never both.
func (s Stage) admits(leaf passes.Leaf) bool {
	if leaf.Foreign != nil {
		return isFlag(leaf) == s.hasFlags()
	}
	var implied []string
	if leaf.Pass.Anchor == passes.OnFunction {
		implied = []string{passes.OnFunction}
	}
	return !s.hasFlags() || slices.Equal(leaf.Anchors, implied) && !slices.Contains(withoutFlag, leaf.Pass.Name)
}

func (s Stage) hasFlags() bool { return slices.ContainsFunc(s.Passes, isFlag) }

func isFlag(leaf passes.Leaf) bool { return leaf.Foreign != nil && leaf.Foreign.IsFlag }

func flagOf(leaf passes.Leaf) string {
	if options := leaf.OptionsText(false); options != "" {
		return fmt.Sprintf("--%s=%s", leaf.Pass.Name, options)
	}
	return "--" + leaf.Pass.Name
}

// Names returns the names of the passes.
func (s Stage) Names() (names []string) {
	for _, leaf := range s.Passes {
		names = append(names, leaf.Pass.Name)
	}
	return names
}

// The releases that changed the command line.
const (
	builtinFuncRelease      release.Release = 14 // func became builtin.func
	prefixedDumpsRelease    release.Release = 15
	anchoredPipelineRelease release.Release = 16
)

// Args returns the command line that has a tool run the stage, with some general flags.
func (s Stage) Args(v Version, flags []string) (args []string) {
	for _, flag := range flags {
		if rest, isDump := strings.CutPrefix(flag, "--mlir-print-ir-"); isDump && v.isBefore(prefixedDumpsRelease) {
			flag = "--print-ir-" + rest
		}
		args = append(args, flag)
	}
	switch {
	case s.hasFlags():
		for _, leaf := range s.Passes {
			args = append(args, flagOf(leaf))
		}
	case len(s.Passes) > 0:
		args = append(args, "--pass-pipeline="+s.pipelineFor(v))
	}
	return args
}

func (s Stage) pipelineFor(v Version) string {
	function := passes.OnFunction
	switch {
	case v.isBefore(builtinFuncRelease):
		function = "func"
	case v.isBefore(change.FuncDialectRelease):
		function = "builtin.func"
	}
	leaves := slices.Clone(s.Passes)
	for i, leaf := range leaves {
		if at := slices.Index(leaf.Anchors, passes.OnFunction); at >= 0 {
			leaves[i].Anchors = slices.Replace(slices.Clone(leaf.Anchors), at, at+1, function)
		}
	}
	text := passes.PipelineOf(leaves...).Text(false)
	if v.isBefore(anchoredPipelineRelease) {
		return text[len(passes.OnModule+"(") : len(text)-len(")")]
	}
	return text
}
