package diag

import "strings"

// Closest returns the candidate that a mistyped word most likely meant, or ""
// when none is near.
func Closest(word string, candidates []string) string {
	best, bestDistance := "", len(word)/3+2
	for _, candidate := range candidates {
		distance := editDistance(word, candidate)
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

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
