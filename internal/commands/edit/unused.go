package edit

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/parser"
	"tosa-opt/internal/support/lex"
)

// This file removes the blobs and the location aliases whose last use an edit has removed.
// Those that the original did not use either stay, like all else that the edit does not concern.

// blob is an entry `name: "0x..."` of the builtin dialect in the resource section of a text.
type blob struct {
	name  string
	entry parser.Extent
	// comma is empty for the last entry.
	comma parser.Extent
}

// blobsIn returns the blobs in the `{-# ... #-}` of a text.
func blobsIn(text string) (blobs []blob) {
	if !strings.Contains(text, "{-#") {
		return nil
	}
	var owners []string // the keys of the braces that are open
	var beforeLast, last lex.Token
	isInside := false
	for t := range lex.Code(text, 0, len(text)) {
		switch {
		case strings.HasPrefix(text[t.Start:], "{-#"):
			isInside, owners = true, nil
		case !isInside:
		case t.Text == "{":
			owners = append(owners, beforeLast.Text)
		case t.Text == "}" && len(owners) > 0:
			owners = owners[:len(owners)-1]
		case t.Text == "}":
			isInside = false
		case !slices.Equal(owners, []string{"dialect_resources", "builtin"}):
		case last.Text == ":":
			entry := parser.Extent{Start: beforeLast.Start, End: t.End()}
			blobs = append(blobs, blob{name: strings.Trim(beforeLast.Text, `"`), entry: entry})
		case t.Text == "," && blobs != nil:
			blobs[len(blobs)-1].comma = parser.Extent{Start: t.Start, End: t.End()}
		}
		beforeLast, last = last, t
	}
	return blobs
}

func blobNames(text string) map[string]bool {
	names := map[string]bool{}
	for _, b := range blobsIn(text) {
		names[b.name] = true
	}
	return names
}

// withoutUnusedBlobs needs to add none: what a pass computes is a dense constant.
func withoutUnusedBlobs(text string, r *revision) string {
	usedBefore, usedAfter := blobNames(r.before.text), blobNames(r.after.text)
	if len(usedBefore) == len(usedAfter) {
		return text
	}
	isUnused := func(b blob) bool { return usedBefore[b.name] && !usedAfter[b.name] }
	blobs := blobsIn(text)
	lastKept := len(blobs) - 1
	for lastKept >= 0 && isUnused(blobs[lastKept]) {
		lastKept--
	}
	var cuts []parser.Extent
	for i, b := range blobs {
		if isUnused(b) {
			cuts = append(cuts, b.entry)
		}
		if b.comma.End > 0 && (isUnused(b) || i == lastKept) {
			cuts = append(cuts, b.comma)
		}
	}
	return withoutEmptyResources(withoutCode(text, cuts))
}

// withoutEmptyResources removes a resource section that has no entry. The oldest releases cannot read one at all.
func withoutEmptyResources(text string) string {
	const empty = "{-#dialect_resources:{builtin:{}}#-}"
	start, unmatched := 0, empty
	for t := range lex.Code(text, 0, len(text)) {
		if strings.HasPrefix(text[t.Start:], "{-#") {
			start, unmatched = t.Start, empty
		}
		rest, matches := strings.CutPrefix(unmatched, t.Text)
		switch {
		case !matches:
			unmatched = empty
		case rest == "":
			return withoutCode(text, []parser.Extent{{Start: start, End: t.End()}})
		default:
			unmatched = rest
		}
	}
	return text
}

var aliasName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`#[-\w$.]+`) })

// locationAliases tells who uses the aliases that a text defines as `#name = loc(...)`.
type locationAliases struct {
	definitions map[string]parser.Extent
	// mentions has the aliases that each of those definitions names. Under "" are those that other code names.
	mentions map[string][]string
}

func locationAliasesIn(text string) locationAliases {
	a := locationAliases{definitions: map[string]parser.Extent{}, mentions: map[string][]string{}}
	tokens := slices.Collect(lex.Code(text, 0, len(text)))
	for len(tokens) > 0 {
		user := ""
		if definesLocation(tokens) {
			user = tokens[0].Text
			a.definitions[user] = parser.Extent{Start: tokens[0].Start, End: tokens[2].End()}
			tokens = tokens[2:]
		}
		a.mentions[user] = append(a.mentions[user], aliasName().FindAllString(tokens[0].Text, -1)...)
		tokens = tokens[1:]
	}
	return a
}

func definesLocation(tokens []lex.Token) bool {
	return len(tokens) > 2 && tokens[0].Kind == lex.Alias && tokens[1].Text == "=" &&
		strings.HasPrefix(tokens[2].Text, "loc(")
}

// unused returns the aliases that neither the code nor one of the kept aliases leads to.
func (a locationAliases) unused(kept map[string]parser.Extent) map[string]parser.Extent {
	unused := maps.Clone(a.definitions)
	pending := slices.AppendSeq(slices.Clone(a.mentions[""]), maps.Keys(kept))
	for len(pending) > 0 {
		name := pending[0]
		pending = pending[1:]
		if _, isNew := unused[name]; isNew {
			delete(unused, name)
			pending = append(pending, a.mentions[name]...)
		}
	}
	return unused
}

// withoutUnusedLocations keeps a file from still naming the paths that --strip-debuginfo was to remove.
func withoutUnusedLocations(text, original string) string {
	if !strings.Contains(original, "loc(") {
		return text
	}
	unusedBefore := locationAliasesIn(original).unused(nil)
	cuts := slices.Collect(maps.Values(locationAliasesIn(text).unused(unusedBefore)))
	slices.SortFunc(cuts, func(a, b parser.Extent) int { return a.Start - b.Start })
	return withoutCode(text, cuts)
}

// withoutCode removes some ranges, given in order, and the lines that they had to themselves. Their comments stay.
func withoutCode(text string, cuts []parser.Extent) string {
	out := page{ending: lex.LineEnding(text)}
	copied := 0
	for _, cut := range cuts {
		out.copy(text[copied:cut.Start])
		out.keepComments(text[cut.Start:cut.End], lex.Indentation(text, cut.Start))
		copied = cut.End
	}
	out.copy(text[copied:])
	if len(cuts) > 0 && cuts[0].Start == 0 {
		return strings.TrimLeft(out.finish(), "\r\n")
	}
	return out.finish()
}
