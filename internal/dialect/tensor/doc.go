// Package tensor defines the tensor dialect.
package tensor
