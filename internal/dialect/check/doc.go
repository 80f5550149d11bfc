// Package check defines the check dialect.
package check
