package diag

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate that a mistyped word most likely meant, or ""
// when none is near.
func Closest(word string, candidates []string) string {
	best, bestDistance := "", len(word)/3+2
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(word, candidate)
		if len(word) >= 4 && strings.Contains(candidate, word) {
			distance = min(distance, 2)
		}
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// DidYouMean returns the end of a message that suggests the closest candidate
// after prefix, or "".
func DidYouMean(prefix, word string, candidates []string) string {
	if closest := Closest(word, candidates); closest != "" {
		return "; did you mean '" + prefix + closest + "'?"
	}
	return ""
}

// ShortName returns a layer's name for a message. Exporters join the names of fused layers to hundreds of
// characters, of which the two ends tell the most.
func ShortName(name string) string {
	const longest, gap = 100, "..."
	letters := []rune(name)
	if len(letters) <= longest {
		return name
	}
	end := (longest - len(gap)) / 2
	return string(letters[:end]) + gap + string(letters[len(letters)-end:])
}
