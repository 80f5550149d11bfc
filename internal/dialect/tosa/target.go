package tosa

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// TargetAttrName names both a module's target attribute and the kind of attribute that it is.
const TargetAttrName = "tosa.target_env"

// The versions of the specification, and its levels.
const (
	Version10      = "1.0"
	Version11Draft = "1.1.draft"
	Level8K        = "8k"
	LevelNone      = "none"
)

// What the parts of a Target can be. A list may also hold NoFeature, which means nothing.
var (
	Versions   = []string{Version10, Version11Draft}
	Levels     = []string{Level8K, LevelNone}
	Profiles   = []string{"pro_int", "pro_fp"}
	Extensions = []string{
		"int16", "int4", "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable", "controlflow",
		"doubleround", "inexactround", "dynamic", "mxfp", "int64", "shape",
		"mxfp_conv", "mx_common", "mx_fp4e2m1", "mx_fp6e2m3", "mx_fp6e3m2", "mx_fp8e4m3", "mx_fp8e5m2", "mx_int8",
	}
)

// The most tensors that a list may have at each level.
const (
	MaxListSize8K = 64
	MaxListSize   = 256
)

// NoFeature can stand where a profile or an extension does.
const NoFeature = "none"

// Target is what an implementation of TOSA supports.
type Target struct {
	Version, Level       string
	Profiles, Extensions []string
}

// Attr returns the #tosa.target_env that describes t.
func (t Target) Attr() *ir.Attr {
	level := t.Level
	if !ir.IsNameStart(level[0]) {
		level = strconv.Quote(level)
	}
	profiles, extensions := strings.Join(t.Profiles, ", "), strings.Join(t.Extensions, ", ")
	body := fmt.Sprintf("<specification_version = %q, level = %s, profiles = [%s], extensions = [%s]>",
		t.Version, level, profiles, extensions)
	return ir.NewDialectAttr(TargetAttrName, body, nil,
		ir.String(t.Version), ir.String(t.Level), stringList(t.Profiles), stringList(t.Extensions))
}

// TargetOf returns the target of the nearest module around op, itself included, that has one.
func TargetOf(op *ir.Op) (Target, bool) {
	for ; op != nil; op = op.Parent() {
		if a := op.Discardable().Get(TargetAttrName); a != nil && a.Name() == TargetAttrName {
			parts := a.Members()
			return Target{parts[0].Str(), parts[1].Str(), stringsIn(parts[2]), stringsIn(parts[3])}, true
		}
	}
	return Target{}, false
}

func stringList(words []string) *ir.Attr {
	items := make([]*ir.Attr, len(words))
	for i, word := range words {
		items[i] = ir.String(word)
	}
	return ir.List(items...)
}

func stringsIn(list *ir.Attr) (words []string) {
	for _, item := range list.Members() {
		words = append(words, item.Str())
	}
	return words
}

// The grammar of a target. A choice is a keyword, or a string where it cannot be one.
type (
	targetNode struct {
		Version    choiceNode   `parser:"'<' 'specification_version' '=' @@"`
		Level      choiceNode   `parser:"',' 'level' '=' @@"`
		Profiles   []choiceNode `parser:"',' 'profiles' '=' '[' (@@ (',' @@)*)? ']'"`
		Extensions []choiceNode `parser:"',' 'extensions' '=' '[' (@@ (',' @@)*)? ']' '>'"`
	}
	choiceNode struct {
		Pos  lexer.Position
		Text string `parser:"@(Ident | String)"`
	}
)

func init() { syntax.DefineAttr(TargetAttrName, (*targetNode).build) }

func (n *targetNode) build(src syntax.Source) *ir.Attr {
	features := func(nodes []choiceNode, plural string, choices []string) (chosen []string) {
		for _, node := range nodes {
			chosen = append(chosen, node.oneOf(src, plural, append(slices.Clip(choices), NoFeature)))
		}
		return chosen
	}
	return Target{
		n.Version.oneOf(src, "specification versions", Versions), n.Level.oneOf(src, "levels", Levels),
		features(n.Profiles, "profiles", Profiles), features(n.Extensions, "extensions", Extensions),
	}.Attr()
}

func (n choiceNode) oneOf(src syntax.Source, plural string, choices []string) string {
	word := strings.Trim(n.Text, `"`)
	if !slices.Contains(choices, word) {
		src.Expectedf(syntax.PosOf(n.Pos), "one of [%s] for supported TOSA %s, got: %s",
			strings.Join(choices, ", "), plural, word)
	}
	return word
}
