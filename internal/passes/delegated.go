package passes

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
)

// mlirPasses names the passes and pipelines that `mlir-opt --help` lists in any release from 13 to 22, one on a line.
// Those of LLVM's own tests are left out: they all begin with "test-".
//
//go:embed mlir_passes.txt
var mlirPasses string

// IsMLIRPass reports whether some release of mlir-opt has a pass.
func IsMLIRPass(name string) bool {
	return strings.HasPrefix(name, "test-") || slices.Contains(strings.Fields(mlirPasses), name)
}

// DelegateAdvice ends the error for a pass that only mlir-opt has.
const DelegateAdvice = "it is a pass of mlir-opt, and --delegate=mlir-opt hands it over"

// Foreign is what is known of a pass that another tool has to run.
type Foreign struct {
	// Options are as the user wrote them, without braces.
	Options string
	// IsFlag is set if a flag named the pass. Only the tool knows then which operations it runs on.
	IsFlag bool
}

// AdmitForeign makes the pipeline keep the passes that are not in its catalog, in place of refusing them.
func (p *Pipeline) AdmitForeign() { p.admitsForeign = true }

// AddForeignFlag appends a pass that is not in the catalog, with options as they follow the `=` of its flag.
func (p *Pipeline) AddForeignFlag(name, options string) {
	p.addForeign(name, &Foreign{Options: strings.TrimSpace(options), IsFlag: true})
}

func (p *Pipeline) addForeign(name string, foreign *Foreign) {
	p.steps = append(p.steps, step{instance: &Instance{Pass: &Pass{Name: name, Anchor: OnAny}, Foreign: foreign}})
}

// addUnknown is for a pass that the catalog lacks.
func (p *Pipeline) addUnknown(node *stepNode, refusal error) error {
	switch {
	case p.admitsForeign:
		p.addForeign(node.Name, &Foreign{Options: node.writtenOptions()})
		return nil
	case IsMLIRPass(node.Name):
		return fmt.Errorf("'%s' does not refer to a registered pass or pass pipeline; %s", node.Name, DelegateAdvice)
	default:
		return refusal
	}
}

// addWithUnknownOptions is for one of our passes, whose namesake in another tool may have more options.
func (p *Pipeline) addWithUnknownOptions(pass *Pass, node *stepNode, refusal error) error {
	if !p.admitsForeign || !IsMLIRPass(node.Name) {
		return refusal
	}
	if pass.Anchor == OnFunction {
		p = p.nest(OnFunction)
	}
	return p.addUnknown(node, refusal)
}

func (n *stepNode) writtenOptions() string {
	words := make([]string, len(n.Settings))
	for i, setting := range n.Settings {
		words[i] = setting.Name + setting.Value
	}
	return strings.Join(words, " ")
}

// addExpansion appends the passes that another one stands for.
func (p *Pipeline) addExpansion(text string) error {
	before := len(p.Leaves())
	err := p.addText(text)
	for _, leaf := range p.Leaves()[before:] {
		leaf.Expanded = true
	}
	return err
}

// OptionsText spells the options that the pass was given, without braces.
func (i *Instance) OptionsText(withDefaults bool) string {
	if i.Foreign != nil {
		return i.Foreign.Options
	}
	return i.Options.text(withDefaults)
}

// GivenOptions returns the names of the options that the pass was given.
func (i *Instance) GivenOptions() (names []string) {
	for _, option := range i.Options.table {
		if _, given := i.Options.values[option.Name]; given {
			names = append(names, option.Name)
		}
	}
	return names
}

// Leaf is a pass, and the anchors that lead from the module to what it runs on.
type Leaf struct {
	*Instance
	Anchors []string
}

// Leaves returns the passes in the order in which they run.
func (p *Pipeline) Leaves() (leaves []Leaf) {
	for _, s := range p.steps {
		if s.nested == nil {
			leaves = append(leaves, Leaf{Instance: s.instance})
			continue
		}
		for _, leaf := range s.nested.Leaves() {
			leaves = append(leaves, Leaf{leaf.Instance, slices.Concat([]string{s.nested.anchor}, leaf.Anchors)})
		}
	}
	return leaves
}

// PipelineOf returns the pipeline that has the given leaves.
func PipelineOf(leaves ...Leaf) *Pipeline {
	root := NewPipeline(nil)
	for _, leaf := range leaves {
		p := root
		for _, anchor := range leaf.Anchors {
			p = p.nest(anchor)
		}
		p.steps = append(p.steps, step{instance: leaf.Instance})
	}
	return root
}

// OnWholeModule returns a leaf that observers take for l, but that does its work by calling run on the module.
func (l Leaf) OnWholeModule(run Run) Leaf {
	pass := *l.Pass
	pass.PerFunction = false
	return Leaf{Instance: &Instance{Pass: &pass, Foreign: &Foreign{Options: l.OptionsText(false)}, run: run}}
}
