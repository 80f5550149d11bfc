package syntax

import (
	"reflect"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/support/diag"
)

// A model has thousands of types and attributes that differ only in their numbers. No grammar looks
// at the value of such a token, so participle parses their common skeleton once, and each text
// gets a copy of that tree with its own values and positions.
//
// In a skeleton, the position of token i is i+1, and a token with a hole has the value holeMark, byte(i).

const (
	holeMark = "\x00"
	// longestSkeleton is how many tokens a byte can tell apart.
	longestSkeleton = 256
)

// holeStart returns how much of a token a grammar may look at, or -1 for all of it.
func holeStart(token lexer.Token) int {
	switch token.Type {
	case IntToken, FloatToken, StringToken, SymbolToken, DimsToken:
		return 0
	case BodyToken:
		return 1 // the kind of bracket
	default:
		return -1
	}
}

// appendSkeleton appends a key that is equal for tokens with the same skeleton.
func appendSkeleton(key []byte, tokens []lexer.Token) []byte {
	for _, token := range tokens {
		fixed := token.Value
		if start := holeStart(token); start >= 0 {
			fixed = fixed[:start]
		}
		key = append(append(key, fixed...), ' ', byte(token.Type))
	}
	return key
}

func skeletonOf(tokens []lexer.Token) []lexer.Token {
	skeleton := make([]lexer.Token, len(tokens))
	for i, token := range tokens {
		skeleton[i] = lexer.Token{Type: token.Type, Value: token.Value, Pos: lexer.Position{Offset: i + 1}}
		if start := holeStart(token); start >= 0 {
			skeleton[i].Value = token.Value[:start] + holeMark + string([]byte{byte(i)})
		}
	}
	return skeleton
}

// filling is the tokens that a copy of a skeleton's tree is filled with.
type filling []lexer.Token

var (
	positionType = reflect.TypeFor[lexer.Position]()
	posType      = reflect.TypeFor[diag.Pos]()
)

// fill is given a shallow copy of a part of a skeleton's tree, and makes it a deep one with its holes filled.
func (f filling) fill(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.IsZero():
	case v.Type() == positionType:
		position := v.Addr().Interface().(*lexer.Position)
		*position = f[position.Offset-1].Pos
	case v.Type() == posType:
		pos := v.Addr().Interface().(*diag.Pos)
		*pos = PosOf(f[pos.Offset()-1].Pos)
	case kind == reflect.String:
		v.SetString(f.text(v.String()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
	case kind == reflect.Pointer:
		own := reflect.New(v.Type().Elem())
		own.Elem().Set(v.Elem())
		v.Set(own)
		f.fill(own.Elem())
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	}
}

// text fills the holes in what a grammar has captured, which may be several tokens.
func (f filling) text(captured string) string {
	before, rest, hasHole := strings.Cut(captured, holeMark)
	if !hasHole {
		return captured
	}
	token := f[rest[0]]
	return before[:len(before)-holeStart(token)] + token.Value + f.text(rest[1:])
}

// tokenList is a lexer over tokens that end with EOF.
type tokenList []lexer.Token

func (l *tokenList) Next() (lexer.Token, error) {
	token := (*l)[0]
	if !token.EOF() {
		*l = (*l)[1:]
	}
	return token, nil
}
