// Package lex cuts MLIR text into tokens without reading it, for the commands that edit text.
// It loses no byte and refuses none, so it also takes text that is invalid on purpose.
package lex

import (
	"iter"
	"strings"
)

// Kind is a class of tokens.
type Kind uint8

// The kinds of token.
const (
	Punctuation Kind = iota // any other byte, or `->`
	Word                    // a keyword, or the name of an operation
	Number
	String
	Value  // %name, with any #member
	Block  // ^name
	Symbol // @name
	Alias  // #name or !name, without a body
	// Group is a name with the brackets that touch it, such as tensor<4xf32>, #a.b<c> or loc(...).
	Group
	Comment // without its line ending
)

// Token is a piece of a text, and its offset there.
type Token struct {
	Kind  Kind
	Text  string
	Start int
}

// End returns the offset after t.
func (t Token) End() int { return t.Start + len(t.Text) }

// Tokens yields the tokens and the comments of text[start:end].
func Tokens(text string, start, end int) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{text: text[:end]}
		for at := s.skip(start, isSpace); at < end; at = s.skip(at, isSpace) {
			kind, tokenEnd := s.token(at)
			if !yield(Token{kind, text[at:tokenEnd], at}) {
				return
			}
			at = tokenEnd
		}
	}
}

// Code is Tokens without the comments.
func Code(text string, start, end int) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for t := range Tokens(text, start, end) {
			if t.Kind != Comment && !yield(t) {
				return
			}
		}
	}
}

// Comments returns the comments of a text, also the ones inside groups.
func Comments(text string) (comments []Token) {
	if !strings.Contains(text, "//") {
		return nil
	}
	s := scanner{text: text, onComment: func(t Token) { comments = append(comments, t) }}
	for at := 0; at < len(text); {
		known := len(comments)
		kind, end := s.token(at)
		if kind != Group {
			comments = comments[:known] // brackets that turned out to be no group are scanned again
		}
		if kind == Comment {
			s.onComment(Token{kind, text[at:end], at})
		}
		at = end
	}
	return comments
}

// Inside returns the offsets between the brackets of a group, relative to its text.
func (t Token) Inside() (start, end int) {
	return strings.IndexAny(t.Text, "<(") + 1, len(t.Text) - 1
}

type scanner struct {
	text      string
	onComment func(Token)
	// noGroupBefore is where the last search for a closing bracket failed. It keeps unclosed brackets linear.
	noGroupBefore int
}

func (s *scanner) at(i int) byte {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) skip(i int, member func(byte) bool) int {
	for i < len(s.text) && member(s.text[i]) {
		i++
	}
	return i
}

func isSpace(c byte) bool     { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }
func isInLine(c byte) bool    { return c != '\n' && c != '\r' }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isWordStart(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
func isInWord(c byte) bool    { return isWordStart(c) || isDigit(c) || c == '.' || c == '$' }

func (s *scanner) token(i int) (kind Kind, end int) {
	switch c := s.text[i]; {
	case c == '/' && s.at(i+1) == '/':
		return Comment, s.skip(i, isInLine)
	case c == '-' && s.at(i+1) == '>':
		return Punctuation, i + 2
	case c == '"':
		return String, s.stringEnd(i)
	case c == '@' && s.at(i+1) == '"':
		return Symbol, s.stringEnd(i + 1)
	case c == '@':
		return Symbol, s.skip(i+1, isInWord)
	case isDigit(c):
		return Number, s.numberEnd(i)
	case isWordStart(c):
		return s.withBody(Word, i, s.skip(i, isInWord))
	case !strings.ContainsRune("%^#!", rune(c)) || s.suffixEnd(i) == i+1:
		return Punctuation, i + 1
	case c == '^':
		return Block, s.suffixEnd(i)
	case c == '%':
		end = s.suffixEnd(i)
		if s.at(end) == '#' && isDigit(s.at(end+1)) {
			end = s.skip(end+1, isDigit)
		}
		return Value, end
	default:
		return s.withBody(Alias, i, s.suffixEnd(i))
	}
}

// suffixEnd returns the end of the name whose sigil is at i.
func (s *scanner) suffixEnd(i int) int {
	if isDigit(s.at(i + 1)) {
		return s.skip(i+1, isDigit)
	}
	i++
	for isInWord(s.at(i)) || s.at(i) == '-' && s.at(i+1) != '>' {
		i++
	}
	return i
}

func (s *scanner) numberEnd(i int) int {
	end := s.skip(i, isInWord)
	isExponentSign := (s.at(end) == '+' || s.at(end) == '-') && s.text[end-1]|0x20 == 'e'
	if isExponentSign && strings.Contains(s.text[i:end], ".") {
		return s.skip(end+1, isDigit)
	}
	return end
}

// stringEnd ends a string that is never closed with its line.
func (s *scanner) stringEnd(i int) int {
	for i++; i < len(s.text) && s.text[i] != '\n'; i++ {
		switch s.text[i] {
		case '"':
			return i + 1
		case '\\':
			i++
		}
	}
	return min(i, len(s.text))
}

// withBody extends the name text[start:end] over the brackets after it, if they make a group.
func (s *scanner) withBody(kind Kind, start, end int) (Kind, int) {
	opens := s.at(end) == '<' || s.at(end) == '(' && s.text[start:end] == "loc"
	if !opens || end < s.noGroupBefore {
		return kind, end
	}
	// MLIR sees no comments in the body of a dialect's type or attribute.
	groupEnd, closed := s.bracketsEnd(end, kind == Alias)
	if !closed {
		s.noGroupBefore = groupEnd
		return kind, end
	}
	return Group, groupEnd
}

// bracketsEnd returns the end of the brackets that open at i. It gives up if they hold a value,
// since the callers of this package must see each value as a token.
func (s *scanner) bracketsEnd(i int, isDialectBody bool) (end int, closed bool) {
	const openers, closers = "<([{", ">)]}"
	var open []byte
	for ; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case c == '"':
			i = s.stringEnd(i) - 1
		case c == '%':
			return i, false
		case c == '/' && s.at(i+1) == '/' && !isDialectBody:
			lineEnd := s.skip(i, isInLine)
			if s.onComment != nil {
				s.onComment(Token{Comment, s.text[i:lineEnd], i})
			}
			i = lineEnd - 1
		case c == '-' && s.at(i+1) == '>':
			i++
		case (c == '<' || c == '>') && s.at(i+1) == '=' && len(open) > 0 && open[len(open)-1] == ')':
			i++ // a comparison in an affine set
		case strings.IndexByte(openers, c) >= 0:
			open = append(open, closers[strings.IndexByte(openers, c)])
		case strings.IndexByte(closers, c) < 0:
		case c != open[len(open)-1]:
			return i, false
		case len(open) == 1:
			return i + 1, true
		default:
			open = open[:len(open)-1]
		}
	}
	return i, false
}
