// Package mlprogram defines the mlprogram dialect.
package mlprogram
