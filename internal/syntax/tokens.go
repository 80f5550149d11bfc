package syntax

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/intern"
)

// The tokens of MLIR text. A grammar names each without the word Token.
const (
	IdentToken lexer.TokenType = iota + 1
	IntToken
	FloatToken
	StringToken
	SymbolToken // @name
	HashToken   // #name
	BangToken   // !name
	DimsToken   // the `2x?x` of a shaped type
	BodyToken   // brackets that the grammar does not look into
	PunctToken
)

// tokenNames is the lexer.Definition under which grammars are built. The tokens themselves come from the parser.
type tokenNames struct{}

func (tokenNames) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Ident": IdentToken, "Int": IntToken, "Float": FloatToken, "String": StringToken,
		"Symbol": SymbolToken, "Hash": HashToken, "Bang": BangToken, "Dims": DimsToken,
		"Body": BodyToken, "Punct": PunctToken,
	}
}

func (tokenNames) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// Grammar is the participle grammar of Node over the tokens of MLIR text. It is built on first use.
// Each alternative must be told by its first token.
type Grammar[Node any] struct {
	once   sync.Once
	parser *participle.Parser[Node]
	// skeletons holds the tree of each skeleton, or nil for one that does not match.
	skeletons intern.Table[*Node]
}

// Parse matches all the tokens. What names them in the error.
func (g *Grammar[Node]) Parse(stream lexer.Lexer, what string) (*Node, error) {
	tokens := make([]lexer.Token, 0, 16) // which stay on the stack, as ParseTokens gets a copy
	for len(tokens) == 0 || !tokens[len(tokens)-1].EOF() {
		token, err := stream.Next()
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, token)
	}
	if len(tokens) > longestSkeleton {
		return g.ParseTokens(slices.Clone(tokens), what)
	}
	var room [128]byte
	tree := *g.skeletons.Add(appendSkeleton(room[:0], tokens), func(tree **Node, _ string) {
		*tree, _ = g.ParseTokens(skeletonOf(tokens), what)
	})
	if tree == nil {
		return g.ParseTokens(slices.Clone(tokens), what) // for the error, which quotes the text
	}
	filling(tokens).fill(reflect.ValueOf(&tree).Elem())
	return tree, nil
}

// ParseTokens is Parse without a skeleton, for tokens that end with EOF.
func (g *Grammar[Node]) ParseTokens(list []lexer.Token, what string) (*Node, error) {
	g.once.Do(func() {
		g.parser = participle.MustBuild[Node](participle.Lexer(tokenNames{}), participle.UseLookahead(0))
	})
	tokens, err := lexer.Upgrade(new(tokenList(list)))
	if err != nil {
		return nil, err
	}
	start := tokens.MakeCheckpoint()
	node, err := g.parser.ParseFromLexer(tokens)
	failure, ok := errors.AsType[participle.Error](err)
	if !ok {
		return node, err
	}
	for tokens.LoadCheckpoint(start); !tokens.Peek().EOF() && tokens.Peek().Pos.Offset < failure.Position().Offset; {
		tokens.Next()
	}
	found := "end"
	if !tokens.Peek().EOF() {
		found = "'" + tokens.Peek().Value + "'"
	}
	return nil, diag.Errorf(PosOf(tokens.Peek().Pos), "malformed %s: unexpected %s", what, found)
}

// PosOf returns the position of a token or a node.
func PosOf(position lexer.Position) diag.Pos { return diag.At(position.Offset) }
