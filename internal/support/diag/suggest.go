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
