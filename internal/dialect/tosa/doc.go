// Package tosa defines the tosa dialect.
package tosa
