package rewrite

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
)

// Rewrite is what a pattern does. It finds the rewriter standing at the operation.
// It reports whether it changed anything, and edits nothing unless it will.
type Rewrite func(*Rewriter, *ir.Op) bool

// Pattern rewrites operations of one kind.
type Pattern struct {
	Root *ir.OpDef
	// Label is MLIR's name for the pattern, by which disable-patterns selects it.
	Label string
	// Benefit puts a pattern before those with less. Equal ones go in the order of their table.
	Benefit int
	Apply   Rewrite
}

// PatternSet holds patterns by their root.
type PatternSet = ir.OpTable[[]Pattern]

// NewPatternSet indexes patterns.
func NewPatternSet(patterns []Pattern) PatternSet {
	var set PatternSet
	for _, p := range patterns {
		rivals := append(set.Get(p.Root), p)
		slices.SortStableFunc(rivals, func(a, b Pattern) int { return cmp.Compare(b.Benefit, a.Benefit) })
		set.Set(p.Root, rivals)
	}
	return set
}

// Materializer makes the constant operation for a folded attribute, or returns nil if the dialect has none for it.
type Materializer func(b *ir.Builder, a *ir.Attr, t *ir.Type) *ir.Value

// Rules are what a dialect knows about simplifying its operations.
type Rules struct {
	Dialect     string
	Folds       map[*ir.OpDef]Fold
	Patterns    []Pattern
	Materialize Materializer
}

var (
	folds         ir.OpTable[Fold]
	canonical     [][]Pattern
	materializers = map[string]Materializer{}
)

// Register adds the rules of a dialect. It is for package initialization.
func Register(rules Rules) {
	for def, fold := range rules.Folds {
		folds.Set(def, fold)
	}
	canonical = append(canonical, rules.Patterns)
	if rules.Materialize != nil {
		materializers[rules.Dialect] = rules.Materialize
	}
}

// CanonicalPatterns returns the patterns of every dialect, in a new slice.
func CanonicalPatterns() []Pattern { return slices.Concat(canonical...) }
