package parser

import (
	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/syntax"
)

// The grammar of types.
type (
	typeNode struct {
		Pos      lexer.Position
		Shaped   *shapedNode   `parser:"  @@"`
		Complex  *typeNode     `parser:"| 'complex' '<' @@ '>'"`
		Tuple    *tupleNode    `parser:"| @@"`
		Name     string        `parser:"| @Ident"`
		Dialect  string        `parser:"| @Bang"`
		Body     lexer.Token   `parser:"  @Body?"`
		Function *functionNode `parser:"| @@"`
	}
	shapedNode struct {
		Keyword string      `parser:"@('tensor' | 'vector' | 'memref') '<'"`
		Dims    string      `parser:"@Dims?"`
		Elem    *typeNode   `parser:"@@"`
		Params  []*attrNode `parser:"(',' @@)* '>'"`
	}
	tupleNode struct {
		Members []*typeNode `parser:"'tuple' '<' (@@ (',' @@)*)? '>'"`
	}
	functionNode struct {
		Inputs  []*typeNode `parser:"'(' (@@ (',' @@)*)? ')' '->'"`
		Results []*typeNode `parser:"('(' (@@ (',' @@)*)? ')' | @@)"`
	}
)

// The grammar of attributes.
type (
	attrNode struct {
		Pos      lexer.Position
		Literal  *literalNode  `parser:"  @@"`
		Keyword  string        `parser:"| @('true' | 'false' | 'unit')"`
		Array    lexer.Token   `parser:"| 'array' @Body"`
		List     *listNode     `parser:"| @@"`
		Dict     *dictNode     `parser:"| @@"`
		Symbols  []string      `parser:"| @Symbol ('::' @Symbol)*"`
		Map      *mapNode      `parser:"| 'affine_map' '<' @@ '>'"`
		Set      *setNode      `parser:"| 'affine_set' '<' @@ '>'"`
		Strided  *stridedNode  `parser:"| 'strided' '<' @@ '>'"`
		Distinct *distinctNode `parser:"| 'distinct' @@"`
		Place    lexer.Token   `parser:"| 'loc' @Body"`
		Type     *typeNode     `parser:"| @@"`
	}
	// literalNode is an attribute that a type may follow.
	literalNode struct {
		Number   string      `parser:"( @('-'? (Int | Float))"`
		String   string      `parser:"| @String"`
		Dialect  string      `parser:"| ( @Hash"`
		Elements string      `parser:"  | @('dense' | 'dense_resource' | 'sparse' | 'opaque') )"`
		Body     lexer.Token `parser:"  @Body? )"`
		Type     *typeNode   `parser:"(':' @@)?"`
	}
	listNode struct {
		Items []*attrNode `parser:"'[' (@@ (',' @@)*)? ']'"`
	}
	dictNode struct {
		Entries []*entryNode `parser:"'{' (@@ (',' @@)*)? '}'"`
	}
	entryNode struct {
		Pos   lexer.Position
		Name  string    `parser:"@(Ident | String)"`
		Value *attrNode `parser:"('=' @@)?"`
	}
	distinctNode struct {
		Number     string    `parser:"'[' @Int ']'"`
		Referenced *attrNode `parser:"'<' @@? '>'"`
	}
	stridedNode struct {
		Strides []*sizeNode `parser:"'[' (@@ (',' @@)*)? ']'"`
		Offset  *sizeNode   `parser:"(',' 'offset' ':' @@)?"`
	}
	sizeNode struct {
		Pos  lexer.Position
		Text string `parser:"@('?' | '-'? Int)"`
	}
)

// The grammar of affine maps and sets.
type (
	inputsNode struct {
		Dims    []string `parser:"'(' (@Ident (',' @Ident)*)? ')'"`
		Symbols []string `parser:"('[' (@Ident (',' @Ident)*)? ']')?"`
	}
	mapNode struct {
		Inputs  inputsNode `parser:"@@ '->'"`
		Results []*sumNode `parser:"'(' (@@ (',' @@)*)? ')'"`
	}
	setNode struct {
		Inputs      inputsNode        `parser:"@@ ':'"`
		Constraints []*constraintNode `parser:"'(' (@@ (',' @@)*)? ')'"`
	}
	constraintNode struct {
		Left     *sumNode `parser:"@@"`
		Relation string   `parser:"@('>' | '<' | '=') '='"`
		Right    *sumNode `parser:"@@"`
	}
	sumNode struct {
		First *productNode `parser:"@@"`
		Terms []*termNode  `parser:"@@*"`
	}
	termNode struct {
		Sign    string       `parser:"@('+' | '-')"`
		Product *productNode `parser:"@@"`
	}
	productNode struct {
		First   *atomNode     `parser:"@@"`
		Factors []*factorNode `parser:"@@*"`
	}
	factorNode struct {
		Pos      lexer.Position
		Operator string    `parser:"@('*' | 'floordiv' | 'ceildiv' | 'mod')"`
		Atom     *atomNode `parser:"@@"`
	}
	atomNode struct {
		Pos    lexer.Position
		Signs  []string `parser:"@'-'*"`
		Name   string   `parser:"( @Ident"`
		Number string   `parser:"| @Int"`
		Group  *sumNode `parser:"| '(' @@ ')' )"`
	}
)

// attrGrammar reads types too, as the attributes that hold them.
var attrGrammar syntax.Grammar[attrNode]

// parseGrammar parses the text from the next token up to end, and moves past it.
func (p *parser) parseGrammar(end int, what string) *attrNode {
	node, err := attrGrammar.Parse(&tokenStream{scanner: scanner{text: p.text[:end], pos: p.pos}}, what)
	if err != nil {
		panic(bailout{err})
	}
	p.advance(end)
	return node
}
