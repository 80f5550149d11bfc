// Package arith defines the arith dialect.
package arith
