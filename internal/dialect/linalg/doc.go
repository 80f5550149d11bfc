// Package linalg defines the linalg dialect.
package linalg
