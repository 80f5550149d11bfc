package posix

import "strings"

// Part is a stretch of an expression: plain text, or a regex that is valid on its own, or a Reference.
type Part struct {
	Text, Regex string
	IsGroup     bool
}

// Join returns the expression that the parts make.
func Join(parts []Part) string {
	var whole strings.Builder
	for _, part := range parts {
		if part.IsGroup {
			whole.WriteString("(" + part.Regex + Quote(part.Text) + ")")
		} else {
			whole.WriteString(part.Regex + Quote(part.Text))
		}
	}
	return whole.String()
}

// Finder searches for many expressions that share their regexes and differ in their text.
// The zero value is ready for use, by one goroutine.
type Finder struct {
	compiled map[source]*Regexp
	chain    chain
}

type source struct {
	expression string
	ignoreCase bool
}

// Compile is the function of that name, but it remembers its latest results.
func (f *Finder) Compile(expression string, ignoreCase bool) (*Regexp, error) {
	const mostRemembered = 256
	key := source{expression, ignoreCase}
	if r := f.compiled[key]; r != nil {
		return r, nil
	}
	r, err := Compile(expression, ignoreCase)
	if err != nil {
		return nil, err
	}
	if f.compiled == nil || len(f.compiled) == mostRemembered {
		f.compiled = map[source]*Regexp{}
	}
	f.compiled[key] = r
	return r, nil
}

// Find is Regexp.Find for the expression that the parts make. The spans hold until the next call.
func (f *Finder) Find(parts []Part, ignoreCase bool, text string, groups bool) ([]Span, error) {
	if !ignoreCase && f.link(parts) {
		if spans, decided := f.chain.find(text); decided {
			return spans, nil
		}
	}
	r, err := f.Compile(Join(parts), ignoreCase)
	if err != nil {
		return nil, InvalidError{err}
	}
	return r.Find(text, groups)
}

// InvalidError says why parts make no expression.
type InvalidError struct{ error }

// link makes the chain of the parts, and reports whether they have one.
func (f *Finder) link(parts []Part) bool {
	c := &f.chain
	c.reset()
	for _, part := range parts {
		first := len(c.links)
		if number, ok := referenceIn(part.Regex); ok {
			if !c.addReference(number) {
				return false
			}
		} else if part.Regex != "" {
			r, err := f.Compile(part.Regex, false)
			// An open brace at the end would make a count of the digits in the next part.
			if err != nil || strings.HasSuffix(part.Regex, "{") || !c.addAtoms(r.atoms) {
				return false
			}
		}
		c.addText(part.Text)
		if part.IsGroup && !c.addGroup(first) {
			return false
		}
	}
	return true
}
