// Package vector defines the vector dialect.
package vector
