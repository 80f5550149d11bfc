// Package util defines the util dialect.
package util
