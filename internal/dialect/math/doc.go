// Package math defines the math dialect.
package math
