// Package affine defines the affine dialect.
package affine
