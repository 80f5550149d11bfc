package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// afterWord returns what follows the letters, digits, underscores and hyphens that a text begins with.
func afterWord(text string) string {
	for text != "" && (isInName(text[0]) || text[0] == '-') {
		text = text[1:]
	}
	return text
}

// heading is a directive up to its colon.
type heading struct {
	prefix, name string
	kind         kind
	count        int
	literal      bool
	rest         string
	failure      error
}

func (r *reader) settlePrefixes() error {
	if r.Prefixes == nil {
		r.Prefixes = []string{"CHECK"}
	}
	if r.CommentPrefixes == nil {
		r.CommentPrefixes = []string{"COM", "RUN"}
	}
	r.known = slices.Concat(r.Prefixes, r.CommentPrefixes)
	for i, prefix := range r.known {
		if prefix == "" || afterWord(prefix) != "" || slices.Contains(r.known[:i], prefix) {
			return fmt.Errorf("prefixes must be distinct, and made of letters, digits, hyphens and underscores: '%s'",
				prefix)
		}
	}
	slices.SortFunc(r.known, func(a, b string) int { return len(b) - len(a) })
	return nil
}

// findHeading returns the first directive of a line, unless a comment prefix comes before it.
// Of the prefixes that a word begins with, only the longest counts.
func (r *reader) findHeading(line string) (heading, bool) {
	if !slices.ContainsFunc(r.Prefixes, func(prefix string) bool { return strings.Contains(line, prefix) }) {
		return heading{}, false
	}
	for line != "" {
		if i := slices.IndexFunc(r.known, func(prefix string) bool { return strings.HasPrefix(line, prefix) }); i >= 0 {
			prefix := r.known[i]
			if !slices.Contains(r.CommentPrefixes, prefix) {
				if h, ok := readHeading(line, prefix); ok {
					return h, true
				}
			} else if strings.HasPrefix(line[len(prefix):], ":") {
				break
			}
		}
		line = afterWord(line)
		line = line[min(1, len(line)):]
	}
	return heading{}, false
}

func readHeading(text, prefix string) (h heading, ok bool) {
	rest := afterWord(text)
	h = heading{prefix: prefix, name: text[:len(text)-len(rest)], count: 1}
	suffix := h.name[len(prefix):]
	if after, misspelled := strings.CutPrefix(suffix, "_"); misspelled {
		suffix = "-" + after
		h.failure = fmt.Errorf("misspelled directive; did you mean '%s%s:'?", prefix, suffix)
	}
	if digits, counted := strings.CutPrefix(suffix, "-COUNT-"); counted {
		count, err := strconv.ParseInt(digits, 10, 32)
		if err != nil || count < 1 || strings.IndexAny(rest, ":{") != 0 {
			h.rest, h.failure = rest, errors.New("invalid count in -COUNT specification, or no colon behind it")
			return h, true
		}
		h.count, suffix = int(count), ""
	}
	h.kind = kind(suffix)
	h.rest, h.literal, ok = cutColon(rest)
	if ok && !h.literal && isNotCombination(h.kind) {
		h.failure = cmp.Or(h.failure, errors.New("unsupported -NOT combination"))
		return h, true
	}
	return h, ok && slices.Contains([]kind{plain, next, same, not, dag, label, empty}, h.kind)
}

// cutColon removes the colon that text must begin with, and any {LITERAL} in front of that.
func cutColon(text string) (rest string, literal, ok bool) {
	text, literal = strings.CutPrefix(text, "{")
	if !literal {
		rest, ok = strings.CutPrefix(text, ":")
		return rest, false, ok
	}
	modifiers, rest, ok := strings.Cut(text, "}:")
	for modifier := range strings.SplitSeq(modifiers, ",") {
		ok = ok && strings.TrimSpace(modifier) == "LITERAL"
	}
	return rest, true, ok
}

func isNotCombination(k kind) bool {
	return slices.ContainsFunc([]kind{dag, next, same, empty}, func(other kind) bool {
		return k == not+other || k == other+not
	})
}
