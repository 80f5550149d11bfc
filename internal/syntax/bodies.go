package syntax

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Source is the text in which the `<...>` of a dialect's type or attribute stands.
type Source interface {
	// Failf abandons the parse. It does not return.
	Failf(pos diag.Pos, format string, args ...any)
	// Expectedf is Failf for text that is not in the form that is being read. The message begins with "expected".
	Expectedf(pos diag.Pos, format string, args ...any)
	// ReadAt lets a function read from the start of a leaf.
	ReadAt(pos diag.Pos, read func(ir.Reader))
}

// Parser is a Source that stands in front of such a body.
type Parser interface {
	Source
	ir.Reader
	// BodyTokens returns the tokens of the body, which may be absent, and moves past it.
	BodyTokens() lexer.Lexer
}

var (
	typeReaders = map[string]func(Parser) *ir.Type{}
	attrReaders = map[string]func(Parser) *ir.Attr{}
)

// DefineType registers the participle grammar Node for what follows `!name`, and the function that makes
// a type of it. A dialect's type without one is kept as text. It is for package initialization.
func DefineType[Node any](name string, build func(*Node, Source) *ir.Type) {
	typeReaders[name] = bodyReader("!", name, build)
}

// DefineAttr is DefineType for what follows `#name`.
func DefineAttr[Node any](name string, build func(*Node, Source) *ir.Attr) {
	attrReaders[name] = bodyReader("#", name, build)
}

func bodyReader[Node any, Made ir.Type | ir.Attr](
	sigil, name string, build func(*Node, Source) *Made,
) func(Parser) *Made {
	var grammar Grammar[Node]
	return func(p Parser) *Made {
		node, err := grammar.Parse(p.BodyTokens(), sigil+name)
		if err != nil {
			p.Failf(diag.List(err)[0].Pos, "%v", err)
		}
		return build(node, p)
	}
}

// DefinePlainType registers a dialect's type that has no body.
func DefinePlainType(t *ir.Type) { typeReaders[t.Name()] = func(Parser) *ir.Type { return t } }

// DefineEnum registers an enumeration, which is written `#name<case>`.
func DefineEnum(name, summary string, cases ...string) *ir.Enum {
	enum := ir.NewEnum(name, summary, cases)
	attrReaders[name] = func(p Parser) *ir.Attr {
		p.Expect("<")
		value := enum.Read(p)
		p.Expect(">")
		return value
	}
	return enum
}

// DefineSynonym has a type or an attribute that is defined already read under another name too.
func DefineSynonym(synonym, name string) {
	if read := typeReaders[name]; read != nil {
		typeReaders[synonym] = read
	} else {
		attrReaders[synonym] = attrReaders[name]
	}
}

// TypeReader returns the function that reads what follows `!name`, or nil.
func TypeReader(name string) func(Parser) *ir.Type { return typeReaders[name] }

// AttrReader returns the function that reads what follows `#name`, or nil.
func AttrReader(name string) func(Parser) *ir.Attr { return attrReaders[name] }

// BodyNames returns the names of the types and attributes that have a reader, each with its sigil.
func BodyNames() (names []string) {
	for name := range typeReaders {
		names = append(names, "!"+name)
	}
	for name := range attrReaders {
		names = append(names, "#"+name)
	}
	slices.Sort(names)
	return names
}
