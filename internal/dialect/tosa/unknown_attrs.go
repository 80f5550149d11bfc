package tosa

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

// UnknownAttrs returns a sentence for each kind of attribute without a dialect's prefix that an operator in a module
// has but does not define. A later release may have given it a meaning, which is lost on whatever computes the operator.
func UnknownAttrs(module *ir.Op) (sentences []string) {
	for op := range module.Nested() {
		if op.Discardable() == nil || !Is(op) || op.Def != ir.Lookup(op.Name()) {
			continue
		}
		for _, entry := range op.Discardable().Entries() {
			if strings.Contains(entry.Name, ".") || op.Def == Cast && entry.Name == InputUnsignedAttr {
				continue
			}
			sentence := fmt.Sprintf("'%s' does not define the attribute %q, which is ignored", op.Name(), entry.Name)
			if !slices.Contains(sentences, sentence) {
				sentences = append(sentences, sentence)
			}
		}
	}
	return sentences
}
