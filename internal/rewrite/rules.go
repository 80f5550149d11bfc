package rewrite

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
)

// Pattern rewrites operations of one kind. Apply finds the rewriter standing at the
// operation. It reports whether it changed anything, and edits nothing unless it will.
type Pattern struct {
	Root *ir.OpDef
	// Label is MLIR's name for the pattern, by which disable-patterns selects it.
	Label string
	// Benefit puts a pattern before those with less. Equal ones go in the order of their table.
	Benefit int
	Apply   func(*Rewriter, *ir.Op) bool
}

// PatternSet holds patterns by the ID of their root.
type PatternSet [][]Pattern

// NewPatternSet indexes patterns.
func NewPatternSet(patterns []Pattern) PatternSet {
	var set PatternSet
	for _, p := range slices.SortedStableFunc(slices.Values(patterns), func(a, b Pattern) int { return cmp.Compare(b.Benefit, a.Benefit) }) {
		set = withRoomFor(set, p.Root)
		set[p.Root.ID] = append(set[p.Root.ID], p)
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
	folds         []Fold
	canonical     []Pattern
	materializers = map[string]Materializer{}
)

// Register adds the rules of a dialect. It is for package initialization.
func Register(rules Rules) {
	for def, fold := range rules.Folds {
		folds = withRoomFor(folds, def)
		folds[def.ID] = fold
	}
	canonical = append(canonical, rules.Patterns...)
	if rules.Materialize != nil {
		materializers[rules.Dialect] = rules.Materialize
	}
}

// CanonicalPatterns returns the patterns of every dialect, in a new slice.
func CanonicalPatterns() []Pattern { return slices.Clone(canonical) }

func withRoomFor[T Fold | []Pattern](table []T, def *ir.OpDef) []T {
	return append(table, make([]T, max(0, def.ID+1-len(table)))...)
}

// entryFor returns the zero value for a definition that the table does not reach.
func entryFor[T Fold | []Pattern](table []T, def *ir.OpDef) (entry T) {
	if def.ID < len(table) {
		entry = table[def.ID]
	}
	return entry
}
