package edit

import (
	"slices"
	"strings"

	"tosa-opt/internal/support/lex"
)

// blob is an entry `name: "0x..."` of the builtin dialect in the resource section of a text.
type blob struct{ name, data lex.Token }

// blobsIn returns those in the `{-# ... #-}` of a text.
func blobsIn(text string) (blobs []blob) {
	if !strings.Contains(text, "{-#") {
		return nil
	}
	var owners []string // the keys of the braces that are open
	var recent [2]lex.Token
	isInside := false
	for t := range lex.Code(text, 0, len(text)) {
		switch {
		case strings.HasPrefix(text[t.Start:], "{-#"):
			isInside, owners = true, nil
		case !isInside:
		case t.Text == "{":
			owners = append(owners, recent[0].Text)
		case t.Text == "}" && len(owners) > 0:
			owners = owners[:len(owners)-1]
		case t.Text == "}":
			isInside = false
		case recent[1].Text == ":" && slices.Equal(owners, []string{"dialect_resources", "builtin"}):
			blobs = append(blobs, blob{recent[0], t})
		}
		recent = [2]lex.Token{recent[1], t}
	}
	return blobs
}

func blobNames(text string) map[string]bool {
	names := map[string]bool{}
	for _, b := range blobsIn(text) {
		names[strings.Trim(b.name.Text, `"`)] = true
	}
	return names
}

// withResources takes out of a text the blobs whose last use the edit has removed.
// Passes make no blobs: what they compute is a dense constant.
func withResources(text string, r *revision) string {
	usedBefore, usedAfter := blobNames(r.before.text), blobNames(r.after.text)
	if len(usedBefore) == len(usedAfter) {
		return text
	}
	blobs := blobsIn(text)
	if len(blobs) == 0 {
		return text
	}
	isDead := func(b blob) bool {
		name := strings.Trim(b.name.Text, `"`)
		return usedBefore[name] && !usedAfter[name]
	}
	lastLiving := len(blobs) - 1
	for lastLiving >= 0 && isDead(blobs[lastLiving]) {
		lastLiving--
	}
	out := page{ending: lex.LineEnding(text)}
	out.put(text[:blobs[0].name.Start-len(gapBefore(text, blobs[0].name.Start))])
	out.space(gapBefore(text, blobs[0].name.Start))
	for i, b := range blobs {
		if isDead(b) {
			out.keepComments(text[b.name.Start:b.data.End()], lex.Indentation(text, b.name.Start))
		} else {
			out.put(text[b.name.Start:b.data.End()])
		}
		rest := text[b.data.End():]
		if i+1 < len(blobs) {
			rest = text[b.data.End():blobs[i+1].name.Start]
		}
		if i+1 < len(blobs) && (isDead(b) || i == lastLiving) {
			rest = withoutComma(rest)
		}
		out.space(rest)
	}
	return out.finish()
}

// gapBefore returns the white space in front of an offset.
func gapBefore(text string, offset int) string {
	return text[len(strings.TrimRight(text[:offset], lex.Blanks+"\r\n")):offset]
}

func withoutComma(gap string) string {
	for comma := range lex.Code(gap, 0, len(gap)) {
		return gap[:comma.Start] + gap[comma.End():]
	}
	return gap
}
