package syntax

import (
	"sync"

	"github.com/alecthomas/participle/v2"
)

// The grammar of formats.
type (
	formatNode struct {
		Items []*itemNode `parser:"@@*"`
	}
	itemNode struct {
		Literal string      `parser:"  @RawString"`
		Group   []*itemNode `parser:"| '(' @@+ ')' '?'"`
		Term    *termNode   `parser:"| @@"`
		Anchor  bool        `parser:"  @'^'?"`
	}
	termNode struct {
		Slot string      `parser:"  '$' @Ident"`
		Name string      `parser:"| @(Ident ('-' Ident)*)"`
		Args []*termNode `parser:"  ('(' @@ (',' @@)* ')' (?! '?'))?"`
	}
)

var formatGrammar = sync.OnceValue(func() *participle.Parser[formatNode] {
	// Only the end of a parenthesis tells arguments from a group.
	return participle.MustBuild[formatNode](participle.UseLookahead(participle.MaxLookahead))
})
