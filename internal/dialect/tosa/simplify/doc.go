// Package simplify holds the folds and canonicalization patterns of TOSA.
package simplify
