// Package memref defines the memref dialect.
package memref
