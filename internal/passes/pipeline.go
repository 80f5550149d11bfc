package passes

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Catalog is the passes that can be named.
type Catalog []*Pass

// Find returns the pass with a name or an alias, or an error that suggests one.
func (c Catalog) Find(name string) (*Pass, error) {
	var names []string
	for _, pass := range c {
		if pass.Name == name || slices.Contains(pass.Aliases, name) {
			return pass, nil
		}
		names = append(append(names, pass.Name), pass.Aliases...)
	}
	return nil, fmt.Errorf("'%s' does not refer to a registered pass or pass pipeline%s",
		name, diag.DidYouMean("", name, names))
}

// Instance is a pass with its options, ready to run.
type Instance struct {
	Pass    *Pass
	Options Options
	// Foreign is set for a pass that another tool runs.
	Foreign *Foreign
	// Expanded is set for one of the passes that another stands for.
	Expanded bool
	run      Run
}

// Text spells the pass as a pipeline has it.
// Without the defaults, mlir-opt reads it too, although it lacks some options.
func (i *Instance) Text(withDefaults bool) string {
	if options := i.OptionsText(withDefaults); options != "" {
		return i.Pass.Name + "{" + options + "}"
	}
	return i.Pass.Name
}

// step is a pass, or a pipeline for the operations one level down.
type step struct {
	instance *Instance
	nested   *Pipeline
}

// Pipeline is what to run on each operation of one kind.
type Pipeline struct {
	catalog Catalog
	anchor  string
	steps   []step
	// admitsForeign says that another tool runs the passes which the catalog lacks.
	admitsForeign bool
}

// NewPipeline returns an empty pipeline for a module.
func NewPipeline(catalog Catalog) *Pipeline { return &Pipeline{catalog: catalog, anchor: OnModule} }

// IsEmpty reports whether there is nothing to run.
func (p *Pipeline) IsEmpty() bool { return len(p.steps) == 0 }

// Contains reports whether any pass of the pipeline, or of one nested in it, is wanted.
func (p *Pipeline) Contains(wanted func(*Pass) bool) bool {
	return slices.ContainsFunc(p.steps, func(s step) bool {
		if s.nested != nil {
			return s.nested.Contains(wanted)
		}
		return wanted(s.instance.Pass)
	})
}

// AddPass appends a pass, with options as they follow the `=` of its flag.
func (p *Pipeline) AddPass(name, options string) error {
	options = strings.TrimSpace(options)
	if options == "" {
		return p.add(&stepNode{Name: name})
	}
	if !strings.HasPrefix(options, "{") {
		options = "{" + options + "}"
	}
	return p.addText(name + options)
}

// AddPipeline appends the value of --pass-pipeline.
func (p *Pipeline) AddPipeline(text string) error {
	steps, err := parseSteps(text)
	if err != nil {
		return err
	}
	if len(steps) == 1 && steps[0].Nested && (steps[0].Name == OnModule || steps[0].Name == OnAny) {
		steps = steps[0].Steps
	}
	return p.addAll(steps)
}

// Behind returns a pipeline that runs the value of a --pass-pipeline, and then p.
func (p *Pipeline) Behind(text string) (*Pipeline, error) {
	both := NewPipeline(p.catalog)
	both.admitsForeign = p.admitsForeign
	err := both.AddPipeline(text)
	both.steps = append(both.steps, p.steps...)
	return both, err
}

func (p *Pipeline) addText(text string) error {
	steps, err := parseSteps(text)
	if err != nil {
		return err
	}
	return p.addAll(steps)
}

func (p *Pipeline) addAll(nodes []*stepNode) error {
	for _, node := range nodes {
		if err := p.add(node); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline) add(node *stepNode) error {
	if node.Nested {
		if !canAnchor(node.Name) {
			return fmt.Errorf("cannot run passes on '%s': it is not an operation that is isolated from above%s",
				node.Name, diag.DidYouMean("", node.Name, []string{OnFunction, OnModule}))
		}
		return p.nest(node.Name).addAll(node.Steps)
	}
	pass, err := p.catalog.Find(node.Name)
	if err != nil {
		return p.addUnknown(node, err)
	}
	options, err := bindOptions(pass, node.Settings)
	if err != nil {
		return p.addWithUnknownOptions(pass, node, err)
	}
	if pass.Expand != nil {
		return p.addExpansion(pass.Expand(options))
	}
	if pass.Anchor == OnModule && p.anchor != OnModule && p.anchor != OnAny {
		return fmt.Errorf("pass '%s' runs on a whole module, so it cannot stand inside %s(...)", pass.Name, p.anchor)
	}
	run, err := pass.New(options)
	if err != nil {
		return fmt.Errorf("pass '%s': %w", pass.Name, err)
	}
	if pass.Anchor == OnFunction {
		p = p.nest(OnFunction)
	}
	p.steps = append(p.steps, step{instance: &Instance{Pass: pass, Options: options, run: run}})
	return nil
}

// nest returns the pipeline for the operations of a kind inside those of p. Neighbours
// share one, so that each function goes through all their passes while it is in the cache.
func (p *Pipeline) nest(anchor string) *Pipeline {
	if anchor == OnFunction && p.anchor == OnFunction {
		return p
	}
	if n := len(p.steps); n == 0 || p.steps[n-1].nested == nil || p.steps[n-1].nested.anchor != anchor {
		nested := &Pipeline{catalog: p.catalog, anchor: anchor, admitsForeign: p.admitsForeign}
		p.steps = append(p.steps, step{nested: nested})
	}
	return p.steps[len(p.steps)-1].nested
}

func (p *Pipeline) String() string { return p.Text(true) }

// Text spells the pipeline as --pass-pipeline takes it.
func (p *Pipeline) Text(withDefaults bool) string {
	words := make([]string, len(p.steps))
	for i, s := range p.steps {
		if s.nested != nil {
			words[i] = s.nested.Text(withDefaults)
		} else {
			words[i] = s.instance.Text(withDefaults)
		}
	}
	return p.anchor + "(" + strings.Join(words, ",") + ")"
}

// canAnchor reports whether passes may run on a kind of operation. An unknown one is checked when it is met.
func canAnchor(name string) bool {
	if def := ir.Lookup(name); def != nil {
		return def.Traits&ir.Isolated != 0
	}
	return name == OnAny || strings.Contains(name, ".") && ir.IsCarried(name)
}
