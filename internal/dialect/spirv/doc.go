// Package spirv defines the spirv dialect.
package spirv
